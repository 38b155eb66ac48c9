"""Matrix products."""

from functools import partial

import torch

from bench import native
from bench.cases import Family, case
from bench.native import Call
from bench.tensors import Shape, as_numpy, operand
from bench.timing import Runner
from bench.workloads import Workload, near


def matmul(type_name: str, shape: Shape, other_shape: Shape, layout: str = "") -> Workload:
    """`layout` is the right-hand side's."""
    left, right = operand(type_name, shape), operand(type_name, other_shape, layout)
    out = native.empty([shape[0], other_shape[1]], left.dtype)
    peers: dict[str, Runner] = {"PyTorch": partial(torch.mm, left, right, out=out)}
    if left.dtype == torch.float32 and (array := as_numpy(left)) is not None:
        peers["NumPy"] = partial(array.dot, right.numpy(), out.numpy())
    return Workload(Call("Matmul", left, right, out, 0), near(out, left.double() @ right.double()), peers)


FAMILY = Family(
    workloads={"Matmul": matmul},
    rows=[
        *(
            case("Matmul", "FLOAT", [rows, terms], other_shape=[terms, columns], layout=layout)
            for rows, terms, columns in ((1, 576, 1536), (32, 576, 1536), (2048, 2048, 2048))
            for layout in ("", "transposed")
        ),
        *(
            case("Matmul", type_name, [512, 2048], 5, other_shape=[2048, 2048], layout="transposed")
            for type_name in ("FLOAT16", "BF16")
        ),
    ],
)
