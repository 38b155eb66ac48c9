"""The C++ sampler against the same steps in PyTorch, given the same noise. ./dev test python runs it."""

import unittest

import torch

from bench.sampler import pair


class AgainstPyTorch(unittest.TestCase):
    def test_the_same_noise_picks_the_same_tokens(self):
        for dtype in (torch.float32, torch.bfloat16):
            for shape, steps in (
                ([8, 151936], 2),
                ([1, 50257], 10),
                ([200, 1001], 10),
                ([500, 7], 4),
                ([3, 1], 1),
            ):
                with self.subTest(dtype=dtype, shape=shape):
                    ours, theirs = pair(dtype, shape, seed=shape[1])
                    ties = 0
                    for _ in range(steps):
                        ours.logits.copy_(ours.logits + torch.randn(shape))
                        tokens = ours.step()
                        self.assertEqual(theirs.disagreements(tokens, ours.noise), [])
                        ties += sum(a != b for a, b in zip(tokens, theirs.step(ours.noise), strict=True))
                    self.assertLessEqual(ties, 1)

    def test_other_noise_is_told_apart(self):
        ours, theirs = pair(torch.float32, [200, 1001])
        tokens = ours.step()
        ours.step()
        self.assertGreater(len(theirs.disagreements(tokens, ours.noise)), 50)


unittest.main()
