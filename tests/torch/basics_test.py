"""Everyday uses of tensors give what they do on the CPU. It needs two devices."""

import io
from concurrent.futures import ThreadPoolExecutor

import pytest
import torch
from torch.nn import functional
from torch.testing import assert_close


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


@pytest.mark.parametrize("shape", [(), (3, 4), (0, 2), (200, 200)])
@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16, torch.int64, torch.bool])
def test_printing(shape, dtype):
    x = (torch.randn(shape) * 9).to(dtype)
    words = [
        str(one).replace("device='npu:0'", "").replace(",", " ").replace(")", " ").split()
        for one in (x, x.npu())
    ]
    assert words[0] == words[1]


SUBSCRIPTS = {
    "rows": lambda x, i: i,
    "columns": lambda x, i: (slice(None), i),
    "one column": lambda x, i: (slice(None), i[:1]),
    "last axis": lambda x, i: (..., i),
    "apart": lambda x, i: (i, slice(None), i),
    "broadcast": lambda x, i: (i[:, None], i),
    "no rows": lambda x, i: (i[:0], i[:1]),
    "no columns": lambda x, i: (slice(None), i[:0]),
    "mask": lambda x, i: x > 20,
    "mask of rows": lambda x, i: x[:, 0, 0] > 0,
    "mask of nothing": lambda x, i: x < 0,
    "slices": lambda x, i: (slice(1, None), None, slice(None, None, 2)),
}


@pytest.mark.parametrize("name", SUBSCRIPTS)
@pytest.mark.parametrize("dtype", [torch.float32, torch.int64, torch.int32])
def test_indexing(name, dtype):
    def read_and_write(device):
        x = torch.arange(60, device=device).reshape(3, 4, 5).to(dtype)
        subscript = SUBSCRIPTS[name](x, torch.tensor([2, 0, -2], device=device)[:2])
        read = x[subscript].cpu().clone()
        x[subscript] = -1
        return read, x.cpu()

    assert_close(read_and_write("npu"), read_and_write("cpu"))


def test_streams_and_events():
    x = torch.randn(300, 300)
    side = torch.npu.Stream()
    start, end = torch.npu.Event(enable_timing=True), torch.npu.Event(enable_timing=True)
    on_device = x.npu()
    side.wait_stream(torch.npu.current_stream())
    with torch.npu.stream(side):
        start.record()
        square = on_device @ on_device
        end.record()
    torch.npu.current_stream().wait_event(end)
    assert_close((square + 1).cpu(), x @ x + 1, rtol=1e-4, atol=1e-3)
    assert end.query()
    assert start.elapsed_time(end) > 0


def test_pinned_copies():
    x = torch.randn(100_000).pin_memory()
    back = torch.empty_like(x).pin_memory()
    back.copy_(x.to("npu", non_blocking=True) * 2, non_blocking=True)
    torch.npu.synchronize()
    assert x.is_pinned()
    assert_close(back, x * 2)


def test_saving_and_loading():
    saved = {"weights": torch.randn(3, 4).npu().T, "steps": torch.arange(5).npu()}
    file = io.BytesIO()
    torch.save(saved, file)
    file.seek(0)
    loaded = torch.load(file)
    assert loaded["weights"].is_npu
    assert all(torch.equal(loaded[name], saved[name]) for name in saved)


def test_two_devices():
    x = torch.randn(50, 50)
    second = (x.to("npu:0") + 1).to("npu:1").relu()
    assert second.device == torch.device("npu:1")
    assert_close((second.to("npu:0") * 2).cpu(), (x + 1).relu() * 2)


def test_threads():
    def work(x):
        for _ in range(50):
            x = (x @ x.T / 64).tanh()
        return x.cpu()

    inputs = torch.randn(4, 32, 32)
    with ThreadPoolExecutor(4) as pool:
        assert_close(list(pool.map(lambda x: work(x.npu()), inputs)), [work(x) for x in inputs])


def test_random_numbers_follow_the_seed_and_never_repeat():
    def draw():
        return torch.randint(2**62, (2_500_000,), device="npu").cpu()

    first, second = draw(), draw()
    torch.manual_seed(0)
    assert torch.equal(draw(), first)
    assert torch.cat([first, second]).unique().numel() == 5_000_000


@pytest.mark.parametrize(
    ("draw", "mean", "deviation"),
    [
        (lambda x: x.uniform_(), 0.5, 12**-0.5),
        (lambda x: x.normal_(1, 2), 1, 2),
        (lambda x: x.exponential_(2), 0.5, 0.5),
        (lambda x: x.bernoulli_(0.2), 0.2, 0.4),
        (lambda x: functional.dropout(x, 0.2), 1, 0.5),
        (lambda x: torch.multinomial(x[:2] * torch.tensor([1, 4]).npu(), len(x), replacement=True), 0.8, 0.4),
        (lambda x: torch.multinomial(x.view(-1, 2) * torch.tensor([1, 4]).npu(), 1), 0.8, 0.4),
    ],
)
def test_distributions(draw, mean, deviation):
    numbers = draw(torch.ones(400_000, device="npu")).cpu().double()
    assert (numbers.mean().item(), numbers.std().item()) == pytest.approx((mean, deviation), rel=0.02)


@pytest.mark.parametrize("is_causal", [False, True])
def test_attention_drops_the_same_weights_in_both_directions(is_causal):
    """With the identity for its values, the output is the weights, and shows which were dropped."""
    query, key, gradient = torch.randn(3, 2, 3, 16, 16)
    inputs = [query, key, torch.eye(16).repeat(2, 3, 1, 1)]
    on_device = [x.npu().requires_grad_() for x in inputs]
    out = functional.scaled_dot_product_attention(*on_device, dropout_p=0.25, is_causal=is_causal)
    out.backward(gradient.npu())

    query, key, value = (x.requires_grad_() for x in inputs)
    weights = functional.scaled_dot_product_attention(query, key, value.detach(), is_causal=is_causal)
    is_kept = out.detach().cpu() != 0
    expected = (weights * is_kept / 0.75) @ value
    expected.backward(gradient)
    assert is_kept[weights > 0].float().mean().item() == pytest.approx(0.75, abs=0.05)
    assert_close([out.cpu(), *(x.grad.cpu() for x in on_device)], [expected, *(x.grad for x in inputs)])


def test_gradient_scaling_skips_a_step_that_overflows():
    weight = torch.ones(3, device="npu", requires_grad=True)
    optimiser = torch.optim.SGD([weight], lr=0.5)
    scaler = torch.amp.GradScaler("npu", init_scale=4)
    for factor in (1, float("inf")):
        optimiser.zero_grad()
        scaler.scale((weight * factor).sum()).backward()
        scaler.step(optimiser)
        scaler.update()
    assert (weight.tolist(), scaler.get_scale()) == ([0.5] * 3, 2)
