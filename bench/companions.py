"""The companion operators' workloads. Arange shares Range's, in workloads.py."""

from collections.abc import Callable
from functools import partial
from typing import Any

import torch

from bench import native
from bench.native import Call, Scalar
from bench.tensors import WITH_NUMPY, Shape, as_numpy, dtype_of, operand
from bench.timing import Runner
from bench.workloads import Workload

if WITH_NUMPY:
    import numpy as np


def _resized(shape: Shape, dim: int, length: int) -> Shape:
    resized = list(shape)
    resized[dim] = length
    return resized


def argsort(type_name: str, shape: Shape, dim: int = -1, layout: str = "") -> Workload:
    source, out = operand(type_name, shape, layout), native.empty(shape, torch.int64)
    peers: dict[str, Runner] = {
        "PyTorch": partial(torch.argsort, source, stable=False, dim=dim, out=out),
        "PyTorch, stable": partial(torch.argsort, source, stable=True, dim=dim, out=out),
    }
    if (array := as_numpy(source)) is not None:
        peers["NumPy"] = partial(np.argsort, array, dim)
        peers["NumPy, stable"] = partial(np.argsort, array, dim, "stable")
    expected = source.argsort(dim=dim, stable=True)
    return Workload(Call("Argsort", source, dim, False, out), partial(torch.equal, out, expected), peers)


def topk(type_name: str, shape: Shape, k: int, dim: int = -1, data: str = "", layout: str = "") -> Workload:
    source = operand(type_name, shape, layout, data, dim)
    values, indices = (native.empty(_resized(shape, dim, k), dtype) for dtype in (source.dtype, torch.int64))
    array, last = as_numpy(source), (slice(None),) * (dim % len(shape)) + (slice(-k, None),)

    def numpy_topk() -> object:
        positions = np.argpartition(array, -k, dim)[last]
        largest = np.take_along_axis(array, positions, dim)
        order = np.flip(np.argsort(largest, dim), dim)
        return np.take_along_axis(largest, order, dim), np.take_along_axis(positions, order, dim)

    def is_right() -> bool:
        expected = source.sort(dim=dim, descending=True, stable=True)  # torch.topk leaves ties in any order.
        return all(map(torch.equal, (values, indices), (whole.narrow(dim, 0, k) for whole in expected)))

    peers: dict[str, Runner] = {"PyTorch": partial(torch.topk, source, k, dim, out=(values, indices))}
    if array is not None:
        peers["NumPy"] = numpy_topk
    return Workload(Call("Topk", source, k, dim, True, True, values, indices), is_right, peers)


def argmax(type_name: str, shape: Shape, dim: int = -1, data: str = "", layout: str = "") -> Workload:
    source = operand(type_name, shape, layout, data, dim)
    values, out = (native.empty(_resized(shape, dim, 1), dtype) for dtype in (source.dtype, torch.int64))
    peers: dict[str, Runner] = {
        "PyTorch": partial(torch.argmax, source, dim, True, out=out),
        "PyTorch, max": partial(torch.max, source, dim, True, out=(values, out)),
    }
    if (array := as_numpy(source)) is not None:
        peers["NumPy"] = partial(array.argmax, dim, out.numpy(), keepdims=True)
    expected = source.argmax(dim, keepdim=True)
    return Workload(Call("ArgMax", source, dim, True, out), partial(torch.equal, out, expected), peers)


def gather(
    type_name: str,
    shape: Shape,
    index_shape: Shape,
    dim: int = -1,
    index_type: str = "INT64",
    layout: str = "",
) -> Workload:
    source = operand(type_name, shape, layout)
    index = native.to_device(torch.randint(shape[dim], index_shape, dtype=dtype_of(index_type)))
    out = native.empty(index_shape, source.dtype)
    peers: dict[str, Runner] = {"PyTorch": partial(torch.gather, source, dim, index, out=out)}
    if (array := as_numpy(source)) is not None:
        peers["NumPy"] = partial(np.take_along_axis, array, index.numpy(), dim)
    expected = source.gather(dim, index.long())
    return Workload(Call("Gather", source, dim, index, out), partial(torch.equal, out, expected), peers)


def cast(type_name: str, shape: Shape, to: str, layout: str = "") -> Workload:
    source, out = operand(type_name, shape, layout), native.empty(shape, dtype_of(to))
    if source.is_floating_point():
        source.mul_(100)  # Or most would become the integer 0.
    peers: dict[str, Runner] = {"PyTorch": partial(out.copy_, source)}
    if as_numpy(source) is not None and as_numpy(out) is not None:
        peers["NumPy"] = partial(np.copyto, out.numpy(), source.numpy(), "unsafe")
    call = Call("Cast", source, out.dtype, out)
    return Workload(call, partial(torch.equal, out, source.to(out.dtype)), peers)


def _binary(
    operator: str,
    in_torch: Callable[..., torch.Tensor],
    numpy_name: str,
    type_name: str,
    shape: Shape,
    other_shape: Shape | None = None,
    layout: str = "",
) -> Workload:
    source, other = operand(type_name, shape, layout), operand(type_name, other_shape or shape)
    other.masked_fill_(other == 0, 1)  # 0 / 0 would not equal itself.
    expected = in_torch(source, other)
    out = native.empty(shape, expected.dtype)
    peers: dict[str, Runner] = {"PyTorch": partial(in_torch, source, other, out=out)}
    if (array := as_numpy(source)) is not None:
        peers["NumPy"] = partial(getattr(np, numpy_name), array, other.numpy(), out.numpy())
    return Workload(Call(operator, source, other, out), partial(torch.equal, out, expected), peers)


div = partial(_binary, "Div", torch.div, "divide")
le = partial(_binary, "LeTensor", torch.le, "less_equal")


def masked_fill(type_name: str, shape: Shape, mask_shape: Shape | None = None, layout: str = "") -> Workload:
    source, mask, value = operand(type_name, shape, layout), operand("BOOL", mask_shape or shape), -1
    peers: dict[str, Runner] = {
        "PyTorch": partial(source.masked_fill_, mask, value),
        "PyTorch, where": partial(torch.where, mask, source.new_full([], value), source, out=source),
    }
    if (array := as_numpy(source)) is not None:
        peers["NumPy"] = partial(np.copyto, array, value, where=mask.numpy())
        peers["NumPy, putmask"] = partial(np.putmask, array, mask.expand(shape).numpy(), value)
    call = Call("InplaceMaskedFillScalar", source, mask, Scalar(value))
    return Workload(call, partial(torch.equal, source, source.masked_fill(mask, value)), peers)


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
