"""Searching and selecting."""

from functools import partial

import torch

from bench import native
from bench.cases import SQUARE, Family, case
from bench.native import Call
from bench.tensors import Shape, operand
from bench.workloads import Workload


def search_sorted(type_name: str, shape: Shape, other_shape: Shape) -> Workload:
    """`other_shape` is the sorted sequence's."""
    values, sequence = operand(type_name, shape), operand(type_name, other_shape, data="sorted")
    out = native.empty(shape, torch.int64)
    return Workload(
        Call("SearchSorted", sequence, values, False, False, None, out),
        partial(torch.equal, out, torch.searchsorted(sequence, values)),
        {
            "PyTorch": partial(torch.searchsorted, sequence, values, out=out),
            "NumPy": partial(sequence.numpy().searchsorted, values.numpy()),
        },
    )


def masked_select(type_name: str, shape: Shape) -> Workload:
    source, mask = operand(type_name, shape), operand("BOOL", shape)
    out, expected = native.empty([source.numel()], source.dtype), source[mask]
    return Workload(
        Call("MaskedSelect", source, mask, out),
        partial(torch.equal, out[: len(expected)], expected),
        {
            "PyTorch": partial(torch.masked_select, source, mask),
            "NumPy": partial(source.numpy().compress, mask.numpy().ravel()),
        },
    )


FAMILY = Family(
    workloads={"SearchSorted": search_sorted, "MaskedSelect": masked_select},
    rows=[case("SearchSorted", "FLOAT", SQUARE, other_shape=[1000]), case("MaskedSelect", "FLOAT", SQUARE)],
)
