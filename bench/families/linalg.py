"""Matrix operators."""

from collections.abc import Iterator
from functools import partial

import torch

from bench import native
from bench.cases import LAYOUTS, Case, Family, case
from bench.native import Call
from bench.tensors import WITH_NUMPY, Shape, dtype_of, operand
from bench.timing import Runner
from bench.workloads import Workload

if WITH_NUMPY:
    import numpy as np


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
        # On a GPU it fails to write complex ones, but allocating costs next to nothing there.
        results = tuple(torch.linalg.svd(matrices, full)) if native.DEVICE == "cpu" else None
        peers["PyTorch"] = partial(torch.linalg.svd, matrices, full, out=results)
    else:
        peers["PyTorch"] = partial(torch.linalg.svdvals, matrices, out=sigma.real)
    return Workload(Call("Svd", matrices, full, with_vectors, sigma, u, v), is_right, peers)


def _sweep() -> Iterator[Case]:
    for type_name in ("FLOAT", "DOUBLE", "COMPLEX64", "COMPLEX128"):
        for side in (2, 5, 12, 24, 48, 100, 300):
            yield case("Svd", type_name, [side, side])
            if side < 300:
                yield case("Svd", type_name, [max(40000 // side**2, 4), side, side])
        for shape in ([3000, 40], [40, 3000], [200, 60, 6], [400, 200], [100000, 2], [3, 30000], [20000, 8]):
            yield case("Svd", type_name, shape)
    for mode in ("full", "values"):
        for shape in ([2000, 4, 6], [100, 40, 20], [30, 30], [500, 100], [400, 400]):
            yield case("Svd", "FLOAT", shape, mode=mode)
    for shape in ([500, 8, 8], [200, 200]):
        for data in ("constant", "few-valued"):
            yield case("Svd", "FLOAT", shape, data=data)
        for layout in LAYOUTS:
            yield case("Svd", "FLOAT", shape, layout=layout)


FAMILY = Family(
    workloads={"Svd": svd},
    headlines=[
        case("Svd", "FLOAT", [100000, 3, 3], 40),
        case("Svd", "FLOAT", [10000, 8, 8], 10),
        case("Svd", "COMPLEX64", [2000, 16, 16], 5),
        case("Svd", "FLOAT", [1000, 32, 32], 4),
        case("Svd", "FLOAT", [64, 128, 128], 2),
        case("Svd", "FLOAT", [16384, 128], 2.5),
        case("Svd", "FLOAT", [1024, 1024], 1),
        case("Svd", "DOUBLE", [1024, 1024], 1),
        case("Svd", "FLOAT", [2048, 2048], 2),
        case("Svd", "FLOAT", [4096, 4096], 3.5, mode="values"),
    ],
    sweep=[*_sweep()],
)
