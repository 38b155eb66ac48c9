"""Comparisons, which give BOOL."""

from functools import partial

import torch

from bench.cases import SHORT_ROWS, SQUARE, Family, case, neighbours, on_float_logits, on_logits
from bench.native import Scalar
from bench.tensors import WITH_NUMPY
from bench.workloads import Formula, by_operator, unchanged

if WITH_NUMPY:
    import numpy as np


FAMILY = Family(
    workloads=by_operator(
        Formula("EqTensor", torch.eq, "equal", inputs=[torch.Tensor.round_] * 2),  # Or none would be equal.
        Formula("LeTensor", torch.le, "less_equal", inputs=[unchanged] * 2),
        Formula(
            "GtScalar",
            partial(torch.gt, other=0.5),
            lambda x, out: np.greater(x, 0.5, out),
            settings=[Scalar(0.5)],
        ),
    ),
    rows=[*on_float_logits("EqTensor"), *on_logits("LeTensor"), *on_float_logits("GtScalar")],
    sweep=[
        *neighbours("LeTensor", ("FLOAT16", "INT32", "INT64")),
        case("LeTensor", "FLOAT", SHORT_ROWS, other_shape=[65536, 1]),
        case("LeTensor", "FLOAT", SQUARE, other_shape=[1000]),
    ],
)
