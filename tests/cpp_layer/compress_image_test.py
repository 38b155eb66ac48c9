"""Runs examples/compress_image.cpp, and reads its pictures. Usage: compress_image_test.py PROGRAM"""

import math
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

PROGRAM = sys.argv.pop(1)
HEIGHT, WIDTH = 360, 480


def run(*arguments):
    return subprocess.run([PROGRAM, *arguments], capture_output=True, text=True, timeout=200, check=False)


class CompressImage(unittest.TestCase):
    def pixels(self, path):
        *header, pixels = Path(path).read_bytes().split(b"\n", 3)
        self.assertEqual(header, [b"P5", b"%d %d" % (WIDTH, HEIGHT), b"255"])
        self.assertEqual(len(pixels), HEIGHT * WIDTH)
        return pixels

    def test_each_picture_has_the_error_of_its_discarded_singular_values(self):
        with tempfile.TemporaryDirectory() as parent:
            folder = Path(parent, "pictures")
            result = run(folder)
            self.assertEqual((result.returncode, result.stderr), (0, ""))
            original = self.pixels(folder / "original.pgm")
            rows = [line.split(maxsplit=5) for line in result.stdout.splitlines()[1:]]
            self.assertEqual([row[0] for row in rows], ["1", "4", "16", "64"])
            last_error = math.inf
            for rank, numbers, _, error, predicted, path in rows:
                self.assertEqual(int(numbers), int(rank) * (HEIGHT + 1 + WIDTH))
                self.assertAlmostEqual(float(error), float(predicted), delta=0.002)
                in_file = math.dist(self.pixels(path), original) / math.sqrt(len(original))
                # Rounding to whole grey levels adds about 1/12 to the mean square.
                self.assertAlmostEqual(in_file, math.hypot(float(predicted), 12**-0.5), delta=0.05)
                self.assertLess(in_file, 0.7 * last_error)
                last_error = in_file

    def test_mistakes_are_reported(self):
        self.assertEqual(run().returncode, 2)
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "original.pgm").mkdir()
            result = run(folder)
        self.assertEqual(result.returncode, 1)
        self.assertIn("cannot write", result.stderr)


unittest.main()
