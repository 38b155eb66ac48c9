"""Traces each program of timeline_scenes.cpp, and reads its file. Usage: timeline_test.py SCENES"""

import json
import os
import signal
import subprocess
import sys
import tempfile
import unittest
from decimal import Decimal
from itertools import pairwise
from pathlib import Path

SCENES = os.path.abspath(sys.argv.pop(1))


def of_phase(events, phase):
    return [event for event in events if event["ph"] == phase]


def tracks(events):
    """Each track's slices, by the track's name."""
    names = {event["tid"]: event["args"]["name"] for event in events if event["name"] == "thread_name"}
    slices = {}
    for event in of_phase(events, "X"):
        slices.setdefault(names[event["tid"]], []).append(event)
    return slices


def range_outputs(events):
    return [event["args"]["out"] for event in events if event["name"] == "aclnnRange"]


class Timeline(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.path = self.folder / "trace.json"

    def play(self, test, status=0, name="scenes", **variables):
        environment = {key: value for key, value in os.environ.items() if not key.startswith("FOOTHILL_")}
        result = subprocess.run(
            [name, f"--gtest_filter={test}"],
            executable=SCENES,
            env={**environment, "FOOTHILL_TRACE": "trace.json", **variables},
            cwd=self.folder,
            capture_output=True,
            timeout=200,
            check=False,
        )
        self.assertEqual(result.returncode, status, result.stdout + result.stderr)
        self.assertNotIn(b"Running 0 tests", result.stdout)
        self.assertEqual(result.stderr, b"")

    def read(self, path):
        events = json.loads(path.read_bytes().decode("utf-8"), parse_float=Decimal)["traceEvents"]
        self.assertEqual(len({event["pid"] for event in events}), 1)
        for slices in tracks(events).values():
            self.assertTrue(all(event["ts"] >= 0 and event["dur"] >= 0 for event in slices))
            self.assertTrue(all(a["ts"] + a["dur"] <= b["ts"] for a, b in pairwise(slices)))
        return events

    def trace(self, scene, **options):
        self.play(f"Scene.{scene}", **options)
        return self.read(self.path)

    def others_events(self):
        (other,) = set(self.folder.iterdir()) - {self.path}
        events = self.read(other)
        self.assertEqual(other.name, f"trace.{events[0]['pid']}.json")
        return events

    def test_operators_and_copies_are_on_their_streams(self):
        self.path.write_text("an older and longer file " * 1000)
        slices = tracks(self.trace("Work"))
        sort, fill, download, upload = slices.pop("stream 1")
        self.assertEqual(sort["name"], "aclnnSort")
        self.assertEqual(sort["args"]["self"], "INT64 [150000]")
        self.assertEqual(sort["args"]["descending"], "false")
        self.assertEqual((fill["name"], fill["args"]["bytes"], fill["args"]["value"]), ("memset", 64, 7))
        self.assertEqual((download["name"], download["args"]["bytes"]), ("copy device to host", 48))
        self.assertEqual(upload["name"], "copy host to device")
        self.assertEqual(
            [upload["args"][key] for key in ("width", "height", "dpitch", "spitch")], [4, 3, 16, 8]
        )
        self.assertEqual(range_outputs(slices.pop("the default stream of device 0")), ["INT64 [5]"])
        ((host, copies),) = slices.items()
        self.assertRegex(host, r"^host thread \d+$")
        up, down = "copy host to device", "copy device to host"
        self.assertEqual([copy["name"] for copy in copies], [up, up, up, down, down, up])

    def test_operators_show_their_arguments(self):
        shown = []
        for event in tracks(self.trace("Operators"))["stream 1"]:
            del event["args"]["workspaceSize"]
            arguments = ", ".join(f"{name}={value}" for name, value in event["args"].items())
            shown.append(f"{event['name']}({arguments})")
        self.assertEqual(shown, (self.folder / "calls.txt").read_text().splitlines())
        self.assertIn("aclnnCast(self=FLOAT [2, 4], dtype=BF16, out=BF16 [2, 4])", shown)

    def test_each_wait_has_an_arrow_from_its_record(self):
        events = self.trace("Events")
        slices = tracks(events)

        def around(point):
            return [
                (track, event["name"])
                for track, on_track in slices.items()
                for event in on_track
                if event["tid"] == point["tid"] and event["ts"] < point["ts"] < event["ts"] + event["dur"]
            ]

        starts = {start["id"]: start for start in of_phase(events, "s")}
        ends = of_phase(events, "f")
        self.assertCountEqual([end["id"] for end in ends], starts)
        self.assertCountEqual(map(around, ends), [[(f"stream {n}", "wait for event")] for n in (1, 2)])
        for end in ends:
            self.assertEqual(around(starts[end["id"]]), [("stream 3", "record event")])
            self.assertLess(starts[end["id"]]["ts"], end["ts"])
        self.assertEqual([event["name"] for event in slices["stream 3"]], ["host function", "record event"])

    def test_a_wait_before_its_record_has_an_arrow_too(self):
        events = self.trace("WaitBeforeRecord")
        (start,), (end,) = of_phase(events, "s"), of_phase(events, "f")
        self.assertEqual(start["id"], end["id"])
        self.assertEqual(end["tid"], tracks(events)["stream 1"][0]["tid"])
        self.assertNotEqual(start["tid"], end["tid"])

    def test_each_device_has_a_memory_counter(self):
        counts = [
            (e["name"], e["args"]["bytes"]) for e in of_phase(self.trace("Memory", FOOTHILL_DEVICES="2"), "C")
        ]
        first, second = "device 0 memory", "device 1 memory"
        self.assertEqual(
            counts, [(first, 1000), (first, 1024), (first, 24), (second, 7), (second, 0), (first, 0)]
        )

    def test_any_name_and_message_make_valid_json(self):
        sound = 'a"b\\c\n\t\x01\x7f é山😀'
        # A stray byte, a continuation, an overlong form, a surrogate, too high a code, a cut character.
        broken = b"\xff\x80\xc0\xaf\xed\xa0\x80\xf4\x90\x80\x80\xe5\xb1"
        text = os.fsdecode(sound.encode() + broken)
        events = self.trace("Fault", name=text, SCENE_MESSAGE=text)
        expected = sound + "\ufffd" * len(broken)
        self.assertEqual([e["args"]["name"] for e in events if e["name"] == "process_name"], [expected])
        (fault,) = of_phase(events, "i")
        self.assertEqual(fault["args"]["message"], f"a host function threw an exception: {expected}")

    def test_threads_that_share_a_stream_lose_nothing(self):
        self.assertEqual(len(tracks(self.trace("ThreadsShareAStream"))["stream 1"]), 2000)

    def test_exit_with_work_queued(self):
        events = self.trace("ExitWithWorkQueued")
        self.assertEqual(range_outputs(events), ["INT64 [4]"])
        self.assertEqual([e["args"] for e in of_phase(events, "i")], [{"tasks": 2, "first": "host function"}])

    def test_a_killed_program_keeps_what_it_synchronized(self):
        self.assertEqual(range_outputs(self.trace("Killed", status=-signal.SIGKILL)), ["INT64 [4]"] * 3)

    def test_a_forked_child_has_its_own_file(self):
        self.assertEqual(range_outputs(self.trace("Fork")), ["INT64 [2]", "INT64 [4]"])
        self.assertEqual(range_outputs(tracks(self.others_events())["stream 1"]), ["INT64 [3]"] * 300)

    def test_a_subprocess_has_its_own_file(self):
        self.assertEqual(range_outputs(self.trace("Subprocess")), ["INT64 [2]", "INT64 [4]"])
        self.assertEqual(range_outputs(self.others_events()), ["INT64 [5]"])

    def test_a_full_disk_ends_the_timeline_but_not_the_program(self):
        self.assertIn(len(range_outputs(self.trace("DiskFills"))), range(100, 1000))

    def test_memory_is_bounded_without_a_synchronize(self):
        self.assertEqual(len(range_outputs(self.trace("NeverSynchronizes"))), 51000)

    def test_an_unwritable_path_is_a_setting_error(self):
        os.mkfifo(self.folder / "pipe")
        for path in ("missing/trace.json", ".", "pipe"):
            self.play("Unwritable.*", FOOTHILL_TRACE=path)

    def test_nothing_is_written_unasked(self):
        self.play("Scene.Work", FOOTHILL_TRACE="")
        self.assertEqual(list(self.folder.iterdir()), [])


if __name__ == "__main__":
    unittest.main()
