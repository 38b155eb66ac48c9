"""Mathematical functions of one operand."""

import torch

from bench.cases import Family, on_float_logits, on_logits
from bench.workloads import Formula, by_operator, positive

FAMILY = Family(
    workloads=by_operator(
        Formula("Abs", torch.abs, "absolute"),
        Formula("Sqrt", torch.sqrt, "sqrt", inputs=[positive], exact=False),
        Formula("Exp", torch.exp, "exp", exact=False),
        Formula("Log", torch.log, "log", inputs=[positive], exact=False),
        Formula("Sin", torch.sin, "sin", exact=False),
    ),
    rows=[*on_float_logits("Abs", "Sqrt"), *on_logits("Exp"), *on_float_logits("Log", "Sin")],
)
