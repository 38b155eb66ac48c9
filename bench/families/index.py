"""Operators that read or write where an index says."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import torch

from bench import native
from bench.cases import (
    LAYOUTS,
    LOGITS,
    ONE_ROW,
    ORDERS,
    SHORT_ROWS,
    SQUARE,
    TINY,
    Case,
    Family,
    case,
    on_logits,
)
from bench.native import Call, Scalar
from bench.tensors import WITH_NUMPY, Shape, arrange, as_numpy, dtype_of, operand
from bench.timing import Runner
from bench.workloads import Workload

if WITH_NUMPY:
    import numpy as np


def scatter(
    type_name: str,
    shape: Shape,
    index_shape: Shape,
    dim: int,
    in_place: bool = True,
    index_type: str = "INT64",
    data: str = "",
    layout: str = "",
) -> Workload:
    """Adds in place, or replaces out of place."""
    dtype, value = dtype_of(type_name), 1
    source = operand(type_name, shape, layout)
    targets = arrange(torch.randint(shape[dim], index_shape, dtype=dtype_of(index_type)), dim, data)
    index = (
        native.to_device(targets[:, :1]).expand(index_shape)
        if data == "broadcast"
        else native.to_device(targets)
    )
    array = as_numpy(source)

    if in_place:
        exact = torch.float32 if dtype in (torch.float16, torch.bfloat16) else dtype
        expected = source.to(exact).scatter(dim, index, value, reduce="add").to(dtype)
        peers: dict[str, Runner] = {
            "PyTorch": partial(source.scatter_, dim, index, value, reduce="add"),
            "PyTorch, scatter_add_": partial(
                source.scatter_add_, dim, index, source.new_ones([]).expand(index_shape)
            ),
        }
        if array is not None and len(shape) == 1:
            peers["NumPy"] = partial(np.add.at, array, index.numpy(), array.dtype.type(value))
        call = Call("InplaceScatterValue", source, dim, index, Scalar(value), 1)
        return Workload(call, partial(torch.equal, source, expected), peers)

    out = native.empty(shape, dtype)

    def numpy_scatter() -> None:
        np.copyto(out.numpy(), array)
        np.put_along_axis(out.numpy(), index.numpy(), value, dim)

    peers = {"PyTorch": partial(torch.scatter, source, dim, index, value, out=out)}
    if array is not None:
        peers["NumPy"] = numpy_scatter
    copies: dict[str, Runner] = {
        "copy_": partial(out.copy_, source),
        "aclrtMemcpy": native.copier(out, source),
    }
    call = Call("ScatterValue", source, dim, index, Scalar(value), 0, out)
    return Workload(call, partial(torch.equal, out, source.scatter(dim, index, value)), peers, copies)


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


def index_select(type_name: str, shape: Shape, index_shape: Shape) -> Workload:
    source, index = operand(type_name, shape), native.to_device(torch.randint(shape[0], index_shape))
    out = native.empty([*index_shape, *shape[1:]], source.dtype)
    peers: dict[str, Runner] = {"PyTorch": partial(torch.index_select, source, 0, index, out=out)}
    return Workload(
        Call("IndexSelect", source, 0, index, out), partial(torch.equal, out, source[index]), peers
    )


def _scatters() -> Iterator[Case]:
    for type_name in ("FLOAT", "BF16", "INT64", "UINT8", "COMPLEX64"):
        for length, count in ((100, 30), (10**4, 3000), (10**6, 300000), (10**7, 1000), (100, 10**6)):
            yield case("Scatter", type_name, [length], index_shape=[count], dim=0)
        for rows, columns in ((100, 100), (1000, 1000), (100000, 10), (10, 100000)):
            yield case("Scatter", type_name, [rows, columns], index_shape=[rows, columns // 3], dim=1)
            yield case("Scatter", type_name, [rows, columns], index_shape=[rows // 3, columns], dim=0)
    for dim in (0, 1):
        square: dict[str, Any] = {"index_shape": [1000, 1000], "dim": dim}
        for data in (*ORDERS, "broadcast"):
            yield case("Scatter", "FLOAT", [1000, 1000], **square, data=data)
        for layout in LAYOUTS:
            yield case("Scatter", "FLOAT", [1000, 1000], **square, layout=layout)
        yield case("Scatter", "FLOAT", [1000, 1000], **square, index_type="INT32")
    for side in (10, 100, 1000, 3000):
        yield case("Scatter", "FLOAT", [side, side], index_shape=[side, side // 10], dim=1, in_place=False)


def _gathers() -> Iterator[Case]:
    for shape in (TINY, ONE_ROW, SHORT_ROWS):
        yield case("Gather", "FLOAT", shape, index_shape=shape)
    for count in (1, 512):
        yield case("Gather", "FLOAT", LOGITS, index_shape=[64, count])
    square = partial(case, "Gather", shape=SQUARE, index_shape=SQUARE)
    yield square("INT64")
    yield square("FLOAT", dim=0)
    yield square("FLOAT", layout="transposed")
    yield square("FLOAT", index_type="INT32")


FAMILY = Family(
    workloads={"Scatter": scatter, "Gather": gather, "IndexSelect": index_select},
    headlines=[
        case("Scatter", "FLOAT", [4096, 4096], 2, index_shape=[4096, 1024], dim=1),
        case("Scatter", "FLOAT", [4096, 4096], 4, index_shape=[1024, 4096], dim=0),
        case("Scatter", "FLOAT", [2**24], 2, index_shape=[2**22], dim=0),
        case("Scatter", "FLOAT", [64, 151936], 1, 0.9, index_shape=[64, 512], dim=1, in_place=False),
    ],
    rows=[
        *on_logits("Gather", index_shape=LOGITS),
        case("IndexSelect", "FLOAT", [49152, 576], index_shape=[4096]),
    ],
    sweep=[*_scatters(), *_gathers()],
)
