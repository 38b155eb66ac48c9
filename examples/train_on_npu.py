"""Trains a small convolutional network to tell rings from discs, on the device that torch_npu calls "npu"."""

import torch
import torch_npu
from torch import nn

SIZE = 16


def batch(count: int) -> tuple[torch.Tensor, torch.Tensor]:
    """Noisy pictures, and for each 1 if it is a ring."""
    labels = torch.randint(2, (count,), device="npu")
    places = torch.arange(SIZE, device="npu")
    across, down = torch.rand(2, count, 1, 1, device="npu") * 6 + 5
    distances = ((places - across) ** 2 + (places[:, None] - down) ** 2).sqrt()
    shapes = (distances < 4.5) & (distances >= 2.5 * labels[:, None, None])
    return (shapes + 0.5 * torch.randn_like(distances))[:, None], labels


def main() -> None:
    torch.manual_seed(0)
    model = nn.Sequential(
        *(nn.Conv2d(1, 8, 3, padding=1), nn.BatchNorm2d(8), nn.ReLU(), nn.MaxPool2d(2)),
        *(nn.Conv2d(8, 16, 3, padding=1), nn.ReLU(), nn.AdaptiveAvgPool2d(1)),
        *(nn.Flatten(), nn.Linear(16, 2)),
    ).to("npu")
    optimiser = torch.optim.AdamW(model.parameters(), lr=0.01)
    print("training on", torch_npu.npu.get_device_name())
    for step in range(1, 101):
        pictures, labels = batch(32)
        loss = nn.functional.cross_entropy(model(pictures), labels)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        if step % 20 == 0:
            print(f"step {step:3}: loss {loss.item():.3f}")

    pictures, labels = batch(500)
    with torch.no_grad():
        right = model.eval()(pictures).argmax(1) == labels
    print(f"accuracy on new pictures: {right.float().mean().item():.0%}")


if __name__ == "__main__":
    main()
