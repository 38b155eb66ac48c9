"""Compares the device with the CPU on PyTorch's own database of operators. Usage: op_db.py [REGEX [RUN...]]

Each entry has a process of its own: the plugin says only once that an operator falls back to the host.
"""

import json
import os
import re
import sys
import tempfile
import warnings
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import torch
from torch.testing._internal.common_methods_invocations import op_db
from torch.utils._pytree import tree_leaves, tree_map

SAMPLES = 12
RUNS = {
    "FLOAT": torch.float32,
    "INT64": torch.int64,
    "BF16": torch.bfloat16,
    "FLOAT16": torch.float16,
    "gradient": torch.float32,
}
# Relative, and absolute as a share of the result's largest element. The half types round after every step.
TOLERANCES = {torch.float16: (4e-3, 4e-3), torch.bfloat16: (3e-2, 3e-2)}
FLOAT_TOLERANCES = (1e-4, 2e-5)
RANDOM = re.compile(
    r"rand|normal$|normal\.|uniform|bernoulli|multinomial|cauchy|exponential|geometric|dropout|rrelu|fractional|lowrank"
)
UNINITIALISED_OR_SPARSE = re.compile(r"empty|resize|sparse|jiterator")


def name_of(entry):
    return f"{entry.name}.{entry.variant_test_name}".rstrip(".")


ENTRIES = {
    name_of(entry): entry
    for entry in op_db
    if torch.float32 in entry.supported_dtypes("cpu")
    and not RANDOM.search(name_of(entry))
    and not UNINITIALISED_OR_SPARSE.search(name_of(entry))
}


def copied(value, device):
    """A tensor keeps its strides and its whole storage, which some samples reach into."""
    if isinstance(value, torch.device) or (isinstance(value, str) and value == "cpu"):
        return device
    if not isinstance(value, torch.Tensor):
        return value
    plain = value.detach().resolve_conj()
    storage = torch.empty(0, dtype=plain.dtype).set_(plain.untyped_storage()).to(device, copy=True)
    result = storage.as_strided(plain.shape, plain.stride(), plain.storage_offset())
    return result.detach().requires_grad_(value.requires_grad)


def evaluate(entry, sample, device, differentiates):
    arguments = (sample.input, sample.args, sample.kwargs)
    first, rest, named = tree_map(lambda value: copied(value, device), arguments)
    if entry.name == "tensor_split":  # Its indices have to be on the host.
        rest = sample.args
    result = entry(first, *rest, **named)
    if not differentiates:
        return tree_map(lambda value: value.cpu() if isinstance(value, torch.Tensor) else value, result)

    def differentiable(tree):
        return [one for one in tree_leaves(tree) if isinstance(one, torch.Tensor) and one.requires_grad]

    outputs = differentiable(sample.output_process_fn_grad(result))
    inputs = differentiable((first, rest, named))
    generator = torch.Generator().manual_seed(0)
    weights = [torch.randn(one.shape, generator=generator).to(device, one.dtype) for one in outputs]
    gradients = torch.autograd.grad(outputs, inputs, weights, allow_unused=True, materialize_grads=True)
    return [gradient.cpu() for gradient in gradients]


def require_close(actual, expected, dtype):
    relative, absolute = TOLERANCES.get(dtype, FLOAT_TOLERANCES)
    for got, wanted in zip(tree_leaves(actual), tree_leaves(expected), strict=True):
        if not isinstance(wanted, torch.Tensor):
            assert got == wanted or wanted != wanted, f"{got} is not {wanted}"
            continue
        exact = not (wanted.is_floating_point() or wanted.is_complex())
        finite = wanted[wanted.isfinite()]
        size = 0 if exact or finite.numel() == 0 else max(float(finite.abs().max()), 1)
        torch.testing.assert_close(
            got, wanted, rtol=0 if exact else relative, atol=absolute * size, equal_nan=True
        )


def wider_result(entry, sample, expected, differentiates):
    """The CPU's result in double. Some of its kernels round so often that they are the ones in error."""

    def widened(value):
        if not isinstance(value, torch.Tensor) or not value.is_floating_point():
            return value
        return value.detach().double().requires_grad_(value.requires_grad)

    result = evaluate(entry, sample.transform(widened), "cpu", differentiates)
    pairs = zip(tree_leaves(result), tree_leaves(expected), strict=True)
    return [wide.to(narrow.dtype) for wide, narrow in pairs]


def drops_out(entry, sample):
    is_attention = entry.name == "nn.functional.multi_head_attention_forward"
    return sample.args[9] if is_attention else sample.kwargs.get("dropout_p")


def judge(entry, run):
    """("right" | "wrong" | "raises", why), or None if the CPU has no such run."""
    dtype, differentiates = RUNS[run], run == "gradient"
    if dtype not in entry.supported_dtypes("cpu") or (differentiates and not entry.supports_autograd):
        return None
    verdict = None
    torch.manual_seed(0)
    for index, sample in enumerate(
        islice(entry.sample_inputs("cpu", dtype, requires_grad=differentiates), SAMPLES)
    ):
        if drops_out(entry, sample):
            continue
        try:
            expected = evaluate(entry, sample, "cpu", differentiates)
        except Exception:
            continue
        where = f"sample {index}, {sample.summary()}"
        try:
            actual = evaluate(entry, sample, "npu", differentiates)
        except Exception as error:
            verdict = ("raises", f"{where}: {error}")
            continue  # A later sample may yet be wrong, which is worse.
        try:
            require_close(actual, expected, dtype)
        except (AssertionError, ValueError) as error:
            try:
                require_close(actual, wider_result(entry, sample, expected, differentiates), dtype)
            except Exception:
                return "wrong", f"{where}: {error}"
        verdict = verdict or ("right", "")
    return verdict


def judge_all_runs(name, runs, log):
    verdicts = {}
    for run in runs:
        verdict = judge(ENTRIES[name], run)
        log.seek(0)
        if verdict and verdict[0] == "right" and b"fall back to run on the CPU" in log.read():
            verdict = ("host", "")
        if verdict:
            verdicts[run] = verdict
    return verdicts


def in_child(name, runs):
    """The device must not have been used in this process."""
    with tempfile.TemporaryFile() as log, tempfile.TemporaryFile("w+") as answer:
        child = os.fork()
        if child == 0:
            try:
                os.dup2(log.fileno(), 1)
                os.dup2(log.fileno(), 2)
                warnings.simplefilter("default")
                json.dump(judge_all_runs(name, runs, log), answer)
                answer.flush()
            finally:
                os._exit(0)
        os.waitpid(child, 0)
        answer.seek(0)
        log.seek(0)
        text = log.read().decode(errors="replace")
        return json.loads(answer.read() or "null") or dict.fromkeys(
            runs, ("wrong", "it crashed: " + text[-500:])
        )


def survey(names, runs=tuple(RUNS)):
    """{entry: {run: (verdict, why)}}."""
    torch.set_num_threads(1)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        return dict(zip(names, pool.map(lambda name: in_child(name, runs), names), strict=True))


if __name__ == "__main__":
    chosen = [name for name in ENTRIES if re.search(sys.argv[1] if len(sys.argv) > 1 else "", name)]
    json.dump(survey(chosen, tuple(sys.argv[2:] or RUNS)), sys.stdout, indent=1)
