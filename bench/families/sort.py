"""Sort, Argsort and Topk."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import torch

from bench import native
from bench.cases import LAYOUTS, ORDERS, SQUARE, Case, Family, case, neighbours, on_logits
from bench.native import Call
from bench.tensors import WITH_NUMPY, Shape, as_numpy, dtype_of, operand, resized
from bench.timing import Runner
from bench.workloads import Workload

if WITH_NUMPY:
    import numpy as np


# PyTorch cannot sort a long 1-d tensor of these.
_WIDE_UNSIGNED = (torch.uint16, torch.uint32, torch.uint64)


def sort(
    type_name: str, shape: Shape, dim: int = -1, descending: bool = False, data: str = "", layout: str = ""
) -> Workload:
    dtype = dtype_of(type_name)
    source = operand(type_name, shape, layout, data, dim)
    values, indices = native.empty(shape, dtype), native.empty(shape, torch.int64)
    torch_sort = partial(torch.sort, source, dim=dim, descending=descending)
    array = as_numpy(source)

    def numpy_sort(kind: Any) -> object:
        order = np.argsort(array, axis=dim, kind=kind)
        return np.take_along_axis(array, np.flip(order, dim) if descending else order, dim)

    def is_right() -> bool:
        if dtype in _WIDE_UNSIGNED:
            order = np.argsort(~array if descending else array, axis=dim, kind="stable")
            moved = np.take_along_axis(array, order, dim)
            return np.array_equal(indices.numpy(), order) and np.array_equal(values.numpy(), moved)
        expected = torch_sort(stable=True)
        return bool(torch.equal(values, expected.values) and torch.equal(indices, expected.indices))

    peers: dict[str, Runner] = {
        "PyTorch": partial(torch_sort, out=(values, indices)),
        "PyTorch, stable": partial(torch_sort, stable=True, out=(values, indices)),
    }
    if dtype in _WIDE_UNSIGNED and len(shape) == 1:
        peers.clear()
    if array is not None:
        peers |= {"NumPy": partial(numpy_sort, "quicksort"), "NumPy, stable": partial(numpy_sort, "stable")}
    return Workload(Call("Sort", source, True, dim, descending, values, indices), is_right, peers)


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
    values, indices = (native.empty(resized(shape, dim, k), dtype) for dtype in (source.dtype, torch.int64))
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


def _sorts() -> Iterator[Case]:
    total = 2**19
    for type_name in ("FLOAT", "BF16", "INT64", "UINT8"):
        for length in (10, 100, 1000, 10**4, 10**5, 10**6):
            yield case("Sort", type_name, [length])
        for length in (2, 5, 17, 65, 300, 1025, 5000, 70000):
            yield case("Sort", type_name, [total // length, length])
        for shape in ([3, total // 3], [100, total // 100], [total // 100, 100], [total // 3, 3]):
            yield case("Sort", type_name, shape, dim=0)
        for data in ORDERS:
            for shape in ([total], [total // 1000, 1000], [total // 30, 30]):
                yield case("Sort", type_name, shape, data=data)
        for layout in LAYOUTS:
            yield case("Sort", type_name, [500, 1000], layout=layout, descending=True)
    for dim in (0, 1):
        yield case("Sort", "FLOAT", [500, 1000], dim=dim, layout="broadcast")
    for type_name in ("FLOAT16", "INT8", "INT16", "INT32", "UINT16", "UINT32", "UINT64", "BOOL"):
        for shape in ([total], [total // 300, 300], [total // 20, 20]):
            yield case("Sort", type_name, shape)


def _argsorts_and_topks() -> Iterator[Case]:
    yield from neighbours("Argsort", ("FLOAT16", "DOUBLE", "INT64"))
    yield case("Argsort", "FLOAT", SQUARE, dim=0)

    yield from neighbours("Topk", ("FLOAT16", "DOUBLE", "INT32", "INT64"), k=5)
    yield case("Topk", "FLOAT", SQUARE, k=5, dim=0)
    for k in (1, 1000, 50000):
        yield case("Topk", "FLOAT", [8, 151936], k=k)
    for data in ("sorted", "reversed", "few-valued"):
        yield case("Topk", "FLOAT", [8, 151936], k=50, data=data)


FAMILY = Family(
    workloads={"Sort": sort, "Argsort": argsort, "Topk": topk},
    headlines=[
        case("Sort", "FLOAT", [2**22], 8),
        case("Sort", "FLOAT", [64, 151936], 12, descending=True),
        case("Sort", "BF16", [64, 151936], 12),
        case("Sort", "FLOAT", [65536, 64], 10),
        case("Sort", "FLOAT", [2048, 2048], 9, dim=0),
        case("Sort", "INT64", [2**22], 2),
        case("Sort", "UINT8", [2**22], 10),
    ],
    rows=[*on_logits("Argsort"), *on_logits("Topk", 2, k=50)],
    sweep=[*_sorts(), *_argsorts_and_topks()],
)
