"""Generates text with a language model from transformers, while Foothill chooses every token.

    pip install . torch "transformers>=5.27"
    python examples/generate_text.py "The view from the top of the hill" --seed 1

The first run downloads the model.
"""

import argparse
import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor
from transformers import AutoModelForCausalLM, AutoTokenizer

import foothill

# Each 4 of exponential_'s offset skips this many elements of a seed's sequence.
NOISE_BLOCK = 638_976


@dataclass
class Sampler:
    seed: int
    temperature: float
    top_k: int
    top_p: float
    penalty: float
    banned: Tensor

    def choose(self, logits: Tensor, history: Tensor, step: int) -> int:
        """Draws a token from one row of logits, which it overwrites."""
        foothill.scatter_value_(logits, 0, self.banned, -math.inf)
        foothill.scatter_value_(logits, 0, history, -self.penalty, reduce="add")
        foothill.div(logits, self.temperature, out=logits)
        logits, tokens = foothill.sort(logits, descending=True)

        ranks = foothill.arange(len(logits), dtype=torch.int64)
        foothill.masked_fill_(logits, foothill.le(self.top_k or len(logits), ranks), -math.inf)

        # A token is cut if those ahead of it make up top_p already, so the first always stays.
        if self.top_p < 1:
            total = foothill.cumsum(foothill.softmax(logits, 0), 0)
            foothill.masked_fill_(logits[1:], foothill.le(self.top_p, total[:-1]), -math.inf)

        # Divided by exponential noise, each probability is the largest with just that probability.
        offset = 4 * step * math.ceil(len(logits) / NOISE_BLOCK)
        noise = foothill.exponential_(torch.empty_like(logits), seed=self.seed, offset=offset)
        winner = foothill.argmax(foothill.div(foothill.softmax(logits, 0), noise), 0, keepdim=True)
        return int(foothill.gather(tokens, 0, winner))


def generate(model: Any, prompt: list[int], sampler: Sampler, count: int) -> Iterator[int]:
    history, unseen, cache = list(prompt), prompt, None
    for step in range(count):
        with torch.inference_mode():
            output = model(torch.tensor([unseen]), cache=cache, use_cache=True)
            token = sampler.choose(output.logits[0, -1].float(), torch.tensor(history), step)
        if token == model.config.eos_token_id:
            return
        yield token
        history.append(token)
        unseen, cache = [token], output.cache


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description="Generates text, with Foothill doing the sampling.",
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    add = parser.add_argument
    add("prompt", nargs="?", default="The view from the top of the hill", help="the text to continue")
    add("--model", default="distilbert/distilgpt2", help="a name on the Hugging Face hub, or a folder")
    add("--tokens", type=int, default=60, help="the most to generate")
    add("--seed", type=int, default=0, help="the same seed gives the same text")
    add("--temperature", type=float, default=0.8, help="lower is more predictable")
    add("--top-k", type=int, default=50, help="keep this many of the likeliest tokens; 0 keeps all")
    add("--top-p", type=float, default=0.95, help="of those, keep the fewest that are this likely together")
    add("--penalty", type=float, default=0.5, help="taken from a token's logit each time that it appears")
    add("--ban", nargs="+", default=[], metavar="WORD", help="words of one token that must not appear")
    options = parser.parse_args()
    if not options.prompt:
        parser.error("the prompt is empty")
    if not (options.temperature > 0 and options.top_k >= 0 and 0 < options.top_p <= 1):
        parser.error("expected temperature > 0, top-k >= 0 and 0 < top-p <= 1")
    return options


def tokens_for(word: str, tokenizer: Any) -> list[int]:
    """A word is one token after a space and another without."""
    spellings = [tokenizer.encode(each, add_special_tokens=False) for each in (word, " " + word)]
    tokens = [each[0] for each in spellings if len(each) == 1]
    if not tokens:
        raise SystemExit(f"cannot ban {word!r}: it is not a single token")
    return tokens


def main() -> None:
    options = parse_options()
    tokenizer = AutoTokenizer.from_pretrained(options.model)
    model = AutoModelForCausalLM.from_pretrained(options.model)

    prompt = tokenizer.encode(options.prompt)
    if len(prompt) + options.tokens > tokenizer.model_max_length:
        raise SystemExit(f"the prompt and --tokens exceed the model's {tokenizer.model_max_length} tokens")
    banned = [token for word in options.ban for token in tokens_for(word, tokenizer)]
    sampler = Sampler(
        seed=options.seed,
        temperature=options.temperature,
        top_k=options.top_k,
        top_p=options.top_p,
        penalty=options.penalty,
        banned=torch.tensor(banned, dtype=torch.int64),
    )
    print(tokenizer.decode([*prompt, *generate(model, prompt, sampler, options.tokens)]))


if __name__ == "__main__":
    main()
