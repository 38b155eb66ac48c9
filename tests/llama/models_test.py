"""A real model on Foothill, against llama.cpp's CPU back end."""

import json
import re
import sys
import tempfile
import unittest
from functools import cache
from pathlib import Path

from common import FOLDER, WITH_GRAPHS, run

TEXT = FOLDER / "source/CONTRIBUTING.md"
TOLERANCE = {"F16": 0.005, "Q8_0": 0.01, "Q4_0": 0.02}
PROMPTS = ("--ctx-size", 512, "--chunks", 4)
SHORT_PROMPTS = ("--ctx-size", 64, "--chunks", 2, "--batch-size", 64)
# As when it generates, which has other kernels and is what ggml captures.
ONE_BY_ONE = (*SHORT_PROMPTS, "--ubatch-size", 1)


def on(device, model, flash):
    return (
        "--model",
        FOLDER / f"models/{model}.gguf",
        "--device",
        device,
        "--gpu-layers",
        "all",
        "--flash-attn",
        flash,
        "--verbose",
    )


def perplexity(*words, **settings):
    log = run("llama-perplexity", "--file", TEXT, *words, **settings).stderr
    found = re.search(r"Final estimate: PPL = (\S+)", log)
    assert found, log[-3000:]
    return float(found[1]), log


@cache
def perplexity_on_cpu(model, flash, sizes):
    return perplexity(*on("none", model, flash), *sizes)[0]


class Perplexity(unittest.TestCase):
    def compare(self, model, flash="on", sizes=PROMPTS, devices="CANN0", logs="", **settings):
        """`logs` is the proof that a setting was heeded."""
        with self.subTest(model=model, flash=flash, sizes=sizes, **settings):
            ours, log = perplexity(*on(devices, model, flash), *sizes, **settings)
            for device in devices.split(","):
                self.assertTrue(
                    re.search(f"{device} model buffer size = +[1-9]", log), f"{device} has no weights"
                )
            self.assertTrue(logs in log, f"the log lacks '{logs}'")
            theirs = perplexity_on_cpu(model, flash, sizes)
            print(
                f"\n  {model}, flash attention {flash}: {ours} against {theirs}, {ours / theirs - 1:+.2%}",
                end=" ",
                file=sys.stderr,
            )
            self.assertLess(abs(ours / theirs - 1), TOLERANCE[model])

    def test_each_type_with_and_without_flash_attention(self):
        for model in TOLERANCE:
            for flash in ("on", "off"):
                self.compare(model, flash, logs="vmm pool")

    def test_one_token_at_a_time(self):
        self.compare("F16", sizes=ONE_BY_ONE)
        # The CPU back end quantises activations too, which moves it by over a percent on so few tokens.
        for model in ("Q8_0", "Q4_0"):
            alone, together = (
                perplexity(*on("CANN0", model, "on"), *sizes)[0] for sizes in (ONE_BY_ONE, SHORT_PROMPTS)
            )
            self.assertLess(abs(alone / together - 1), TOLERANCE["F16"], model)

    def test_graphs(self):
        for flash in ("on", "off"):
            self.compare("F16", flash, ONE_BY_ONE, logs="mode is GRAPH", **WITH_GRAPHS)
        self.compare("Q8_0", logs="mode is GRAPH", GGML_CANN_PREFILL_USE_GRAPH="on", **WITH_GRAPHS)

    def test_each_plain_pool(self):
        self.compare("Q8_0", logs="use buffer pool\n", GGML_CANN_MEM_POOL="leg")
        self.compare("Q8_0", logs="priority queue", GGML_CANN_MEM_POOL="prio")

    def test_operator_fusion(self):
        with tempfile.TemporaryDirectory() as folder:
            trace = Path(folder, "trace.json")
            self.compare("F16", GGML_CANN_OPERATOR_FUSION="on", FOOTHILL_TRACE=str(trace))
            self.assertIn(
                "aclnnAddRmsNorm", {event["name"] for event in json.loads(trace.read_text())["traceEvents"]}
            )

    def test_two_devices(self):
        self.compare("F16", devices="CANN0,CANN1", FOOTHILL_DEVICES="2")


class Checker(unittest.TestCase):
    def findings(self, model, flash, *words, **settings):
        """Each error's rule and calls, from a generation that must still give the right answer."""
        prompt = (
            "--jinja",
            "--single-turn",
            "--prompt",
            "What is the capital of France?",
            "--temp",
            0,
            "--predict",
            12,
        )
        result = run(
            "llama-completion",
            *on("CANN0", model, flash),
            *prompt,
            *words,
            before=("foothill", "run", "--check", "--soc", "Ascend910B3"),
            **settings,
        )
        self.assertIn("Paris", result.stdout, result.stderr[-3000:])
        self.assertTrue("foothill: summary: " in result.stderr)
        errors = re.findall(r"foothill: error: ([a-z ]+): (.*)", result.stderr)
        return {(rule, *re.findall(r"acl\w+", headline)) for rule, headline in errors}

    def test_it_finds_only_the_faults_that_the_docs_list(self):
        unawaited_weights = ("race between streams", "aclnnMm", "aclnnTransMatmulWeight")
        its_workspace = ("missing synchronize", "aclrtFree", "aclnnTransMatmulWeight")
        for flash, reader in (("on", "aclnnFusedInferAttentionScoreV2"), ("off", "aclnnMatmul")):
            early_clear = ("missing synchronize", "aclrtMemset", reader)
            self.assertEqual(self.findings("F16", flash), {unawaited_weights, its_workspace, early_clear})
            self.assertEqual(self.findings("Q8_0", flash), {early_clear})

    def test_without_those_it_finds_no_error(self):
        for settings in ({}, WITH_GRAPHS, {"GGML_CANN_OPERATOR_FUSION": "on"}):
            self.assertEqual(
                self.findings("F16", "on", "--no-warmup", GGML_CANN_WEIGHT_NZ="off", **settings), set()
            )


if __name__ == "__main__":
    unittest.main()
