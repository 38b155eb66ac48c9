"""Prints docs/coverage.md, from what the command says. Usage: coverage_page.py FOOTHILL"""

import re
import subprocess
import sys
from collections import defaultdict

INTRODUCTION = """# Operators, types and back ends

Every operator, without its `aclnn`, by the types that its first tensor or scalar may have. `foothill info
NAME` gives those of each argument, and with `--soc`, what one chip has. [The families'
pages](operators/README.md) give the meanings.

*Floating* is FLOAT16, BF16, FLOAT and DOUBLE; *integers* are signed and unsigned, of 8 to 64 bits; and
*complex* is COMPLEX64 and COMPLEX128. `scripts/coverage_page.py` writes this page, and a test holds it to
the library.
"""

SIGNED = {f"INT{bits}" for bits in (8, 16, 32, 64)}
GROUPS = {
    "floating": {"FLOAT16", "BF16", "FLOAT", "DOUBLE"},
    "integers": SIGNED | {f"U{name}" for name in SIGNED},
    "complex": {"COMPLEX64", "COMPLEX128"},
}


def info(*words: str) -> str:
    return subprocess.run([sys.argv[1], "info", *words], capture_output=True, text=True, check=True).stdout


def shortened(listing: str) -> str:
    types = re.findall(r"[A-Z][A-Z0-9]+", listing)
    groups = [name for name, members in GROUPS.items() if members <= set(types)]
    rest = [name for name in types if not any(name in GROUPS[group] for group in groups)]
    return ", ".join(groups + rest)


def main() -> None:
    tables: dict[str, dict[str, list[str]]] = {"cpu, cuda": defaultdict(list), "cpu": defaultdict(list)}
    names = re.findall(r"(?m)^\w+", info("--operators"))
    for name, back_ends, arguments in re.findall(r"aclnn(\w+): (.*)\n((?:  .*\n)*)", info(*names)):
        tables[back_ends][shortened(re.findall(r": (.*)", arguments)[0])].append(name)

    print(INTRODUCTION, end="")
    for title, table in zip(("On the CPU and on CUDA", "On the CPU alone"), tables.values(), strict=True):
        print(
            f"\n## {title}\n\n{sum(map(len, table.values()))} operators.\n\n| Types | Operators |\n|---|---|"
        )
        for types, members in sorted(table.items(), key=lambda row: (-len(row[1]), row[0])):
            print(f"| {types} | {', '.join(sorted(members))} |")


main()
