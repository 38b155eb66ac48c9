"""Operators that write constants."""

from functools import partial

import torch

from bench.cases import Family, on_float_logits
from bench.native import Call, Scalar
from bench.tensors import Shape, as_numpy, operand
from bench.timing import Runner
from bench.workloads import Workload


def fill_scalar(type_name: str, shape: Shape) -> Workload:
    out, value = operand(type_name, shape), 1.5
    peers: dict[str, Runner] = {"PyTorch": partial(out.fill_, value)}
    if (array := as_numpy(out)) is not None:
        peers["NumPy"] = partial(array.fill, value)
    call = Call("InplaceFillScalar", out, Scalar(value))
    return Workload(call, partial(torch.equal, out, torch.full_like(out, value)), peers)


FAMILY = Family(workloads={"InplaceFillScalar": fill_scalar}, rows=on_float_logits("InplaceFillScalar"))
