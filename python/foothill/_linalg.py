"""The singular value decomposition."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, overload

from foothill import _native as native
from foothill._results import new_tuple, outputs


class SvdResult(NamedTuple):
    """The factors of `A = U @ diag(S) @ Vh`."""

    U: Any
    S: Any
    Vh: Any


@overload
def svd(
    A: Any, full_matrices: bool = True, *, compute_uv: Literal[True] = True, out: Sequence[Any] | None = None
) -> SvdResult: ...
@overload
def svd(A: Any, full_matrices: bool = True, *, compute_uv: Literal[False], out: Any = None) -> Any: ...
@overload
def svd(A: Any, full_matrices: bool = True, *, compute_uv: bool, out: Any = None) -> Any: ...
def svd(A: Any, full_matrices: bool = True, *, compute_uv: bool = True, out: Any = None) -> Any:
    """Factors each matrix as `U @ diag(S) @ Vh`, as `torch.linalg.svd` does.

    A matrix that holds NaN or infinity gets NaN in all its own results, and the rest of the batch is right.

    Args:
        A: Matrices [..., M, N] of float32, float64, complex64 or complex128.
        full_matrices: Whether U and Vh are square. If not, they are [..., M, K] and [..., K, N], where K is
            min(M, N).
        compute_uv: If false, the result is S alone, as in NumPy, and so is `out`.
        out: Arrays for U, S and Vh.

    Returns:
        The named tuple `(U, S, Vh)`. S is real, non-negative and descending.
    """
    if not compute_uv:
        return native.singular_values(A, out)
    u, s, vh = (None, None, None) if out is None else outputs(out, 3)
    return new_tuple(SvdResult, native.svd(A, bool(full_matrices), u, s, vh))
