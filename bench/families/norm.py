"""Norms along the last axis."""

from functools import partial

import torch
from torch.nn import functional

from bench import native
from bench.cases import Family, case
from bench.native import Call
from bench.tensors import Shape, operand, resized
from bench.workloads import Workload, near

_EPSILON = 1e-5


def rms_norm(type_name: str, shape: Shape) -> Workload:
    x, gamma = operand(type_name, shape), operand(type_name, shape[-1:])
    out, rstd = native.empty(shape, x.dtype), native.empty(resized(shape, -1, 1), torch.float32)
    return Workload(
        Call("RmsNorm", x, gamma, _EPSILON, out, rstd),
        near(out, functional.rms_norm(x.double(), shape[-1:], gamma.double(), _EPSILON)),
        {"PyTorch": partial(functional.rms_norm, x, shape[-1:], gamma, _EPSILON)},
    )


def layer_norm(type_name: str, shape: Shape) -> Workload:
    x, weight, bias = (operand(type_name, lengths) for lengths in (shape, shape[-1:], shape[-1:]))
    out = native.empty(shape, x.dtype)
    return Workload(
        Call("LayerNorm", x, (shape[-1],), weight, bias, _EPSILON, out, None, None),
        near(out, functional.layer_norm(x.double(), shape[-1:], weight.double(), bias.double(), _EPSILON)),
        {"PyTorch": partial(functional.layer_norm, x, shape[-1:], weight, bias, _EPSILON)},
    )


FAMILY = Family(
    workloads={"RmsNorm": rms_norm, "LayerNorm": layer_norm},
    rows=[
        case(name, type_name, [2048, 768], 1.5)
        for name in ("RmsNorm", "LayerNorm")
        for type_name in ("FLOAT", "BF16")
    ],
)
