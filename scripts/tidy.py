"""Runs clang-tidy on the given files, skipping each one that has passed before exactly as it is now.

A pass is remembered under a hash of the tool, its configuration, the compile command and every file included.
"""

import hashlib
import importlib.util
import json
import os
import shlex
import subprocess
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build" / "release"
EXTENSION = ROOT / "python" / "src"
PASSES = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "foothill" / "tidy"

# Every SIMD target has the same source, so one is enough.
ONE_TARGET = "-DFOOTHILL_ONE_SIMD_TARGET"
# From version 22 it skips the system's headers, which halves its time.
TIDY = ["clang-tidy-22", "-p", str(BUILD), "--quiet", f"--extra-arg={ONE_TARGET}"]
# GCC 12's std::stable_sort calls something deprecated. The build still checks our own code for that.
TIDY.append("--extra-arg=-Wno-deprecated-declarations")


def output_of(*command: str) -> str:
    return subprocess.run(command, cwd=BUILD, capture_output=True, text=True, check=True).stdout


def extension_commands(model: str) -> dict[Path, str]:
    """Only pip builds the Python extension, so its files get an operator's command and Python's headers."""
    nanobind = importlib.util.find_spec("nanobind")
    if nanobind is None or nanobind.origin is None:
        return {}
    folders = [str(Path(nanobind.origin).parent / "include"), sysconfig.get_path("include")]
    headers = shlex.join(f"-isystem{folder}" for folder in folders)
    return dict.fromkeys(EXTENSION.glob("*.cpp"), model.replace(" -o ", f" {headers} -o ", 1))


@cache
def compile_commands() -> dict[Path, str]:
    entries = json.loads((BUILD / "compile_commands.json").read_text())
    commands = {Path(entry["file"]).resolve(): entry["command"] for entry in entries}
    return commands | extension_commands(commands[ROOT / "src" / "ops" / "sort.cpp"])


def compiler_and_flags(source: Path) -> list[str]:
    words = shlex.split(compile_commands()[source])
    return [word for word in words[: words.index("-o")] if word not in (ONE_TARGET, "-Werror")]


@cache
def digest(path: str) -> str:
    return hashlib.sha256((BUILD / path).read_bytes()).hexdigest()


def fingerprint(source: Path) -> str:
    flags = compiler_and_flags(source)
    included = shlex.split(output_of(*flags, ONE_TARGET, "-M", str(source)).replace("\\\n", ""))[1:]
    tool = [output_of(*TIDY, question, str(source)) for question in ("--version", "--dump-config")]
    text = "\n".join([*tool, *flags, *map(digest, included)])
    return hashlib.sha256(text.replace(str(ROOT), "").encode()).hexdigest()


def units_of(source: Path) -> list[Path]:
    """A source that is compiled for each family of functors is checked through the units that include it."""
    generated = [unit for unit in compile_commands() if BUILD in unit.parents]
    return [unit for unit in generated if f'#include "{source}"' in unit.read_text()] or [source]


def passes(source: Path) -> bool:
    """A file that this build does not compile is checked with flags that clang-tidy infers, every time."""
    stamp = PASSES / fingerprint(source) if source in compile_commands() else None
    if stamp and stamp.exists():
        return True
    flags = ["--", *compiler_and_flags(source)[1:]] if stamp and source.parent == EXTENSION else []
    run = subprocess.run([*TIDY, str(source), *flags], capture_output=True, text=True)
    if run.returncode != 0:
        print(run.stdout or run.stderr, flush=True)
    elif stamp:
        stamp.touch()
    return run.returncode == 0


if __name__ == "__main__":
    PASSES.mkdir(parents=True, exist_ok=True)
    units = [unit for name in sys.argv[1:] for unit in units_of(Path(name).resolve())]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(passes, units))
    sys.exit(0 if all(results) else 1)
