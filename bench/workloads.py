"""A workload is an operator's buffers, the peers' ways of doing the same job, and a check of the result."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

import torch

from bench import native
from bench.native import Call
from bench.tensors import WITH_NUMPY, Shape, as_numpy, operand
from bench.timing import Runner

if WITH_NUMPY:
    import numpy as np


@dataclass
class Workload:
    foothill: Call
    is_right: Callable[[], bool]  # Asked once, after Foothill's first run.
    peers: dict[str, Runner]
    ceilings: dict[str, Runner] = field(default_factory=dict)  # Plain threaded copies or fills.


def unchanged(values: torch.Tensor) -> torch.Tensor:
    return values


def nonzero(values: torch.Tensor) -> torch.Tensor:
    return values.masked_fill_(values == 0, 1)  # 0 / 0 would not equal itself.


@dataclass
class Formula:
    """Builds the workloads of an operator that takes its inputs and then its output."""

    operator: str
    in_torch: Callable[..., torch.Tensor]  # Takes the inputs, and `out=` when it is timed.
    in_numpy: str  # A ufunc's name.
    inputs: Sequence[Callable[[torch.Tensor], torch.Tensor]] = (unchanged,)  # Each is given random values.

    def __call__(
        self, type_name: str, shape: Shape, other_shape: Shape | None = None, layout: str = ""
    ) -> Workload:
        """`layout` is the first input's, and `other_shape` the later ones'."""
        first, *others = self.inputs
        inputs = [first(operand(type_name, shape, layout))]
        inputs += [prepare(operand(type_name, other_shape or shape)) for prepare in others]
        expected = self.in_torch(*inputs)
        out = native.empty(expected.shape, expected.dtype)
        peers: dict[str, Runner] = {"PyTorch": partial(self.in_torch, *inputs, out=out)}
        arrays = [as_numpy(tensor) for tensor in (*inputs, out)]
        if all(array is not None for array in arrays):
            peers["NumPy"] = partial(getattr(np, self.in_numpy), *arrays)
        return Workload(Call(self.operator, *inputs, out), partial(torch.equal, out, expected), peers)


def by_operator(*formulas: Formula) -> dict[str, Formula]:
    return {formula.operator: formula for formula in formulas}
