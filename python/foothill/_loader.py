"""Loads the extension so that its LAPACK calls reach the library that it was linked with."""

import ctypes
import importlib.util
import os


def _preload() -> None:
    # A BLAS that is in the process's global scope, as some builds of PyTorch and NumPy put theirs, would take
    # our calls. Deep binding prevents that. It upsets sanitizers, so it is used only when there is one.
    process = ctypes.CDLL(None)
    if not any(hasattr(process, name) for name in ("sgemm_", "dbdsdc_", "openblas_set_num_threads")):
        return
    spec = importlib.util.find_spec("foothill._native")
    if spec is not None:
        ctypes.CDLL(spec.origin, os.RTLD_NOW | getattr(os, "RTLD_DEEPBIND", 0))


_preload()

from foothill import _native as native  # noqa: E402

__all__ = ["native"]
