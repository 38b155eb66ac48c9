"""Evenly spaced numbers, and random ones."""

from typing import Any, SupportsIndex

from foothill import _native as native
from foothill import _seeds
from foothill._results import Array


def arange(
    start: float | None = None,
    end: float | None = None,
    step: float = 1,
    *,
    out: Any = None,
    dtype: Any = None,
) -> Any:
    """Counts from `start` up to but not including `end`, as `torch.arange` does. `arange(end)` starts at 0.

    Args:
        start: The first element.
        end: The bound. There are `ceil((end - start) / step)` elements.
        step: The difference between neighbours. It leads from start toward end.
        out: A 1-d array of that length.
        dtype: Any real type but bool. The default is out's type; or else int64 if the three numbers are
            integers, and float32 if not.

    Returns:
        `out`; or else a tensor if `dtype` is one of PyTorch's, and a NumPy array if not.
    """
    if end is None:
        start, end = 0, start
    return native.arange(0 if start is None else start, end, step, dtype, out)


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
    return native.range(start, end, step, dtype, out)


def exponential_(
    input: Array,
    lambd: float = 1.0,
    *,
    generator: Any = None,
    seed: SupportsIndex | None = None,
    offset: SupportsIndex = 0,
) -> Array:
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
    return native.exponential_(input, lambd, seed, offset)
