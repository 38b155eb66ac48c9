"""Conversion, division, comparison, and the sums along an axis."""

from typing import Any, SupportsIndex

from foothill import _native as native


def to(input: Any, dtype: Any, *, copy: bool = False, out: Any = None) -> Any:
    """Converts to another type, as `Tensor.to` does. `cast` is another name for this.

    A floating value becomes an integer by rounding toward zero and saturating, and NaN becomes 0.

    Args:
        input: An array of any type.
        dtype: A NumPy or PyTorch type. Either way, the result is of input's kind.
        copy: Whether to make a new array even if input has that type. If not, the result is then `input`.
        out: An array of that type and input's shape.
    """
    return native.to(input, dtype, bool(copy), out)


cast = to


def div(input: Any, other: Any, *, out: Any = None) -> Any:
    """`input / other`, broadcast and promoted as in `torch.div`. Integers give float32.

    Args:
        input: An array of any type, or a number.
        other: The same. One of the two is an array.
        out: An array of the result's type and shape.
    """
    return native.div(input, other, out)


def le(input: Any, other: Any, *, out: Any = None) -> Any:
    """`input <= other`, broadcast and promoted as in `torch.le`.

    Args:
        input: An array of any real type, or a real number.
        other: The same. One of the two is an array.
        out: A bool array of the broadcast shape.
    """
    return native.le(input, other, out)


def softmax(input: Any, dim: SupportsIndex, dtype: Any = None, *, out: Any = None) -> Any:
    """`exp(input)`, scaled so that it sums to 1 along one axis, as in `torch.softmax`.

    Args:
        input: An array of a floating type, or of any if `dtype` is given. Minus infinity gives exactly 0.
        dim: The axis to sum along.
        dtype: A floating type that input is first converted to, and that the result has.
        out: An array of the result's type and input's shape.
    """
    return native.softmax(input, dim, dtype, out)


def cumsum(input: Any, dim: SupportsIndex, *, dtype: Any = None, out: Any = None) -> Any:
    """The running sums along one axis, as in `torch.cumsum`. Floating types are summed in double.

    Args:
        input: An array of any type.
        dim: The axis to sum along.
        dtype: The type, not bool, that input is first converted to, and that the result has. The default is
            out's type; or else int64 for integers and bool, and input's type for the rest.
        out: An array of input's shape.
    """
    return native.cumsum(input, dim, dtype, out)
