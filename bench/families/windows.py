"""Convolution and pooling."""

from functools import partial

from torch.nn import functional

from bench import native
from bench.cases import Family, case
from bench.native import Call
from bench.tensors import Shape, operand
from bench.workloads import Workload, near


def convolution(type_name: str, shape: Shape, other_shape: Shape, stride: int = 1) -> Workload:
    """`other_shape` is the weight's. The padding is half the kernel."""
    image, weight = operand(type_name, shape), operand(type_name, other_shape)
    padding = other_shape[-1] // 2
    convolve = partial(functional.conv2d, stride=stride, padding=padding)
    expected = convolve(image.double(), weight.double())
    out = native.empty(expected.shape, image.dtype)
    call = Call("Convolution", image, weight, None, (stride,), (padding,), (1,), False, None, 1, out, 0)
    return Workload(call, near(out, expected), {"PyTorch": partial(convolve, image, weight)})


def bilinear(type_name: str, shape: Shape) -> Workload:
    """Doubles the height and the width."""
    image, size = operand(type_name, shape), (2 * shape[2], 2 * shape[3])
    resize = partial(functional.interpolate, size=size, mode="bilinear")
    out = native.empty([*shape[:2], *size], image.dtype)
    call = Call("UpsampleBilinear2d", image, size, False, 0.0, 0.0, out)
    return Workload(call, near(out, resize(image.double())), {"PyTorch": partial(resize, image)})


def max_pool(type_name: str, shape: Shape) -> Workload:
    image = operand(type_name, shape)
    pool = partial(functional.max_pool2d, image, 3, 2, 1)
    out = native.empty(pool().shape, image.dtype)
    return Workload(
        Call("MaxPool", image, (3,), (2,), 0, (1,), (), 0, out), partial(out.equal, pool()), {"PyTorch": pool}
    )


FAMILY = Family(
    workloads={"Convolution": convolution, "MaxPool": max_pool, "UpsampleBilinear2d": bilinear},
    rows=[
        case("Convolution", "FLOAT", [4, 3, 224, 224], 0.8, other_shape=[64, 3, 7, 7], stride=2),
        case("Convolution", "FLOAT", [4, 64, 56, 56], 0.8, other_shape=[64, 64, 3, 3]),
        case("Convolution", "FLOAT", [4, 256, 14, 14], 0.8, other_shape=[256, 256, 3, 3]),
        case("Convolution", "FLOAT", [4, 512, 28, 28], 0.8, other_shape=[128, 512, 1, 1]),
        case("Convolution", "FLOAT", [4, 64, 56, 56], 0.8, other_shape=[256, 64, 1, 1]),
        case("Convolution", "FLOAT", [4, 128, 56, 56], 0.8, other_shape=[128, 128, 3, 3], stride=2),
        case("Convolution", "FLOAT", [4, 512, 7, 7], 0.8, other_shape=[512, 512, 3, 3]),
        case("MaxPool", "FLOAT", [4, 64, 112, 112]),
        case("UpsampleBilinear2d", "FLOAT", [4, 64, 64, 64]),
    ],
)
