"""Measuring one case."""

import math
import re
import subprocess
import tempfile
import time
from dataclasses import dataclass

import torch

from bench import BUILD
from bench.cases import Case
from bench.timing import Times, race
from bench.workloads import Workload


@dataclass
class Result:
    case: Case
    foothill: Times
    workspace_bytes: int
    peer_name: str
    peer: Times
    ceiling: Times | None

    @property
    def speedup(self) -> float:
        return self.peer.median / self.foothill.median

    @property
    def share_of_ceiling(self) -> float:
        return self.ceiling.median / self.foothill.median if self.ceiling else math.nan

    @property
    def meets_goal(self) -> bool:
        ceiling_goal = self.case.ceiling_goal
        return self.speedup >= self.case.goal and (not ceiling_goal or self.share_of_ceiling >= ceiling_goal)


@dataclass
class Growth:
    """A case, and the same at ten times the size."""

    case: Case
    time_ratio: float
    workspace_bytes: tuple[int, int]


def _checked(case: Case) -> Workload:
    torch.manual_seed(0)
    workload = case.build()
    workload.foothill()
    if not workload.is_right():
        raise SystemExit(f"wrong result: {case.operator} {case.work}")
    return workload


def against_peers(case: Case, rounds: int) -> Result:
    workload = _checked(case)
    ceilings = [workload.ceilings] if case.ceiling_goal else []
    (_, ours), (peer_name, peer), *rest = race([{"": workload.foothill}, workload.peers, *ceilings], rounds)
    return Result(
        case, ours, workload.foothill.workspace_bytes, peer_name, peer, rest[0][1] if rest else None
    )


def growth(case: Case) -> Growth:
    small, large = _checked(case).foothill, _checked(case.grown(10)).foothill
    (_, before), (_, after) = race([{"": small}, {"": large}], rounds=3)
    return Growth(case, after.median / before.median, (small.workspace_bytes, large.workspace_bytes))


def small_call_instructions() -> int:
    """Instructions for both phases of a 3x4 sort and the synchronize, by callgrind."""
    calls = 1000
    with tempfile.NamedTemporaryFile() as profile:
        callgrind = ["valgrind", "--tool=callgrind", "--toggle-collect=*MeasuredCalls*"]
        command = [
            *callgrind,
            f"--callgrind-out-file={profile.name}",
            BUILD / "bench" / "small_call",
            str(calls),
        ]
        log = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=True).stderr
    return round(int(re.findall(r"Collected : (\d+)", log)[0]) / calls)


def idle_seconds(case: Case) -> float:
    """The processor time that this process uses in the second that starts 10 ms after a call."""
    call = _checked(case).foothill
    time.sleep(1)  # The check woke the peers' threads.
    call()
    time.sleep(0.01)
    before = time.process_time()
    time.sleep(1)
    return time.process_time() - before
