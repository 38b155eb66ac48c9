"""What needs a process of its own: ways to start, and ways to fail."""

import os
import re
import subprocess
import sys
from pathlib import Path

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
