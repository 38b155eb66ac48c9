"""The package as a guest in a process: its files, symbols, settings, threads and workers."""

import importlib.metadata
import multiprocessing
import os
import re
import subprocess
import sys
import textwrap
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import foothill

MATRIX = np.random.default_rng(0).normal(size=(130, 130))
BLOCK = 638_976


def run_python(code, **settings):
    command = [sys.executable, "-c", textwrap.dedent(code)]
    run = subprocess.run(command, env=os.environ | settings, capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (0, "")
    return run.stdout


def test_the_wheel_holds_the_package_and_nothing_else():
    files = importlib.metadata.files("foothill")
    commands = {file.name for file in files if file.parts[0] == ".."}
    assert commands == {"foothill", "npu-smi"}
    folders = {file.parts[0] for file in files} - {".."}
    assert folders == {"foothill", f"foothill-{foothill.__version__}.dist-info"}
    assert {"py.typed", "_native.pyi", "acl.h", "nanobind.txt", "robin-map.txt"} <= {
        file.name for file in files
    }


def test_the_wheel_holds_the_kernels_once():
    sizes = {file.name: file.size or 0 for file in importlib.metadata.files("foothill")}
    assert [name for name, size in sizes.items() if size > 1 << 20] == ["libfoothill.so.1"]


def test_only_the_init_symbol_is_exported():
    listing = subprocess.check_output(["nm", "-D", "--defined-only", foothill._native.__file__], text=True)
    assert [line.split()[-1] for line in listing.splitlines()] == ["PyInit__native"]


def test_symbols_that_are_already_global_take_none_of_our_calls(tmp_path):
    names = ["sgemm_", "dgemm_", "aclnnSvdGetWorkspaceSize"]
    source = "#include <stdlib.h>\n" + "".join(f"void {name}(void) {{ abort(); }}\n" for name in names)
    library = tmp_path / "libother.so"
    subprocess.run(["cc", "-shared", "-fPIC", "-xc", "-", "-o", library], input=source, text=True, check=True)
    run_python(f"""
        import ctypes, numpy as np
        a = np.random.default_rng(0).normal(size=(300, 300))
        expected = np.linalg.svd(a, compute_uv=False)
        ctypes.CDLL({str(library)!r}, ctypes.RTLD_GLOBAL)
        import foothill
        assert np.allclose(foothill.svd(a).S, expected)
    """)


def test_the_device_settings_do_not_apply(tmp_path):
    code = "import foothill, sys; print(foothill.range(1, 2, dtype='i4'), 'torch' in sys.modules)"
    bad = {f"FOOTHILL_{name}": "bad" for name in ("BACKEND", "CHECK", "SOC", "DEVICES", "MEMORY_MB")}
    assert run_python(code, **bad, FOOTHILL_TRACE=str(tmp_path / "no" / "folder")) == "[1 2] False\n"
    good = {"FOOTHILL_BACKEND": "cuda", "FOOTHILL_CHECK": "1", "FOOTHILL_TRACE": str(tmp_path / "trace")}
    assert run_python(code, **good) == "[1 2] False\n"
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize("order", [("through_c", "directly"), ("directly", "through_c")])
def test_the_c_api_shares_the_library_and_keeps_its_settings(order):
    code = f"""
        import ctypes as c, foothill, numpy as np
        api = c.CDLL(foothill.__path__[0] + "/toolkit/lib64/libopapi.so")
        api.aclCreateTensor.restype = api.aclGetRecentErrMsg.restype = c.c_void_p

        def through_c():
            shape, size, executor = (c.c_int64 * 1)(4), c.c_uint64(), c.c_void_p()
            bf16, int64, nd, one, zero = 27, 9, 2, c.c_uint64(1), c.c_int64(0)
            self, values, indices = (
                c.c_void_p(api.aclCreateTensor(shape, one, kind, None, zero, nd, shape, one, None))
                for kind in (bf16, bf16, int64)
            )
            outputs = values, indices, c.byref(size), c.byref(executor)
            assert api.aclnnSortGetWorkspaceSize(self, True, zero, False, *outputs) == 161002
            assert b"Ascend310B" in c.string_at(api.aclGetRecentErrMsg())

        def directly():
            assert foothill.sort(np.array([2, 1], np.float32)).indices.tolist() == [1, 0]

        for call in {order} * 2:
            globals()[call]()
        print(len({{line.split()[-1] for line in open("/proc/self/maps") if "libfoothill" in line}}))
    """
    assert run_python(code, FOOTHILL_SOC="Ascend310B") == "1\n"


@pytest.mark.parametrize(
    ("name", "value", "expected"),
    [("THREADS", "1", "^0 threads"), ("THREADS", "3", "^2 threads"), ("SIMD", "x", "FOOTHILL_SIMD is")],
)
def test_the_kernel_settings_apply(name, value, expected):
    code = """
        import foothill, os, numpy as np
        before = len(os.listdir("/proc/self/task"))
        try:
            foothill.exponential_(np.empty(1 << 22, np.float32))
        except ValueError as error:
            print(error)
        print(len(os.listdir("/proc/self/task")) - before, "threads")
    """
    assert re.search(expected, run_python(code, **{f"FOOTHILL_{name}": value}))


@pytest.mark.parametrize("first", ["foothill", "numpy, torch"])
def test_either_import_order_leaves_thread_settings_alone(first):
    run_python(
        f"""
        import {first}
        import numpy as np, threadpoolctl, torch
        threads = lambda: {{p["filepath"]: p["num_threads"] for p in threadpoolctl.threadpool_info()}}
        before = threads()
        import foothill
        a = torch.randn(200, 200, dtype=torch.float64)
        assert np.allclose(foothill.svd(a).S, torch.linalg.svdvals(a))
        assert np.allclose(foothill.svd(a.numpy()).S, np.linalg.svd(a.numpy())[1])
        assert before.items() <= threads().items()
        assert torch.get_num_threads() == 2
        """,
        OMP_NUM_THREADS="2",
        OPENBLAS_NUM_THREADS="2",
        MKL_NUM_THREADS="2",
        MKL_DYNAMIC="FALSE",
        FOOTHILL_THREADS="3",
    )


def test_a_pytorch_without_the_c_exchange_api():
    run_python("""
        import foothill, torch
        torch.Tensor.__dlpack_c_exchange_api__ = None
        for _ in range(2):
            values = foothill.sort(torch.tensor([2, 1], dtype=torch.bfloat16)).values
            assert (values.dtype, values.tolist()) == (torch.bfloat16, [1, 2])
            assert foothill.exponential_(values)._version == 1
    """)


def test_the_gil_is_released():
    """With no forced switches, the other thread can run only while a call has let go of the GIL."""
    array = np.empty(1 << 20, np.float32)
    go, ran = threading.Lock(), []
    go.acquire()
    other = threading.Thread(target=lambda: (go.acquire(), ran.append(True)))
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        other.start()
        go.release()
        assert any(foothill.exponential_(array, seed=0) is array and ran for _ in range(5000))
    finally:
        sys.setswitchinterval(interval)
        other.join()


def test_a_thread_with_a_small_stack():
    run_python("""
        import foothill, threading, numpy as np
        results = []
        threading.stack_size(64 << 10)
        thread = threading.Thread(target=lambda: results.append(foothill.sort(-np.arange(1000.0)).indices))
        thread.start()
        thread.join()
        assert results[0].tolist() == list(range(999, -1, -1))
    """)


def test_a_daemon_thread_may_be_inside_at_exit():
    run_python("""
        import foothill, threading, numpy as np
        started = threading.Event()
        def work():
            while True:
                foothill.svd(np.tri(100))
                started.set()
        threading.Thread(target=work, daemon=True).start()
        started.wait()
    """)


def shard(number):
    noise = foothill.exponential_(np.empty(BLOCK, np.float32), seed=7, offset=4 * number)
    unseeded = foothill.exponential_(np.empty(4, np.float32))
    return noise, foothill.sort(noise).indices, foothill.svd(MATRIX).U, unseeded.tobytes()


@pytest.mark.filterwarnings("ignore:.*multi-threaded.*fork")
@pytest.mark.parametrize("workers", ["threads", "fork", "spawn"])
def test_workers_share_out_one_sequence(workers):
    count = 8 if workers == "threads" else 3
    whole = foothill.exponential_(np.empty((count, BLOCK), np.float32), seed=7)
    order, u = foothill.sort(whole).indices, foothill.svd(MATRIX).U
    if workers == "threads":
        pool = ThreadPoolExecutor(count)
    else:
        pool = ProcessPoolExecutor(count, multiprocessing.get_context(workers))
    with pool:
        noises, orders, factors, unseeded = zip(*pool.map(shard, range(count)), strict=True)
    assert_array_equal(noises, whole)
    assert_array_equal(orders, order)
    assert_array_equal(factors, [u] * count)
    assert len({*unseeded, foothill.exponential_(np.empty(4, np.float32)).tobytes()}) == count + 1


def test_the_examples_in_the_docs_run(tmp_path):
    page = (Path(__file__).parents[2] / "docs" / "python.md").read_text()
    examples = re.findall(r"```python\n(.*?)```", page, re.S)
    assert examples
    script = tmp_path / "examples.py"
    script.write_text("\n".join(examples))
    subprocess.run([sys.executable, script], check=True)
