"""One step of an optimiser."""

from ctypes import c_float

import torch

from bench import native
from bench.cases import Family, on_float_logits
from bench.native import Call
from bench.tensors import Shape, operand
from bench.workloads import Workload, near

_RATE, _BETAS, _DECAY, _EPSILON = 1e-3, (0.9, 0.999), 0.01, 1e-8


def _in_torch(weights: torch.Tensor, gradient: torch.Tensor) -> torch.optim.AdamW:
    weights.grad = gradient
    return torch.optim.AdamW([weights], _RATE, _BETAS, _EPSILON, _DECAY, fused=True)


def adam_w(type_name: str, shape: Shape) -> Workload:
    weights, gradient = operand(type_name, shape), operand(type_name, shape)
    moments = [native.empty(shape, weights.dtype) for _ in range(2)]
    expected = weights.double()
    _in_torch(expected, gradient.double()).step()
    settings = map(c_float, (_RATE, *_BETAS, _DECAY, _EPSILON))
    steps = native.empty([1], torch.float32)
    call = Call("ApplyAdamWV2", weights, *moments, None, gradient, steps, *settings, False, False)
    return Workload(call, near(weights, expected), {"PyTorch, fused": _in_torch(weights, gradient).step})


FAMILY = Family(workloads={"ApplyAdamWV2": adam_w}, rows=on_float_logits("ApplyAdamWV2"))
