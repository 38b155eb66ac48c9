"""Runs a Call through bound_call.cpp, so that Foothill pays for one Python call, as each peer does."""

import ctypes
import weakref
from functools import partial

from bench import BUILD
from bench.native import Call
from bench.timing import Runner

# PyDLL keeps the interpreter's lock, which makes the call cheaper.
_SHIM = ctypes.PyDLL(str(BUILD / "bench" / "libbound_call.so"))


def bind(call: Call) -> Runner:
    """Runs the call once. The runner is valid for as long as `call` lives."""
    make = getattr(_SHIM, f"Bind{call.operator}")
    make.restype = ctypes.c_void_p
    handle = ctypes.c_void_p(make(call.workspace, *call.operands))
    weakref.finalize(call, _SHIM.FreeBoundCall, handle)
    run = partial(_SHIM.RunBoundCall, handle)
    if code := run():
        raise RuntimeError(f"the bound call of {call.operator} gave error {code}")
    return run
