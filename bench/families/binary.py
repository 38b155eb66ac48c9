"""Arithmetic on two operands."""

import torch

from bench.cases import SHORT_ROWS, SQUARE, Family, case, neighbours, on_logits
from bench.workloads import Formula, by_operator, nonzero, unchanged

FAMILY = Family(
    workloads=by_operator(Formula("Div", torch.div, "divide", inputs=(unchanged, nonzero))),
    rows=[*on_logits("Div"), *on_logits("Div", other_shape=[64, 1])],
    sweep=[
        *neighbours("Div", ("FLOAT16", "DOUBLE", "INT32")),
        case("Div", "FLOAT", SHORT_ROWS, other_shape=[65536, 1]),
        case("Div", "FLOAT", SQUARE, other_shape=[1000]),
    ],
)
