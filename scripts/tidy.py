"""Runs clang-tidy on the given files, skipping each one that has passed before exactly as it is now.

A pass is remembered under a hash of the tool, its configuration, the compile command and every file included.
"""

import hashlib
import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build" / "release"
PASSES = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "foothill" / "tidy"

# Every SIMD target has the same source, so one is enough.
ONE_TARGET = "-DFOOTHILL_ONE_SIMD_TARGET"
TIDY = ["clang-tidy", "-p", str(BUILD), "--quiet", f"--extra-arg={ONE_TARGET}"]


def output_of(*command: str) -> str:
    return subprocess.run(command, cwd=BUILD, capture_output=True, text=True, check=True).stdout


@cache
def compile_commands() -> dict[Path, str]:
    entries = json.loads((BUILD / "compile_commands.json").read_text())
    return {Path(entry["file"]).resolve(): entry["command"] for entry in entries}


@cache
def digest(path: str) -> str:
    return hashlib.sha256((BUILD / path).read_bytes()).hexdigest()


def fingerprint(source: Path) -> str:
    words = shlex.split(compile_commands()[source])
    flags = [word for word in words[: words.index("-o")] if word not in (ONE_TARGET, "-Werror")]
    included = shlex.split(output_of(*flags, ONE_TARGET, "-M", str(source)).replace("\\\n", ""))[1:]
    tool = [output_of(*TIDY, question, str(source)) for question in ("--version", "--dump-config")]
    text = "\n".join([*tool, *flags, *map(digest, included)])
    return hashlib.sha256(text.replace(str(ROOT), "").encode()).hexdigest()


def passes(source: Path) -> bool:
    """A file that this build does not compile is checked with flags that clang-tidy infers, every time."""
    stamp = PASSES / fingerprint(source) if source in compile_commands() else None
    if stamp and stamp.exists():
        return True
    run = subprocess.run([*TIDY, str(source)], capture_output=True, text=True)
    if run.returncode != 0:
        print(run.stdout or run.stderr, flush=True)
    elif stamp:
        stamp.touch()
    return run.returncode == 0


if __name__ == "__main__":
    PASSES.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(passes, [Path(name).resolve() for name in sys.argv[1:]]))
    sys.exit(0 if all(results) else 1)
