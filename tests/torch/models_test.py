"""Models from transformers generate and train as they do on the CPU."""

import copy

import pytest
import torch
import transformers
from torch.testing import assert_close

STEPS = 20
WORDS = 100
SMALL = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 4}
TEXT = {**SMALL, "vocab_size": WORDS, "bos_token_id": 1, "eos_token_id": 2}


def gpt2(dropout):
    rates = dict.fromkeys(("resid_pdrop", "embd_pdrop", "attn_pdrop"), dropout)
    return transformers.GPT2LMHeadModel(transformers.GPT2Config(**TEXT, **rates))


def llama(dropout):
    config = transformers.LlamaConfig(
        **TEXT, intermediate_size=64, num_key_value_heads=2, attention_dropout=dropout
    )
    return transformers.LlamaForCausalLM(config)


def bert(dropout):
    rates = {"hidden_dropout_prob": dropout, "attention_probs_dropout_prob": dropout}
    return transformers.BertForMaskedLM(transformers.BertConfig(**TEXT, intermediate_size=64, **rates))


def resnet(dropout):
    config = transformers.ResNetConfig(embedding_size=8, hidden_sizes=[16, 32], depths=[1, 1], num_labels=4)
    model = transformers.ResNetForImageClassification(config)
    model.classifier.insert(1, torch.nn.Dropout(dropout))
    return model


def vit(dropout):
    sizes = {"intermediate_size": 64, "image_size": 32, "patch_size": 8, "num_labels": 4}
    return transformers.ViTForImageClassification(
        transformers.ViTConfig(**SMALL, **sizes, hidden_dropout_prob=dropout)
    )


def segformer(dropout):
    config = transformers.SegformerConfig(
        hidden_sizes=[8, 8, 20, 16],
        depths=[1] * 4,
        decoder_hidden_size=8,
        classifier_dropout_prob=dropout,
        drop_path_rate=0.0,
        num_labels=4,
    )
    return transformers.SegformerForSemanticSegmentation(config)


def wav2vec2(dropout):
    rates = dict.fromkeys(
        ("hidden_dropout", "activation_dropout", "attention_dropout", "final_dropout"), dropout
    )
    convolutions = {
        "conv_dim": (8, 8),
        "conv_stride": (5, 4),
        "conv_kernel": (10, 4),
        "num_conv_pos_embeddings": 16,
    }
    config = transformers.Wav2Vec2Config(
        **TEXT, **rates, **convolutions, intermediate_size=64, layerdrop=0.0, apply_spec_augment=False
    )
    return transformers.Wav2Vec2ForCTC(config)


def batch_for(make):
    if make in (resnet, vit, segformer):
        labels = torch.randint(4, (8, 32, 32) if make is segformer else (8,))
        return {"pixel_values": torch.randn(8, 3, 32, 32), "labels": labels}
    if make is wav2vec2:
        return {"input_values": torch.randn(4, 400), "labels": torch.randint(1, WORDS, (4, 5))}
    words = torch.randint(WORDS, (4, 16))
    mask = torch.arange(16) < torch.tensor([[16], [12], [9], [16]])
    return {"input_ids": words, "attention_mask": mask.long(), "labels": words.masked_fill(~mask, -100)}


def train(model, batch, device, autocast=False, fused=False):
    model = copy.deepcopy(model).to(device).train()
    batch = {name: tensor.to(device) for name, tensor in batch.items()}
    optimiser = torch.optim.AdamW(model.parameters(), lr=2e-3, fused=fused or None)
    losses = []
    for _ in range(STEPS):
        with torch.autocast(device, torch.bfloat16, enabled=autocast):
            loss = model(**batch).loss
        optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1)
        optimiser.step()
        losses.append(loss.item())
    return torch.tensor(losses)


def assert_same_losses(make, tolerance, dropout=0.0, **options):
    """The tolerance is a share of the whole fall in the loss, so a model that learns nothing fails."""
    torch.manual_seed(0)
    model, batch = make(dropout), batch_for(make)
    expected = train(model, batch, "cpu", **options)
    fall = (expected[0] - expected[-1]).item()
    assert_close(train(model, batch, "npu", **options), expected, rtol=0, atol=tolerance * fall)


# The plugin runs the exact GELU as its tanh form, and near 0 a ReLU turns rounding into another gradient.
@pytest.mark.parametrize(
    ("make", "tolerance"),
    [
        (gpt2, 1e-4),
        (llama, 1e-4),
        (bert, 1e-3),
        (resnet, 5e-3),
        (vit, 1e-3),
        (segformer, 2e-2),
        (wav2vec2, 1e-3),
    ],
)
def test_training(make, tolerance):
    assert_same_losses(make, tolerance)


def test_training_with_a_fused_optimiser():
    assert_same_losses(llama, 1e-4, fused=True)


@pytest.mark.parametrize("make", [gpt2, llama, bert, resnet])
def test_training_in_bf16(make):
    assert_same_losses(make, 0.05, autocast=True)


@pytest.mark.parametrize("make", [gpt2, llama, bert, resnet])
def test_training_with_dropout(make):
    """The two devices draw different masks."""
    assert_same_losses(make, 0.2, dropout=0.1)


def assert_same_tokens(model, batch):
    def generate(device):
        inputs = {name: tensor.to(device) for name, tensor in batch.items()}
        return (
            model.to(device)
            .eval()
            .generate(**inputs, max_new_tokens=16, do_sample=False, pad_token_id=0)
            .tolist()
        )

    assert generate("cpu") == generate("npu")


@pytest.mark.parametrize("attention", ["eager", "sdpa"])
@pytest.mark.parametrize("make", [gpt2, llama])
def test_generation_with_random_weights(make, attention):
    torch.manual_seed(0)
    model = make(0.0)
    for weight in model.parameters():  # At their usual size, a model only repeats its last word.
        torch.nn.init.normal_(weight, std=0.5)
    model.set_attn_implementation(attention)
    mask = torch.arange(6) >= torch.tensor([[0], [3]])
    assert_same_tokens(model, {"input_ids": torch.randint(3, WORDS, (2, 6)), "attention_mask": mask.long()})


@pytest.mark.parametrize("attention", ["eager", "sdpa"])
@pytest.mark.parametrize("name", ["distilbert/distilgpt2", "HuggingFaceTB/SmolLM2-135M-Instruct"])
def test_generation_with_pretrained_weights(name, attention):
    tokenizer = transformers.AutoTokenizer.from_pretrained(name, padding_side="left")
    tokenizer.pad_token = tokenizer.eos_token
    model = transformers.AutoModelForCausalLM.from_pretrained(
        name, dtype=torch.float32, attn_implementation=attention
    )
    prompts = ["The capital of France is", "Once upon a time, in a village at the foot of a hill, there"]
    assert_same_tokens(model, tokenizer(prompts, padding=True, return_tensors="pt"))
