"""What the tests of llama.cpp share. `./dev test` builds it, and names its folder in LLAMA_FOLDER."""

import os
import subprocess
from pathlib import Path

FOLDER = Path(os.environ["LLAMA_FOLDER"])
# The same programs find the other build of the back end first.
WITH_GRAPHS = {"LD_LIBRARY_PATH": f"{FOLDER / 'graph/bin'}:{os.environ.get('LD_LIBRARY_PATH', '')}"}


def run(tool, *words, before=(), **settings):
    """Runs one of llama.cpp's programs, with only these settings of Foothill's and ggml's."""
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("FOOTHILL_", "GGML_", "LLAMA_ARG"))}
    return subprocess.run(
        [*before, FOLDER / "plain/bin" / tool, *map(str, words)],
        env=inherited | settings,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
        check=False,
    )
