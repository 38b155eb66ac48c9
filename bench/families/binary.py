"""Arithmetic on two operands."""

from functools import partial

import torch

from bench.cases import SHORT_ROWS, SQUARE, Family, case, neighbours, on_float_logits, on_logits
from bench.native import Scalar
from bench.tensors import WITH_NUMPY
from bench.workloads import Formula, by_operator, nonzero, positive, unchanged

if WITH_NUMPY:
    import numpy as np


FAMILY = Family(
    workloads=by_operator(
        Formula("Add", torch.add, "add", inputs=[unchanged] * 2, settings=[Scalar(1)]),
        Formula(
            "Muls",
            partial(torch.mul, other=1.5),
            lambda x, out: np.multiply(x, 1.5, out),
            settings=[Scalar(1.5)],
        ),
        Formula("Div", torch.div, "divide", inputs=[unchanged, nonzero]),
        Formula(
            "Maximum", torch.maximum, lambda x, y, out: np.maximum(x, y, out=out), inputs=[unchanged] * 2
        ),
        Formula("RemainderTensorTensor", torch.remainder, "remainder", inputs=[unchanged, nonzero]),
        Formula("FloorDivide", torch.floor_divide, "floor_divide", inputs=[unchanged, nonzero]),
        Formula("PowTensorTensor", torch.pow, "power", inputs=[positive, unchanged], exact=False),
    ),
    rows=[
        *on_logits("Add"),
        *on_float_logits("Muls"),
        *on_logits("Div"),
        *on_logits("Div", other_shape=[64, 1]),
        *on_float_logits("Maximum", "RemainderTensorTensor", "FloorDivide", "PowTensorTensor"),
    ],
    sweep=[
        *neighbours("Div", ("FLOAT16", "DOUBLE", "INT32")),
        case("Div", "FLOAT", SHORT_ROWS, other_shape=[65536, 1]),
        case("Div", "FLOAT", SQUARE, other_shape=[1000]),
    ],
)
