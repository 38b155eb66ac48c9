"""Whole models: llama.cpp and PyTorch on Foothill, against their own CPU code."""

import json
import os
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass

from bench import ROOT
from bench.timing import Runner, Times, race

_LLAMA = ROOT / "build" / "llama"
_TORCH = ROOT / "build" / "torch"
_CHECKED = ("foothill", "run", "--check")


@dataclass
class Job:
    weights: str
    prompt: int = 0
    generated: int = 0
    depth: int = 0  # Tokens that are in the cache beforehand.
    goal: float = 1
    is_checked: bool = False  # Then the peer is Foothill without the checker.

    @property
    def work(self) -> str:
        sizes = {"prompt": self.prompt, "generation": self.generated}
        text = " and ".join(f"{name} of {size}" for name, size in sizes.items() if size)
        text += f" after {self.depth:,} tokens" if self.depth else ""
        return f"{self.weights}, {text}{', checked against unchecked' if self.is_checked else ''}"


@dataclass
class Rates:
    job: Job
    foothill: Times  # Seconds for each token.
    peer: Times

    @property
    def ratio(self) -> float:
        return self.peer.median / self.foothill.median


LLAMA_JOBS = [
    *(Job(weights, prompt=512, goal=goal) for weights, goal in (("F16", 1.25), ("Q8_0", 1.25), ("Q4_0", 1))),
    *(
        Job(weights, generated=64, goal=goal)
        for weights, goal in (("F16", 1.2), ("Q8_0", 1.1), ("Q4_0", 0.9))
    ),
    Job("F16", generated=64, depth=2048, goal=1.4),
    Job("F16", generated=64, goal=0.5, is_checked=True),
]
TORCH_JOBS = [Job("FLOAT", prompt=32, generated=32, goal=0.9), Job("BF16", prompt=256, generated=32, goal=2)]


def _output(tool: str, job: Job, device: str, words: Sequence[object], before: Sequence[str] = ()) -> str:
    model = _LLAMA / "models" / f"{job.weights}.gguf"
    common = [
        "--model",
        model,
        "--device",
        device,
        "--n-gpu-layers",
        99,
        "--threads",
        len(os.sched_getaffinity(0)),
    ]
    command = [*before, _LLAMA / "plain" / "bin" / tool, *common, *words]
    # The checker finds faults of llama.cpp's, so the status says nothing.
    result = subprocess.run(
        list(map(str, command)), stdin=subprocess.DEVNULL, capture_output=True, text=True, check=False
    )
    if not result.stdout:
        raise SystemExit(f"{tool} failed: {result.stderr[-2000:]}")
    return result.stdout


def _runners(job: Job, device: str, before: Sequence[str] = ()) -> dict[str, Runner]:
    """With flash attention and without. Each gives the seconds that llama-bench measured for a token."""

    def runner(flash: str) -> Runner:
        sizes = ["--n-prompt", job.prompt, "--n-gen", job.generated, "--n-depth", job.depth]
        words = [*sizes, "--flash-attn", flash, "--repetitions", 2, "--output", "json"]
        return lambda: 1 / json.loads(_output("llama-bench", job, device, words, before))[0]["avg_ts"]

    return {flash: runner(flash) for flash in ("on", "off")}


def through_llama(job: Job, rounds: int) -> Rates:
    question = [
        "--jinja",
        "--single-turn",
        "--temp",
        0,
        "--predict",
        12,
        "--prompt",
        "What is the capital of France?",
    ]
    if "Paris" not in _output("llama-completion", job, "CANN0", question):
        raise SystemExit(f"wrong result: {job.work}")
    ours = _runners(job, "CANN0", _CHECKED if job.is_checked else ())
    theirs = _runners(job, "CANN0" if job.is_checked else "none")
    (_, foothill), (_, peer) = race([ours, theirs], rounds, turn=lambda run: run())
    return Rates(job, foothill, peer)


def through_torch_npu(job: Job, rounds: int) -> Rates:
    python = (_TORCH / "prefix" / "bin" / "foothill", "run", _TORCH / "env" / "bin" / "python", "-B")
    dtype = {"FLOAT": "float32", "BF16": "bfloat16"}[job.weights]
    command = [*python, "-m", "bench.generate", dtype, job.prompt, job.generated, rounds]
    result = subprocess.run(list(map(str, command)), cwd=ROOT, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        raise SystemExit(f"generate.py failed: {result.stderr[-2000:]}")
    sides = json.loads(result.stdout.splitlines()[-1])
    foothill, peer = (Times([seconds / job.generated for seconds in turns]) for turns in sides)
    return Rates(job, foothill, peer)


# By the name of its section of the benchmark.
CLIENTS = {"llama": (LLAMA_JOBS, through_llama), "torch": (TORCH_JOBS, through_torch_npu)}
