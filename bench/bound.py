"""Runs a Call through bound_call.cpp, so that Foothill pays for one Python call, as each peer does."""

import ctypes
import weakref
from functools import partial

from bench import BUILD
from bench.native import Call
from bench.timing import Runner

# PyDLL keeps the interpreter's lock, which makes the call cheaper.
_SHIM = ctypes.PyDLL(str(BUILD / "bench" / "libbound_call.so"))
_SHIM.FindBinder.restype = ctypes.c_void_p


def bind(call: Call) -> Runner:
    """Runs the call once. The runner is valid for as long as `call` lives."""
    address = _SHIM.FindBinder(call.operator.encode())
    if not address:
        raise RuntimeError(f"bound_call.cpp does not list {call.operator}")
    arguments = (call.phase_one, call.phase_two, call.workspace, *call.operands)
    make = ctypes.PYFUNCTYPE(ctypes.c_void_p, *map(type, arguments))(address)
    handle = ctypes.c_void_p(make(*arguments))
    weakref.finalize(call, _SHIM.FreeBoundCall, handle)
    run = partial(_SHIM.RunBoundCall, handle)
    if code := run():
        raise RuntimeError(f"the bound call of {call.operator} gave error {code}")
    return run
