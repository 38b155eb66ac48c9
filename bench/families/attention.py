"""Causal attention."""

from functools import partial

import torch
from torch.nn import functional

from bench import native
from bench.cases import Case, Family, case
from bench.native import Call
from bench.tensors import Shape, operand
from bench.workloads import Workload, near

_UNUSED_ARGUMENTS = 19
_CAUSAL = 2


def attention(type_name: str, shape: Shape) -> Workload:
    """`shape` is the batch, the heads, the tokens and the features."""
    query, key, value = (operand(type_name, shape) for _ in range(3))
    out = native.empty(shape, query.dtype)
    mask = native.to_device(torch.ones(2048, 2048, dtype=torch.bool).triu(1))
    tensors = (query, [key], [value], None, mask, *[None] * _UNUSED_ARGUMENTS)
    settings = (shape[1], shape[3] ** -0.5, 0, 0, "BNSD", 0, _CAUSAL, 0, 0, 0, False, 0, 0)
    attend = partial(functional.scaled_dot_product_attention, is_causal=True)
    return Workload(
        Call("FusedInferAttentionScoreV2", *tensors, *settings, out, None),
        near(out, attend(query.double(), key.double(), value.double())),
        {"PyTorch": partial(attend, query, key, value)},
    )


FAMILY = Family(
    workloads={"FusedInferAttentionScoreV2": attention},
    rows=[case("FusedInferAttentionScoreV2", name, [1, 9, 2048, 64], 1.5) for name in ("FLOAT16", "BF16")],
    scale=[Case("FusedInferAttentionScoreV2", "FLOAT16", [1, 4, 1024, 64], {}, growing_axis=2)],
)
