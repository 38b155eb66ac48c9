"""The tensors that workloads are made of: their values, their layout, and NumPy's view of them."""

import math
from importlib.util import find_spec
from typing import Any

import torch

from bench import native

# NumPy is no peer on a GPU, and a GPU's machine may lack it.
WITH_NUMPY = native.DEVICE == "cpu" and find_spec("numpy") is not None

Shape = list[int]


def dtype_of(name: str) -> torch.dtype:
    return native.TYPES[name][1]


def resized(shape: Shape, dim: int, length: int) -> Shape:
    resized = list(shape)
    resized[dim] = length
    return resized


def random(shape: Shape, dtype: torch.dtype) -> torch.Tensor:
    if dtype.is_floating_point or dtype.is_complex:
        return torch.randn(shape, dtype=dtype)
    if dtype == torch.bool:
        return torch.rand(shape) < 0.5
    random_bytes = torch.randint(256, [math.prod(shape) * dtype.itemsize], dtype=torch.uint8)
    return random_bytes.view(dtype).view(shape)


def arrange(values: torch.Tensor, dim: int, data: str) -> torch.Tensor:
    """Gives random values another order, or fewer distinct ones."""
    if data in ("sorted", "reversed"):
        return values.sort(dim=dim, descending=data == "reversed").values
    if data in ("constant", "few-valued"):
        return values.flatten()[torch.randint(1 if data == "constant" else 4, values.shape)]
    return values


def empty(shape: Shape, dtype: torch.dtype, layout: str) -> torch.Tensor:
    if layout == "stride 2":
        return native.empty([*shape[:-1], 2 * shape[-1]], dtype)[..., ::2]
    if layout == "transposed":
        return native.empty([*shape[:-2], shape[-1], shape[-2]], dtype).mT
    return native.empty(shape, dtype)


def operand(type_name: str, shape: Shape, layout: str = "", data: str = "", dim: int = -1) -> torch.Tensor:
    """Random values on the device, in the order along `dim` that `data` names."""
    dtype = dtype_of(type_name)
    if layout == "broadcast":
        return operand(type_name, resized(shape, 0, 1), "", data, dim).expand(shape)
    return empty(shape, dtype, layout).copy_(arrange(random(shape, dtype), dim, data))


def as_numpy(tensor: torch.Tensor) -> Any:
    """None where NumPy is no peer."""
    return tensor.numpy() if WITH_NUMPY and tensor.dtype != torch.bfloat16 else None
