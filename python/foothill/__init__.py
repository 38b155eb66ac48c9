"""Foothill's operators, on the CPU, for NumPy arrays, PyTorch tensors and other DLPack producers.

Arguments are read and written where they lie, whatever their strides, and a result is of the same kind as
the first argument. Names and defaults are PyTorch's. Every function releases the GIL while it works.
"""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, SupportsIndex, TypeVar, overload

from foothill import _arrays, _seeds
from foothill._loader import native as _native

__all__ = [
    "SortResult",
    "SvdResult",
    "exponential_",
    "range",
    "scatter_value",
    "scatter_value_",
    "sort",
    "svd",
]
__version__: str = _native.version

_Array = TypeVar("_Array")
_Reduce = Literal["add", "multiply"] | None

_REDUCTIONS = {None: 0, "add": 1, "multiply": 2}
# Makes a named tuple in half the time that its own constructor takes.
_new_tuple = tuple.__new__


class SortResult(NamedTuple):
    """The sorted values, and the position along `dim` that each came from."""

    values: Any
    indices: Any


class SvdResult(NamedTuple):
    """The factors of `A = U @ diag(S) @ Vh`."""

    U: Any
    S: Any
    Vh: Any


def _outputs(out: Sequence[Any], count: int) -> Sequence[Any]:
    if not isinstance(out, tuple | list) or len(out) != count:
        raise TypeError(f"out must be a tuple of {count} arrays")
    return out


def _reduction(reduce: _Reduce) -> int:
    try:
        return _REDUCTIONS[reduce]
    except (KeyError, TypeError):
        raise ValueError(f"reduce is {reduce!r}; expected None, 'add' or 'multiply'") from None


def sort(
    input: Any,
    dim: SupportsIndex = -1,
    descending: bool = False,
    stable: bool = False,
    *,
    out: Sequence[Any] | None = None,
) -> SortResult:
    """Sorts along one axis, as `torch.sort` does. NaN is larger than every number.

    Args:
        input: An array of any real type, bool included.
        dim: The axis to sort along.
        descending: Whether the largest comes first.
        stable: Ignored: equal elements always keep their order.
        out: Arrays of input's shape for the values, of its type, and the indices, of int64.

    Returns:
        The named tuple `(values, indices)`.
    """
    values, indices = (None, None) if out is None else _outputs(out, 2)
    return _new_tuple(SortResult, _native.sort(input, dim, bool(descending), values, indices))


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
        return _native.singular_values(A, out)
    u, s, vh = (None, None, None) if out is None else _outputs(out, 3)
    return _new_tuple(SvdResult, _native.svd(A, bool(full_matrices), u, s, vh))


def range(start: float, end: float, step: float = 1, *, out: Any = None, dtype: Any = None) -> Any:
    """Counts from `start` up to and including `end`, as `torch.range` does.

    Args:
        start: The first element.
        end: The bound. There are `floor((end - start) / step) + 1` elements.
        step: The difference between neighbours. It leads from start toward end.
        out: A 1-d array of that length.
        dtype: A floating type, int32 or int64. The default is out's type, or else float32.

    Returns:
        `out`; or else a tensor if `dtype` is one of PyTorch's, and a NumPy array if not.
    """
    if out is None:
        return _native.range(
            start, end, step, _arrays.example_of("float32" if dtype is None else dtype), None
        )
    return _native.range(start, end, step, out if dtype is None else _arrays.example_of(dtype), out)


def scatter_value(
    input: _Array,
    dim: SupportsIndex,
    index: Any,
    value: complex,
    *,
    reduce: _Reduce = None,
    out: _Array | None = None,
) -> _Array:
    """Copies `input`, applying one value to the elements that `index` names, as `torch.scatter` does.

    For rank 3 and `dim` 1, those are `[i][index[i][j][k]][k]`.

    Args:
        input: An array of any type but uint16, uint32 and uint64.
        dim: The axis that index's values count along.
        index: An int32 or int64 array of input's rank, no longer than it on any axis but `dim`.
        value: A number, which is converted to input's type.
        reduce: None replaces. "add" and "multiply" act once for each time that an element is named.
        out: An array of input's type and shape.

    Raises:
        IndexError: An index is negative or too large. Nothing has been written.
    """
    return _native.scatter_value(input, dim, index, value, 0 if reduce is None else _reduction(reduce), out)


def scatter_value_(
    input: _Array, dim: SupportsIndex, index: Any, value: complex, *, reduce: _Reduce = None
) -> _Array:
    """`scatter_value` in place, as `Tensor.scatter_` is. Returns `input`."""
    return _native.scatter_value_(input, dim, index, value, 0 if reduce is None else _reduction(reduce))


def exponential_(
    input: _Array,
    lambd: float = 1.0,
    *,
    generator: Any = None,
    seed: SupportsIndex | None = None,
    offset: SupportsIndex = 0,
) -> _Array:
    """Fills `input` with exponentially distributed noise, as `Tensor.exponential_` does, and returns it.

    The values depend only on the seed, the offset and each element's row-major position. None is zero.

    Args:
        input: An array of float32, float16 or bfloat16.
        lambd: The rate, so the mean is `1 / lambd`.
        generator: A `torch.Generator` or `numpy.random.Generator` to draw the seed from.
        seed: A 64-bit integer. With neither this nor a generator, each call has a fresh random one.
        offset: Where to start in the seed's sequence. Each 4 of it is 638,976 elements.
    """
    if seed is None:
        seed = _seeds.entropy.getrandbits(63) if generator is None else _seeds.draw(generator)
    elif generator is not None:
        raise ValueError("seed and generator are both given; expected one at most")
    return _native.exponential_(input, lambd, seed, offset)
