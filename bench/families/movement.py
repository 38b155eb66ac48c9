"""Operators that copy, convert or rearrange elements."""

from collections.abc import Iterator
from functools import partial

import torch

from bench import native
from bench.cases import LOGITS, SQUARE, Case, Family, case, neighbours
from bench.native import Call
from bench.tensors import WITH_NUMPY, Shape, as_numpy, dtype_of, operand
from bench.timing import Runner
from bench.workloads import Workload

if WITH_NUMPY:
    import numpy as np


def cast(type_name: str, shape: Shape, to: str, layout: str = "") -> Workload:
    source, out = operand(type_name, shape, layout), native.empty(shape, dtype_of(to))
    if source.is_floating_point():
        source.mul_(100)  # Or most would become the integer 0.
    peers: dict[str, Runner] = {"PyTorch": partial(out.copy_, source)}
    if as_numpy(source) is not None and as_numpy(out) is not None:
        peers["NumPy"] = partial(np.copyto, out.numpy(), source.numpy(), "unsafe")
    call = Call("Cast", source, out.dtype, out)
    return Workload(call, partial(torch.equal, out, source.to(out.dtype)), peers)


def _sweep() -> Iterator[Case]:
    yield from neighbours("Cast", (), to="BF16")
    for type_name in ("FLOAT16", "DOUBLE", "INT32", "INT64"):
        yield case("Cast", "FLOAT", SQUARE, to=type_name)
    for type_name in ("FLOAT16", "DOUBLE", "INT64", "BOOL"):
        yield case("Cast", type_name, SQUARE, to="FLOAT")


FAMILY = Family(
    workloads={"Cast": cast},
    rows=[case("Cast", "FLOAT", LOGITS, to="BF16"), case("Cast", "BF16", LOGITS, to="FLOAT")],
    sweep=[*_sweep()],
)
