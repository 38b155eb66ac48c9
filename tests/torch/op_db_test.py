"""PyTorch's database of operators gives the CPU's results, but for the known gaps."""

import json
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from known_gaps import GAPS


@pytest.fixture(scope="module")
def verdicts():
    answer = subprocess.run(
        [sys.executable, "-B", Path(__file__).with_name("op_db.py")], stdout=subprocess.PIPE, check=True
    )
    return {
        (name, run): verdict
        for name, runs in json.loads(answer.stdout).items()
        for run, verdict in runs.items()
    }


def is_known(name, run, verdict):
    return any(
        gap.verdict == verdict and name in gap.names.split() and run in gap.runs.split() for gap in GAPS
    )


def test_nothing_new_fails(verdicts):
    failures = [
        f"{name} {run} {verdict}: {why}"
        for (name, run), (verdict, why) in verdicts.items()
        if verdict in ("wrong", "raises") and not is_known(name, run, verdict)
    ]
    assert not failures, "\n".join(failures)


def test_every_known_gap_is_still_open(verdicts):
    closed = [
        name
        for gap in GAPS
        for name in gap.names.split()
        if all(verdicts.get((name, run), [None])[0] != gap.verdict for run in gap.runs.split())
    ]
    assert not closed


def test_most_entries_run_on_the_device(verdicts, capsys):
    counts = {run: Counter(v[0] for (_, other), v in verdicts.items() if other == run) for _, run in verdicts}
    with capsys.disabled():
        print("", *(f"{run}: {dict(count)}" for run, count in counts.items()), sep="\n")
    assert counts["FLOAT"]["right"] >= 480
