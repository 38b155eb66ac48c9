"""A workload is an operator's buffers, the peers' ways of doing the same job, and a check of the result."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

import torch

from bench import native
from bench.native import Argument, Call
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


def positive(values: torch.Tensor) -> torch.Tensor:
    return values.abs_().add_(0.5)


def _is_close(out: torch.Tensor, expected: torch.Tensor) -> bool:
    roundings = 1 if out.itemsize == 2 else 8  # The 16-bit types are computed in float.
    cancellation = 1e-6  # As in Gelu's 1 + tanh, for a negative input.
    return bool(torch.allclose(out.double(), expected, roundings * torch.finfo(out.dtype).eps, cancellation))


def near(out: torch.Tensor, expected: torch.Tensor) -> Callable[[], bool]:
    """For sums, whose error goes with the size of their terms rather than with their own."""
    tolerance = (1 if out.itemsize == 2 else 256) * torch.finfo(out.dtype).eps
    return lambda: bool((out.double() - expected).abs().max() <= tolerance * expected.abs().max())


@dataclass
class Formula:
    """Builds the workloads of an operator that takes its inputs, its settings and then its output.

    One whose name starts with Inplace writes its first input instead.
    """

    operator: str
    in_torch: Callable[..., torch.Tensor]  # Takes the inputs, and `out=` when it is timed.
    in_numpy: str | Callable[..., object] | None = (
        None  # Takes the inputs and the output; or NumPy's name for it.
    )
    inputs: Sequence[Callable[[torch.Tensor], torch.Tensor]] = (unchanged,)  # Each is given random values.
    settings: Sequence[Argument] = ()
    exact: bool = True  # If not, the result need only be close to PyTorch's in double.
    torch_takes_out: bool = True

    def __call__(
        self, type_name: str, shape: Shape, other_shape: Shape | None = None, layout: str = ""
    ) -> Workload:
        """`layout` is the first input's, and `other_shape` the later ones'."""
        first, *others = self.inputs
        inputs = [first(operand(type_name, shape, layout))]
        inputs += [prepare(operand(type_name, other_shape or shape)) for prepare in others]
        expected = self.in_torch(*inputs)
        if self.operator.startswith("Inplace"):
            out, call = inputs[0], Call(self.operator, *inputs, *self.settings)
        else:
            out = native.empty(expected.shape, expected.dtype)
            call = Call(self.operator, *inputs, *self.settings, out)
        if not self.exact:
            expected = self.in_torch(*(tensor.double() for tensor in inputs))
        is_right = partial(torch.equal if self.exact else _is_close, out, expected)
        return Workload(call, is_right, self._peers(inputs, out))

    def _peers(self, inputs: Sequence[torch.Tensor], out: torch.Tensor) -> dict[str, Runner]:
        keywords = {"out": out} if self.torch_takes_out else {}
        peers: dict[str, Runner] = {"PyTorch": partial(self.in_torch, *inputs, **keywords)}
        arrays = [as_numpy(tensor) for tensor in (*inputs, out)]
        if self.in_numpy and all(array is not None for array in arrays):
            in_numpy = getattr(np, self.in_numpy) if isinstance(self.in_numpy, str) else self.in_numpy
            peers["NumPy"] = partial(in_numpy, *arrays)
        return peers


def by_operator(*formulas: Formula) -> dict[str, Formula]:
    return {formula.operator: formula for formula in formulas}
