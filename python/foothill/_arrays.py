"""The arrays that the extension cannot read at once: adapting those that it can, and refusing the rest."""

import sys
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray


def is_tensor(array: object) -> bool:
    """Whoever has a tensor has imported PyTorch, so Foothill never does."""
    return isinstance(array, getattr(sys.modules.get("torch"), "Tensor", ()))


def adapt(array: Any, name: str, write: bool) -> object:
    """Returns a plain NumPy array or a DLPack capsule. It is a copy only if `write` is false."""
    if isinstance(array, np.ndarray | np.generic):
        return _adapt_numpy(array, name, write)
    if is_tensor(array):
        return _adapt_tensor(array, name, write)
    if not hasattr(array, "__dlpack__"):
        raise TypeError(
            f"{name} is a {type(array).__name__}; expected a NumPy array, a tensor or a DLPack producer"
        )
    try:
        try:
            capsule = array.__dlpack__(max_version=(1, 0))
        except TypeError:
            capsule = array.__dlpack__()
    except BufferError as error:
        raise ValueError(f"{name} cannot be shared through DLPack: {error}") from error
    if type(capsule).__name__ != "PyCapsule":
        raise TypeError(f"{name}'s __dlpack__ returned a {type(capsule).__name__}; expected a capsule")
    return capsule


def _adapt_numpy(source: NDArray[Any] | np.generic, name: str, write: bool) -> NDArray[Any]:
    if isinstance(source, np.ma.MaskedArray):
        raise TypeError(f"{name} is a masked array, and the mask would be ignored; pass {name}.filled()")
    # The flags of np.broadcast_arrays' results still say writeable, but NumPy shares them as read-only.
    if write and (isinstance(source, np.generic) or source.__array_interface__["data"][1]):
        raise ValueError(f"{name} is read-only, or a broadcast view; pass a copy")
    array = np.asarray(source)
    if array.dtype.kind not in "biufc":
        return array
    steps = [stride for stride, size in zip(array.strides, array.shape, strict=True) if size > 1]
    if not array.dtype.isnative:
        flaw = "is byte-swapped"
    elif not array.flags.aligned or any(step % array.itemsize for step in steps):
        flaw = "is not aligned to whole elements"
    else:
        return array
    if write:
        raise ValueError(f"{name} {flaw}, so it cannot be written in place")
    return array.astype(array.dtype.newbyteorder("="), order="C")


def _adapt_tensor(tensor: Any, name: str, write: bool) -> object:
    torch = sys.modules["torch"]
    if tensor.device.type != "cpu":
        raise ValueError(f"{name} is on {tensor.device}; expected the CPU")
    if tensor.layout != torch.strided or tensor.is_nested or tensor.is_quantized:
        raise TypeError(f"{name} is sparse, nested or quantized; expected a dense tensor")
    if tensor.requires_grad and torch.is_grad_enabled():
        raise ValueError(f"{name} requires grad, and Foothill has no autograd; pass {name}.detach()")
    if write and (tensor.is_conj() or tensor.is_neg()):
        raise ValueError(f"{name} is a lazily conjugated or negated view, so it cannot be written in place")
    plain = tensor.detach().resolve_conj().resolve_neg()
    if plain.numel() > 0 and not _has_memory(plain):
        raise ValueError(
            f"{name} has no memory of its own: it is a fake tensor, a wrapper from a torch.func transform "
            "such as functionalize or vmap, or its storage was freed"
        )
    try:
        return torch.utils.dlpack.to_dlpack(plain)
    except (BufferError, RuntimeError) as error:
        raise TypeError(f"{name} cannot be shared through DLPack: {error}") from error


def _has_memory(tensor: Any) -> bool:
    try:
        storage = tensor.untyped_storage()
        return bool(storage.device.type == "cpu" and storage.data_ptr() != 0)
    except RuntimeError:
        return False


def version_incrementer(torch: Any) -> Callable[[tuple[Any]], object]:
    """What tells autograd that a tuple's one tensor was written."""
    if torch.__version__ >= "2.5":
        direct: Callable[[tuple[Any]], object] = torch._C._increment_version
        return direct
    return lambda tensors: tensors[0].is_inference() or torch.autograd.graph.increment_version(tensors[0])


def convert_like(result: Any, example: Any) -> object:
    """Gives a DLPack producer to the library that `example` is from, or else to NumPy."""
    if is_tensor(example):
        return sys.modules["torch"].from_dlpack(result)
    namespace = example.__array_namespace__() if hasattr(example, "__array_namespace__") else None
    package = sys.modules.get(type(example).__module__.partition(".")[0])
    for owner in (namespace, type(example), package):
        if owner is not None and hasattr(owner, "from_dlpack"):
            return owner.from_dlpack(result)
    return np.from_dlpack(result)


@cache
def example_of(dtype: Any) -> object:
    """An empty array of this type, from the library that the type belongs to."""
    torch = sys.modules.get("torch")
    if torch is not None and isinstance(dtype, torch.dtype):
        return torch.empty(0, dtype=dtype, device="cpu")
    return np.empty(0, dtype)
