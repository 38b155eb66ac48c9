"""Elementwise operators of three operands."""

from functools import partial

import torch

from bench import native
from bench.cases import SQUARE, Family, case, neighbours, on_float_logits, on_logits
from bench.native import Call, Scalar
from bench.tensors import WITH_NUMPY, Shape, as_numpy, operand
from bench.timing import Runner
from bench.workloads import Formula, Workload, by_operator, positive, unchanged

if WITH_NUMPY:
    import numpy as np


def masked_fill(type_name: str, shape: Shape, mask_shape: Shape | None = None, layout: str = "") -> Workload:
    source, mask, value = operand(type_name, shape, layout), operand("BOOL", mask_shape or shape), -1
    peers: dict[str, Runner] = {
        "PyTorch": partial(source.masked_fill_, mask, value),
        "PyTorch, where": partial(torch.where, mask, source.new_full([], value), source, out=source),
    }
    if (array := as_numpy(source)) is not None:
        peers["NumPy"] = partial(np.copyto, array, value, where=mask.numpy())
        peers["NumPy, putmask"] = partial(np.putmask, array, mask.expand(shape).numpy(), value)
    call = Call("InplaceMaskedFillScalar", source, mask, Scalar(value))
    return Workload(call, partial(torch.equal, source, source.masked_fill(mask, value)), peers)


def _as_mask(values: torch.Tensor) -> torch.Tensor:
    return native.to_device(values > 0)


_FORMULAS = by_operator(
    Formula(
        "SWhere",
        torch.where,
        lambda mask, x, y, _: np.where(mask, x, y),
        inputs=[_as_mask, unchanged, unchanged],
    ),
    Formula(
        "Clamp",
        partial(torch.clamp, min=-1, max=1),
        lambda x, out: np.clip(x, -1, 1, out),
        settings=[Scalar(-1.0), Scalar(1.0)],
    ),
    Formula(
        "InplaceAddcdiv",
        partial(torch.addcdiv, value=0.5),
        inputs=[unchanged, unchanged, positive],
        settings=[Scalar(0.5)],
        exact=False,
    ),
)

FAMILY = Family(
    workloads={"MaskedFill": masked_fill, **_FORMULAS},
    rows=[*on_logits("MaskedFill"), *on_float_logits(*_FORMULAS)],
    sweep=[
        *neighbours("MaskedFill", ("FLOAT16", "INT64")),
        case("MaskedFill", "FLOAT", SQUARE, mask_shape=[1000]),
    ],
)
