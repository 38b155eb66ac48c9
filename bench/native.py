"""Foothill's C API, with device memory that PyTorch and NumPy can use too."""

import ctypes
import math
import os
import weakref
from collections.abc import Callable, Sequence
from ctypes import byref, c_bool, c_double, c_float, c_int, c_int64, c_size_t, c_uint64, c_void_p
from typing import Any, TypeAlias

import torch

from bench import LIBRARY

TYPES = {
    "FLOAT": (0, torch.float32),
    "FLOAT16": (1, torch.float16),
    "INT8": (2, torch.int8),
    "INT32": (3, torch.int32),
    "UINT8": (4, torch.uint8),
    "INT16": (6, torch.int16),
    "UINT16": (7, torch.uint16),
    "UINT32": (8, torch.uint32),
    "INT64": (9, torch.int64),
    "UINT64": (10, torch.uint64),
    "DOUBLE": (11, torch.float64),
    "BOOL": (12, torch.bool),
    "COMPLEX64": (16, torch.complex64),
    "COMPLEX128": (17, torch.complex128),
    "BF16": (27, torch.bfloat16),
}
TYPE_NUMBERS = {dtype: number for number, dtype in TYPES.values()}
DEVICE = os.environ.get("FOOTHILL_BACKEND") or "cpu"  # PyTorch has the same names.
_FORMAT_ND = 2
_HUGE_FIRST = 0
_DEVICE_TO_DEVICE = 3


def check(code: int, library: ctypes.CDLL = LIBRARY) -> None:
    if code != 0:
        raise RuntimeError(f"error {code}: {library.aclGetRecentErrMsg().decode()}")


def prepare(library: ctypes.CDLL) -> None:
    for kind in ("Tensor", "Scalar", "IntArray", "TensorList"):
        getattr(library, f"aclCreate{kind}").restype = c_void_p
    library.aclGetRecentErrMsg.restype = ctypes.c_char_p
    check(library.aclrtSetDevice(0), library)


prepare(LIBRARY)


def empty(shape: Sequence[int], dtype: torch.dtype) -> torch.Tensor:
    """A tensor in aclrtMalloc's memory, every page of it touched. On a GPU, PyTorch's memory is as good."""
    if DEVICE == "cuda":
        return torch.zeros(shape, dtype=dtype, device=DEVICE)
    size = math.prod(shape) * dtype.itemsize
    address = c_void_p()
    check(LIBRARY.aclrtMalloc(byref(address), c_size_t(size), _HUGE_FIRST))
    memory = (ctypes.c_byte * size).from_address(address.value or 0)
    weakref.finalize(memory, LIBRARY.aclrtFree, address)
    return torch.frombuffer(memory, dtype=torch.uint8).zero_().view(dtype).view(*shape)


def to_device(tensor: torch.Tensor) -> torch.Tensor:
    return empty(tensor.shape, tensor.dtype).copy_(tensor)


def copier(to: torch.Tensor, source: torch.Tensor) -> Callable[[], object]:
    size = c_size_t(to.nbytes)
    arguments = (c_void_p(to.data_ptr()), size, c_void_p(source.data_ptr()), size, _DEVICE_TO_DEVICE)
    return lambda: LIBRARY.aclrtMemcpy(*arguments)


def filler(to: torch.Tensor) -> Callable[[], object]:
    size = c_size_t(to.nbytes)
    return lambda: LIBRARY.aclrtMemset(c_void_p(to.data_ptr()), size, 1, size)


class Scalar:
    """An argument that the API takes as an aclScalar."""

    def __init__(self, value: float) -> None:
        dtype = torch.int64 if isinstance(value, int) else torch.float64
        self.value = torch.tensor(value, dtype=dtype, device="cpu")


# A tuple is an aclIntArray, and a list is an aclTensorList.
Argument: TypeAlias = (
    torch.Tensor | Scalar | torch.dtype | float | c_float | str | tuple[int, ...] | list[torch.Tensor] | None
)


class Call:
    """One operator with its descriptors and workspace. Calling it runs both phases and synchronizes."""

    def __init__(self, operator: str, *arguments: Argument, library: ctypes.CDLL = LIBRARY) -> None:
        self.operator = operator
        self._library = library
        self.operands = tuple(map(self._describe, arguments))
        self._given = arguments  # Also keeps their memory alive.
        self.phase_one = getattr(self._library, f"aclnn{operator}GetWorkspaceSize")
        self.phase_two = getattr(self._library, f"aclnn{operator}")
        self._size = c_uint64()
        self._executor = c_void_p()
        self._arguments = (*self.operands, byref(self._size), byref(self._executor))
        self._check(self.phase_one(*self._arguments))
        self._check(self._library.aclDestroyAclOpExecutor(self._executor))
        self.workspace_bytes = self._size.value
        self._workspace = empty([max(self.workspace_bytes, 1)], torch.uint8)
        self._address = c_void_p(self._workspace.data_ptr())

    def __call__(self) -> None:
        self._check(
            self.phase_one(*self._arguments)
            or self.phase_two(self._address, self._size, self._executor, None)
            or self._library.aclrtSynchronizeStream(None)
        )

    def launch(self) -> None:
        """Both phases, without waiting."""
        self._check(
            self.phase_one(*self._arguments)
            or self.phase_two(self._address, self._size, self._executor, None)
        )

    @property
    def workspace(self) -> c_void_p:
        return self._address

    def twin_in(self, library: ctypes.CDLL) -> "Call":
        """The same call in another build. The two share their tensors, and the larger workspace."""
        twin = Call(self.operator, *self._given, library=library)
        smaller, larger = sorted((self, twin), key=lambda call: call.workspace_bytes)
        smaller._workspace, smaller._address = larger._workspace, larger._address
        return twin

    def _check(self, code: int) -> None:
        check(code, self._library)

    def _owned(self, address: int, kind: str) -> c_void_p:
        descriptor = c_void_p(address)
        weakref.finalize(self, getattr(self._library, f"aclDestroy{kind}"), descriptor)
        return descriptor

    def _create_tensor(self, tensor: torch.Tensor) -> Any:
        rank = tensor.dim()
        shape, strides = (c_int64 * rank)(*tensor.shape), (c_int64 * rank)(*tensor.stride())
        layout = (shape, c_uint64(rank), TYPE_NUMBERS[tensor.dtype], strides, c_int64(0), _FORMAT_ND)
        return self._library.aclCreateTensor(*layout, None, c_uint64(0), c_void_p(tensor.data_ptr()))

    def _describe(self, argument: Any) -> Any:
        if argument is None:
            return c_void_p()
        if isinstance(argument, c_float):
            return argument
        if isinstance(argument, str):
            return ctypes.cast(ctypes.create_string_buffer(argument.encode()), c_void_p)
        if isinstance(argument, Scalar):
            value = argument.value
            scalar = self._library.aclCreateScalar(c_void_p(value.data_ptr()), TYPE_NUMBERS[value.dtype])
            return self._owned(scalar, "Scalar")
        if isinstance(argument, torch.dtype):
            return c_int(TYPE_NUMBERS[argument])
        if isinstance(argument, torch.Tensor):
            return self._owned(self._create_tensor(argument), "Tensor")
        if isinstance(argument, tuple):
            numbers = (c_int64 * len(argument))(*argument)
            return self._owned(self._library.aclCreateIntArray(numbers, c_uint64(len(numbers))), "IntArray")
        if isinstance(argument, list):
            members = (c_void_p * len(argument))(*map(self._create_tensor, argument))  # The list owns them.
            return self._owned(
                self._library.aclCreateTensorList(members, c_uint64(len(members))), "TensorList"
            )
        return {bool: c_bool, int: c_int64, float: c_double}[type(argument)](argument)
