"""Times generate() through torch_npu and on the CPU, in turns, and prints the seconds as JSON.

bench/models.py runs it in the plugin's environment. Its arguments: DTYPE PROMPT GENERATED ROUNDS
"""

import copy
import json
import sys
from collections.abc import Callable
from functools import partial
from typing import Any

import torch
import torch_npu  # noqa: F401
import transformers

from bench.timing import race

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


def generate(model: Any, words: torch.Tensor, count: int) -> Any:
    words = words.to(model.device)
    limits = {"min_new_tokens": count, "max_new_tokens": count}
    return model.generate(words, attention_mask=torch.ones_like(words), do_sample=False, **limits).cpu()


def main() -> None:
    dtype, (prompt, generated, rounds) = getattr(torch, sys.argv[1]), map(int, sys.argv[2:])
    tokenizer = transformers.AutoTokenizer.from_pretrained(MODEL)
    counting = tokenizer(" ".join(["one two three four five six seven eight"] * prompt), return_tensors="pt")
    words = counting.input_ids[:, :prompt]
    sides: list[dict[str, Callable[[], Any]]] = [{}, {}]
    for attention in ("sdpa", "eager"):
        model = transformers.AutoModelForCausalLM.from_pretrained(
            MODEL, dtype=dtype, attn_implementation=attention
        )
        for side, placed in zip(sides, (copy.deepcopy(model).npu(), model), strict=True):
            side[attention] = partial(generate, placed, words, generated)
        # The text leaves no doubt of its next word, so even BF16 gives the CPU's tokens.
        if not torch.equal(*(side[attention]() for side in sides)):
            raise SystemExit(f"wrong result with {attention} attention")
    print(json.dumps([times.turns for _, times in race(sides, rounds)]))


main()
