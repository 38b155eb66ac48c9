"""The rarer mathematical functions."""

import torch

from bench.cases import Family, on_float_logits
from bench.workloads import Formula, by_operator, positive

FAMILY = Family(
    workloads=by_operator(
        Formula("Erf", torch.erf, exact=False),
        Formula("Log1p", torch.log1p, "log1p", inputs=[positive], exact=False),
        Formula("Atan", torch.atan, "arctan", exact=False),
    ),
    rows=on_float_logits("Erf", "Log1p", "Atan"),
)
