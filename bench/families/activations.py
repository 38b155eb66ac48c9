"""Neural networks' activation functions."""

from functools import partial

import torch
from torch.nn import functional

from bench.cases import Family, on_float_logits, on_logits
from bench.tensors import WITH_NUMPY
from bench.workloads import Formula, by_operator

if WITH_NUMPY:
    import numpy as np


def _silu(x: torch.Tensor, out: torch.Tensor | None = None) -> torch.Tensor:
    return functional.silu(x) if out is None else torch.ops.aten.silu.out(x, out=out)


def _swi_glu(x: torch.Tensor, out: torch.Tensor | None = None) -> torch.Tensor:
    gate, values = x.chunk(2, -1)
    return _silu(gate, out).mul_(values)


FAMILY = Family(
    workloads=by_operator(
        # torch.relu is this clamp, but takes no `out=`.
        Formula("Relu", partial(torch.clamp_min, min=0), lambda x, out: np.maximum(x, 0, out=out)),
        Formula("Silu", _silu, exact=False),
        Formula("Tanh", torch.tanh, "tanh", exact=False),
        Formula("Gelu", partial(functional.gelu, approximate="tanh"), exact=False),
        Formula("GeluV2", functional.gelu, settings=[0], exact=False),
        Formula("SwiGlu", _swi_glu, settings=[-1], exact=False),
    ),
    rows=[
        *on_float_logits("Relu"),
        *on_logits("Silu"),
        *on_float_logits("Tanh", "Gelu", "GeluV2"),
        *on_logits("SwiGlu"),
    ],
)
