"""The results of the functions that a sampler needs, against PyTorch. test_arrays.py has their refusals."""

import math

import numpy as np
import pytest
import torch
from hypothesis import assume, given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

import foothill
from strategies import ALL, FLOATING, INTEGRAL, REAL, broadcast_to, dims, shapes, tensors, views

pytestmark = pytest.mark.filterwarnings("ignore:Casting complex values to real")

NUMBERS = [True, 3, -1, 300, 2**24 + 1, 2**40, 0.0, 0.699, 0.7, 2.5, 7e4, 1e300, math.nan, np.float64(0.1)]


def as_tensor(result):
    return result if isinstance(result, torch.Tensor) else torch.from_numpy(result.copy())


def assert_same(result, expected):
    """In type, shape and value, down to the sign of a zero."""
    result = as_tensor(result)
    torch.testing.assert_close(result, expected, rtol=0, atol=0, equal_nan=True)
    if expected.is_floating_point():
        assert torch.equal(result[expected == 0].signbit(), expected[expected == 0].signbit())


def assert_near(result, expected):
    torch.testing.assert_close(as_tensor(result), expected, equal_nan=True)


def check(data, function, arguments, expected, compare=assert_same, **options):
    """Calls the function on views of the tensors among its arguments, and perhaps with a view for `out`."""
    passed = [data.draw(views(each)) if torch.is_tensor(each) else each for each in arguments]
    arrays = [pair for pair in zip(passed, arguments, strict=True) if torch.is_tensor(pair[1])]
    kind = type(arrays[0][0])
    lacks_type = kind is np.ndarray and expected.dtype == torch.bfloat16
    if lacks_type or data.draw(st.booleans()):
        out = data.draw(views(torch.full_like(expected, 77)))
        assert function(*passed, **options, out=out) is out
        compare(out, expected)
    else:
        result = function(*passed, **options)
        assert type(result) is kind
        compare(result, expected)
    for view, original in arrays:
        assert_same(view, original)


@given(
    st.integers(-1000, 1000),
    st.integers(0, 300),
    st.integers(-9, 9).filter(bool),
    st.sampled_from([1, 0.25, 0.1]),
    st.sampled_from([None, *FLOATING, torch.int16, torch.int32, torch.int64]),
    st.integers(1, 3),
)
def test_arange(start, distance, step, unit, dtype, count):
    unit = unit if dtype is None or dtype.is_floating_point else 1
    end = start + (distance if step > 0 or count < 3 else -distance)
    bounds = [each * unit for each in ([distance] if count == 1 else [start, end, step][:count])]
    result, usual = foothill.arange(*bounds, dtype=dtype), torch.arange(*bounds, dtype=dtype)
    assert isinstance(result, np.ndarray if dtype is None else torch.Tensor)
    assert result.shape == usual.shape
    # In a narrower type, PyTorch rounds the start of each vector and then each element.
    expected = torch.arange(*bounds, dtype=torch.float64).to(usual.dtype)
    (assert_near if unit == 0.1 else assert_same)(result, expected)


def test_arange_takes_its_arguments_as_pytorch_does():
    assert_same(foothill.arange(end=3), torch.arange(end=3))
    assert_same(foothill.arange(True, np.int8(3)), torch.arange(True, np.int8(3)))
    assert_same(foothill.arange(torch.tensor(3.0)), torch.arange(torch.tensor(3.0)))
    assert_same(foothill.arange(0, 3, 1.0), torch.arange(0, 3, 1.0))
    assert_same(foothill.arange(2**62, 2**62 + 2), torch.arange(2**62, 2**62 + 2))
    assert foothill.arange(3, out=np.zeros(6, np.uint8)[::-2]).base.tolist() == [0, 2, 0, 1, 0, 0]


@given(st.data(), tensors(REAL), st.booleans())
def test_argsort(data, x, descending):
    dim = data.draw(dims(x))
    expected = torch.argsort(x, dim=dim, descending=descending, stable=True)
    check(data, foothill.argsort, (x, dim, descending), expected)


@given(st.data(), tensors(REAL), st.booleans())
def test_topk(data, x, largest):
    dim = data.draw(dims(x))
    k = data.draw(st.integers(0, x.shape[dim] if x.ndim else 1))
    # PyTorch's topk leaves the order of ties open.
    expected = [
        each.narrow(dim, 0, k) if x.ndim else each
        for each in torch.sort(x, dim=dim, descending=largest, stable=True)
    ]
    out = data.draw(st.none() | st.tuples(*(views(torch.full_like(each, 77)) for each in expected)))
    result = foothill.topk(data.draw(views(x)), k, dim, largest, out=out)
    assert out is None or (result.values is out[0] and result.indices is out[1])
    assert_same(result.values, expected[0])
    assert_same(result.indices, expected[1])
    if x.dtype != torch.bool:
        values = torch.topk(x, k, dim, largest).values
        torch.testing.assert_close(as_tensor(result.values), values, rtol=0, atol=0, equal_nan=True)


@given(st.data(), tensors(REAL), st.booleans())
def test_argmax(data, x, keepdim):
    dim = data.draw(st.none() | dims(x))
    assume((x.numel() if dim is None or x.ndim == 0 else x.shape[dim]) > 0)
    expected = torch.argmax(x.byte() if x.dtype == torch.bool else x, dim, keepdim)
    check(data, foothill.argmax, (x, dim, keepdim), expected)


@given(st.data(), tensors(ALL), st.sampled_from([torch.int64, torch.int32]), st.integers(0, 2**32))
def test_gather(data, x, index_type, seed):
    dim = data.draw(dims(x))
    length = x.shape[dim] if x.ndim else 1
    shape = [data.draw(st.integers(min(size, 1), size)) for size in x.shape]
    if x.ndim:
        shape[dim] = data.draw(st.integers(0, 40 if length else 0))
    index = torch.randint(max(length, 1), shape, generator=torch.Generator().manual_seed(seed))
    check(data, foothill.gather, (x, dim, index.to(index_type)), torch.gather(x, dim, index))


def test_gather_refuses_a_negative_index_as_pytorch_does():
    with pytest.raises(IndexError, match=r"index\[0\] is -1.*expected 0 to 1"):
        foothill.gather(torch.tensor([1, 2]), 0, torch.tensor([-1]))


def test_gather_takes_a_0d_tensor_as_one_of_length_1():
    for x, index in [([1, 2], 1), (1, [0, 0])]:
        x, index = torch.tensor(x), torch.tensor(index)
        assert_same(foothill.gather(x, 0, index), torch.gather(x, 0, index))


def convertible(x, dtype):
    """PyTorch leaves open what a floating value becomes in an integer type that cannot hold it."""
    if x.dtype in INTEGRAL or dtype not in INTEGRAL or dtype == torch.bool:
        return x
    return torch.where((x.real > torch.iinfo(dtype).min - 1.0) & (x.real.abs() < 128), x, 0)


@given(st.data(), tensors(ALL), st.sampled_from(ALL))
def test_to(data, x, dtype):
    x = convertible(x, dtype)
    check(data, foothill.to, (x, dtype), x.to(dtype))


def test_to_copies_only_if_it_must():
    x = np.arange(3)
    assert foothill.to(x, np.int64) is x
    copy = foothill.cast(x, np.int64, copy=True)
    assert not np.shares_memory(copy, x)
    assert_array_equal(copy, x, strict=True)


def test_to_saturates():
    assert foothill.to(np.array([np.nan, 1e9, -np.inf, -1.9]), np.int8).tolist() == [0, 127, -128, -1]


@st.composite
def operands(draw, types):
    shape = draw(shapes())
    return [draw(tensors(types, draw(broadcast_to(shape)))) for _ in range(2)]


@given(st.data(), operands(REAL))
def test_div(data, pair):
    check(data, foothill.div, pair, torch.div(*pair))


@pytest.mark.filterwarnings("ignore:.*Complex(Half|32) support is experimental")
@given(st.data(), shapes(), st.booleans())
def test_div_of_complex_numbers(data, shape, swap):
    first = data.draw(tensors(ALL[-2:], data.draw(broadcast_to(shape))))
    second = data.draw(tensors(ALL, data.draw(broadcast_to(shape)), extreme=False))
    dividend, divisor = (second, first) if swap else (first, second)
    # PyTorch has complex types of half precision, but cannot divide them.
    assume(torch.result_type(dividend, divisor) in ALL)
    divisor = divisor.masked_fill(divisor == 0, 1)
    check(data, foothill.div, (dividend, divisor), torch.div(dividend, divisor), assert_near)


@given(st.data(), operands(REAL))
def test_le(data, pair):
    check(data, foothill.le, pair, torch.le(*pair))


@pytest.mark.parametrize("first", REAL, ids=str)
def test_every_pair_of_real_types(first):
    values = torch.tensor([0.699, 0.7, 3, 100], dtype=torch.float64)
    x = values.to(first)
    for second in REAL:
        y = values.flip(0).to(second)
        for pair in [(x[:, None], y), (x, y[2]), (x[1], y), (x[1], y[3])]:
            assert_same(foothill.div(*pair), torch.div(*pair))
            assert_same(foothill.le(*pair), torch.le(*pair))
        assert_same(foothill.to(x, second), x.to(second))
        if second != torch.bool:
            assert_near(foothill.cumsum(x, 0, dtype=second), x.cumsum(0, dtype=second))


@pytest.mark.parametrize("dtype", REAL, ids=str)
def test_either_operand_may_be_a_number(dtype):
    values = torch.tensor([0.699, 0, 2, 3, 44, 100, 2**24], dtype=torch.float64)
    values = (values if dtype.is_floating_point else values.long()).to(dtype)
    for x in (values, values[:0], *values):
        for number in NUMBERS:
            assert_same(foothill.div(x, number), torch.div(x, number))
            assert_same(foothill.div(number, x), torch.div(number, x))
            assert_same(foothill.le(x, number), torch.le(x, number))
            assert_same(foothill.le(number, x), torch.ge(x, number))


@pytest.mark.parametrize("dtype", [torch.int8, torch.float32, torch.float64, *ALL[-2:]], ids=str)
@pytest.mark.parametrize("number", [0.1 + 2j, 0.1, 3])
def test_div_with_complex_and_other_numbers(dtype, number):
    for x in (torch.tensor([3, 7], dtype=dtype), torch.tensor(3, dtype=dtype)):
        for pair in [(x, number), (number, x)]:
            expected = torch.div(*pair)
            tolerance = 4 * torch.finfo(expected.dtype).eps
            torch.testing.assert_close(foothill.div(*pair), expected, rtol=tolerance, atol=0)


@given(st.data(), shapes(), st.sampled_from([True, 0, 7, 2.5, np.int8(3), torch.tensor(0.1)]))
def test_masked_fill(data, shape, value):
    x = data.draw(tensors(ALL, data.draw(broadcast_to(shape))))
    mask = data.draw(tensors([torch.int8], data.draw(broadcast_to(shape)))) > 1
    expected = torch.masked_fill(x, mask, value)
    check(data, foothill.masked_fill, (x, mask), expected, value=value)

    view = data.draw(views(x.expand_as(expected)))
    assert foothill.masked_fill_(view, data.draw(views(mask)), value) is view
    assert_same(view, expected)


def test_out_may_be_an_input():
    x, mask = np.array([False, True, True]), np.array([False, False, True])
    assert foothill.masked_fill(x, mask, False, out=mask).tolist() == [False, True, False]
    x = np.array([1.0, 2.0, 4.0])
    assert foothill.div(x, x[::-1], out=x).tolist() == [0.25, 1, 4]
    assert foothill.cumsum(x, 0, out=x[::-1]).tolist() == [0.25, 1.25, 5.25]
    assert foothill.gather(x, 0, np.array([2, 0, 1]), out=x).tolist() == [0.25, 5.25, 1.25]


@given(st.data(), st.none() | st.sampled_from(FLOATING))
def test_softmax(data, dtype):
    x = data.draw(tensors(FLOATING if dtype is None else REAL))
    dim = data.draw(dims(x))

    def assert_near_relatively(result, expected):
        # Both may be off by (16 + |x - m|) eps, where the largest gap that matters is 150.
        eps = torch.finfo(torch.promote_types(expected.dtype, torch.float32)).eps
        limits = torch.finfo(expected.dtype)
        tolerance = {"rtol": max(2 * 166 * eps, limits.eps), "atol": 2 * limits.smallest_normal}
        torch.testing.assert_close(as_tensor(result), expected, equal_nan=True, **tolerance)

    check(data, foothill.softmax, (x, dim, dtype), torch.softmax(x, dim, dtype), assert_near_relatively)


@pytest.mark.parametrize("dtype", FLOATING, ids=str)
@pytest.mark.parametrize("source", FLOATING, ids=str)
def test_softmax_converts_its_input_first(source, dtype):
    x = torch.tensor([1000.1, 1001.3, 1000.00003], dtype=source)
    tolerance = 4 * torch.finfo(dtype).eps
    torch.testing.assert_close(foothill.softmax(x, 0, dtype), x.softmax(0, dtype), rtol=tolerance, atol=0)


@pytest.mark.parametrize("dtype", FLOATING, ids=str)
def test_softmax_of_infinities_and_nan(dtype):
    x = torch.tensor([[1, -math.inf], [-math.inf, -math.inf], [1, math.inf], [math.nan, 1]], dtype=dtype)
    assert_same(foothill.softmax(x, 1), torch.softmax(x, 1))


@given(st.data(), tensors(ALL), st.none() | st.sampled_from([each for each in ALL if each != torch.bool]))
def test_cumsum(data, x, dtype):
    dim = data.draw(dims(x))
    x = convertible(x, dtype)
    if x.dtype not in INTEGRAL or (dtype is not None and dtype not in INTEGRAL):
        # Small multiples of a quarter add up exactly in any order, so only the last rounding is left.
        quarters = x.real.double().clamp(-100, 100).mul(4).round().div(4)
        x = torch.where(x.isfinite(), quarters.to(x.dtype) * (1 + 2j if x.is_complex() else True), x)
        x = convertible(x, dtype)
    check(data, foothill.cumsum, (x, dim), torch.cumsum(x, dim, dtype=dtype), dtype=dtype)


def test_cumsum_takes_its_type_from_out():
    x, out = torch.tensor([1.5, 1.5]), torch.zeros(2, dtype=torch.int32)
    assert_same(foothill.cumsum(x, 0, out=out.clone()), torch.cumsum(x, 0, out=out))


@pytest.mark.parametrize("dtype", ["u2", "u4", "u8"])
def test_the_unsigned_types_that_pytorch_mostly_lacks(dtype):
    top = int(np.iinfo(dtype).max)
    x = np.array([5, top, 0, top - 1], dtype)
    assert_array_equal(foothill.argsort(x), np.argsort(x))
    assert_array_equal(foothill.topk(x, 2).values, x[[1, 3]], strict=True)
    assert foothill.argmax(x) == 1
    assert_array_equal(foothill.le(x, top - 1), x < top, strict=True)
    assert_array_equal(foothill.div(x, 2), x.astype("f4") / 2, strict=True)
    assert_array_equal(foothill.cumsum(x, 0), np.cumsum(x, dtype="i8"), strict=True)


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16], ids=str)
def test_rows_as_long_as_a_vocabulary(dtype):
    x = (4 * torch.randn(3, 50_257, generator=torch.Generator().manual_seed(0))).to(dtype)
    values, order = torch.sort(x, descending=True, stable=True)
    assert_same(foothill.argsort(x, descending=True), order)
    assert_same(foothill.topk(x, 50).indices, order[:, :50])
    assert_same(foothill.argmax(x, 1), x.argmax(1))
    assert_same(foothill.argmax(x.T), x.T.argmax())
    assert_same(foothill.gather(x, 1, order), values)
    assert_same(foothill.div(x, 0.7), x / 0.7)
    assert_same(foothill.masked_fill(x, foothill.le(x, 0.7), -math.inf), x.masked_fill(x <= 0.7, -math.inf))
    probabilities = foothill.softmax(x, 1, torch.float32)
    torch.testing.assert_close(probabilities, x.double().softmax(1).float(), rtol=64 * 2**-23, atol=0)
    torch.testing.assert_close(
        foothill.cumsum(probabilities, 1), probabilities.cumsum(1), rtol=2**-23, atol=0
    )
