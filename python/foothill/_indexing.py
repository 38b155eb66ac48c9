"""Reading and writing the elements that an index or a mask names."""

from typing import Any, Literal, SupportsIndex

from foothill import _native as native
from foothill._results import Array

_Reduce = Literal["add", "multiply"] | None

_REDUCTIONS = {None: 0, "add": 1, "multiply": 2}


def _reduction(reduce: _Reduce) -> int:
    try:
        return _REDUCTIONS[reduce]
    except (KeyError, TypeError):
        raise ValueError(f"reduce is {reduce!r}; expected None, 'add' or 'multiply'") from None


def gather(input: Array, dim: SupportsIndex, index: Any, *, out: Array | None = None) -> Array:
    """Picks the elements that `index` names, as `torch.gather` does.

    For rank 3 and `dim` 1, the result's `[i][j][k]` is `input[i][index[i][j][k]][k]`.

    Args:
        input: An array of any type.
        dim: The axis that index's values count along.
        index: An int32 or int64 array of input's rank, no longer than it on any axis but `dim`.
        out: An array of input's type and index's shape.

    Raises:
        IndexError: An index is negative or too large. Nothing has been written.
    """
    return native.gather(input, dim, index, out)


def scatter_value(
    input: Array,
    dim: SupportsIndex,
    index: Any,
    value: complex,
    *,
    reduce: _Reduce = None,
    out: Array | None = None,
) -> Array:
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
    return native.scatter_value(input, dim, index, value, 0 if reduce is None else _reduction(reduce), out)


def scatter_value_(
    input: Array, dim: SupportsIndex, index: Any, value: complex, *, reduce: _Reduce = None
) -> Array:
    """`scatter_value` in place, as `Tensor.scatter_` is. Returns `input`."""
    return native.scatter_value_(input, dim, index, value, 0 if reduce is None else _reduction(reduce))


def masked_fill(input: Array, mask: Any, value: complex, *, out: Array | None = None) -> Array:
    """Copies `input`, with `value` wherever `mask` is true, as `torch.masked_fill` does.

    Args:
        input: An array of any type.
        mask: A bool array. It and input are broadcast together.
        value: A number, which is converted to input's type.
        out: An array of input's type and the broadcast shape.
    """
    return native.masked_fill(input, mask, value, out)


def masked_fill_(input: Array, mask: Any, value: complex) -> Array:
    """`masked_fill` in place, as `Tensor.masked_fill_` is, so only `mask` is broadcast. Returns `input`."""
    return native.masked_fill_(input, mask, value)
