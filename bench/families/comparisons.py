"""Comparisons, which give BOOL."""

import torch

from bench.cases import SHORT_ROWS, SQUARE, Family, case, neighbours, on_logits
from bench.workloads import Formula, by_operator, unchanged

FAMILY = Family(
    workloads=by_operator(Formula("LeTensor", torch.le, "less_equal", inputs=(unchanged, unchanged))),
    rows=on_logits("LeTensor"),
    sweep=[
        *neighbours("LeTensor", ("FLOAT16", "INT32", "INT64")),
        case("LeTensor", "FLOAT", SHORT_ROWS, other_shape=[65536, 1]),
        case("LeTensor", "FLOAT", SQUARE, other_shape=[1000]),
    ],
)
