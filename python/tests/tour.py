"""Runs every operator once, in an environment that holds only the package and NumPy."""

import importlib.metadata
import sys
from pathlib import Path

import numpy as np

import foothill

assert Path(foothill.__file__).is_relative_to(sys.prefix), foothill.__file__
assert {each.name for each in importlib.metadata.distributions()} == {"foothill", "numpy"}

values, indices = foothill.sort(np.array([3.0, 1.0, 2.0]))
assert (values.tolist(), indices.tolist()) == ([1, 2, 3], [1, 2, 0])

matrix = np.random.default_rng(0).normal(size=(150, 120))
u, s, vh = foothill.svd(matrix, full_matrices=False)
np.testing.assert_allclose(u * s @ vh, matrix, atol=1e-11)

counts = foothill.range(1, 4)
assert counts.tolist() == [1, 2, 3, 4]
assert foothill.scatter_value(counts, 0, np.array([1]), 9).tolist() == [1, 9, 3, 4]
assert foothill.scatter_value_(counts, 0, np.array([0, 0]), 5, reduce="add").tolist() == [11, 2, 3, 4]

noise = foothill.exponential_(np.empty(4, np.float32), seed=42)
np.testing.assert_allclose(noise, [0.48945582, 4.5993028, 0.92026442, 3.2111955], rtol=1e-6)

logits = np.array([1.0, 3.0, 2.0, 0.0], np.float32)
assert foothill.argsort(logits).tolist() == [3, 0, 2, 1]
assert foothill.argmax(logits) == 1
values, tokens = foothill.topk(foothill.div(logits, 0.5), 3)
assert (values.tolist(), tokens.tolist()) == ([6, 4, 2], [1, 2, 0])
assert foothill.gather(logits, 0, tokens).tolist() == [3, 2, 1]

beyond = foothill.le(2, foothill.arange(4))
assert foothill.masked_fill(logits, beyond, 9).tolist() == [1, 3, 9, 9]
even = foothill.softmax(foothill.masked_fill_(np.ones(4), beyond, -np.inf), 0)
assert foothill.cumsum(even, 0).tolist() == [0.5, 1, 1, 1]
assert foothill.to(even, bool).tolist() == [True, True, False, False]

print(f"foothill {foothill.__version__} ran every operator in {sys.prefix}")
