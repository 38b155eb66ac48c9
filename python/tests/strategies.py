"""Tensors for Hypothesis to try, and the forms that a caller might hold them in."""

import math

import numpy as np
import torch
from hypothesis import strategies as st

INTEGRAL = [torch.bool, torch.uint8, torch.int8, torch.int16, torch.int32, torch.int64]
FLOATING = [torch.float32, torch.bfloat16, torch.float16, torch.float64]
REAL = FLOATING + INTEGRAL
ALL = [*REAL, torch.complex64, torch.complex128]

# Few enough to give ties. Some are inexact in every type, and some are told apart only by the wider ones.
MODEST = [0, 1, 2, 3, 7, 100, -1, -2, -50, 0.1, 0.699, 0.7, 2.5, -1 / 3, math.pi]
EXTREME = [math.nan, math.inf, -math.inf, -0.0, 1e-40, 6e-8, 7e4, 3e38]
WIDE_INTEGERS = [127, 128, 255, 2049, -32768, 2**24, 2**24 + 1, 2**31, -(2**63), 2**63 - 1]


@st.composite
def shapes(draw, min_side=0):
    """Of rank 0 to 8, and sometimes with an axis that fills many vectors."""
    rank = draw(st.sampled_from([2, 1, 3, 2, 1, 3, 0, 4, 8]))
    sides = st.sampled_from([3, 1, 2, 5, 4] if rank < 8 else [1, 2])
    shape = [draw(sides) for _ in range(rank)]
    if shape:
        shape[draw(st.integers(0, rank - 1))] = draw(st.sampled_from([4, 1, 2, 7, 37, 300, min_side]))
    return tuple(shape)


@st.composite
def broadcast_to(draw, shape):
    """A shape that broadcasts to this one."""
    kept = shape[draw(st.integers(0, len(shape))) :] if draw(st.booleans()) else shape
    return tuple(draw(st.sampled_from([size, size, 1])) for size in kept)


def dims(tensor):
    rank = max(tensor.ndim, 1)
    return st.integers(-rank, rank - 1)


@st.composite
def tensors(draw, types, shape=None, extreme=True):
    """Dense ones. Complex numbers are never extreme."""
    dtype = draw(st.sampled_from(types))
    shape = draw(shapes()) if shape is None else shape
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    extreme = extreme and draw(st.booleans())
    if dtype.is_complex:
        values = random.choice(MODEST, shape) + 1j * random.choice(MODEST, shape)
    elif dtype.is_floating_point:
        values = random.choice(MODEST + EXTREME * extreme, shape)
    else:
        values = random.choice([int(each) for each in MODEST] + WIDE_INTEGERS * extreme, shape)
    return torch.from_numpy(np.array(values)).to(dtype)


@st.composite
def strided(draw, array, steps=(1, 1, 2, -1, -3)):
    """The same values, with the axes in any order in memory, with gaps, and perhaps reversed."""
    order = draw(st.permutations(range(array.ndim)))
    steps = [draw(st.sampled_from(steps)) for _ in order]
    storage = np.zeros(
        [array.shape[a] * abs(step) for a, step in zip(order, steps, strict=True)], array.dtype
    )
    view = storage[(*(slice(None, None, step) for step in steps), ...)].transpose(np.argsort(order))
    view[...] = array
    return view


@st.composite
def views(draw, tensor):
    """A copy with any strides, as a NumPy array or a tensor."""
    if tensor.dtype == torch.bfloat16:
        return draw(views_as_tensors(tensor.view(torch.int16))).view(torch.bfloat16)
    return draw(views_as_tensors(tensor) | strided(tensor.numpy()))


def views_as_tensors(tensor):
    return strided(tensor.numpy(), steps=(1, 1, 2)).map(torch.from_numpy)
