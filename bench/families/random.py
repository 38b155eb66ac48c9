"""The random generators."""

import math
from collections.abc import Iterator
from ctypes import c_float
from functools import partial

import torch

from bench import native
from bench.cases import (
    LAYOUTS,
    Case,
    Family,
    case,
    on_float_logits,
)
from bench.native import Call
from bench.tensors import WITH_NUMPY, Shape, dtype_of, empty
from bench.timing import Runner
from bench.workloads import Workload

if WITH_NUMPY:
    import numpy as np


def _noise(seed: int, i: int) -> float:
    """Element i at offset 0 and rate 1, by the formula in docs/operators/random.md."""
    row, column = divmod(i, 159744)
    block, key, mask = [row // 4, 0, column, 0], [seed, 0], 2**32 - 1
    for _ in range(10):
        low, high = 0xD2511F53 * block[0], 0xCD9E8D57 * block[2]
        block = [high >> 32 ^ block[1] ^ key[0], high & mask, low >> 32 ^ block[3] ^ key[1], low & mask]
        key = [key[0] + 0x9E3779B9 & mask, key[1] + 0xBB67AE85 & mask]
    return -math.log(block[row % 4] * 2.0**-32 + 2.0**-33)


def exponential(type_name: str, shape: Shape, layout: str = "") -> Workload:
    seed = 42
    out = empty(shape, dtype_of(type_name), layout)
    words = native.to_device(torch.tensor([seed, 0]))

    def is_right() -> bool:
        probes = torch.randint(out.numel(), [256]).tolist()
        expected = torch.tensor([_noise(seed, i) for i in probes], dtype=out.dtype)
        tolerance = 8 * torch.finfo(out.dtype).eps
        return bool(out.min() > 0 and torch.allclose(out.flatten()[probes], expected, tolerance, 1e-6))

    peers: dict[str, Runner] = {"PyTorch": out.exponential_}
    if WITH_NUMPY and type_name == "FLOAT" and not layout:
        peers["NumPy"] = partial(
            np.random.default_rng().standard_exponential, dtype=np.float32, out=out.numpy()
        )
    return Workload(Call("StatelessExponentialTensor", out, words[:1], words[1:], 0, 1.0), is_right, peers)


def distribution(operator: str, type_name: str, shape: Shape) -> Workload:
    """`operator` is InplaceUniform or InplaceNormal."""
    out, is_normal = empty(shape, dtype_of(type_name), ""), operator == "InplaceNormal"
    mean, deviation = (0, 1) if is_normal else (0.5, 12**-0.5)
    peers: dict[str, Runner] = {"PyTorch": out.normal_ if is_normal else out.uniform_}
    if WITH_NUMPY:
        generator = np.random.default_rng()
        draw = generator.standard_normal if is_normal else generator.random
        peers["NumPy"] = partial(draw, dtype=np.float32, out=out.numpy())
    bounds = (c_float(0), c_float(1)) if is_normal else (0.0, 1.0)

    def is_right() -> bool:
        return bool(max(abs(out.mean() - mean), abs(out.std() - deviation)) < 5 * out.numel() ** -0.5)

    return Workload(Call(operator, out, *bounds, 42, 0), is_right, peers)


def _sweep() -> Iterator[Case]:
    for length in (10, 1000, 30000, 10**6, 10**7):
        for type_name in ("FLOAT", "FLOAT16", "BF16"):
            yield case("Exponential", type_name, [length])
    for layout in LAYOUTS:
        for shape in ([1000, 1000], [300000, 3]):
            yield case("Exponential", "FLOAT", shape, layout=layout)


_DISTRIBUTIONS = ("InplaceUniform", "InplaceNormal")

FAMILY = Family(
    workloads={"Exponential": exponential, **{name: partial(distribution, name) for name in _DISTRIBUTIONS}},
    headlines=[
        case("Exponential", "FLOAT", [2**24], 12),
        case("Exponential", "BF16", [2**24], 4),
    ],
    rows=on_float_logits(*_DISTRIBUTIONS),
    sweep=[*_sweep()],
)
