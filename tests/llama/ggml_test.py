"""ggml's own suite, which compares each operation of its Ascend back end with its CPU code."""

import re
import tempfile
import unittest
from pathlib import Path

from common import FOLDER, run

# The cases that the back end claims but cannot pass on any device. docs/llama.md gives the reasons.
BROKEN = (
    r"^type=q[458]_[01],ne_a=.*ne_b_d|type_src=f16,type_dst=f32,type_idx|^type=f8_e4m3,ne=.*nr="
    r"|^type=q8_0,n=.*vs0=1|dim=\d*[13579],max_period|mask_ne23=\[2,2\]"
)
SLOW = r"[=,\[](?!(1024|10000)\b)\d{4,}([,\]]|$)|hsk=(?!64,|40,)|n_mats=\d\d|n=129"
# The fused norm takes its outermost stride from beyond an array, so that axis must have length 1.
FUSIBLE = r"ne=\[\d+,\d+,\d+,1\]"
# The back end links the first four but never calls them, and calls the last only as it loads a model.
NEVER_REACHED = {"InplaceCos", "InplaceDiv", "InplaceSin", "InplaceSub", "TransMatmulWeight"}
# It rounds the gate to BF16 before it multiplies, which the suite allows for only in FLOAT16. So these are
# held to the suite's limit for FLOAT16.
ROUNDED_TWICE = re.compile(r"ERR = (\S+) > .*SWIGLU_CLAMP\(type=bf16")
ROUNDED_TWICE_LIMIT = 5e-6


class Suite(unittest.TestCase):
    def run_cases(self, *words, **settings):
        """Requires each case that the back end claims to pass, and gives their number."""
        result = run("test-backend-ops", "-b", "CANN0", *words, **settings)
        summary = re.search(r"(\d+)/(\d+) tests passed", result.stdout)
        self.assertTrue(summary, result.stdout[-2000:] + result.stderr[-2000:])
        excused = [
            error for error in ROUNDED_TWICE.findall(result.stdout) if float(error) < ROUNDED_TWICE_LIMIT
        ]
        failures = "\n".join(line for line in result.stdout.splitlines() if "FAIL" in line)
        self.assertEqual(int(summary[1]) + len(excused), int(summary[2]), failures)
        return int(summary[2])


class Whole(Suite):
    def test_every_case(self):
        self.assertEqual(self.run_cases("-p", f"^(?!.*({BROKEN}))"), 7650)


class Part(Suite):
    def test_the_small_cases_reach_every_operator(self):
        with tempfile.TemporaryDirectory() as folder:
            plain, fused = Path(folder, "plain.json"), Path(folder, "fused.json")
            self.assertGreater(
                self.run_cases(
                    "-p", f"^(?!.*({BROKEN}|{SLOW}))", FOOTHILL_TRACE=str(plain), FOOTHILL_SOC="Ascend910B3"
                ),
                4000,
            )
            settings = {"FOOTHILL_TRACE": str(fused), "GGML_CANN_OPERATOR_FUSION": "on"}
            self.assertGreater(self.run_cases("-o", "ADD_RMS_NORM", "-p", FUSIBLE, **settings), 0)
            reached = set(re.findall(r'"name":"aclnn(\w+)"', plain.read_text() + fused.read_text()))
        back_end = (FOLDER / "plain/bin/libggml-cann.so").read_bytes().decode("latin-1")
        linked = set(re.findall(r"\0aclnn(\w+)GetWorkspaceSize(?=\0)", back_end))
        self.assertEqual(linked - reached, NEVER_REACHED)


if __name__ == "__main__":
    unittest.main()
