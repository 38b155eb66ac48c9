"""Loss functions, with their mean."""

from functools import partial

from torch.nn import functional

from bench import native
from bench.cases import Family, on_float_logits
from bench.native import Call
from bench.tensors import Shape, operand
from bench.workloads import Workload, near

_MEAN = 1


def mse_loss(type_name: str, shape: Shape) -> Workload:
    result, target = operand(type_name, shape), operand(type_name, shape)
    out = native.empty([1], result.dtype)[0]
    return Workload(
        Call("MseLoss", result, target, _MEAN, out),
        near(out, functional.mse_loss(result.double(), target.double())),
        {"PyTorch": partial(functional.mse_loss, result, target)},
    )


FAMILY = Family(workloads={"MseLoss": mse_loss}, rows=on_float_logits("MseLoss"))
