"""For each core operator: its buffers, the peers' ways of doing the same job, and a check of the result."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import torch

from bench import native
from bench.native import Call, Scalar
from bench.tensors import WITH_NUMPY, Shape, arrange, as_numpy, dtype_of, empty, operand
from bench.timing import Runner

if WITH_NUMPY:
    import numpy as np

# PyTorch cannot sort a long 1-d tensor of these.
_WIDE_UNSIGNED = (torch.uint16, torch.uint32, torch.uint64)


@dataclass
class Workload:
    foothill: Call
    is_right: Callable[[], bool]  # Asked once, after Foothill's first run.
    peers: dict[str, Runner]
    ceilings: dict[str, Runner] = field(default_factory=dict)  # Plain threaded copies or fills.


def sort(
    type_name: str, shape: Shape, dim: int = -1, descending: bool = False, data: str = "", layout: str = ""
) -> Workload:
    dtype = dtype_of(type_name)
    source = operand(type_name, shape, layout, data, dim)
    values, indices = native.empty(shape, dtype), native.empty(shape, torch.int64)
    torch_sort = partial(torch.sort, source, dim=dim, descending=descending)
    array = as_numpy(source)

    def numpy_sort(kind: Any) -> object:
        order = np.argsort(array, axis=dim, kind=kind)
        return np.take_along_axis(array, np.flip(order, dim) if descending else order, dim)

    def is_right() -> bool:
        if dtype in _WIDE_UNSIGNED:
            order = np.argsort(~array if descending else array, axis=dim, kind="stable")
            moved = np.take_along_axis(array, order, dim)
            return np.array_equal(indices.numpy(), order) and np.array_equal(values.numpy(), moved)
        expected = torch_sort(stable=True)
        return bool(torch.equal(values, expected.values) and torch.equal(indices, expected.indices))

    peers: dict[str, Runner] = {
        "PyTorch": partial(torch_sort, out=(values, indices)),
        "PyTorch, stable": partial(torch_sort, stable=True, out=(values, indices)),
    }
    if dtype in _WIDE_UNSIGNED and len(shape) == 1:
        peers.clear()
    if array is not None:
        peers |= {"NumPy": partial(numpy_sort, "quicksort"), "NumPy, stable": partial(numpy_sort, "stable")}
    return Workload(Call("Sort", source, True, dim, descending, values, indices), is_right, peers)


def _noise(seed: int, i: int) -> float:
    """Element i at offset 0 and rate 1, by the formula in docs/operators.md."""
    row, column = divmod(i, 159744)
    block, key, mask = [row // 4, 0, column, 0], [seed, 0], 2**32 - 1
    for _ in range(10):
        low, high = 0xD2511F53 * block[0], 0xCD9E8D57 * block[2]
        block = [high >> 32 ^ block[1] ^ key[0], high & mask, low >> 32 ^ block[3] ^ key[1], low & mask]
        key = [key[0] + 0x9E3779B9 & mask, key[1] + 0xBB67AE85 & mask]
    return -math.log(block[row % 4] * 2.0**-32 + 2.0**-33)


def exponential(type_name: str, shape: Shape, layout: str = "") -> Workload:
    seed = 42
    out = empty(shape, dtype_of(type_name), layout)
    words = native.to_device(torch.tensor([seed, 0]))

    def is_right() -> bool:
        probes = torch.randint(out.numel(), [256]).tolist()
        expected = torch.tensor([_noise(seed, i) for i in probes], dtype=out.dtype)
        tolerance = 8 * torch.finfo(out.dtype).eps
        return bool(out.min() > 0 and torch.allclose(out.flatten()[probes], expected, tolerance, 1e-6))

    peers: dict[str, Runner] = {"PyTorch": out.exponential_}
    if WITH_NUMPY and type_name == "FLOAT" and not layout:
        peers["NumPy"] = partial(
            np.random.default_rng().standard_exponential, dtype=np.float32, out=out.numpy()
        )
    return Workload(Call("StatelessExponentialTensor", out, words[:1], words[1:], 0, 1.0), is_right, peers)


def scatter(
    type_name: str,
    shape: Shape,
    index_shape: Shape,
    dim: int,
    in_place: bool = True,
    index_type: str = "INT64",
    data: str = "",
    layout: str = "",
) -> Workload:
    """Adds in place, or replaces out of place."""
    dtype, value = dtype_of(type_name), 1
    source = operand(type_name, shape, layout)
    targets = arrange(torch.randint(shape[dim], index_shape, dtype=dtype_of(index_type)), dim, data)
    index = (
        native.to_device(targets[:, :1]).expand(index_shape)
        if data == "broadcast"
        else native.to_device(targets)
    )
    array = as_numpy(source)

    if in_place:
        exact = torch.float32 if dtype in (torch.float16, torch.bfloat16) else dtype
        expected = source.to(exact).scatter(dim, index, value, reduce="add").to(dtype)
        peers: dict[str, Runner] = {
            "PyTorch": partial(source.scatter_, dim, index, value, reduce="add"),
            "PyTorch, scatter_add_": partial(
                source.scatter_add_, dim, index, source.new_ones([]).expand(index_shape)
            ),
        }
        if array is not None and len(shape) == 1:
            peers["NumPy"] = partial(np.add.at, array, index.numpy(), array.dtype.type(value))
        call = Call("InplaceScatterValue", source, dim, index, Scalar(value), 1)
        return Workload(call, partial(torch.equal, source, expected), peers)

    out = native.empty(shape, dtype)

    def numpy_scatter() -> None:
        np.copyto(out.numpy(), array)
        np.put_along_axis(out.numpy(), index.numpy(), value, dim)

    peers = {"PyTorch": partial(torch.scatter, source, dim, index, value, out=out)}
    if array is not None:
        peers["NumPy"] = numpy_scatter
    copies: dict[str, Runner] = {
        "copy_": partial(out.copy_, source),
        "aclrtMemcpy": native.copier(out, source),
    }
    call = Call("ScatterValue", source, dim, index, Scalar(value), 0, out)
    return Workload(call, partial(torch.equal, out, source.scatter(dim, index, value)), peers, copies)


def _rounded_once(doubles: torch.Tensor, dtype: torch.dtype) -> torch.Tensor:
    """PyTorch may go through float on its way to a 16-bit type, and round twice. Not for subnormals."""
    if dtype not in (torch.float16, torch.bfloat16):
        return doubles.to(dtype)
    last_place = int(torch.finfo(dtype).eps * 2**52)
    bits = doubles.view(torch.int64)
    is_odd = (bits & last_place) != 0
    return ((bits + (last_place // 2 - 1) + is_odd) & -last_place).view(torch.float64).to(dtype)


def arange(operator: str, type_name: str, shape: Shape, step: float = 1, layout: str = "") -> Workload:
    """`operator` is Range, which includes its end, or Arange."""
    out = empty(shape, dtype_of(type_name), layout)
    last = (shape[0] - 1) * step
    expected = _rounded_once(torch.arange(shape[0], dtype=torch.float64) * step, out.dtype)
    peers: dict[str, Runner] = {"PyTorch": partial(torch.arange, 0, last + step, step, out=out)}
    if as_numpy(out) is not None and not layout:
        peers["NumPy"] = partial(np.arange, 0, last + step, step, dtype=out.numpy().dtype)
    fills: dict[str, Runner] = {"fill_": partial(out.fill_, 1), "aclrtMemset": native.filler(out)}
    call = Call(operator, Scalar(0), Scalar(last if operator == "Range" else last + step), Scalar(step), out)
    return Workload(call, partial(torch.equal, out, expected), peers, fills)


def svd(type_name: str, shape: Shape, mode: str = "thin", data: str = "", layout: str = "") -> Workload:
    """`mode` is thin, full or values."""
    dtype, full, with_vectors = dtype_of(type_name), mode == "full", mode != "values"
    *batch, m, n = shape
    k = min(m, n)
    matrices = operand(type_name, shape, layout, data)
    sigma = native.empty([*batch, k], dtype)
    u, v = (native.empty([*batch, rows, rows if full else k], dtype) for rows in (m, n))

    def is_right() -> bool:
        bound = 10 * max(m, n, 8) * torch.finfo(dtype).eps
        wide = torch.complex128 if dtype.is_complex else torch.float64
        a, s, left, right = (tensor.to(wide) for tensor in (matrices, sigma, u, v))
        norm = torch.linalg.matrix_norm
        if not with_vectors:
            return bool(((s - torch.linalg.svdvals(a)).abs().amax(-1) <= bound * norm(a)).all())
        errors = [norm(a - left[..., :k] * s.unsqueeze(-2) @ right[..., :k].mH) / norm(a)]
        errors += [norm(q.mH @ q - torch.eye(q.shape[-1])) for q in (left, right)]
        return all((error <= bound).all() for error in errors)

    peers: dict[str, Runner] = {}
    if WITH_NUMPY:
        peers["NumPy"] = partial(np.linalg.svd, matrices.numpy(), full, with_vectors)
    if with_vectors:
        # Reusing its own result gives PyTorch outputs in the layout that it likes best.
        peers["PyTorch"] = partial(
            torch.linalg.svd, matrices, full, out=tuple(torch.linalg.svd(matrices, full))
        )
    else:
        peers["PyTorch"] = partial(torch.linalg.svdvals, matrices, out=sigma.real)
    return Workload(Call("Svd", matrices, full, with_vectors, sigma, u, v), is_right, peers)
