"""Measuring one case."""

import math
import os
import re
import subprocess
import tempfile
import time
from dataclasses import dataclass

import torch

from bench import BUILD, families, sampler
from bench.bound import bind
from bench.cases import Case
from bench.tensors import dtype_of
from bench.timing import Runner, Times, race
from bench.workloads import Workload


@dataclass
class Result:
    case: Case
    foothill: Times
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


def _checked(case: Case) -> tuple[Workload, Runner]:
    torch.manual_seed(0)
    workload = families.build(case)
    run = bind(workload.foothill)
    if not workload.is_right():
        raise SystemExit(f"wrong result: {case.operator} {case.work}")
    return workload, run


def against_peers(case: Case, rounds: int) -> Result:
    workload, run = _checked(case)
    ceilings = [workload.ceilings] if case.ceiling_goal else []
    (_, ours), (peer_name, peer), *rest = race([{"": run}, workload.peers, *ceilings], rounds)
    return Result(case, ours, peer_name, peer, rest[0][1] if rest else None)


def sampler_against_pytorch(case: Case, rounds: int) -> Result:
    ours, theirs = sampler.pair(dtype_of(case.type_name), case.shape)
    if theirs.disagreements(ours.step(), ours.noise):
        raise SystemExit(f"wrong result: {case.operator} {case.work}")
    (_, times), (peer_name, peer) = race([{"": ours.step}, {"PyTorch": theirs.step}], rounds)
    return Result(case, times, peer_name, peer, None)


def growth(case: Case) -> Growth:
    (small, run_small), (large, run_large) = _checked(case), _checked(case.grown(10))
    (_, before), (_, after) = race([{"": run_small}, {"": run_large}], rounds=3)
    sizes = small.foothill.workspace_bytes, large.foothill.workspace_bytes
    return Growth(case, after.median / before.median, sizes)


def small_call_instructions(operator: str) -> int:
    """For one of the calls in small_call.cpp, by callgrind."""
    calls = 1000
    with tempfile.NamedTemporaryFile() as profile:
        callgrind = ["valgrind", "--tool=callgrind", "--toggle-collect=*MeasuredCalls*"]
        command = [
            *callgrind,
            f"--callgrind-out-file={profile.name}",
            BUILD / "bench" / "small_call",
            operator,
            str(calls),
        ]
        log = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=True).stderr
    return round(int(re.findall(r"Collected : (\d+)", log)[0]) / calls)


def checker_seconds() -> float:
    """What the checker adds to a launch and its synchronize. It reads no data, so size plays no part."""
    calls = 50_000

    def runner(check: str) -> dict[str, Runner]:
        command = [str(BUILD / "bench" / "small_call"), "sort", str(calls)]
        environment = {**os.environ, "FOOTHILL_CHECK": check}
        return {"": lambda: subprocess.run(command, env=environment, capture_output=True, check=True)}

    (_, off), (_, on) = race([runner("0"), runner("1")], rounds=5)
    return (on.median - off.median) / calls


def idle_seconds(case: Case) -> float:
    """The processor time that this process uses in the second that starts 10 ms after a call."""
    call = _checked(case)[0].foothill
    time.sleep(1)  # The check woke the peers' threads.
    call()
    time.sleep(0.01)
    before = time.process_time()
    time.sleep(1)
    return time.process_time() - before
