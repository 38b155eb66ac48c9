"""Times Foothill, through its public C API, against PyTorch and NumPy. Run it with ./dev bench."""

import ctypes
import os
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("FOOTHILL_BENCH_BUILD", ROOT / "build" / "release"))

# A BLAS reads its settings when it is loaded. Foothill's is the system's, which may need the inherited
# ones. The peers bring their own, which those settings could only slow, so they are imported without.
LIBRARY = ctypes.CDLL(str(BUILD / "lib64" / "libopapi.so"))
for _name in [name for name in os.environ if name.startswith(("OPENBLAS_", "GOTO_", "MKL_", "OMP_"))]:
    del os.environ[_name]
