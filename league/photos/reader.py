"""Reads the tiles in a photo, and says how far to trust each."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from statistics import median
from typing import NamedTuple

import numpy as np
from PIL import Image

from league.photos.candidates import MOST_PROPOSALS, examine, proposals_in
from league.photos.networks import MODEL, TILES, Networks
from league.photos.poses import Pose
from league.photos.proofreading import ReadTile, proofread
from league.photos.quality import is_blurred, is_dark

# A larger picture shows the networks nothing more.
WORKING_SIDE = 1280
SHIPPED = Networks(MODEL)

# A tile is sure if its overall chance and the namer's own confidence both reach these.
SURE_CHANCE, SURE_CONFIDENCE = 0.95, 0.6
# The presence that a candidate needs to count as a tile: next to a clear tile in its row, elsewhere
# with a tile's size and room, and otherwise.
POSSIBLE, LIKELY, CLEAR = 0.4, 0.8, 0.97


class Fault(StrEnum):
    DARK = auto()
    BLURRED = auto()
    EMPTY = auto()


class FoundTile(NamedTuple):
    read: ReadTile
    sure: bool  # of its number


class Findings(NamedTuple):
    """The tiles in a picture, before they are laid out as a rack or as a table."""

    size: tuple[int, int]  # of the picture
    tiles: Sequence[FoundTile] = ()  # row by row
    fault: Fault | None = None
    complete: bool = False  # nothing unmarked came close to being a tile


@dataclass(frozen=True)
class SeenTile:
    """A tile in a photo: its numeral's `x` and `y` and its width, as fractions of the picture."""

    tile: int | str
    x: float
    y: float
    size: float
    sure: bool
    second: int | str | None  # the next best guess


@dataclass(frozen=True)
class PhotoReading:
    tiles: tuple[SeenTile, ...] = ()
    fault: Fault | None = None
    complete: bool = False  # nothing unmarked came close to being a tile

    @property
    def sure(self) -> bool:
        return self.complete and all(tile.sure for tile in self.tiles)


def read_rack(picture: Image.Image) -> PhotoReading:
    """Read the tiles in an RGB picture, row by row."""
    return as_rack(find_tiles(picture))


def as_rack(findings: Findings) -> PhotoReading:
    tiles = tuple(_seen(found, *findings.size) for found in findings.tiles)
    return PhotoReading(tiles, findings.fault, findings.complete)


def find_tiles(picture: Image.Image) -> Findings:
    if is_dark(picture):
        return Findings(picture.size, fault=Fault.DARK)
    proposals = proposals_in(picture, SHIPPED)
    candidates = proofread(examine(picture, proposals, SHIPPED))
    taken = _in_rows(_tiles_among(candidates, picture))
    tiles = [FoundTile(read, _is_sure(read, taken, picture)) for read in taken]
    complete = 0 < len(taken) == len(candidates) and len(proposals) <= MOST_PROPOSALS
    if not is_blurred(picture):
        return Findings(picture.size, tiles, None if tiles else Fault.EMPTY, complete)
    if complete and all(tile.sure for tile in tiles):
        # Blur can wipe out a pale numeral and leave the others plain.
        return Findings(picture.size, tiles, complete=False)
    return Findings(picture.size, fault=Fault.BLURRED)


def _tiles_among(candidates: Sequence[ReadTile], picture: Image.Image) -> list[ReadTile]:
    """Pick the real tiles. Lettering can look like a tile, but seldom has its size and room."""
    clear = [candidate.pose for candidate in candidates if candidate.presence >= CLEAR]
    usual = median(one.width for one in clear) if clear else None

    def presence_needed(pose: Pose) -> float:
        has_size = usual is None or 0.72 < pose.width / usual < 1.4
        if has_size and any(one.is_beside(pose.centre) for one in clear):
            return POSSIBLE
        # The edge has left less than half of this numeral, and no neighbour helps to name it.
        if pose.depth_in(picture) < 0:
            return math.inf
        has_room = all(abs(pose.centre - one.centre) > 0.6 * one.width for one in clear)
        return LIKELY if has_size and has_room else CLEAR

    return [one for one in candidates if one.presence >= presence_needed(one.pose)]


def _in_rows(candidates: Sequence[ReadTile]) -> list[ReadTile]:
    """Sort tiles into reading order. Each joins the row most level with it, so rows may slant."""
    rows: list[list[ReadTile]] = []
    for candidate in sorted(candidates, key=lambda candidate: candidate.pose.centre.real):
        gaps = [abs((candidate.pose.centre - row[-1].pose.centre).imag) for row in rows]
        if gaps and min(gaps) < 0.6 * candidate.pose.width:
            rows[gaps.index(min(gaps))].append(candidate)
        else:
            rows.append([candidate])
    rows.sort(key=lambda row: median(candidate.pose.centre.imag for candidate in row))
    return [candidate for row in rows for candidate in row]


def _is_sure(read: ReadTile, everyone: Sequence[ReadTile], picture: Image.Image) -> bool:
    width = read.pose.width
    is_likely = bool(read.presence * read.chances.max() >= SURE_CHANCE)
    usual = median(other.pose.width for other in everyone)
    # What the picture's edge leaves of a 12 is a perfect 1 or 2, on a tile that seems narrow.
    is_whole = read.pose.depth_in(picture) > 0.4 * max(1, usual / width)
    # A much smaller one lies far behind the rack. A much larger one may be two taken as one.
    is_in_scale = 0.6 < width / usual < 1.5
    return is_likely and read.confidence >= SURE_CONFIDENCE and is_whole and is_in_scale


def _seen(found: FoundTile, width: int, height: int) -> SeenTile:
    pose, chances = found.read.pose, found.read.chances
    best, second = np.argsort(-chances)[:2]
    return SeenTile(
        tile=TILES[best],
        x=min(max(pose.centre.real / width, 0), 1),
        y=min(max(pose.centre.imag / height, 0), 1),
        size=pose.width / width,
        sure=found.sure,
        second=TILES[second] if chances[second] > 0.01 else None,
    )
