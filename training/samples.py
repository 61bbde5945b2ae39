"""Batches for the networks: cuts from scenes, each as another camera might have taken it."""

import cmath
import math
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from league.photos.networks import (
    CELL,
    INKS,
    NAMER_SIDE,
    PROOFREADER_SIDE,
    TILE_WIDTH,
    TILES,
    Floats,
    cell_pose,
)
from league.photos.poses import Pose, cut_out
from training.layouts import Mark
from training.scenes import Scene
from training.variations import hide_foot, repainted, retaken

FINDER_SIDE = 112
CELLS = FINDER_SIDE // CELL
NO_TILE, NO_INK = len(TILES), len(INKS)
UPSIDE_DOWN: dict[int | str, int] = {6: 9, 9: 6, 8: 8}
# Depths in the picture, as `Pose.depth_in` gives them: of a numeral that can just be read, and of
# one that does not show at all.
READABLE, OUT_OF_SIGHT = -0.13, -0.33


class Scenes(NamedTuple):
    drawn: Sequence[Scene]
    real: Sequence[Scene]

    def any(self, random: Random) -> Scene:
        """Real photos are the smaller share: they show one edition on few tables."""
        return random.choice(self.real if random.random() < 0.2 else self.drawn)

    def any_tile(self, random: Random) -> tuple[Scene, Mark]:
        """One time in twelve, the scene is cropped so that its edge passes through the tile."""
        while True:
            scene = self.any(random)
            # The labels of a tile at a photo's own edge do not give its pose.
            mark = random.choice(scene.marks) if scene.marks else None
            if mark and mark.pose.depth_in(scene.picture) > 0.1:
                if random.random() < 1 / 12:
                    return _cropped(scene, mark, random.uniform(READABLE, 0.35), random)
                return scene, mark


def _cropped(scene: Scene, mark: Mark, depth: float, random: Random) -> tuple[Scene, Mark]:
    """Move one of the scene's edges, so that the marked numeral lies at that depth."""
    box, side = [0, 0, *scene.picture.size], random.randrange(4)
    centre, reach = mark.pose.centre, depth * mark.pose.width
    box[side] = round((centre.real, centre.imag)[side % 2] + (reach if side > 1 else -reach))
    left, top, right, bottom = box
    if min(right - left, bottom - top) < 1:
        return scene, mark

    def moved(one: Mark) -> Mark:
        return one._replace(pose=Pose(one.pose.centre - complex(left, top), one.pose.across))

    picture = scene.picture.crop((left, top, right, bottom))
    return Scene(picture, list(map(moved, scene.marks))), moved(mark)


class Decoy(NamedTuple):
    """A place that the finder took for a tile."""

    scene: Scene
    pose: Pose


def finder_sample(scenes: Scenes, random: Random) -> tuple[Floats, Floats]:
    """A picture, and for each cell: the heat, whether it counts, and the pose's correction."""
    scene = scenes.any(random)
    centre, width = _anywhere(scene, random), random.uniform(20, 80)
    # A bare table is taken as it comes. Any other scene gives way to the view of some tile.
    if scene.marks:
        scene, (_, pose, _) = scenes.any_tile(random)
        centre = _anywhere(scene, random)
        is_far_too_near = random.random() < 0.08
        width = pose.width * 2 ** (
            random.uniform(-2.5, -1.4) if is_far_too_near else random.uniform(-1, 1)
        )
        if random.random() < 0.6:
            centre = pose.centre + complex(random.gauss(0, width), random.gauss(0, width))
    view = Pose(centre, cmath.rect(width, random.uniform(0, math.tau)))
    picture = cut_out(scene.picture, view, side=FINDER_SIDE, tile_width=TILE_WIDTH)
    scale, middle = TILE_WIDTH / view.across, complex(FINDER_SIDE, FINDER_SIDE) / 2
    poses = [
        Pose((pose.centre - centre) * scale + middle, pose.across * scale)
        for _, pose, _ in scene.marks
    ]
    depths = [mark.pose.depth_in(scene.picture) for mark in scene.marks]
    return retaken(picture, random), _cells(poses, depths)


def _cells(poses: Sequence[Pose], depths: Sequence[float]) -> Floats:
    cells = np.zeros((7, CELLS, CELLS), np.float32)
    heat, counts = cells[0], cells[1]
    counts[:] = 1
    steps = (np.arange(CELLS) + 0.5) * CELL
    for pose, depth in zip(poses, depths, strict=True):
        x, y = pose.centre.real, pose.centre.imag
        inside = min(x, y, FINDER_SIDE - x, FINDER_SIDE - y)
        if pose.width > 2.8 * TILE_WIDTH or inside < -12 or depth < OUT_OF_SIGHT:
            continue
        distance = np.hypot(steps - x, steps[:, None] - y)
        if not (inside > 0 and 12 < pose.width < 62 and depth >= READABLE):
            # Neither a miss nor a find is a fault: another scale, or the next cut, has this one.
            counts[distance < 0.4 * pose.width] = 0
            continue
        np.maximum(heat, np.exp(-((distance / (0.1 * pose.width + 2)) ** 2)) * 0.999, out=heat)
        heat[int(y // CELL), int(x // CELL)] = 1
        for row, column in np.argwhere(distance < 1.5 * CELL):
            cells[2:, row, column] = cell_pose(row, column).correction_to(pose)
    return cells


def namer_sample(scenes: Scenes, decoys: Sequence[Decoy], random: Random) -> tuple[Floats, Floats]:
    """A picture, and its tile's index, whether it is upright, and the pose's correction."""
    kind = random.random()
    scene, mark = scenes.any_tile(random)
    if kind < 0.76:
        tile, pose, _ = mark
        view = _roughly(pose, random).turned(random.choice([1, -1]))
        is_upright = (pose.across / view.across).real > 0
        answer = [TILES.index(tile), is_upright, *view.correction_to(pose)]
    else:
        if kind < 0.77:
            scene, mark = _cropped(scene, mark, OUT_OF_SIGHT - random.uniform(0.03, 0.3), random)
            view = _roughly(mark.pose, random).turned(random.choice([1, -1]))
        elif kind > 0.85 and decoys:
            scene, pose = random.choice(decoys)
            view = _roughly(pose, random).turned(random.choice([1, -1]))
        else:
            view = _beside_the_tiles(scene, mark.pose, random)
        if is_on_a_tile(view, scene):
            return namer_sample(scenes, decoys, random)
        answer = [NO_TILE, *[0] * 6]
    picture = cut_out(scene.picture, view, side=NAMER_SIDE, tile_width=TILE_WIDTH)
    if random.random() < 0.05:
        hide_foot(picture, random)
    return retaken(picture, random), np.array(answer, np.float32)


def proofreader_sample(scenes: Scenes, random: Random) -> tuple[Floats, Floats]:
    """A picture of a numeral, the index of the tile that it shows, and that of its colour.

    Upside down, a 6 shows a 9 and an 8 an 8. Any other numeral that is not upright shows no tile.
    """
    scene, (tile, pose, colour) = scenes.any_tile(random)
    shift = complex(random.gauss(0, 0.05), random.gauss(0, 0.05))
    slip = cmath.rect(math.exp(random.gauss(0, 0.13)), random.gauss(0, 0.12))
    turn = random.choice([1] * 17 + [-1, -1, random.choice([1j, -1j])])
    shown = tile if turn == 1 else UPSIDE_DOWN.get(tile) if turn == -1 else None
    view = Pose(pose.centre + shift * pose.across, pose.across * slip * turn)
    picture = cut_out(scene.picture, view, side=PROOFREADER_SIDE, tile_width=TILE_WIDTH)
    if random.random() < 0.12:
        hide_foot(picture, random)
    answer = [TILES.index(shown) if shown else NO_TILE, INKS.index(colour) if colour else NO_INK]
    return retaken(repainted(picture, random), random), np.array(answer, np.float32)


def is_on_a_tile(pose: Pose, scene: Scene) -> bool:
    return any(
        abs(pose.centre - true.centre) < 0.36 * true.width
        and 0.5 < pose.width / true.width < 2
        and true.depth_in(scene.picture) > OUT_OF_SIGHT
        for _, true, _ in scene.marks
    )


def _anywhere(scene: Scene, random: Random) -> complex:
    return complex(*(random.uniform(0, side) for side in scene.picture.size))


def _roughly(pose: Pose, random: Random) -> Pose:
    """As the finder might have it: mostly close, and now and then well off."""
    slack = random.choice([1, 1, 1, 2])
    shift = complex(random.gauss(0, 0.05 * slack), random.gauss(0, 0.05 * slack))
    angle = random.uniform(0, math.tau) if random.random() < 0.1 else random.gauss(0, 0.12 * slack)
    turn = cmath.rect(math.exp(random.gauss(0, 0.1 * slack)), angle)
    return Pose(pose.centre + shift * pose.across, pose.across * turn)


def _beside_the_tiles(scene: Scene, pose: Pose, random: Random) -> Pose:
    """Between two numerals, on a logo, on one figure of a numeral from too near, or anywhere."""
    if random.random() < 0.3:
        return Pose(
            _anywhere(scene, random), cmath.rect(random.uniform(20, 120), random.gauss(0, 3))
        )
    pose = _roughly(pose, random)
    foot = complex(random.gauss(0, 0.25), random.uniform(0.5, 1)), random.uniform(0.35, 1.2)
    shift, scale = random.choice([(0.5, 1), (-0.5, 1), foot, foot, foot, (0.15, 0.4), (0.5, 2)])
    turn = random.choice([1, -1, 1j ** random.uniform(0, 4)])
    return Pose(pose.centre + shift * pose.across, pose.across * scale * turn)
