"""Each core operator's results, against NumPy and PyTorch."""

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as hnp
from numpy.testing import assert_allclose, assert_array_equal

import foothill
from strategies import strided

REAL = ["?", "i1", "i2", "i4", "i8", "u1", "f2", "f4", "f8"]
seeds = st.integers(0, 2**32)


def tensor(array):
    return torch.from_numpy(array.copy())


def arrays(types, min_dims=0):
    return hnp.arrays(st.sampled_from(types), hnp.array_shapes(min_dims=min_dims, max_dims=4, min_side=0))


@given(st.data(), arrays(REAL), st.booleans())
def test_sort_matches_pytorch(data, array, descending):
    rank = max(array.ndim, 1)
    dim = data.draw(st.integers(-rank, rank - 1))
    expected = torch.sort(tensor(array), dim=dim, descending=descending, stable=True)
    result = foothill.sort(data.draw(strided(array)), dim, descending)
    assert_array_equal(result.values, expected.values.numpy(), strict=True)
    assert_array_equal(result.indices, expected.indices.numpy(), strict=True)


@given(st.sampled_from([*REAL, "u2", "u4", "u8"]), st.integers(1, 40_000), seeds)
def test_sort_of_long_rows_matches_numpy(dtype, length, seed):
    width = np.dtype(dtype).itemsize
    array = np.random.default_rng(seed).integers(0, 2 if dtype == "?" else 256, length * width, np.uint8)
    array = array.view(dtype)
    values, indices = foothill.sort(array)
    assert_array_equal(indices, np.argsort(array, kind="stable"))
    assert values.tobytes() == array[indices].tobytes()


def test_sort_may_write_over_its_input():
    array, indices = np.array([3.0, 1.0, 2.0]), np.empty(3, np.int64)
    result = foothill.sort(array, out=(array[::-1], indices))
    assert result.indices is indices
    assert (array.tolist(), indices.tolist()) == ([3, 2, 1], [1, 2, 0])


@given(
    st.data(),
    st.sampled_from(["f4", "f8", "c8", "c16"]),
    st.lists(st.integers(0, 3), max_size=2),
    st.tuples(st.integers(0, 40), st.integers(0, 40)),
    st.booleans(),
    seeds,
)
def test_svd_matches_numpy(data, dtype, batch, sides, full, seed):
    real, imaginary = np.random.default_rng(seed).normal(size=(2, *batch, *sides))
    a = data.draw(strided((real + 1j * imaginary if dtype[0] == "c" else real).astype(dtype)))
    expected = np.linalg.svd(a, full)
    out = data.draw(st.none() | st.tuples(*(strided(np.full_like(each, np.nan)) for each in expected)))
    result = foothill.svd(a, full, out=out)
    assert [(each.shape, each.dtype) for each in result] == [(each.shape, each.dtype) for each in expected]
    assert out is None or all(mine is given for mine, given in zip(result, out, strict=True))

    k, tolerance = min(sides), 400 * np.finfo(dtype).eps
    u, s, vh = result.U, result.S, result.Vh
    assert_allclose(s, expected[1], atol=10 * tolerance)
    assert_allclose(foothill.svd(a, compute_uv=False), expected[1], atol=10 * tolerance)
    assert_allclose(u[..., :k] * s[..., None, :] @ vh[..., :k, :], a, atol=10 * tolerance)
    for gram in (u.conj().swapaxes(-1, -2) @ u, vh @ vh.conj().swapaxes(-1, -2)):
        assert_allclose(gram, np.broadcast_to(np.eye(gram.shape[-1]), gram.shape), atol=tolerance)


@pytest.mark.filterwarnings("ignore:torch.range is deprecated")
@given(
    st.integers(-1000, 1000),
    st.integers(0, 300),
    st.integers(-9, 9).filter(bool),
    st.sampled_from([1, 0.25, 0.1]),
    st.sampled_from([None, torch.float64, torch.int32, torch.int64]),
)
def test_range_matches_pytorch(start, distance, step, unit, dtype):
    unit = unit if dtype is None or dtype.is_floating_point else 1
    bounds = (start * unit, (start + (distance if step > 0 else -distance)) * unit, step * unit)
    result, expected = foothill.range(*bounds, dtype=dtype), torch.range(*bounds, dtype=dtype)
    assert isinstance(result, np.ndarray if dtype is None else torch.Tensor)
    torch.testing.assert_close(torch.as_tensor(result), expected)


def test_range_is_exact_and_inclusive():
    assert foothill.range(3, 3).tolist() == foothill.range(3, 3, -0.5).tolist() == [3]
    assert foothill.range(2**62, 2**62 + 1, dtype=np.int64).tolist() == [2**62, 2**62 + 1]
    out = np.zeros(6, np.int32)
    foothill.range(np.int8(1), torch.tensor(3), out=out[::-2])
    assert out.tolist() == [0, 3, 0, 2, 0, 1]


@pytest.mark.filterwarnings("ignore:The reduce argument")
@given(
    st.data(),
    st.sampled_from([*REAL, "c8", "c16"]),
    hnp.array_shapes(min_dims=1, max_dims=4),
    st.sampled_from([None, "add", "multiply"]),
    st.sampled_from([0, 1, 2, True]),
    seeds,
)
def test_scatter_matches_pytorch(data, dtype, shape, reduce, value, seed):
    random = np.random.default_rng(seed)
    array = random.integers(0, 5, shape).astype(dtype)
    dim = data.draw(st.integers(-len(shape), len(shape) - 1))
    index_shape = [data.draw(st.integers(0, 8 if a == dim % len(shape) else n)) for a, n in enumerate(shape)]
    index = random.integers(0, shape[dim], index_shape)
    expected = tensor(array).scatter(dim, tensor(index), value, **({"reduce": reduce} if reduce else {}))

    view = data.draw(strided(array))
    index = data.draw(strided(index.astype(data.draw(st.sampled_from(["i4", "i8"])))))
    assert_array_equal(
        foothill.scatter_value(view, dim, index, value, reduce=reduce), expected.numpy(), strict=True
    )
    assert_array_equal(view, array)
    assert foothill.scatter_value_(view, dim, index, value, reduce=reduce) is view
    assert_array_equal(view, expected.numpy())


@pytest.mark.parametrize("value", [2**63 - 1, -0.1, 1 - 2j, np.complex64(1j), np.float32(0.1), np.True_])
def test_scatter_keeps_a_value_exact(value):
    array = np.zeros(1, np.asarray(value).dtype)
    assert foothill.scatter_value(array, 0, np.array([0]), value)[0] == value


@given(st.data(), arrays(["f2", "f4"]), st.integers(-(2**63), 2**64 - 1), st.sampled_from([0.5, 1, 3.0]))
def test_exponential_depends_only_on_position(data, array, seed, lambd):
    dense = foothill.exponential_(torch.empty(array.size + 7), lambd, seed=seed).numpy()
    view = foothill.exponential_(data.draw(strided(array)), lambd, seed=seed)
    assert_array_equal(view.ravel(), dense[: array.size].astype(array.dtype))


def test_exponential_has_pytorchs_distribution():
    count = 200_000
    ours = np.sort(foothill.exponential_(np.empty(count, np.float32), 2.5, seed=1))
    theirs = np.sort(torch.empty(count).exponential_(2.5, generator=torch.Generator().manual_seed(1)).numpy())
    # Kolmogorov-Smirnov, at a significance of 0.001.
    assert np.abs(np.searchsorted(theirs, ours) - np.arange(count)).max() / count < 1.95 * (2 / count) ** 0.5


@pytest.mark.parametrize("make", [np.random.default_rng, lambda seed: torch.Generator().manual_seed(seed)])
def test_exponential_draws_its_seed_from_a_generator(make):
    def noise(generator):
        return foothill.exponential_(np.empty(8, np.float32), generator=generator).tolist()

    generator = make(5)
    assert noise(generator) == noise(make(5)) != noise(generator)
    assert noise(None) != noise(None)
