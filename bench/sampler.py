"""The example sampler, and the same steps in PyTorch. tests/sampler compares them too."""

import ctypes
import math
import weakref
from collections.abc import Sequence
from ctypes import c_bool, c_float, c_int, c_int64, c_size_t, c_void_p
from dataclasses import dataclass
from typing import Any

import torch

from bench import BUILD, native

PENALTY = 0.75
LIST_CAPACITY = 64

_SHIM = ctypes.CDLL(str(BUILD / "bench" / "libsampler_shim.so"))
_LIST = (ctypes.POINTER(c_int64), c_size_t)
for _name, _result, _parameters in (
    ("NewSampler", c_void_p, (c_int64, c_int64, c_int, c_int64, c_float, c_int64)),
    ("FreeSampler", None, (c_void_p,)),
    ("SamplerLogits", c_void_p, (c_void_p,)),
    ("SamplerNoise", c_void_p, (c_void_p,)),
    ("ConfigureSampler", c_bool, (c_void_p, c_int64, c_float, c_int64, c_float, *_LIST, *_LIST)),
    ("StepSampler", ctypes.POINTER(c_int64), (c_void_p,)),
):
    getattr(_SHIM, _name).restype, getattr(_SHIM, _name).argtypes = _result, _parameters


@dataclass
class Request:
    temperature: float
    top_k: int
    top_p: float
    banned: list[int]
    penalised: list[int]


def random_requests(logits: torch.Tensor) -> list[Request]:
    """One for each row. The lists name likely tokens, so that they matter."""
    vocabulary = logits.shape[1]
    likeliest = logits.topk(min(2 * LIST_CAPACITY, vocabulary)).indices

    def one_of(choices: Sequence[Any]) -> Any:
        return choices[int(torch.randint(len(choices), []))]

    def some(tokens: torch.Tensor) -> Any:
        count = one_of(range(min(LIST_CAPACITY + 1, vocabulary)))
        return tokens[torch.randint(len(tokens), [count])].tolist()

    return [
        Request(
            temperature=one_of((0.6, 0.8, 1.0, 1.3)),
            top_k=one_of((5, 50, 1000, vocabulary)),
            top_p=one_of((0.5, 0.9, 0.95, 1.0)),
            banned=some(tokens),
            penalised=some(tokens),
        )
        for tokens in likeliest
    ]


def _succeeded(result: Any) -> Any:
    if not result:
        raise RuntimeError("the sampler failed, and has printed why")
    return result


class FoothillSampler:
    """`logits` and `noise` are the sampler's own memory, and last only as long as it does."""

    def __init__(self, logits: torch.Tensor, requests: Sequence[Request], seed: int) -> None:
        number = native.TYPE_NUMBERS[logits.dtype]
        self._handle = _succeeded(_SHIM.NewSampler(*logits.shape, number, seed, PENALTY, LIST_CAPACITY))
        weakref.finalize(self, _SHIM.FreeSampler, self._handle)

        def wrap(address: int, dtype: torch.dtype) -> torch.Tensor:
            memory = (ctypes.c_byte * (logits.numel() * dtype.itemsize)).from_address(address)
            return torch.frombuffer(memory, dtype=dtype).view(logits.shape)

        self.logits = wrap(_SHIM.SamplerLogits(self._handle), logits.dtype).copy_(logits)
        self.noise = wrap(_SHIM.SamplerNoise(self._handle), torch.float32)
        for row, r in enumerate(requests):
            banned, penalised = (((c_int64 * len(ids))(*ids), len(ids)) for ids in (r.banned, r.penalised))
            settings = (r.temperature, r.top_k, r.top_p, *banned, *penalised)
            _succeeded(_SHIM.ConfigureSampler(self._handle, row, *settings))

    def step(self) -> list[int]:
        return list(_succeeded(_SHIM.StepSampler(self._handle))[: len(self.logits)])


class TorchSampler:
    """Works in place, or into tensors that are made beforehand."""

    def __init__(self, logits: torch.Tensor, requests: Sequence[Request]) -> None:
        batch, vocabulary = logits.shape

        def padded(tokens: list[int]) -> list[int]:
            return tokens + [vocabulary] * (LIST_CAPACITY - len(tokens))

        self._logits = logits
        self._temperature = torch.tensor([[r.temperature] for r in requests])
        self._top_k = torch.tensor([[r.top_k] for r in requests])
        self._top_p = torch.tensor([[r.top_p if r.top_p < 1 else math.inf] for r in requests])
        self._banned = torch.tensor([padded(r.banned) for r in requests])
        self._penalised = torch.tensor([padded(r.penalised) for r in requests])
        self._penalties = torch.tensor(-PENALTY).expand(batch, LIST_CAPACITY)
        self._ranks = torch.arange(vocabulary)
        self._scores = native.empty([batch, vocabulary + 1], torch.float32)
        self._sorted, self._weights, self._cumulative, self._noise = (
            native.empty(logits.shape, torch.float32) for _ in range(4)
        )
        self._token_ids = native.empty(logits.shape, torch.int64)
        self._dropped = native.empty(logits.shape, torch.bool)
        self._best_rank, self._best_token = (native.empty([batch, 1], torch.int64) for _ in range(2))

    def step(self, noise: torch.Tensor | None = None) -> list[int]:
        """Draws its own noise, unless it is given some."""
        self._find_probabilities()
        torch.le(self._top_p, self._cumulative[:, :-1], out=self._dropped[:, 1:])
        self._weights.masked_fill_(self._dropped, 0)
        self._weights.div_(self._noise.exponential_() if noise is None else noise)
        torch.argmax(self._weights, 1, keepdim=True, out=self._best_rank)
        return list(torch.gather(self._token_ids, 1, self._best_rank, out=self._best_token)[:, 0].tolist())

    def disagreements(self, tokens: Sequence[int], noise: torch.Tensor) -> list[int]:
        """The rows whose token is not the one that this noise picks, nor tied with it within rounding."""
        rounding = 1e-5
        picked = self.step(noise)
        self._find_probabilities()

        def is_tied(row: int) -> bool:
            weights, p = self._weights[row] / noise[row], self._top_p[row]
            sum_before = self._cumulative[row] - self._weights[row]
            mine = self._token_ids[row] == tokens[row]
            may_stay, must_stay = sum_before < p + rounding, sum_before < p - rounding
            return bool((mine & may_stay & (weights >= (1 - rounding) * weights[must_stay].max())).any())

        return [row for row, token in enumerate(tokens) if token != picked[row] and not is_tied(row)]

    def _find_probabilities(self) -> None:
        scores = self._scores[:, :-1].copy_(self._logits)
        self._scores.scatter_add_(1, self._penalised, self._penalties)
        self._scores.scatter_(1, self._banned, -math.inf)
        scores.div_(self._temperature)
        torch.sort(scores, dim=1, descending=True, stable=True, out=(self._sorted, self._token_ids))
        torch.le(self._top_k, self._ranks, out=self._dropped)
        self._sorted.masked_fill_(self._dropped, -math.inf)
        torch.softmax(self._sorted, 1, out=self._weights)
        torch.cumsum(self._weights, 1, out=self._cumulative)


def pair(dtype: torch.dtype, shape: Sequence[int], seed: int = 0) -> tuple[FoothillSampler, TorchSampler]:
    """Both samplers, on one buffer of random logits and with the same random requests."""
    torch.manual_seed(seed)
    logits = (3 * torch.randn(shape)).to(dtype)
    requests = random_requests(logits)
    ours = FoothillSampler(logits, requests, seed)
    return ours, TorchSampler(ours.logits, requests)
