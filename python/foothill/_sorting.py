"""Putting elements in order, and finding the largest."""

from collections.abc import Sequence
from typing import Any, NamedTuple, SupportsIndex

from foothill import _native as native
from foothill._results import new_tuple, outputs


class SortResult(NamedTuple):
    """The sorted values, and the position along `dim` that each came from."""

    values: Any
    indices: Any


class TopkResult(NamedTuple):
    """The `k` largest or smallest values in order, and the position along `dim` that each came from."""

    values: Any
    indices: Any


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
    values, indices = (None, None) if out is None else outputs(out, 2)
    return new_tuple(SortResult, native.sort(input, dim, bool(descending), values, indices))


def argsort(
    input: Any, dim: SupportsIndex = -1, descending: bool = False, stable: bool = False, *, out: Any = None
) -> Any:
    """The int64 indices that `sort` gives, without the values, as in `torch.argsort`."""
    return native.argsort(input, dim, bool(descending), out)


def topk(
    input: Any,
    k: SupportsIndex,
    dim: SupportsIndex = -1,
    largest: bool = True,
    sorted: bool = True,
    *,
    out: Sequence[Any] | None = None,
) -> TopkResult:
    """The first `k` results of a `sort` along one axis, as in `torch.topk`. Ties keep their order.

    Args:
        input: An array of any real type, bool included.
        k: From 0 to input's length along `dim`.
        dim: The axis to choose along.
        largest: Whether to take the largest, rather than the smallest. NaN is larger than every number.
        sorted: Ignored: the results are always in order.
        out: Arrays for the values, of input's type, and the indices, of int64.

    Returns:
        The named tuple `(values, indices)`, of input's shape but with `k` along `dim`.
    """
    values, indices = (None, None) if out is None else outputs(out, 2)
    return new_tuple(TopkResult, native.topk(input, k, dim, bool(largest), values, indices))


def argmax(input: Any, dim: SupportsIndex | None = None, keepdim: bool = False, *, out: Any = None) -> Any:
    """The first position of the maximum, as in `torch.argmax`. That is the first NaN, if there is one.

    Args:
        input: An array of any real type, bool included. It is not empty along `dim`.
        dim: The axis to search along. None searches the whole array, and counts in row-major order.
        keepdim: Whether the axes that are searched remain, with length 1.
        out: An int64 array of the result's shape.
    """
    if dim is None:
        return native.argmax_of_all(input, bool(keepdim), out)
    return native.argmax(input, dim, bool(keepdim), out)
