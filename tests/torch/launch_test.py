"""What needs a process of its own: ways to start, and ways to fail."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

PREFIX = Path(os.environ["ASCEND_HOME_PATH"])
FOOTHILL_RUN = [PREFIX / "bin/foothill", "run"]


def run(command, **variables):
    """With nothing in the environment but these variables."""
    result = subprocess.run(
        command, env={"PATH": os.defpath, **variables}, capture_output=True, text=True, check=False
    )
    assert result.returncode == 0, result.stderr
    return result


def run_code(code, *options, **variables):
    return run([*FOOTHILL_RUN, *options, sys.executable, "-c", "import torch\n" + code], **variables)


SUM = "print(torch.npu.get_device_name(), (torch.arange(4).npu() * 2).sum().item())"


def test_set_env_is_all_that_a_script_needs():
    command = [
        "bash",
        "-c",
        'source "$0/set_env.sh" && "$@"',
        PREFIX,
        sys.executable,
        "-c",
        "import torch\n" + SUM,
    ]
    assert run(command).stdout == "Ascend910B3 12\n"


def test_a_family_of_chips_answers_with_a_model():
    assert run_code(SUM, "--soc", "Ascend910B").stdout == "Ascend910B3 12\n"


@pytest.mark.parametrize("mode", ["0", "2"])
def test_the_plugins_other_queues(mode):
    assert run_code(SUM, "--check", TASK_QUEUE_ENABLE=mode).stdout == "Ascend910B3 12\n"


def test_a_missing_operator_is_named_and_leaves_nothing_stale():
    result = run_code(f"""
try:
    torch.linalg.qr(torch.eye(3).npu())
except RuntimeError:
    {SUM}""")
    assert result.stdout == "Ascend910B3 12\n"
    assert "foothill: the program needs aclnnLinalgQr, which Foothill lacks" in result.stderr


def test_an_index_out_of_range_raises_and_the_program_goes_on():
    output = run_code(f"""
try:
    torch.nn.functional.embedding(torch.tensor([4]).npu(), torch.ones(4, 1).npu()).item()
except RuntimeError as error:
    print("expected 0 to 3" in str(error))
    {SUM}""").stdout
    assert output == "True\nAscend910B3 12\n"


def test_without_caching_each_tensor_has_an_allocation(tmp_path):
    def allocations(**variables):
        run_code(
            "[torch.ones(9).npu() for _ in range(20)]",
            "--check",
            "--trace",
            tmp_path / "t.json",
            **variables,
        )
        events = json.loads((tmp_path / "t.json").read_text())["traceEvents"]
        return len({event["args"]["bytes"] for event in events if event["name"] == "device 0 memory"})

    assert allocations() < 20 <= allocations(PYTORCH_NO_NPU_MEMORY_CACHING="1")


def test_numpy_opens_a_dump(tmp_path):
    types = ["float32", "float16", "bfloat16", "int64", "int8", "uint8", "bool", "complex64"]
    code = f"for name in {types}: torch.arange(6).reshape(2, 3).to(getattr(torch, name)).npu().flip(1).cpu()"
    run_code(code, "--dump", tmp_path, "--dump-only", "Flip")
    calls = [json.loads(line) for line in (tmp_path / "index.jsonl").read_text().splitlines()]
    for name, call in zip(types, calls, strict=True):
        expected = np.arange(6).reshape(2, 3).astype(name.replace("bfloat16", "float32"))
        np.testing.assert_array_equal(np.load(tmp_path / call["inputs"]["self"]), expected, strict=True)
        np.testing.assert_array_equal(
            np.load(tmp_path / call["outputs"]["out"]), expected[:, ::-1], strict=True
        )


@pytest.mark.parametrize("allocator", ["expandable_segments:False", "expandable_segments:True"])
def test_a_program_goes_on_after_running_out_of_memory(allocator):
    code = f"""
try:
    torch.ones(100_000_000, device="npu")
except torch.OutOfMemoryError:
    {SUM}"""
    assert (
        run_code(code, FOOTHILL_MEMORY_MB="128", PYTORCH_NPU_ALLOC_CONF=allocator).stdout
        == "Ascend910B3 12\n"
    )


def test_the_example_learns():
    output = run(
        [*FOOTHILL_RUN, sys.executable, Path(__file__).parents[2] / "examples/train_on_npu.py"]
    ).stdout
    assert int(re.search(r"(\d+)%", output)[1]) >= 90
