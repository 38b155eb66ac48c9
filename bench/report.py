"""Writes results into the marked sections of the docs."""

import os
import platform
import re
import statistics
from collections.abc import Iterable, Sequence
from itertools import groupby
from pathlib import Path

import numpy as np
import threadpoolctl
import torch

from bench import ROOT, charts
from bench.families import family_of
from bench.measure import Growth, Result
from bench.models import Rates
from bench.timing import Times

PAGE = ROOT / "docs" / "performance.md"


def _replace(path: Path, section: str, text: str) -> None:
    pattern = rf"(<!-- bench:{section} -->\n).*?(<!-- /bench -->)"
    page, count = re.subn(
        pattern, lambda match: f"{match[1]}{text}\n{match[2]}", path.read_text(), flags=re.S
    )
    if count != 1:
        raise SystemExit(f"{path} has no section marked bench:{section}")
    path.write_text(page)


def _table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [heads, ["---"] * len(heads), *rows])


def milliseconds(times: Times) -> str:
    digits = np.format_float_positional(1000 * times.median, 3, fractional=False, trim="-")
    return f"{digits} ±{times.spread:.0%}"


def speedup(result: Result) -> str:
    ceiling = {"Scatter": "a copy", "Matmul": "the peak"}.get(result.case.operator, "a fill")
    return f"{result.speedup:.1f}" + (
        f", {result.share_of_ceiling:.0%} of {ceiling}" if result.ceiling else ""
    )


def _size(count: int) -> str:
    return f"{count / 2**20:.1f} MiB" if count >= 2**20 else f"{count / 2**10:.0f} KiB" if count else "0"


def machine() -> str:
    models = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    blas = [
        f" with OpenBLAS {pool['version']} ({pool['architecture']} kernels)"
        for pool in threadpoolctl.threadpool_info()
        if pool["internal_api"] == "openblas" and "numpy" in pool["filepath"]
    ]
    return (
        f"{models[0] if models else platform.machine()}, {len(os.sched_getaffinity(0))} cores, "
        f"{torch.backends.cpu.get_cpu_capability()}. PyTorch {torch.__version__} on the CPU"
        f"{' with MKL' if torch.backends.mkl.is_available() else ''}; NumPy {np.__version__}"
        f"{''.join(blas)}."
    )


def _by_operator(results: Sequence[Result]) -> dict[str, list[Result]]:
    groups: dict[str, list[Result]] = {}
    for result in results:
        groups.setdefault(result.case.operator, []).append(result)
    return {name: sorted(group, key=lambda result: result.speedup) for name, group in groups.items()}


def _versus_table(results: Sequence[Result]) -> str:
    heads = ["Operator", "Work", "Foothill, ms", "Faster peer, ms", "Times faster", "Goal"]
    rows = [
        [
            r.case.operator,
            r.case.work,
            milliseconds(r.foothill),
            f"{milliseconds(r.peer)} ({r.peer_name})",
            speedup(r),
            f"{r.case.goal:g}"
            + (f", {r.case.ceiling_goal:.0%}" if r.case.ceiling_goal else "")
            + ("" if r.meets_goal else " (not met)"),
        ]
        for r in results
    ]
    return _table(heads, rows)


def write_families(results: Sequence[Result]) -> None:
    groups = groupby(results, lambda result: family_of(result.case))
    tables = [f"### {family.capitalize()}\n\n{_versus_table(list(group))}" for family, group in groups]
    _replace(PAGE, "families", "\n\n".join(tables))


def write_sampler(results: Sequence[Result]) -> None:
    _replace(PAGE, "sampler", _versus_table(results))


def write_table(results: Sequence[Result]) -> None:
    _replace(PAGE, "table", f"{machine()}\n\n{_versus_table(results)}")
    charts.bars(results, PAGE.parent / "images" / "speedup.svg")
    groups = _by_operator(results)
    ranges = [f"{group[0].speedup:.1f} to {group[-1].speedup:.1f}" for group in groups.values()]
    _replace(ROOT / "README.md", "headline", _table(["", *groups], [["Times faster", *ranges]]))


def write_sweep(results: Sequence[Result]) -> None:
    rows = [
        [
            name,
            str(len(group)),
            f"{statistics.median(result.speedup for result in group):.1f}",
            str(sum(not result.meets_goal for result in group)),
            f"{group[0].speedup:.2f}: {group[0].case.work}",
        ]
        for name, group in _by_operator(results).items()
    ]
    _replace(
        PAGE,
        "sweep",
        _table(["Operator", "Cases", "Median times faster", "Slower than the peer", "Lowest"], rows),
    )
    charts.scatter(_by_operator(results), PAGE.parent / "images" / "sweep.svg")


def write_scale(results: Sequence[Growth]) -> None:
    rows = [
        [g.case.operator, g.case.work, f"{g.time_ratio:.1f}", *map(_size, g.workspace_bytes)] for g in results
    ]
    _replace(
        PAGE, "scale", _table(["Operator", "Work", "Time at 10x, as a ratio", "Workspace", "At 10x"], rows)
    )


def rates(result: Rates) -> list[str]:
    return [f"{1 / times.median:.0f} ±{times.spread:.0%}" for times in (result.foothill, result.peer)]


def write_model(client: str, results: Sequence[Rates]) -> None:
    rows = [
        [
            r.job.work,
            *rates(r),
            f"{r.ratio:.2f}",
            f"{r.job.goal:g}{'' if r.ratio >= r.job.goal else ' (not met)'}",
        ]
        for r in results
    ]
    _replace(PAGE, client, _table(["Work", "Foothill, tokens/s", "Peer, tokens/s", "Ratio", "Goal"], rows))
    charts.ratios(
        {r.job.work: r.ratio for r in results if not r.job.is_checked},
        "Times faster than the same program's own CPU code",
        PAGE.parent / "images" / f"{client}.svg",
    )


def write_overhead(text: str) -> None:
    _replace(PAGE, "overhead", text)
