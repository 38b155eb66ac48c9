"""The command line of ./dev bench."""

import argparse
import warnings
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from bench import against, measure, models, report
from bench.cases import SAMPLER, Case
from bench.families import HEADLINES, ROWS, SCALE, SWEEP, family_of

T = TypeVar("T")

_ADD_GOAL = 2500


def _versus(case: Case, rounds: int) -> tuple[measure.Result, str]:
    compare = measure.sampler_against_pytorch if case in SAMPLER else measure.against_peers
    result = compare(case, rounds)
    times = (
        f"{report.milliseconds(result.foothill)} ms, {result.peer_name} {report.milliseconds(result.peer)} ms"
    )
    shortfall = "" if result.meets_goal else f"  SHORT of {case.goal:g}"
    return result, f"{times}: {report.speedup(result)}{shortfall}"


def _growth(case: Case) -> tuple[measure.Growth, str]:
    growth = measure.growth(case)
    before, after = growth.workspace_bytes
    return growth, f"{growth.time_ratio:.1f} times the time, workspace {before} to {after} bytes"


def _run_section(
    words: Sequence[str],
    section: str,
    cases: Sequence[Case],
    run: Callable[[Case], tuple[T, str]],
    write: Callable[[list[T]], None],
) -> int:
    """Runs the cases that match, and rewrites the section's figures if that was all of them."""
    chosen = _chosen(words, section, cases)
    results = []
    for number, case in enumerate(chosen, 1):
        print(f"{section} {number}/{len(chosen)}  {case.operator} {case.work}: ", end="", flush=True)
        result, summary = run(case)
        print(summary, flush=True)
        results.append(result)
    if len(chosen) == len(cases):
        write(results)
    return len(chosen)


def _matches(words: Sequence[str], name: str) -> bool:
    return all(word.lower() in name.lower() for word in words)


def _chosen(words: Sequence[str], section: str, cases: Sequence[Case]) -> list[Case]:
    return [
        case for case in cases if _matches(words, f"{section} {family_of(case)} {case.operator} {case.work}")
    ]


def _overhead() -> None:
    sort, add = map(measure.small_call_instructions, ("sort", "add"))
    idle = measure.idle_seconds(HEADLINES[0])
    text = (
        f"- A 3x4 FLOAT Sort takes {sort:,} instructions for both phases and the synchronize.\n"
        f"- A 3x4 FLOAT Add takes {add:,} for both phases and for making and destroying its descriptors. "
        f"The goal is {_ADD_GOAL:,}{'' if add < _ADD_GOAL else ' (not met)'}.\n"
        f"- In the second after a large sort, the process uses {1000 * idle:.1f} ms of processor time.\n"
        f"- The checker adds {1e6 * measure.checker_seconds():.1f} microseconds to a small call."
    )
    print(text)
    report.write_overhead(text)


def _model(client: str, words: Sequence[str]) -> int:
    every_job, run = models.CLIENTS[client]
    jobs = [job for job in every_job if _matches(words, f"{client} {job.work}")]
    results = []
    for job in jobs:
        print(f"{client}  {job.work}: ", end="", flush=True)
        results.append(run(job, 3))
        print(f"{' and '.join(report.rates(results[-1]))} tokens/s: {results[-1].ratio:.2f}", flush=True)
    if len(jobs) == len(every_job):
        report.write_model(client, results)
    return len(jobs)


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="./dev bench",
        description="Times Foothill against PyTorch and NumPy, in sections: table, families, sampler, "
        "sweep, scale and overhead; and llama or torch, only if it is named first. "
        "A section that is run in full rewrites its part of docs/performance.md.",
        epilog="Examples: ./dev bench table; ./dev bench families reduce; ./dev bench sweep svd complex64",
    )
    parser.add_argument("filter", nargs="*", help="run only the rows whose names hold all of these words")
    parser.add_argument(
        "--against",
        type=Path,
        metavar="BUILD",
        help="race the rows of table and families against another build's folder (absolute, or from the "
        "repository's root), and rewrite nothing",
    )
    arguments = parser.parse_intermixed_args()
    words = " ".join(arguments.filter).split()
    no_match = f"no row's name holds all of: {' '.join(words)}"
    warnings.filterwarnings("ignore", "The reduce argument of torch.scatter")
    warnings.filterwarnings("ignore", "overflow encountered in divide")

    if arguments.against:
        cases = _chosen(words, "table", HEADLINES) + _chosen(words, "families", ROWS)
        if not cases:
            parser.error(no_match)
        against.run(arguments.against, cases)
        return

    print(report.machine())
    if words and words[0] in models.CLIENTS:
        if _model(words[0], words) == 0:
            parser.error(no_match)
        return
    rows = _run_section(words, "table", HEADLINES, partial(_versus, rounds=11), report.write_table)
    rows += _run_section(words, "families", ROWS, partial(_versus, rounds=11), report.write_families)
    rows += _run_section(words, "sampler", SAMPLER, partial(_versus, rounds=11), report.write_sampler)
    rows += _run_section(words, "sweep", SWEEP, partial(_versus, rounds=5), report.write_sweep)
    rows += _run_section(words, "scale", SCALE, _growth, report.write_scale)
    if _matches(words, "overhead"):
        _overhead()
    elif rows == 0:
        parser.error(no_match)


main()
