"""What can be passed in, what comes back, and what is refused."""

import ctypes

import numpy as np
import pytest
import torch
from numpy.testing import assert_array_equal

import foothill


class Producer:
    """Speaks DLPack and nothing else."""

    def __init__(self, array):
        self.array = array

    def __dlpack__(self, **options):
        return self.array.__dlpack__(**options)

    def __dlpack_device__(self):
        return self.array.__dlpack_device__()


class OldProducer(Producer):
    def __dlpack__(self, stream=None):
        return self.array.__dlpack__()


class Library(Producer):
    @classmethod
    def from_dlpack(cls, source):
        return cls(torch.from_dlpack(source))


class OnGpu(Producer):
    """Its DLTensor, where the device type follows the data pointer, says CUDA."""

    def __dlpack__(self, stream=None):
        capsule = self.array.__dlpack__()
        prototype = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)
        address = prototype(("PyCapsule_GetPointer", ctypes.pythonapi))(capsule, b"dltensor")
        ctypes.c_int32.from_address(address + 8).value = 2
        return capsule


def unaligned(values):
    array = np.zeros(4 * len(values) + 1, np.uint8)[1:].view(np.float32)
    array[:] = values
    return array


def field(values):
    records = np.zeros(len(values), [("value", "f4"), ("tag", "u1")])
    records["value"] = values
    return records["value"]


def read_only(values):
    return np.frombuffer(np.float32(values).tobytes(), np.float32)


def swapped(values):
    return np.array(values, np.dtype("f4").newbyteorder())


def negated(values):
    return (-1j * torch.tensor(values)).conj().imag


@pytest.mark.parametrize(
    ("make", "flaw"),
    [
        (unaligned, "not aligned"),
        (field, "not aligned"),
        (read_only, "read-only"),
        (swapped, "byte-swapped"),
        (negated, "negated"),
        (lambda values: Producer(read_only(values)), "read-only"),
        (lambda values: OldProducer(np.float32(values)), "may be written"),
    ],
)
def test_awkward_arrays_are_read_but_not_written(make, flaw):
    array = make([3.0, 1.0, 2.0])
    assert foothill.sort(array).values.tolist() == [1, 2, 3]
    with pytest.raises(ValueError, match=flaw):
        foothill.exponential_(array)
    with pytest.raises(ValueError, match=flaw):
        foothill.range(1, 3, out=array)


def test_a_result_of_broadcast_arrays_is_read_but_not_written():
    row, _ = np.broadcast_arrays(np.array([2, 1], np.float32), np.zeros((1, 2)))
    assert_array_equal(foothill.sort(row).values, [[1, 2]])
    with pytest.raises(ValueError, match="input is read-only, or a broadcast view"):
        foothill.exponential_(row)


@pytest.mark.parametrize("start", [0, 1, 1 << 20])
def test_a_tensor_with_no_memory_is_refused(start):
    def sort_rest(x):
        with pytest.raises(ValueError, match="input has no memory of its own"):
            foothill.sort(x[start:])
        return x

    real = torch.zeros(start + 3)
    foothill.sort(real[start:])
    torch.func.functionalize(sort_rest)(real)
    torch.func.vmap(sort_rest)(real[None])
    with torch._subclasses.FakeTensorMode():
        sort_rest(torch.zeros(start + 3))
    rest = real[start:]
    real.untyped_storage().resize_(0)
    with pytest.raises(ValueError, match="input has no memory of its own"):
        foothill.sort(rest)


def test_a_stride_of_one_and_a_half_elements():
    records = np.array([(1j, 0), (2j, 0)], [("value", "c8"), ("tag", "f4")])
    assert foothill.scatter_value(records["value"], 0, np.array([0]), 5).tolist() == [5, 2j]


def test_a_conjugated_tensor():
    lazy = torch.tensor([1 + 1j, 2 + 2j]).conj()
    assert foothill.scatter_value(lazy, 0, torch.tensor([0]), 0).tolist() == [0, 2 - 2j]
    with pytest.raises(ValueError, match="conjugated"):
        foothill.scatter_value_(lazy, 0, torch.tensor([0]), 0)


@pytest.mark.parametrize("dtype", [torch.bfloat16, torch.float16, torch.float64, torch.int8, torch.bool])
def test_tensors_give_tensors(dtype):
    view = torch.randint(0, 99, (9, 14), generator=torch.Generator().manual_seed(0)).to(dtype)[1:, 3::2].T
    result, expected = foothill.sort(view, 0), torch.sort(view, dim=0, stable=True)
    torch.testing.assert_close(tuple(result), tuple(expected), rtol=0, atol=0)


@pytest.mark.parametrize("shape", [(), (0,), (2, 0, 3)])
def test_tensors_with_one_element_or_none(shape):
    torch.testing.assert_close(tuple(foothill.sort(torch.ones(shape))), tuple(torch.ones(shape).sort()))


def test_other_producers_get_their_own_kind_or_else_numpy():
    values, indices = foothill.sort(Library(torch.tensor([2, 1], dtype=torch.bfloat16)))
    assert (values.array.dtype, values.array.tolist(), indices.array.tolist()) == (
        torch.bfloat16,
        [1, 2],
        [1, 0],
    )
    assert_array_equal(foothill.sort(Producer(np.arange(4)[::-1])).values, np.arange(4), strict=True)


@pytest.mark.parametrize(
    "wrap", [np.asarray, torch.from_numpy, Producer, lambda array: array.view(np.memmap)]
)
def test_writes_reach_the_callers_memory_and_only_the_view(wrap):
    storage = np.zeros((4, 6), np.float32)
    view = wrap(storage[1:, ::2].T)
    assert foothill.exponential_(view) is view
    assert np.count_nonzero(storage) == np.count_nonzero(storage[1:, ::2]) == 9


def test_the_first_array_gives_the_result_its_kind():
    array, tensor = np.ones(2, np.float32), torch.ones(2)
    assert isinstance(foothill.div(array, tensor), np.ndarray)
    assert isinstance(foothill.to(array, torch.int8), np.ndarray)
    assert foothill.to(tensor, np.int8).dtype == torch.int8
    assert isinstance(foothill.le(np.float32(1), tensor), torch.Tensor)
    assert foothill.div(3, Library(tensor)).array.tolist() == [3, 3]
    assert foothill.softmax(Producer(array), 0, np.float64).tolist() == [0.5, 0.5]


def test_a_numpy_scalar_is_a_0d_array():
    assert foothill.sort(np.float32(2)) == (2, 0)
    assert_array_equal(foothill.div(1, np.float64(3)), np.array(1 / 3), strict=True)
    assert_array_equal(foothill.div(np.float16(1), 4), np.array(0.25, "f2"), strict=True)


@pytest.mark.parametrize(
    "write",
    [
        foothill.exponential_,
        lambda saved: foothill.scatter_value_(saved, 0, torch.tensor([0]), 2),
        lambda saved: foothill.range(1, 3, out=saved),
        lambda saved: foothill.masked_fill_(saved, torch.tensor(True), 2),
        lambda saved: foothill.cumsum(saved, 0, out=saved),
    ],
)
def test_autograd_notices_a_write(write):
    saved = torch.ones(3)
    loss = (torch.ones(3, requires_grad=True) * saved).sum()
    foothill.sort(saved)
    foothill.to(saved, saved.dtype)
    loss.backward(retain_graph=True)
    write(saved)
    with pytest.raises(RuntimeError, match="modified by an inplace operation"):
        loss.backward()


def test_a_parameter_is_taken_only_while_grad_is_off():
    parameter = torch.nn.Parameter(torch.zeros(3))
    with pytest.raises(ValueError, match="requires grad"):
        foothill.sort(parameter)
    with torch.no_grad():
        foothill.exponential_(parameter)
    assert parameter.min() > 0
    assert parameter._version == 1
    with torch.inference_mode():
        assert foothill.exponential_(torch.zeros(3)).min() > 0


A = np.zeros((4, 5), np.float32)
INDEX = np.zeros((1, 1), np.int64)
ONES = np.ones_like(A)
MASK = np.ones(5, bool)
REFUSALS = [
    (IndexError, r"aclnnSort: dim is 3, but self has shape \[4, 5\]", lambda: foothill.sort(A, 3)),
    (IndexError, "64 bits", lambda: foothill.sort(A, 2**70)),
    (TypeError, "dim is a float", lambda: foothill.sort(A, 1.0)),
    (TypeError, "aclnnSort: self has type COMPLEX64", lambda: foothill.sort(A.astype("c8"))),
    (TypeError, "input is a list", lambda: foothill.sort([1, 2])),
    (TypeError, "input is a NoneType", lambda: foothill.sort(None)),
    (TypeError, "has type object", lambda: foothill.sort(A.astype(object))),
    (TypeError, "has type datetime64", lambda: foothill.sort(np.zeros(2, "M8[s]"))),
    (TypeError, "float8", lambda: foothill.sort(torch.zeros(2, dtype=torch.float8_e5m2))),
    (TypeError, "masked", lambda: foothill.sort(np.ma.array(A))),
    (TypeError, "sparse", lambda: foothill.sort(torch.eye(2).to_sparse())),
    (ValueError, "device type 2", lambda: foothill.sort(OnGpu(A))),
    (ValueError, "is on meta", lambda: foothill.sort(torch.empty(2, device="meta"))),
    (ValueError, "requires grad", lambda: foothill.sort(torch.ones(2, requires_grad=True))),
    (ValueError, "rank 9", lambda: foothill.sort(np.zeros([1] * 9))),
    (TypeError, "tuple of 2", lambda: foothill.sort(A, out=A)),
    (TypeError, r"out\[1\] has type FLOAT", lambda: foothill.sort(A, out=(A, A))),
    (ValueError, r"out\[1\] has shape \[1, 1\]", lambda: foothill.sort(A, out=(A, INDEX))),
    (MemoryError, "allocate", lambda: foothill.sort(torch.zeros(1).expand(2**50))),
    (TypeError, "A has type INT64", lambda: foothill.svd(INDEX)),
    (ValueError, "expected rank 2", lambda: foothill.svd(A[0])),
    (ValueError, "aclnnRange: step is 0", lambda: foothill.range(3, 3, 0)),
    (ValueError, "expected a negative step", lambda: foothill.range(3, 0)),
    (ValueError, "finite", lambda: foothill.range(0, float("inf"))),
    (ValueError, "beyond the range", lambda: foothill.range(0, 2**31, 2**30, dtype=np.int32)),
    (TypeError, "start is a str", lambda: foothill.range("0", 1)),
    (TypeError, "end has type COMPLEX128", lambda: foothill.range(0, 1j)),
    (TypeError, "out has type INT8", lambda: foothill.range(0, 1, dtype=np.int8)),
    (IndexError, r"index\[0, 0\] is 4", lambda: foothill.scatter_value_(A, 0, INDEX + 4, 1)),
    (TypeError, "index has type FLOAT", lambda: foothill.scatter_value_(A, 0, A, 1)),
    (ValueError, "same rank", lambda: foothill.scatter_value_(A, 0, INDEX[0], 1)),
    (TypeError, "complex value", lambda: foothill.scatter_value_(A, 0, INDEX, 1j)),
    (ValueError, "reduce is 'max'", lambda: foothill.scatter_value_(A, 0, INDEX, 1, reduce="max")),
    (ValueError, "lambd is -1", lambda: foothill.exponential_(A, -1)),
    (TypeError, "self has type DOUBLE", lambda: foothill.exponential_(np.zeros(1))),
    (ValueError, "broadcast", lambda: foothill.exponential_(torch.zeros(1).expand(3))),
    (ValueError, "seed does not fit", lambda: foothill.exponential_(A, seed=2**64)),
    (ValueError, "both", lambda: foothill.exponential_(A, seed=1, generator=torch.Generator())),
    (TypeError, "end is a NoneType", lambda: foothill.arange()),
    (ValueError, "aclnnArange: step is 0", lambda: foothill.arange(0, 3, 0)),
    (ValueError, "aclnnArange: step is 1", lambda: foothill.arange(-1)),
    (ValueError, "aclnnArange: .*INT8", lambda: foothill.arange(129, dtype=np.int8)),
    (TypeError, "aclnnArange: out has type BOOL", lambda: foothill.arange(2, dtype=bool)),
    (ValueError, r"out has shape \[5\]; expected \[4\]", lambda: foothill.arange(4, out=A[0])),
    (IndexError, "aclnnArgsort: dim is 2", lambda: foothill.argsort(A, 2)),
    (TypeError, "aclnnArgsort: self has type COMPLEX64", lambda: foothill.argsort(A.astype("c8"))),
    (ValueError, "aclnnTopk: k is 6", lambda: foothill.topk(A, 6)),
    (ValueError, "aclnnTopk: k is -1", lambda: foothill.topk(A, -1)),
    (ValueError, "k does not fit", lambda: foothill.topk(A, 2**63)),
    (TypeError, "k is a float", lambda: foothill.topk(A, 1.0)),
    (IndexError, r"dim is -3, but input has shape \[4, 5\]", lambda: foothill.topk(A, 1, -3)),
    (IndexError, "dim is 2, but input", lambda: foothill.argmax(A, 2)),
    (IndexError, r"aclnnArgMax: .*\[0, 5\]", lambda: foothill.argmax(A[:0], 0)),
    (IndexError, r"input has shape \[0, 5\]; an empty array", lambda: foothill.argmax(A[:0])),
    (IndexError, r"index\[0, 0\] is 5", lambda: foothill.gather(ONES, 1, INDEX + 5, out=A[:1, :1])),
    (IndexError, r"index\[0, 0\] is -1", lambda: foothill.gather(A, 1, INDEX - 1)),
    (IndexError, "aclnnGather: dim is 2", lambda: foothill.gather(A, 2, INDEX)),
    (TypeError, "aclnnGather: index has type FLOAT", lambda: foothill.gather(A, 0, A)),
    (ValueError, "aclnnGather: .*rank", lambda: foothill.gather(A, 0, INDEX[0])),
    (ValueError, "aclnnGather: index has shape", lambda: foothill.gather(A, 0, INDEX.repeat(6, 1))),
    (TypeError, "BF16, which NumPy lacks", lambda: foothill.to(A, torch.bfloat16)),
    (TypeError, "dtype has type object", lambda: foothill.to(A, object)),
    (TypeError, "out has type FLOAT; expected INT8", lambda: foothill.to(ONES, np.int8, out=A)),
    (ValueError, r"\[4, 5\] and other has shape \[4\]", lambda: foothill.div(A, A[:, 0])),
    (TypeError, "input is a float", lambda: foothill.div(1.0, 2)),
    (TypeError, "other is a str", lambda: foothill.div(A, "2")),
    (ValueError, "other does not fit", lambda: foothill.div(A, 2**64)),
    (TypeError, "aclnnLeTensor: other has type COMPLEX64", lambda: foothill.le(A, 1j)),
    (TypeError, "aclnnLeTensor: .*UINT64", lambda: foothill.le(INDEX, INDEX.astype("u8"))),
    (TypeError, "mask has type FLOAT", lambda: foothill.masked_fill(ONES, ONES, 1, out=A)),
    (TypeError, "MaskedFillScalar: .*complex", lambda: foothill.masked_fill(ONES, MASK, 1j, out=A)),
    (ValueError, r"and mask has shape \[4\]", lambda: foothill.masked_fill(A, MASK[1:], 1)),
    (ValueError, r"mask has shape \[5\]", lambda: foothill.masked_fill_(A[:, :1], MASK, 1)),
    (TypeError, "aclnnSoftmax: self has type INT64", lambda: foothill.softmax(INDEX, 0)),
    (IndexError, "aclnnSoftmax: dim is 2", lambda: foothill.softmax(ONES.astype("f8"), 2, "f4", out=A)),
    (IndexError, "aclnnCumsum: dim is 2", lambda: foothill.cumsum(ONES, 2, out=A)),
    (TypeError, "aclnnCumsum: .*BOOL", lambda: foothill.cumsum(A, 0, dtype=bool)),
]


@pytest.mark.parametrize(("error", "message", "call"), REFUSALS, ids=[each[1] for each in REFUSALS])
def test_refusals(error, message, call):
    with pytest.raises(error, match=message):
        call()
    assert not A.any()
