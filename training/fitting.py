"""The training loop, and the file that it ends in."""

import logging
from collections.abc import Callable
from pathlib import Path
from statistics import fmean

import numpy as np
import onnx
import torch

from league.photos.networks import Floats
from training.layers import Finder, Network

logger = logging.getLogger(__name__)
REPORT_EVERY = 200
RATE, DECAY = 6e-3, 0.1
# Numbers of 16 bits nearly halve the time on a processor that has them, and slow any other.
HAS_BFLOAT16 = bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def fit(
    network: Network, sample: Callable[[], tuple[Floats, Floats]], *, steps: int, batch: int
) -> None:
    # Much the quicker layout on a processor. PyTorch's stubs lack this form of `to`.
    network.to(memory_format=torch.channels_last).train()  # type: ignore[call-overload]
    # Muon learns in fewer steps than AdamW, but takes only the inner layers, and as matrices.
    inner = [weights for weights in network.parameters() if weights.ndim > 1][1:-1]
    others = [one for one in network.parameters() if all(one is not other for other in inner)]
    matrices = [_as_matrix(weights.detach()) for weights in inner]
    optimisers = [
        torch.optim.Muon(matrices, RATE, weight_decay=DECAY, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(others, RATE, weight_decay=0, fused=True),
    ]
    schedules = [
        torch.optim.lr_scheduler.LambdaLR(one, lambda step: _pace(step / steps))
        for one in optimisers
    ]
    losses = []
    for step in range(1, steps + 1):
        samples = [sample() for _ in range(batch)]
        pictures, wanted = (torch.from_numpy(np.stack(part)) for part in zip(*samples, strict=True))
        with torch.autocast("cpu", torch.bfloat16, enabled=HAS_BFLOAT16):
            answers = network(pictures.contiguous(memory_format=torch.channels_last))
        loss = network.loss(answers.float(), wanted)
        network.zero_grad()
        torch.autograd.backward(loss)
        for matrix, weights in zip(matrices, inner, strict=True):
            assert weights.grad is not None
            matrix.grad = _as_matrix(weights.grad)
        for optimiser, schedule in zip(optimisers, schedules, strict=True):
            optimiser.step()
            schedule.step()
        losses.append(loss.item())
        if step % REPORT_EVERY == 0:
            logger.info("Step %d of %d: loss %.3f", step, steps, fmean(losses[-REPORT_EVERY:]))


def _pace(done: float) -> float:
    """The share of the learning rate that is used when that share of the steps is done."""
    return min(0.05 + done / 0.03, 1, (1 - done) / 0.8)


def _as_matrix(weights: torch.Tensor) -> torch.Tensor:
    """A row for each of a layer's outputs. Changing the matrix changes the weights."""
    return weights.movedim(1, -1).view(len(weights), -1)


def save(network: Network, file: Path, *, side: int) -> None:
    """The finder takes pictures of any size."""
    any_size = {2: torch.export.Dim.DYNAMIC, 3: torch.export.Dim.DYNAMIC}
    program = torch.onnx.export(
        network.eval(),
        (torch.zeros(1, 3, side, side),),
        input_names=["pictures"],
        dynamic_shapes=[any_size] if isinstance(network, Finder) else None,
        opset_version=18,
        verbose=False,
    )
    assert program is not None
    model = program.model_proto
    # The exporter notes each step's Python source, with its path.
    for node in model.graph.node:
        node.ClearField("metadata_props")
    onnx.save(model, file)
