"""Operators that copy, convert or rearrange elements."""

from collections.abc import Iterator
from functools import partial

import torch
from torch.nn import functional

from bench import native
from bench.cases import LOGITS, SQUARE, Case, Family, case, neighbours, on_float_logits, on_logits
from bench.native import Call, Scalar
from bench.tensors import WITH_NUMPY, Shape, as_numpy, dtype_of, operand
from bench.timing import Runner
from bench.workloads import Formula, Workload, by_operator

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


def copy(type_name: str, shape: Shape) -> Workload:
    source, out = operand(type_name, shape), native.empty(shape, dtype_of(type_name))
    peers: dict[str, Runner] = {"PyTorch": partial(out.copy_, source)}
    if (array := as_numpy(source)) is not None:
        peers["NumPy"] = partial(np.copyto, out.numpy(), array)
    return Workload(Call("InplaceCopy", out, source), partial(torch.equal, out, source.clone()), peers)


def cat(type_name: str, shape: Shape) -> Workload:
    """Joins two tensors of this shape along the last axis."""
    parts = [operand(type_name, shape) for _ in range(2)]
    expected = torch.cat(parts, -1)
    out = native.empty(expected.shape, expected.dtype)
    peers: dict[str, Runner] = {"PyTorch": partial(torch.cat, parts, -1, out=out)}
    if (array := as_numpy(out)) is not None:
        peers["NumPy"] = partial(np.concatenate, [part.numpy() for part in parts], -1, array)
    return Workload(Call("Cat", parts, -1, out), partial(torch.equal, out, expected), peers)


def _transposed(x: torch.Tensor, out: torch.Tensor | None = None) -> torch.Tensor:
    return x.T.contiguous() if out is None else out.copy_(x.T)


_allocating = partial(Formula, torch_takes_out=False)

_FORMULAS = by_operator(
    Formula("Permute", _transposed, lambda x, out: np.copyto(out, x.T), settings=[(1, 0)]),
    _allocating("Flip", lambda x: x.flip(1), lambda x, out: np.copyto(out, x[:, ::-1]), settings=[(1,)]),
    _allocating(
        "Roll", lambda x: x.roll(1000, 1), lambda x, _: np.roll(x, 1000, 1), settings=[(1000,), (1,)]
    ),
    _allocating("Repeat", lambda x: x.repeat(2, 2), lambda x, _: np.tile(x, (2, 2)), settings=[(2, 2)]),
    _allocating(
        "ConstantPadNd",
        lambda x: functional.pad(x, (3, 5), value=1),
        lambda x, _: np.pad(x, ((0, 0), (3, 5)), constant_values=1),
        settings=[(3, 5), Scalar(1.0)],
    ),
    Formula("Triu", partial(torch.triu, diagonal=1), lambda x, _: np.triu(x, 1), settings=[1]),
)


def _sweep() -> Iterator[Case]:
    yield from neighbours("Cast", (), to="BF16")
    for type_name in ("FLOAT16", "DOUBLE", "INT32", "INT64"):
        yield case("Cast", "FLOAT", SQUARE, to=type_name)
    for type_name in ("FLOAT16", "DOUBLE", "INT64", "BOOL"):
        yield case("Cast", type_name, SQUARE, to="FLOAT")


FAMILY = Family(
    workloads={"Cast": cast, "InplaceCopy": copy, "Cat": cat, **_FORMULAS},
    rows=[
        case("Cast", "FLOAT", LOGITS, to="BF16"),
        case("Cast", "BF16", LOGITS, to="FLOAT"),
        *on_float_logits("InplaceCopy"),
        case("Cat", "FLOAT", [64, 75968]),
        *on_logits("Permute"),
        *on_float_logits("Flip", "Roll"),
        case("Repeat", "FLOAT", [32, 75968]),
        *on_float_logits("ConstantPadNd"),
        case("Triu", "BOOL", [2048, 2048]),
    ],
    sweep=[*_sweep()],
)
