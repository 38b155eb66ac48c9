"""Matrix products."""

import ctypes
import os
from functools import partial

import torch

from bench import BUILD, native
from bench.cases import Case, Family, case
from bench.native import Call
from bench.tensors import Shape, as_numpy, operand
from bench.timing import Runner
from bench.workloads import Workload, near


def _at_the_peak(multiply_adds: int) -> Runner:
    """It does one core's share."""
    share = ctypes.c_int64(multiply_adds // len(os.sched_getaffinity(0)))
    return partial(ctypes.CDLL(str(BUILD / "bench" / "libpeak.so")).MultiplyAddAtThePeak, share)


def matmul(type_name: str, shape: Shape, other_shape: Shape, transposed: str = "") -> Workload:
    """`transposed` names the side that lies so in memory: self or other."""
    left, right = (
        operand(type_name, lengths, "transposed" if transposed == name else "")
        for name, lengths in (("self", shape), ("other", other_shape))
    )
    out = native.empty([shape[0], other_shape[1]], left.dtype)
    peers: dict[str, Runner] = {"PyTorch": partial(torch.mm, left, right, out=out)}
    if left.dtype == torch.float32 and (array := as_numpy(left)) is not None:
        peers["NumPy"] = partial(array.dot, right.numpy(), out.numpy())
    is_right = near(out, left.double() @ right.double())
    peak: dict[str, Runner] = {"": _at_the_peak(left.numel() * other_shape[1])}
    return Workload(Call("Matmul", left, right, out, 0), is_right, peers, peak)


def _product(rows: int, terms: int, columns: int, side: str, ceiling: float | None = None) -> Case:
    return case("Matmul", "FLOAT", [rows, terms], 1, ceiling, other_shape=[terms, columns], transposed=side)


_SIDES = ("", "self", "other")

FAMILY = Family(
    workloads={"Matmul": matmul},
    rows=[
        *(_product(rows, 576, 1536, side) for rows in (1, 32) for side in ("", "other")),
        *(_product(512, 576, 1536, side) for side in _SIDES),
        *(_product(2048, 2048, 2048, side, 0.8) for side in _SIDES),
        *(
            case("Matmul", type_name, [512, 2048], 5, other_shape=[2048, 2048], transposed="other")
            for type_name in ("FLOAT16", "BF16")
        ),
    ],
    sweep=[
        _product(*sizes, side)
        for sizes in ((4, 1536, 576), (16, 576, 576), (100, 100, 100), (128, 1536, 576), (1000, 1000, 1000))
        for side in _SIDES
    ],
)
