"""The networks' layers, and what each is taught by."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from training.samples import NO_INK, NO_TILE


def _layer(inputs: int, outputs: int, stride: int = 1, size: int = 3) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, size, stride, (size - 1) // 2, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(inplace=True),
    )


class Finder(nn.Module):
    """For each cell: the heat of a numeral's centre, and the correction of the cell's pose."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(_layer(3, 16, 2, 4), _layer(16, 32, 2))
        self.middle = nn.Sequential(_layer(32, 48, 2), _layer(48, 48))
        self.coarse = nn.Sequential(_layer(48, 64, 2), _layer(64, 64), _layer(64, 48, size=1))
        self.joined = nn.Sequential(_layer(48, 48), _layer(48, 32, size=1))
        answers = nn.Conv2d(32, 6, 1)
        self.head = nn.Sequential(_layer(32, 32), answers)
        # Nearly every cell is cold.
        answers.bias = nn.Parameter(torch.tensor([-4.0, 0, 0, 0, 0, 0]))

    def forward(self, pictures: Tensor) -> Tensor:
        fine = self.fine(pictures - 0.5)
        middle = self.middle(fine)
        middle = middle + functional.interpolate(self.coarse(middle), scale_factor=2)
        answers: Tensor = self.head(
            fine + functional.interpolate(self.joined(middle), scale_factor=2)
        )
        return answers

    def loss(self, answers: Tensor, cells: Tensor) -> Tensor:
        """The heat's is a focal loss, so that the many easy cells do not drown the few centres."""
        heat, counts, corrections = cells[:, 0], cells[:, 1], cells[:, 2:]
        score, is_centre = answers[:, 0], heat == 1
        missed = -functional.logsigmoid(score) * torch.sigmoid(-score) ** 2
        imagined = -functional.logsigmoid(-score) * torch.sigmoid(score) ** 2 * (1 - heat) ** 4
        found = torch.where(is_centre, missed, imagined * counts).sum() / (is_centre.sum() + 1)
        is_near = corrections.abs().sum(dim=1) > 0
        errors = _pose_errors(answers[:, 1:].movedim(1, -1), corrections.movedim(1, -1))
        return found + (errors * is_near).sum() / (is_near.sum() + 1)


class Namer(nn.Module):
    """A score for each tile and for none, one for being upright, and the pose's correction."""

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            _layer(3, 16, 2, 4),
            _layer(16, 32),
            _layer(32, 64, 2),
            _layer(64, 64),
            _layer(64, 96, 2),
            _layer(96, 96),
            _layer(96, 64, 2),
            nn.Flatten(),
            nn.Linear(64 * 4 * 4, 128, bias=False),
            nn.BatchNorm1d(128),
            nn.ReLU(),
            nn.Linear(128, NO_TILE + 7),
        )

    def forward(self, pictures: Tensor) -> Tensor:
        answers: Tensor = self.layers(_evened(pictures))
        return answers

    def loss(self, answers: Tensor, wanted: Tensor) -> Tensor:
        tiles = wanted[:, 0].long()
        named = functional.cross_entropy(answers[:, :-6], tiles, label_smoothing=0.005)
        upright = functional.binary_cross_entropy_with_logits(
            answers[:, -6], wanted[:, 1], reduction="none"
        )
        posed = _pose_errors(answers[:, -5:], wanted[:, 2:])
        return named + ((upright + posed) * (tiles != NO_TILE)).mean() / 2


class Proofreader(nn.Module):
    """A score for each tile the right way up, one for anything else, and one for each colour."""

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            _layer(6, 32, 2, 4),
            _layer(32, 32),
            _layer(32, 64, 2),
            _layer(64, 64),
            _layer(64, 64, 2),
            _layer(64, 64),
            nn.Flatten(),
            nn.Linear(64 * 4 * 4, 64, bias=False),
            nn.BatchNorm1d(64),
            nn.ReLU(),
            nn.Linear(64, NO_TILE + 1 + NO_INK),
        )

    def forward(self, pictures: Tensor) -> Tensor:
        # The brightest patch is the tile itself, so dividing by it takes out the light's colour.
        white = functional.avg_pool2d(pictures, 4).amax(dim=(2, 3), keepdim=True)
        balanced = (pictures + 0.02) / (white + 0.02)
        tints = balanced - balanced.mean(dim=1, keepdim=True)
        answers: Tensor = self.layers(torch.cat([_evened(balanced), tints * 6], dim=1))
        return answers

    def loss(self, answers: Tensor, wanted: Tensor) -> Tensor:
        tiles, inks = wanted.long().T
        named = functional.cross_entropy(answers[:, :-NO_INK], tiles, label_smoothing=0.005)
        return named + functional.cross_entropy(
            answers[:, -NO_INK:], inks, ignore_index=NO_INK, label_smoothing=0.001
        )


Network = Finder | Namer | Proofreader


def _evened(pictures: Tensor) -> Tensor:
    """Take out the light's colour and strength, which say nothing about a numeral's shape."""
    pictures = pictures - pictures.mean(dim=(2, 3), keepdim=True)
    contrast = pictures.square().mean(dim=(1, 2, 3), keepdim=True).sqrt()
    return pictures / (contrast + 0.02)


def _pose_errors(given: Tensor, wanted: Tensor) -> Tensor:
    return (given - wanted).abs() @ torch.tensor([2, 2, 1.5, 0.5, 0.5])
