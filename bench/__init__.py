"""Times Foothill, through its public C API, against PyTorch and NumPy. Run it with ./dev bench."""

import ctypes
import os
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("FOOTHILL_BENCH_BUILD", ROOT / "build" / "release"))

LIBRARY = ctypes.CDLL(str(BUILD / "lib64" / "libfoothill.so.1"))

# The peers bring their own BLAS, which inherited settings could only slow, so they are imported without.
for _name in [name for name in os.environ if name.startswith(("OPENBLAS_", "GOTO_", "MKL_", "OMP_"))]:
    del os.environ[_name]
