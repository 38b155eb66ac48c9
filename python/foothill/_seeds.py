"""Seeds for the calls that give none."""

import os
import random
import sys
from typing import Any

import numpy as np

entropy = random.Random()
# Or every forked worker would draw the same noise.
os.register_at_fork(after_in_child=entropy.seed)


def draw(generator: Any) -> int:
    if isinstance(generator, np.random.Generator):
        return int(generator.integers(2**63))
    torch = sys.modules.get("torch")
    if torch is not None and isinstance(generator, torch.Generator):
        return int(torch.randint(2**63 - 1, (), generator=generator, device=generator.device))
    raise TypeError(
        f"generator is a {type(generator).__name__}; expected a numpy.random.Generator or a torch.Generator"
    )
