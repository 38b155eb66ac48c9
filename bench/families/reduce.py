"""Reductions and scans along an axis."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import torch

from bench import native
from bench.cases import LOGITS, SQUARE, Case, Family, case, neighbours, on_logits
from bench.native import Call
from bench.tensors import WITH_NUMPY, Shape, as_numpy, operand, resized
from bench.timing import Runner
from bench.workloads import Workload, near

if WITH_NUMPY:
    import numpy as np


def argmax(type_name: str, shape: Shape, dim: int = -1, data: str = "", layout: str = "") -> Workload:
    source = operand(type_name, shape, layout, data, dim)
    values, out = (native.empty(resized(shape, dim, 1), dtype) for dtype in (source.dtype, torch.int64))
    peers: dict[str, Runner] = {
        "PyTorch": partial(torch.argmax, source, dim, True, out=out),
        "PyTorch, max": partial(torch.max, source, dim, True, out=(values, out)),
    }
    if (array := as_numpy(source)) is not None:
        peers["NumPy"] = partial(array.argmax, dim, out.numpy(), keepdims=True)
    expected = source.argmax(dim, keepdim=True)
    return Workload(Call("ArgMax", source, dim, True, out), partial(torch.equal, out, expected), peers)


def softmax(type_name: str, shape: Shape, dim: int = -1, layout: str = "") -> Workload:
    source = operand(type_name, shape, layout)
    out = native.empty(shape, source.dtype)

    def numpy_softmax(array: Any, result: Any) -> None:
        np.exp(np.subtract(array, array.max(dim, keepdims=True), result), result)
        np.divide(result, result.sum(dim, keepdims=True), result)

    def is_right() -> bool:
        info = torch.finfo(out.dtype)
        roundings = 1 if info.bits == 16 else 64  # The 16-bit types are computed in float.
        expected = source.double().softmax(dim)
        return bool(
            torch.allclose(out.double(), expected, roundings * info.eps, info.eps * info.smallest_normal)
        )

    peers: dict[str, Runner] = {"PyTorch": partial(torch.softmax, source, dim, out=out)}
    if (array := as_numpy(source)) is not None:
        peers["NumPy"] = partial(numpy_softmax, array, out.numpy())
    return Workload(Call("Softmax", source, dim, out), is_right, peers)


def cumsum(type_name: str, shape: Shape, dim: int = -1, layout: str = "") -> Workload:
    source = operand(type_name, shape, layout)
    dtype = source.dtype
    out = native.empty(shape, dtype)

    def is_right() -> bool:
        if not dtype.is_floating_point:
            return bool(torch.equal(out, source.cumsum(dim, dtype=dtype)))
        return bool(torch.allclose(out.double(), source.double().cumsum(dim), torch.finfo(dtype).eps, 1e-9))

    peers: dict[str, Runner] = {"PyTorch": partial(torch.cumsum, source, dim, dtype=dtype, out=out)}
    if (array := as_numpy(source)) is not None:
        peers["NumPy"] = partial(array.cumsum, dim, array.dtype, out.numpy())
    return Workload(Call("Cumsum", source, dim, dtype, out), is_right, peers)


def reduce_sum(type_name: str, shape: Shape, dim: int = -1) -> Workload:
    source = operand(type_name, shape)
    out = native.empty(resized(shape, dim, 1), source.dtype)
    peers: dict[str, Runner] = {"PyTorch": partial(torch.sum, source, dim, True, out=out)}
    if (array := as_numpy(source)) is not None:
        peers["NumPy"] = partial(array.sum, dim, out=out.numpy(), keepdims=True)
    call = Call("ReduceSum", source, (dim,), True, source.dtype, out)
    return Workload(call, near(out, source.double().sum(dim, True)), peers)


def _sweep() -> Iterator[Case]:
    for operator, other_types in {
        "ArgMax": ("FLOAT16", "DOUBLE", "INT32", "INT64"),
        "Softmax": ("FLOAT16", "DOUBLE"),
        "Cumsum": ("FLOAT16", "DOUBLE", "INT32", "INT64"),
    }.items():
        yield from neighbours(operator, other_types)
        yield case(operator, "FLOAT", SQUARE, dim=0)
    yield case("ArgMax", "FLOAT", SQUARE, data="sorted")
    for dim in (0, 1):
        yield case("Cumsum", "FLOAT", [500000, 2], dim=dim)


FAMILY = Family(
    workloads={"ArgMax": argmax, "Softmax": softmax, "Cumsum": cumsum, "ReduceSum": reduce_sum},
    rows=[
        *on_logits("ArgMax", 2),
        *on_logits("Softmax"),
        *on_logits("Cumsum"),
        *on_logits("ReduceSum"),
        case("ReduceSum", "FLOAT", LOGITS, dim=0),
    ],
    sweep=[*_sweep()],
)
