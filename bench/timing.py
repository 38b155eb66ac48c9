"""Interleaved timing, in which no side's idle threads spin during another's turn."""

import statistics
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Runner = Callable[[], object]

# A turn repeats a short call for this long, so that every side is timed with its threads awake.
_TURN_SECONDS = 0.004
# A rival this much slower than the best of its group, in two turns, gets no more.
_HOPELESS = 1.6


@dataclass
class Times:
    """Seconds per call, one for each turn."""

    turns: list[float] = field(default_factory=list)

    @property
    def median(self) -> float:
        return statistics.median(self.turns)

    @property
    def spread(self) -> float:
        """Half the interquartile range, as a fraction of the median."""
        low, _, high = statistics.quantiles(self.turns, n=4, method="inclusive")
        return (high - low) / 2 / self.median


def _running_threads() -> int:
    running = 0
    for stat in Path("/proc/self/task").glob("*/stat"):
        with suppress(OSError):  # The thread has ended.
            running += stat.read_text().rpartition(")")[2].split()[0] == "R"
    return running


def wait_until_quiet() -> None:
    """Returns once this process's other threads have stopped spinning, or after a second if they never do.

    The process's processor time would not show that: another core's share is added only at its next tick.
    """
    for _ in range(500):
        time.sleep(0.002)
        if _running_threads() == 1:
            return


def _turn(run: Runner) -> float:
    wait_until_quiet()
    start = time.perf_counter()
    run()
    first = time.perf_counter() - start
    if first > _TURN_SECONDS:
        return first
    calls, start = 0, time.perf_counter()
    while (elapsed := time.perf_counter() - start) < _TURN_SECONDS or calls == 0:
        run()
        calls += 1
    return elapsed / calls


def race(
    groups: list[dict[str, Runner]], rounds: int, turn: Callable[[Runner], Any] = _turn
) -> list[tuple[str, Times]]:
    """Gives all the runners turns in rotation, and returns the fastest of each group."""
    fields = [{name: Times() for name in group} for group in groups]
    for done in range(1, rounds + 1):
        for group, times in zip(groups, fields, strict=True):
            for name in times:
                times[name].turns.append(turn(group[name]))
            best = min(min(each.turns) for each in times.values())
            for name in [name for name in times if done >= 2 and min(times[name].turns) > _HOPELESS * best]:
                del times[name]
    return [min(times.items(), key=lambda entry: entry[1].median) for times in fields]
