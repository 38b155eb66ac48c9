"""Times the headline and family rows on a GPU, against PyTorch on the same card. ./dev gpu runs it.

With FOOTHILL_BACKEND unset it runs on the CPU, which only shows that the script works.
"""

import argparse
import ctypes
import sys
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import torch

from bench import LIBRARY, families, native
from bench.cases import Case
from bench.timing import Runner, race

_TURN_SECONDS = 0.02
_MOST_CALLS = 20
# The CUDA back end has none of their rows, whose operands could not be scaled alike either.
_ON_THE_CPU_ALONE = {"norm", "matmul", "attention", "windows", "losses", "optimisers", "search"}


def _scaled(case: Case, times: float) -> Case:
    """With more rows, lanes or matrices, and with the GPU's goals. Large SVDs fill a card as they are."""
    shape, options = list(case.shape), dict(case.options)
    is_sort, is_svd = case.operator == "Sort", case.operator == "Svd"
    if is_svd and shape[-1] > 32:
        times = min(times, 1)
    axis = 1 if is_sort and options.get("dim") == 0 else 0
    shape[axis] = max(int(shape[axis] * times), 1)
    for name in options.keys() & {"index_shape", "other_shape"}:
        rows, *rest = options[name]
        options[name] = [max(int(rows * times), 1), *rest]
    goal = 1.5 if is_sort and len(shape) > 1 else 5 if is_svd and case.shape[-1] <= 8 else 1
    ceiling_goal = 0.9 if case.operator == "Range" else None
    return replace(case, shape=shape, options=options, goal=goal, ceiling_goal=ceiling_goal)


class FoothillClock:
    """Times work by events on Foothill's default stream."""

    def __init__(self) -> None:
        self._start, self._end = ctypes.c_void_p(), ctypes.c_void_p()
        for event in (self._start, self._end):
            native.check(LIBRARY.aclrtCreateEvent(ctypes.byref(event)))

    def __call__(self, run: Runner) -> float:
        milliseconds = ctypes.c_float()
        native.check(LIBRARY.aclrtRecordEvent(self._start, None))
        run()
        native.check(LIBRARY.aclrtRecordEvent(self._end, None))
        native.check(LIBRARY.aclrtSynchronizeStream(None))
        native.check(LIBRARY.aclrtEventElapsedTime(ctypes.byref(milliseconds), self._start, self._end))
        return milliseconds.value / 1000


def _torch_clock(run: Runner) -> float:
    if native.DEVICE == "cpu":
        began = time.perf_counter()
        run()
        return time.perf_counter() - began
    start, end = (torch.cuda.Event(enable_timing=True) for _ in range(2))
    start.record()
    run()
    end.record()
    end.synchronize()
    return float(start.elapsed_time(end)) / 1000


def _turn(clock: Callable[[Runner], float], run: Runner) -> float:
    """Seconds per call. A short call is queued several times over, so that the card is never left waiting."""
    first = clock(run)
    calls = min(int(_TURN_SECONDS / max(first, 1e-6)), _MOST_CALLS)
    return clock(lambda: [run() for _ in range(calls)]) / calls if calls > 1 else first


def _measure(case: Case, clock: FoothillClock, rounds: int) -> bool:
    """Prints the case's row, unless the back end lacks it, and says whether its result was right."""
    with torch.device(native.DEVICE):
        try:
            workload = families.build(case)
        except RuntimeError as error:
            if "does not have this operator" not in str(error):
                raise
            return True
        if native.DEVICE == "cuda":
            torch.cuda.synchronize()  # Foothill's streams do not wait for PyTorch's.
        workload.foothill()
        right = workload.is_right()

    peers = {name: run for name, run in workload.peers.items() if name.startswith("PyTorch")}
    groups: list[dict[str, Runner]] = [
        {"Foothill": partial(_turn, clock, workload.foothill.launch)},
        {name: partial(_turn, _torch_clock, run) for name, run in peers.items()},
    ]
    if case.ceiling_goal:
        groups.append({"fill": partial(_turn, _torch_clock, workload.ceilings["fill_"])})
    ours, theirs, *fill = (times.median for _, times in race(groups, rounds, turn=lambda timed: timed()))

    speed, goal, met = f"{theirs / ours:.2f}x", f"{case.goal}x", theirs / ours >= case.goal
    if case.ceiling_goal:
        speed += f", {fill[0] / ours:.0%} of a fill"
        goal += f", {case.ceiling_goal:.0%}"
        met &= fill[0] / ours >= case.ceiling_goal
    verdict = "WRONG RESULT" if not right else "met" if met else "missed"
    cells = [case.operator, case.work, f"{ours * 1e3:.3f}", f"{theirs * 1e3:.3f}", speed, goal, verdict]
    print("|", " | ".join(cells), "|", flush=True)
    return right


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m bench.gpu", description=__doc__)
    parser.add_argument("filter", nargs="?", default="", help="only rows whose operator or work holds this")
    parser.add_argument("--scale", type=float, default=16, help="times the CPU table's sizes (default 16)")
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()

    card = torch.cuda.get_device_name() if native.DEVICE == "cuda" else "The CPU"
    print(f"{card}, PyTorch {torch.__version__}\n")
    print("| Operator | Work | Foothill, ms | PyTorch, ms | Speed | Goal | Verdict |\n" + "|---" * 7 + "|")
    clock = FoothillClock()
    rows = [case for case in families.ROWS if families.family_of(case) not in _ON_THE_CPU_ALONE]
    cases = [_scaled(case, arguments.scale) for case in (*families.HEADLINES, *rows)]
    chosen = [case for case in cases if arguments.filter in f"{case.operator} {case.work}"]
    if not chosen:
        parser.error(f"no row matches '{arguments.filter}'")
    wrong = sum(not _measure(case, clock, arguments.rounds) for case in chosen)
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
