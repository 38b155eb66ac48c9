"""The commands that pip puts on PATH. Each becomes the toolkit's program of the same name."""

import os
import signal
import sys
from pathlib import Path
from typing import NoReturn


def _become(name: str) -> NoReturn:
    # Python ignores these two, and the program would inherit that.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    program = str(Path(__file__).parent / "toolkit" / "bin" / name)
    os.execv(program, [program, *sys.argv[1:]])


def foothill() -> NoReturn:
    _become("foothill")


def npu_smi() -> NoReturn:
    _become("npu-smi")
