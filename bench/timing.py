"""Interleaved timing, in which no side's idle threads spin during another's turn."""

import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass, field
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


def wait_until_quiet() -> None:
    """Returns once this process's threads have stopped spinning, or after a second if they never do."""
    nap = 0.002
    for _ in range(500):
        before = time.process_time()
        time.sleep(nap)
        if time.process_time() - before < nap / 8:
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
