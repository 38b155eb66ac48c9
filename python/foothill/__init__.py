"""Foothill's operators, on the CPU, for NumPy arrays, PyTorch tensors and other DLPack producers.

Arguments are read and written where they lie, whatever their strides, and a result is of the same kind as
the first array. Names and defaults are PyTorch's. Every function releases the GIL while it works.
"""

from foothill import _native
from foothill._arithmetic import cast, cumsum, div, le, softmax, to
from foothill._indexing import gather, masked_fill, masked_fill_, scatter_value, scatter_value_
from foothill._linalg import SvdResult, svd
from foothill._sequences import arange, exponential_, range
from foothill._sorting import SortResult, TopkResult, argmax, argsort, sort, topk

__all__ = [
    "SortResult",
    "SvdResult",
    "TopkResult",
    "arange",
    "argmax",
    "argsort",
    "cast",
    "cumsum",
    "div",
    "exponential_",
    "gather",
    "le",
    "masked_fill",
    "masked_fill_",
    "range",
    "scatter_value",
    "scatter_value_",
    "softmax",
    "sort",
    "svd",
    "to",
    "topk",
]
__version__: str = _native.version
