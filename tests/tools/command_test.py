"""The foothill command, from outside. Usage: command_test.py FOOTHILL VERSION"""

import json
import re
import shutil
import signal
import sys
import unittest
from pathlib import Path

from command_case import FOOTHILL, CommandCase

VERSION = sys.argv.pop(1)
LIBRARIES = FOOTHILL.parent.parent / "lib64"
HEADERS = Path(__file__).resolve().parents[2] / "include" / "aclnnop"

# The command becomes the program in one, and supervises it in the other.
MODES = (["run"], ["run", "--check"])


class Command(CommandCase):
    def test_help_and_version(self):
        self.assertEqual(self.output("--version"), f"foothill {VERSION}\n")
        self.assertRegex(self.output("--help"), r"(?s)^Usage: foothill .*\n  info .*\n  run ")
        self.assertEqual(self.call(), (2, "", self.output("-h")))
        self.assertIn("Usage: foothill info", self.output("info", "--help"))
        for option in ("--check", "--soc NAME", "--trace FILE", "--backend NAME"):
            self.assertIn(f"\n  {option} ", self.output("run", "-h"))

    def test_mistakes_are_named_and_run_nothing(self):
        for mention, line in {
            "command 'walk'": "walk",
            "option '--fast'": "--fast",
            "option '--chek'": "run --chek echo",
            "option '--check=1'": "run --check=1 echo",
            "option '-x'": "run --check -xy echo",
            "--soc needs a value": "run --soc",
            '--soc is "Ascend1"; expected one of: Ascend310B': "run --soc Ascend1 echo",
            '--soc is "x"': "info --soc x",
            '--backend is "npu"': "run --backend npu echo",
            "the checker needs cpu": "run --check --backend cuda echo",
            '--trace is "no/such.json", which cannot be written': "run --trace no/such.json echo",
            '--trace is "--"': "run --trace -- echo",
            "needs a program": "run --check --",
            "'extra'": "info extra",
            "--dump-only needs --dump": "run --dump-only Add echo",
            "no operator 'Ad' to dump": "run --dump d --dump-only Ad echo",
            'cannot make the folder "/dev/null/d"': "run --dump /dev/null/d echo",
            "need cpu": "run --nan --backend cuda echo",
            "cannot read the suppressions": "run --check --suppress missing.txt echo",
            "cannot write no/such.xml": "run --junit no/such.xml echo",
            "scan needs a file": "scan",
            "cannot read missing.cpp": "scan missing.cpp",
        }.items():
            with self.subTest(line):
                self.assert_fails(2, mention, *line.split())
        self.assert_fails(2, "FOOTHILL_THREADS", "run", "echo", FOOTHILL_THREADS="0")
        self.assert_fails(2, "FOOTHILL_SOC", "info", FOOTHILL_SOC="x")
        self.assert_fails(2, "temporary file", "run", "--check", "echo", TMPDIR=str(self.folder / "missing"))

    def test_info_follows_the_settings(self):
        text = self.output(
            "info",
            FOOTHILL_THREADS="5",
            FOOTHILL_DEVICES="2",
            FOOTHILL_MEMORY_MB="64",
            FOOTHILL_SIMD="scalar",
        )
        for line in (
            f"Version +{VERSION}",
            "Back end +cpu",
            "  cpu +2 devices\n +device 0: 64 MiB\n +device 1: 64 MiB",
            r"  cuda +(\d+ devices?|unavailable: (the|no) .+)",
            "SIMD target +scalar",
            "Threads +5",
            "Chip profile +none",
        ):
            self.assertRegex(text, f"(?m)^{line}$")

    def test_info_lists_every_operator_that_the_headers_declare(self):
        headers = "".join(header.read_text() for header in HEADERS.glob("*.h"))
        declared = sorted(set(re.findall(r"(aclnn\w+)GetWorkspaceSize\(", headers)))
        self.assertIn("aclnnSort", declared)
        listed = dict(re.findall(r"(?m)^(aclnn\w+): (cpu|cpu, cuda)$", self.output("info", "--operators")))
        self.assertEqual(list(listed), declared)
        self.assertEqual((listed["aclnnSort"], listed["aclnnMm"]), ("cpu, cuda", "cpu"))
        on_cuda = list(listed.values()).count("cpu, cuda")
        self.assertRegex(self.output("info"), f"\nOperators +{len(declared)} on cpu, {on_cuda} on cuda;")

    def test_npu_smi_has_the_chip_where_build_scripts_look(self):
        npu_smi = FOOTHILL.with_name("npu-smi")
        for soc, chip in [("", "910B3"), ("ascend310p", "310P3"), ("Ascend910B2C", "910B2C")]:
            lines = self.output("info", program=npu_smi, FOOTHILL_SOC=soc, FOOTHILL_DEVICES="2").splitlines()
            self.assertIn("Foothill", lines[1])
            self.assertEqual([lines[6].split()[1:3], lines[9].split()[1:3]], [["0", chip], ["1", chip]])
        self.assertIn("Usage: npu-smi info", self.output("--help", program=npu_smi))
        self.assert_fails(2, "only 'npu-smi info'", "set", "-t", "reset", program=npu_smi)
        self.assert_fails(2, "FOOTHILL_SOC", "info", program=npu_smi, FOOTHILL_SOC="none such")

    def test_info_fits_on_a_screen(self):
        self.assertLessEqual(len(self.output("info", "--soc", "Ascend310P").splitlines()), 24)

    def test_info_shows_one_operators_arguments(self):
        text = self.output("info", "aclnnClamp")
        self.assertRegex(text, "^aclnnClamp: cpu, cuda\n  self +input tensor: FLOAT, .*BOOL\n")
        self.assertRegex(text, "\n  clipValueMax +optional scalar: .*\n  out +output tensor: .*COMPLEX128\n$")
        for name in ("Clamp", "clamp", "aclnnClampGetWorkspaceSize"):
            self.assertEqual(self.output("info", name), text)
        self.assertRegex(
            self.output("info", "Svd"), "\n  input +input tensor: FLOAT, DOUBLE, COMPLEX64 or COMPLEX128\n"
        )
        self.assert_fails(2, "no operator 'Matmull'", "info", "Matmull")
        self.assertRegex(self.output("info", "Cat"), "\n  tensors +input tensor list: .*\n  dim +integer\n")
        self.assertRegex(self.output("info", "InplaceRelu"), "\n  selfRef +input and output tensor: ")

    def test_info_shows_a_chips_operators_and_types(self):
        text = self.output("info", "--soc", "ascend310p3", "Svd", "Range")
        self.assertEqual(text, self.output("info", "Svd", "Range", FOOTHILL_SOC="Ascend310P"))
        self.assertEqual(text, self.output("info", "Svd", "Range", "--soc=Ascend310P"))
        self.assertRegex(text, "^aclnnSvd: not on Ascend310P\n")
        self.assertRegex(
            text, "aclnnRange: .*\n(.+\n){3}  out +output tensor: FLOAT, FLOAT16, DOUBLE, INT32 or INT64\n"
        )
        self.assertIn(
            "\naclnnSvd: not on Ascend310P\n", self.output("info", "--operators", "--soc", "Ascend310P")
        )
        self.assertIn(" 4 of them not on Ascend310P\n", self.output("info", "--soc", "Ascend310P"))

    def test_info_shows_the_other_operators_limits(self):
        def types_of_self(*options):
            return re.search("\n  self +input tensor: (.*)", self.output("info", *options, "Softmax"))[1]

        self.assertEqual(types_of_self(), "FLOAT, FLOAT16, BF16 or DOUBLE")
        self.assertEqual(types_of_self("--soc", "Ascend910B"), "FLOAT, FLOAT16, BF16 or DOUBLE")
        self.assertEqual(types_of_self("--soc", "Ascend310P"), "FLOAT, FLOAT16 or DOUBLE")
        self.assertRegex(
            self.output("info", "--soc", "Ascend910", "AddRmsNorm"),
            "^aclnnAddRmsNorm: cpu; not listed for Ascend910\n",
        )

    def test_the_page_of_operators_is_current(self):
        root = HEADERS.parents[1]
        page = self.output(root / "scripts" / "coverage_page.py", FOOTHILL, program=sys.executable)
        self.assertEqual(page, (root / "docs" / "coverage.md").read_text(), "run scripts/coverage_page.py")

    def test_flags_become_variables(self):
        flags = ["--check", "--soc=Ascend910B3", "--trace", "t.json", "--backend", "cpu"]
        lines = self.output(
            "run", *flags, "env", FOOTHILL_SOC="Ascend950", LD_LIBRARY_PATH="/theirs"
        ).splitlines()
        expected = {
            "FOOTHILL_CHECK=1",
            "FOOTHILL_SOC=Ascend910B3",
            f"FOOTHILL_TRACE={self.folder}/t.json",
            "FOOTHILL_BACKEND=cpu",
            f"LD_LIBRARY_PATH={LIBRARIES}:/theirs",
        }
        self.assertEqual(expected - set(lines), set())
        self.assertEqual(len(json.loads((self.folder / "t.json").read_text())["traceEvents"]), 1)
        self.assertNotRegex(self.output("run", "env"), "(?m)^FOOTHILL_(?!NAME_MISSING_OPERATORS=)")

    def test_env_prints_what_run_sets(self):
        theirs = {"LD_LIBRARY_PATH": "/it's $theirs", "CMAKE_PREFIX_PATH": ""}
        show = "printenv ASCEND_HOME_PATH LD_LIBRARY_PATH CMAKE_PREFIX_PATH"
        expected = f"{LIBRARIES.parent}\n{LIBRARIES}:/it's $theirs\n{LIBRARIES.parent}\n"
        self.assertEqual(self.output("run", *show.split(), **theirs), expected)
        twice = f'eval "$("$0" env)"; eval "$(foothill env)"; {show}'
        self.assertEqual(self.output("-c", twice, FOOTHILL, program="sh", **theirs), expected)
        self.assert_fails(2, "env takes no arguments", "env", "bash")

    def test_libraries_are_found_from_the_real_file(self):
        (self.folder / "link").symlink_to(FOOTHILL)
        path = self.output("run", "printenv", "LD_LIBRARY_PATH", program=self.folder / "link")
        self.assertEqual(path, f"{LIBRARIES}\n")
        (self.folder / "bin").mkdir()
        stray = shutil.copy(FOOTHILL, self.folder / "bin")
        self.assert_fails(2, f"not in {self.folder}/lib64", "run", "echo", program=stray)

    def test_arguments_streams_and_status_pass_through(self):
        script = 'printf "[%s]" "$@"; cat; echo trouble >&2; exit 7'
        for mode in MODES:
            for separator in ([], ["--"]):
                result = self.call(
                    *mode, *separator, "sh", "-c", script, "sh", "a b", "", "--help", "--", stdin="in"
                )
                self.assertEqual(result, (7, "[a b][][--help][--]in", "trouble\n"))

    def test_a_program_that_cannot_run(self):
        (self.folder / "data").touch()
        for mode in MODES:
            self.assert_fails(
                127, "'no-such-program': it is not on PATH", *mode, "no-such-program", PATH="/bin"
            )
            self.assert_fails(127, "./missing", *mode, "./missing")
            self.assert_fails(126, "./data", *mode, "./data")

    def test_death_by_a_signal_passes_out(self):
        for mode in MODES:
            for number in (signal.SIGTERM, signal.SIGKILL, signal.SIGABRT):
                self.assertEqual(
                    self.call(*mode, "sh", "-c", f"ulimit -c 0; kill -{number:d} $$")[0], -number
                )
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_signals_pass_in(self):
        for mode in MODES:
            for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGUSR1):
                script = (
                    f"import signal as s; s.pthread_sigmask(s.SIG_BLOCK, [{number:d}]); print(flush=True); "
                    f"raise SystemExit(s.sigtimedwait([{number:d}], 60).si_signo + 40)"
                )
                with self.start(*mode, sys.executable, "-c", script) as process:
                    process.stdout.readline()
                    process.send_signal(number)
                    self.assertEqual(process.wait(), number + 40)

    def test_the_program_does_not_outlive_a_killed_command(self):
        script = "import time; print(flush=True); time.sleep(60); print('alive')"
        with self.start("run", "--check", sys.executable, "-c", script) as process:
            process.stdout.readline()
            process.kill()
            self.assertEqual(process.stdout.read(), "")

    def test_scan_lists_what_a_tree_lacks(self):
        (self.folder / "src").mkdir()
        (self.folder / "src" / "a.cpp").write_text(
            '#include "aclnnop/aclnn_sort.h"\n#include <aclnnop/aclnn_novel.h>\n'
            "int aclMine = aclrtMalloc(&p, 1, 0) + aclrtTeleport (p);\n"
            "EXEC_NPU_CMD(aclnnNovel, x); aclnnSortGetWorkspaceSize(x); myaclrtOther();\n"
        )
        (self.folder / "src" / "b.py").write_text('getattr(library, "aclnnOtherGetWorkspaceSize")\n')
        (self.folder / "src" / "notes.txt").write_text("aclnnProse()\n")
        (self.folder / "src" / "loop").symlink_to(".")
        status, out, err = self.call("scan", "src")
        self.assertEqual((status, err), (1, ""))
        self.assertEqual(
            [" ".join(line.split()) for line in out.splitlines()],
            [
                "aclnnNovel src/a.cpp:4",
                "aclnnOther src/b.py:1",
                "aclnn_novel.h src/a.cpp:2",
                "aclrtTeleport src/a.cpp:3",
                "4 of 7 names in 2 files are lacking",
            ],
        )

    def test_scan_reads_binaries(self):
        (self.folder / "a\nb").write_bytes(b"\x7fELF\0aclrtMalloc\0aclnnNovel\0no aclnnProse\0")
        status, out, _ = self.call("scan", ".")
        self.assertEqual((status, out.split("\n")[0].split()), (1, ["aclnnNovel", "./a?b"]))
        self.assertRegex(self.output("scan", HEADERS.parent), r"^0 of \d{3,} names")


if __name__ == "__main__":
    unittest.main()
