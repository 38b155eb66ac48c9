"""Runs a Call through bound_call.cpp, so that Foothill pays for one Python call, as each peer does."""

import ctypes
import struct
import weakref
from functools import partial
from typing import Any

from bench import BUILD
from bench.native import Call
from bench.timing import Runner

# PyDLL keeps the interpreter's lock, which makes the call cheaper.
_SHIM = ctypes.PyDLL(str(BUILD / "bench" / "libbound_call.so"))
_SHIM.BindCall.restype = ctypes.c_void_p


def _word(operand: Any) -> int:
    """The bits of a double. An address or an integer is itself, and c_uint64 wraps a negative one."""
    if isinstance(operand, ctypes.c_double | ctypes.c_float):
        return int.from_bytes(struct.pack("<d", operand.value), "little")
    return int(operand.value or 0)


def bind(call: Call) -> Runner:
    """Runs the call once. The runner is valid for as long as `call` lives."""
    words = (ctypes.c_uint64 * len(call.operands))(*map(_word, call.operands))
    address = _SHIM.BindCall(call.operator.encode(), call.workspace, words, ctypes.c_size_t(len(words)))
    if not address:
        raise RuntimeError(f"bound_call.cpp does not know {call.operator}")
    handle = ctypes.c_void_p(address)
    weakref.finalize(call, _SHIM.FreeBoundCall, handle)
    run = partial(_SHIM.RunBoundCall, handle)
    if code := run():
        raise RuntimeError(f"the bound call of {call.operator} gave error {code}")
    return run
