"""Races this build against another, in one process and on the same buffers."""

import ctypes
from collections.abc import Sequence
from pathlib import Path

import torch

from bench import LIBRARY, families, native, report
from bench.cases import Case
from bench.timing import Times, race
from bench.workloads import Workload

_ROUNDS = 21


def _code_address(library: ctypes.CDLL) -> int | None:
    return ctypes.cast(library.aclrtSetDevice, ctypes.c_void_p).value


def _load(build: Path) -> ctypes.CDLL:
    """The builds share a SONAME. Opened by path and with RTLD_LOCAL, each still keeps its code and state."""
    path = build.resolve() / "lib64" / "libfoothill.so.1"
    try:
        library = ctypes.CDLL(str(path), ctypes.RTLD_LOCAL)
    except OSError as error:
        raise SystemExit(f"cannot load the other build: {error}") from error
    if _code_address(library) == _code_address(LIBRARY):
        raise SystemExit(f"{path} is this build's own library; to race it against itself, copy it")
    native.prepare(library)
    return library


def _check(case: Case, workload: Workload, call: native.Call, whose: str) -> None:
    call()
    if not workload.is_right():
        raise SystemExit(f"wrong result from {whose} build: {case.operator} {case.work}")


def _compare(case: Case, other: ctypes.CDLL) -> str:
    torch.manual_seed(0)
    workload = families.build(case)
    if not hasattr(other, f"aclnn{workload.foothill.operator}"):
        return "skipped, as the other build lacks it"
    _check(case, workload, workload.foothill, "this")

    # Built again, so that the other build cannot pass on a result that this one left.
    torch.manual_seed(0)
    workload = families.build(case)
    twin = workload.foothill.twin_in(other)
    _check(case, workload, twin, "the other")

    (_, ours), (_, theirs) = race([{"": workload.foothill}, {"": twin}], _ROUNDS)
    ratios = Times([their / our for our, their in zip(ours.turns, theirs.turns, strict=True)])
    return (
        f"{report.milliseconds(ours)} ms, the other {report.milliseconds(theirs)} ms: "
        f"{ratios.median:.2f} ±{ratios.spread:.0%}"
    )


def run(build: Path, cases: Sequence[Case]) -> None:
    other = _load(build)
    print(f"A ratio above 1 means that this build is faster than {build}.")
    for number, case in enumerate(cases, 1):
        print(f"{number}/{len(cases)}  {case.operator} {case.work}: ", end="", flush=True)
        print(_compare(case, other), flush=True)
