"""What the tests of the foothill command share. The command is the first argument."""

import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

FOOTHILL = Path(sys.argv.pop(1)).resolve()


class CommandCase(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name).resolve()

    def start(self, *words, program=FOOTHILL, **variables):
        inherited = {
            k: v for k, v in os.environ.items() if not k.startswith(("FOOTHILL_", "LD_LIBRARY_PATH"))
        }
        return subprocess.Popen(
            [program, *words],
            env={**inherited, "TMPDIR": str(self.folder), **variables},
            cwd=self.folder,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )

    def call(self, *words, stdin="", **options):
        with self.start(*words, **options) as process:
            out, err = process.communicate(stdin, timeout=120)
        return process.returncode, out, err

    def output(self, *words, **options):
        status, out, err = self.call(*words, **options)
        self.assertEqual((status, err), (0, ""))
        return out

    def assert_fails(self, status, mention, *words, **options):
        result = self.call(*words, **options)
        self.assertEqual(result[:2], (status, ""), result)
        self.assertRegex(result[2], rf"^foothill: .*{re.escape(mention)}.*\n$")
