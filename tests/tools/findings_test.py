"""What `foothill run` makes of its processes' reports. Usage: findings_test.py FOOTHILL SCENES CTEST"""

import ast
import json
import math
import re
import struct
import sys
import unittest
import xml.etree.ElementTree as ET
from pathlib import Path

from command_case import FOOTHILL, CommandCase

SCENES = Path(sys.argv.pop(1)).resolve()
CTEST = sys.argv.pop(1)


def scene(name, program=SCENES):
    return [program, f"--gtest_filter=Scene.{name}"]


def quietly(*names, then="true"):
    """A program that runs the scenes, and shows nothing of them."""
    return [
        "sh",
        "-c",
        "".join(f'"$0" --gtest_filter=Scene.{name} >log 2>&1; ' for name in names) + then,
        SCENES,
    ]


def read_array(path):
    """The type, the shape and the elements of a .npy file of floats."""
    data = path.read_bytes()
    assert data[:8] == b"\x93NUMPY\x01\x00"
    start = 10 + int.from_bytes(data[8:10], "little")
    header = ast.literal_eval(data[10:start].decode())
    assert (start % 64, header["fortran_order"]) == (0, False)
    return header["descr"], header["shape"], [number for (number,) in struct.iter_unpack("<f", data[start:])]


class Findings(CommandCase):
    def test_an_error_fails_a_program_that_succeeded(self):
        self.assertEqual(self.call("run", "--check", "true"), (0, "", ""))
        self.assertEqual(self.call("run", "--check", *scene("Clean"))[0], 0)
        self.assertEqual(self.call("run", "--check", *scene("Leaky"))[0], 0)
        self.assertEqual(self.call("run", "--check", *scene("Racy"))[0], 1)
        self.assertEqual(self.call("run", *scene("Racy"), FOOTHILL_CHECK="1")[0], 1)
        self.assertEqual(self.call("run", "--check", *quietly("Racy", then="exit 9"))[0], 9)
        nested = ["sh", "-c", '"$@"; true', "sh", FOOTHILL, "run", *scene("Racy")]
        status, _, err = self.call("run", "--check", *nested)
        self.assertEqual((status, err.count("error: race between streams")), (1, 1))
        self.assertEqual([path.name for path in self.folder.iterdir()], ["log"])

    def test_the_file_of_findings_is_private_and_must_last(self):
        self.assert_fails(1, "verdict is lost", "run", "--check", "sh", "-c", 'rm "$FOOTHILL_FINDINGS_FILE"')
        self.assertEqual(
            self.output("run", "--check", "sh", "-c", 'stat -c %a,%s "$FOOTHILL_FINDINGS_FILE"'), "600,0\n"
        )

    def test_a_report_that_was_shown_is_not_repeated(self):
        self.assertEqual(
            self.call("run", "--check", *scene("Racy"))[2].count("error: race between streams"), 1
        )

    def test_ctest_cannot_hide_a_report(self):
        (self.folder / "CTestTestfile.cmake").write_text(
            "".join(
                f'add_test({name} "{SCENES}" --gtest_filter=Scene.{name})\n'
                for name in ("Racy", "Clean", "Leaky")
            )
        )
        status, out, err = self.call("run", "--check", "--", CTEST, "--output-on-failure", "-j3")
        self.assertEqual(status, 1)
        self.assertIn("100% tests passed", out)
        self.assertRegex(err, r'from "finding_scenes", process \d+:\nfoothill: error: race between streams')
        self.assertIn("warning: leak", err)
        self.assertTrue(err.endswith("foothill: in all processes: 1 error, 1 warning\n"), err)

    def test_json_and_junit_hold_every_process(self):
        self.assertEqual(
            self.call("run", "--json", "f.json", "--junit", "f.xml", *quietly("Racy", "Leaky"))[0], 1
        )
        report = json.loads((self.folder / "f.json").read_text())
        self.assertEqual((report["errors"], report["warnings"]), (1, 1))
        race, leak = report["findings"]
        self.assertEqual(
            (race["severity"], race["rule"], leak["rule"]), ("error", "race between streams", "leak")
        )
        self.assertNotEqual(race["process"], leak["process"])
        suite = ET.parse(self.folder / "f.xml").find("testsuite")
        self.assertEqual((suite.get("tests"), suite.get("failures")), ("2", "1"))
        self.assertEqual([failure.text for failure in suite.iter("failure")], [race["report"]])

        self.assertEqual(self.call("run", "--json", "f.json", "--junit", "f.xml", *scene("Clean"))[0], 0)
        self.assertEqual(json.loads((self.folder / "f.json").read_text())["findings"], [])
        self.assertEqual(ET.parse(self.folder / "f.xml").find("testsuite").get("failures"), "0")

    def test_a_programs_name_stays_text(self):
        name = '<a b="&">\x01山'
        (self.folder / name).symlink_to(SCENES)
        self.call("run", "--json", "f.json", "--junit", "f.xml", *scene("Racy", f"./{name}"))
        self.assertEqual(json.loads((self.folder / "f.json").read_text())["findings"][0]["program"], name)
        self.assertEqual(
            ET.parse(self.folder / "f.xml").find(".//testcase").get("classname"), name.replace("\x01", "?")
        )

    def test_a_suppressed_error_fails_nothing(self):
        known = self.folder / "known.txt"
        known.write_text("race between streams: finding_scenes\n")
        in_another_folder = ["sh", "-c", 'cd /; "$@"', "sh", *scene("Racy")]
        status, _, err = self.call("run", "--check", "--suppress", "known.txt", *in_another_folder)
        self.assertEqual((status, err), (0, "foothill: summary: 0 errors, 0 warnings, 1 suppressed\n"))
        for text, mention in [("\nleak\n", "known.txt:2: expected a rule"), ("lake: x", 'no rule "lake"')]:
            known.write_text(text)
            self.assert_fails(2, mention, "run", "--check", "--suppress", "known.txt", "echo")

    def test_a_trace_keeps_every_process(self):
        at_once = '"$0" --gtest_filter=Scene.Clean & "$0" --gtest_filter=Scene.Clean; wait'
        for _ in range(2):
            self.output("run", "--trace", "t.json", *quietly("Clean", then=at_once))
            events = json.loads((self.folder / "t.json").read_text())["traceEvents"]
            sorts = [event["pid"] for event in events if event["name"] == "aclnnSort"]
            self.assertEqual((len(sorts), len(set(sorts))), (3, 3))

    def test_nan_fails_the_run(self):
        status, _, err = self.call("run", "--nan", *quietly("Arithmetic"))
        self.assertEqual((status, err.count("error: ")), (1, 1))
        self.assertIn("aclnnDiv makes out[0, 0] NaN", err)
        self.assertEqual(self.call("run", "--nan", *scene("Racy"))[0], 0)

    def test_the_summary_counts_calls(self):
        status, _, err = self.call("run", "--summary", *quietly("Clean"))
        rows = re.findall(r"(?m)^foothill: (aclnn\w+|in all) +(\d+) +[\d.]+ +[\d.]+ +[\d.]+%$", err)
        self.assertEqual(status, 0)
        self.assertCountEqual(rows, [("aclnnSort", "1"), ("aclnnRange", "3"), ("in all", "4")])

    def dumped(self, *options):
        self.assertEqual(self.call("run", "--dump", "new/dump", *options, *scene("Arithmetic"))[0], 0)
        return [json.loads(line) for line in (self.folder / "new/dump/index.jsonl").read_text().splitlines()]

    def test_a_dump_has_inputs_and_outputs_in_row_order(self):
        divide, cast = self.dumped("--check")
        folder = self.folder / "new/dump"
        self.assertEqual([divide["operator"], cast["operator"]], ["aclnnDiv", "aclnnCast"])
        self.assertEqual(read_array(folder / divide["inputs"]["self"]), ("<f4", (3, 2), [0, 6, 2, 8, 4, 10]))
        self.assertEqual(read_array(folder / divide["inputs"]["other"]), ("<f4", (2,), [0, 4]))
        for call in (divide, cast):
            kind, shape, (first, *rest) = read_array(folder / call["outputs"]["out"])
            self.assertEqual((kind, shape, rest), ("<f4", (3, 2), [1.5, math.inf, 2, math.inf, 2.5]))
            self.assertTrue(math.isnan(first))

    def test_a_dump_of_chosen_operators(self):
        (cast,) = self.dumped("--dump-only", "sort, aclnnCast")
        self.assertEqual((cast["operator"], cast["number"]), ("aclnnCast", 2))
        self.assertEqual(len(list(self.folder.glob("new/dump/*.npy"))), 2)


if __name__ == "__main__":
    unittest.main()
