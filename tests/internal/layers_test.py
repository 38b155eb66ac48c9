"""Includes point one way. Usage: layers_test.py SRC"""

import re
import sys
import unittest
from pathlib import Path

SOURCES = Path(sys.argv.pop(1))

BELOW_RUNTIME = {"core", "kernels", "plan"}
MAY_INCLUDE = {
    "core": set(),
    "unsupported": set(),
    "kernels": {"core"},
    "plan": {"core", "kernels"},
    "runtime": BELOW_RUNTIME,
    **{layer: BELOW_RUNTIME | {"runtime"} for layer in ("api", "ops", "cpu", "cuda")},
    "tools": BELOW_RUNTIME | {"runtime", "ops", "cpu"},
}


def includes(path):
    return re.findall(r'(?m)^#include "(\w+)/(.*)"', path.read_text())


class Layers(unittest.TestCase):
    def test_each_folder_includes_only_those_below_it(self):
        self.assertEqual({path.name for path in SOURCES.iterdir() if path.is_dir()}, set(MAY_INCLUDE))
        for layer, allowed in MAY_INCLUDE.items():
            for path in (SOURCES / layer).rglob("*.*"):
                used = {folder for folder, _ in includes(path)} & set(MAY_INCLUDE)
                self.assertEqual(used - allowed - {layer}, set(), path)

    def test_no_header_includes_a_family_of_functors(self):
        for path in SOURCES.rglob("*.h"):
            families = [name for _, name in includes(path) if re.fullmatch(r"elementwise/\w+-inl.h", name)]
            self.assertEqual(families, [], path)


unittest.main()
