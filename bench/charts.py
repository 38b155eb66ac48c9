"""The charts in docs/performance.md."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.figure import Figure

from bench.measure import Result

# Text stays text, and ids do not change from run to run, so the files stay small and diff well.
matplotlib.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "foothill", "font.size": 9})

_SPEEDUP = "Times faster than the faster of PyTorch and NumPy"


def _save(figure: Any, path: Path) -> None:
    path.parent.mkdir(exist_ok=True)
    figure.savefig(path, metadata={"Date": None})


def bars(results: Sequence[Result], path: Path) -> None:
    figure = Figure(figsize=(9, 1 + 0.25 * len(results)), layout="constrained")
    axes = figure.subplots()
    operators = list(dict.fromkeys(result.case.operator for result in results))
    names = [f"{result.case.operator} {result.case.work}" for result in results]
    colours = [f"C{operators.index(result.case.operator) % 10}" for result in results]
    speedups = [result.speedup for result in results]
    axes.bar_label(axes.barh(names, speedups, color=colours), fmt="%.1f", padding=3)
    axes.axvline(1, color="black", linewidth=0.8)
    axes.set(xscale="log", xlim=(0.5, 1.5 * max(speedups)), ylim=(len(results) - 0.4, -0.6), xlabel=_SPEEDUP)
    axes.xaxis.set_major_formatter("{x:g}")
    _save(figure, path)


def ratios(by_name: Mapping[str, float], label: str, path: Path) -> None:
    figure = Figure(figsize=(9, 1 + 0.25 * len(by_name)), layout="constrained")
    axes = figure.subplots()
    axes.bar_label(axes.barh(list(by_name), list(by_name.values())), fmt="%.2f", padding=3)
    axes.axvline(1, color="black", linewidth=0.8)
    axes.set(xlim=(0, 1.1 * max(by_name.values())), ylim=(len(by_name) - 0.4, -0.6), xlabel=label)
    _save(figure, path)


def scatter(groups: Mapping[str, Sequence[Result]], path: Path) -> None:
    figure = Figure(figsize=(9, 4.5), layout="constrained")
    axes = figure.subplots()
    for number, (name, group) in enumerate(groups.items()):
        peer_times = [1000 * result.peer.median for result in group]
        marker = "o^"[number // 10]  # There are ten colours.
        axes.plot(
            peer_times, [result.speedup for result in group], marker, markersize=4, alpha=0.7, label=name
        )
    axes.axhline(1, color="black", linewidth=0.8)
    axes.set(xscale="log", yscale="log", xlabel="The faster peer's time, ms", ylabel=_SPEEDUP)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter("{x:g}")
    figure.legend(loc="outside right upper")
    _save(figure, path)
