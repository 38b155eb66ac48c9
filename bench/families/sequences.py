"""Range and Arange."""

import math
from collections.abc import Iterator
from functools import partial

import torch

from bench import native
from bench.cases import (
    LOGITS,
    Case,
    Family,
    case,
)
from bench.native import Call, Scalar
from bench.tensors import WITH_NUMPY, Shape, as_numpy, dtype_of, empty
from bench.timing import Runner
from bench.workloads import Workload

if WITH_NUMPY:
    import numpy as np


def _rounded_once(doubles: torch.Tensor, dtype: torch.dtype) -> torch.Tensor:
    """PyTorch may go through float on its way to a 16-bit type, and round twice. Not for subnormals."""
    if dtype not in (torch.float16, torch.bfloat16):
        return doubles.to(dtype)
    last_place = int(torch.finfo(dtype).eps * 2**52)
    bits = doubles.view(torch.int64)
    is_odd = (bits & last_place) != 0
    return ((bits + (last_place // 2 - 1) + is_odd) & -last_place).view(torch.float64).to(dtype)


def arange(operator: str, type_name: str, shape: Shape, step: float = 1, layout: str = "") -> Workload:
    """`operator` is Range, which includes its end, or Arange."""
    out = empty(shape, dtype_of(type_name), layout)
    last = (shape[0] - 1) * step
    expected = _rounded_once(torch.arange(shape[0], dtype=torch.float64) * step, out.dtype)
    peers: dict[str, Runner] = {"PyTorch": partial(torch.arange, 0, last + step, step, out=out)}
    if as_numpy(out) is not None and not layout:
        peers["NumPy"] = partial(np.arange, 0, last + step, step, dtype=out.numpy().dtype)
    fills: dict[str, Runner] = {"fill_": partial(out.fill_, 1), "aclrtMemset": native.filler(out)}
    call = Call(operator, Scalar(0), Scalar(last if operator == "Range" else last + step), Scalar(step), out)
    return Workload(call, partial(torch.equal, out, expected), peers, fills)


def _sweep() -> Iterator[Case]:
    for length in (10, 1000, 30000, 10**6, 10**7):
        for type_name in ("FLOAT", "BF16", "DOUBLE", "INT32", "INT64"):
            yield case("Range", type_name, [length])
        yield case("Range", "FLOAT", [length], step=0.25)
    yield case("Range", "FLOAT16", [60000])
    yield case("Range", "FLOAT", [10**6], layout="stride 2")
    for type_name, length in (("FLOAT", 10), ("INT32", 151936), ("INT64", 10**6)):
        yield case("Arange", type_name, [length])


FAMILY = Family(
    workloads={name: partial(arange, name) for name in ("Range", "Arange")},
    headlines=[
        case("Range", "FLOAT", [2**24], 1.3, 0.9),
        case("Range", "INT64", [2**24], 1.3, 0.9),
    ],
    rows=[case("Arange", name, [math.prod(LOGITS)]) for name in ("FLOAT", "BF16")],
    sweep=[*_sweep()],
)
