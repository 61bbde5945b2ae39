"""The three trained networks: the finder, the namer and the proofreader.

`training/` makes them, and takes the sizes of what they see from here.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from PIL import Image

from league.photos.poses import Pose, cut_out

Floats = NDArray[np.float32]

MODEL = Path(__file__).parent / "model"
TILES: tuple[int | str, ...] = (*range(1, 14), "J")
# Black, blue, red and orange, by their letters in a meld.
INKS = "kbro"
# The finder answers for each cell of this many pixels, and takes sides that are whole blocks.
CELL, BLOCK = 4, 16
# In pixels. The finder knows tiles from half to twice this wide, and the namer sees them at this.
TILE_WIDTH = 28
NAMER_SIDE = 56
# The proofreader sees only the numeral, so that no edition's tiles or racks can mislead it.
PROOFREADER_SIDE = 32

FINDER_SIDES = (800, 400, 200, 100)
# Black pixels around the picture, since the middle of a numeral at its edge may lie outside.
MARGIN = 8


class Proposal(NamedTuple):
    heat: float  # the finder's confidence, from 0 to 1
    pose: Pose


class Looks(NamedTuple):
    """The namer's answers for some poses. Each array has a row for each pose."""

    chances: Floats  # of each of `TILES`, and last of no tile
    upright: Floats  # 1 for the right way up, to -1 for upside down
    corrections: Floats


class Proof(NamedTuple):
    """The proofreader's answers for one pose."""

    chances: Floats  # of each of `TILES` the right way up, and last of anything else
    inks: Floats  # the chance of each of `INKS`


class Networks:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def propose(self, picture: Image.Image, least_heat: float) -> list[Proposal]:
        """Every spot that might be a numeral, the likeliest first. Many come twice."""
        brightest = max(float(np.percentile(np.asarray(picture.reduce(4)), 99.5)), 1)
        scales = [side / max(picture.size) for side in FINDER_SIDES]
        found = [
            proposal
            for scale in scales
            for proposal in self._propose_at(picture, scale, brightest, least_heat)
        ]
        return sorted(found, key=lambda proposal: -proposal.heat)

    def _propose_at(
        self, picture: Image.Image, scale: float, white: float, least_heat: float
    ) -> Iterator[Proposal]:
        width, height = (max(round(side * scale), 1) for side in picture.size)
        pixels = np.asarray(picture.resize((width, height), Image.Resampling.BILINEAR), np.float32)
        margins = [(MARGIN, MARGIN + -(side + 2 * MARGIN) % BLOCK) for side in (height, width)]
        padded = np.pad(pixels / white, [*margins, (0, 0)])
        (answers,) = self._run("finder", padded[None])
        heat = (1 + np.tanh(answers[0] / 2)) / 2
        windows = np.lib.stride_tricks.sliding_window_view(np.pad(heat, 1), (3, 3))
        for row, column in np.argwhere((heat > least_heat) & (heat == windows.max(axis=(2, 3)))):
            pose = cell_pose(row, column).corrected(answers[1:, row, column].tolist())
            centre = pose.centre - complex(MARGIN, MARGIN)
            yield Proposal(float(heat[row, column]), Pose(centre / scale, pose.across / scale))

    def look(self, picture: Image.Image, poses: Sequence[Pose]) -> Looks:
        # One at a time, so that a table full of tiles takes no more memory than a rack.
        answers = np.empty((len(poses), len(TILES) + 7), np.float32)
        for row, pose in enumerate(poses):
            square = cut_out(picture, pose, side=NAMER_SIDE, tile_width=TILE_WIDTH)
            answers[row] = self._run("namer", np.asarray(square, np.float32)[None] / 255)[0]
        # A score for each tile and for none, one for being upright, and five corrections.
        scores, upright, corrections = answers[:, :-6], answers[:, -6], answers[:, -5:]
        return Looks(_as_chances(scores), np.tanh(upright / 2), corrections)

    def proofread(self, picture: Image.Image, pose: Pose) -> Proof:
        square = cut_out(picture, pose, side=PROOFREADER_SIDE, tile_width=TILE_WIDTH)
        (scores,) = self._run("proofreader", np.asarray(square, np.float32)[None] / 255)
        return Proof(_as_chances(scores[: -len(INKS)]), _as_chances(scores[-len(INKS) :]))

    def _run(self, name: str, pictures: NDArray[np.floating]) -> Floats:
        session = _session(self.folder / f"{name}.onnx")
        (answers,) = session.run(None, {"pictures": pictures.transpose(0, 3, 1, 2)})
        return np.asarray(answers)


def _as_chances(scores: Floats) -> Floats:
    return np.asarray(np.exp(scores - np.logaddexp.reduce(scores, axis=-1, keepdims=True)))


def cell_pose(row: int, column: int) -> Pose:
    """The guess that the finder corrects in this cell."""
    return Pose(complex(column + 0.5, row + 0.5) * CELL, TILE_WIDTH)


@cache
def _session(file: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    # One thread, so that the other cores stay free for saves.
    options.intra_op_num_threads = 1
    options.enable_cpu_mem_arena = False
    return onnxruntime.InferenceSession(file, options, providers=["CPUExecutionProvider"])
