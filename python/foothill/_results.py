"""What the functions share for their results and their `out` arguments."""

from collections.abc import Sequence
from typing import Any, TypeVar

Array = TypeVar("Array")

# Makes a named tuple in half the time that its own constructor takes.
new_tuple = tuple.__new__


def outputs(out: Sequence[Any], count: int) -> Sequence[Any]:
    if not isinstance(out, tuple | list) or len(out) != count:
        raise TypeError(f"out must be a tuple of {count} arrays")
    return out
