"""Times the Python package's calls on tiny arrays, where all is overhead, against PyTorch's.

After ./dev test python, run: build/venv-package/bin/python bench/python_calls.py
"""

import timeit

import numpy as np
import torch

import foothill

CALLS = {
    "sort": ("foothill.sort(a)", "torch.sort(a)"),
    "svd": ("foothill.svd(a)", "torch.linalg.svd(a)"),
    "range": ("foothill.range(0, 11, dtype=dtype)", "torch.arange(0, 12, dtype=dtype)"),
    "scatter_value": ("foothill.scatter_value(a, 1, index, 2.0)", "torch.scatter(a, 1, index, 2.0)"),
    "scatter_value_": ("foothill.scatter_value_(b, 1, index, 2.0)", "b.scatter_(1, index, 2.0)"),
    "exponential_": ("foothill.exponential_(b)", "b.exponential_()"),
    "arange": ("foothill.arange(12, dtype=dtype)", "torch.arange(12, dtype=dtype)"),
    "argsort": ("foothill.argsort(a)", "torch.argsort(a)"),
    "topk": ("foothill.topk(a, 2)", "torch.topk(a, 2)"),
    "argmax": ("foothill.argmax(a, 1)", "torch.argmax(a, 1)"),
    "gather": ("foothill.gather(a, 1, index)", "torch.gather(a, 1, index)"),
    "to": ("foothill.to(index, dtype)", "index.to(dtype)"),
    "div": ("foothill.div(a, a)", "torch.div(a, a)"),
    "le, with a number": ("foothill.le(a, 0.5)", "torch.le(a, 0.5)"),
    "masked_fill_": ("foothill.masked_fill_(b, mask, 2.0)", "b.masked_fill_(mask, 2.0)"),
    "softmax": ("foothill.softmax(a, 1)", "torch.softmax(a, 1)"),
    "cumsum": ("foothill.cumsum(a, 1)", "torch.cumsum(a, 1)"),
    "sort, 8 x 8": ("foothill.sort(c)", "torch.sort(c)"),
    "exponential_, 8 x 8": ("foothill.exponential_(c)", "c.exponential_()"),
}
ROUNDS = 25
CALLS_PER_ROUND = 500


def main() -> None:
    a, b, c = (np.random.default_rng(0).random(shape, np.float32) for shape in [(3, 4), (3, 4), (8, 8)])
    arrays = {"a": a, "b": b, "c": c, "index": np.array([[0], [3], [1]]), "mask": a < 0.5}
    modules = {"foothill": foothill, "torch": torch}
    of_numpy = {**modules, **arrays, "dtype": np.float32}
    of_torch = {
        **modules,
        **{name: torch.tensor(each) for name, each in arrays.items()},
        "dtype": torch.float32,
    }

    print("| Microseconds per call | Foothill on arrays | Foothill on tensors | PyTorch |\n|---|---|---|---|")
    for name, (ours, theirs) in CALLS.items():
        sides = [(ours, of_numpy), (ours, of_torch), (theirs, of_torch)]
        timers = [timeit.Timer(statement, globals=names) for statement, names in sides]
        seconds = np.median(
            [[timer.timeit(CALLS_PER_ROUND) for timer in timers] for _ in range(ROUNDS)], axis=0
        )
        print(f"| {name} | {' | '.join(f'{1e6 * each / CALLS_PER_ROUND:.2f}' for each in seconds)} |")


if __name__ == "__main__":
    main()
