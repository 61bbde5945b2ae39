"""Drawn photos: a layout on a table, seen at a slant, in uneven light."""

from collections.abc import Sequence
from io import BytesIO
from random import Random
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageChops, ImageFilter

from league.photos.networks import TILES
from league.photos.poses import Pose
from training.colours import as_picture, clouds
from training.editions import Edition, Face
from training.layouts import Layout, Mark
from training.tables import any_table

SIDE = 448
# A 6 and a 9 are the hardest to tell apart, and jokers vary most. `None` is a face-down tile.
POOL = (*TILES, 6, 9, "J", None)


class Scene(NamedTuple):
    picture: Image.Image
    marks: list[Mark]


def draw_scene(faces: Sequence[Face], tables: Sequence[Image.Image], random: Random) -> Scene:
    """Some are made of `faces` and `tables` that were cut from real photos."""
    if faces and random.random() < 0.15:
        layout = Layout(SIDE, lambda: random.choice(faces), random)
    else:
        edition = Edition(random)
        layout = Layout(SIDE, lambda: edition.face(random.choice(POOL)), random)
    random.choice([layout.rack, layout.rack, layout.melds, layout.heap])()
    return as_scene(layout, tables, random)


def as_scene(layout: Layout, tables: Sequence[Image.Image], random: Random) -> Scene:
    sheet, marks = _at_a_slant(layout, random)
    picture = any_table(SIDE, tables, random)
    depth = random.uniform(0.1, 0.8)
    shadow = sheet.getchannel("A").point(lambda part: part * depth)
    shadow = ImageChops.offset(shadow, random.randint(-6, 6), random.randint(-4, 8))
    picture.paste((0, 0, 0), mask=shadow.filter(ImageFilter.BoxBlur(random.uniform(1, 6))))
    picture.paste(sheet, mask=sheet)
    return Scene(_photographed(picture, random), marks)


def _at_a_slant(layout: Layout, random: Random) -> tuple[Image.Image, list[Mark]]:
    squash = random.choice([1, random.uniform(0.8, 1), random.uniform(0.58, 1)])
    narrow = random.choice([1, 1, random.uniform(0.72, 1)])
    nearing = random.gauss(0, 0.15) / SIDE, random.uniform(-0.4, 0.1) / SIDE
    middle = np.array([[1, 0, SIDE / 2], [0, 1, SIDE / 2], [0, 0, 1]])
    slant = np.array([[narrow, random.gauss(0, 0.12), 0], [0, squash, 0], [*nearing, 1]])
    forth = middle @ slant @ np.linalg.inv(middle)
    back = np.linalg.inv(forth)

    def moved(point: complex) -> complex:
        x, y, depth = forth @ (point.real, point.imag, 1)
        return complex(x, y) / float(depth)

    def slanted(centre: complex, across: complex) -> Pose:
        return Pose(moved(centre), moved(centre + across / 2) - moved(centre - across / 2))

    sheet = layout.sheet.transform(
        (SIDE, SIDE),
        Image.Transform.PERSPECTIVE,
        (back / back[2, 2]).ravel()[:8].tolist(),
        Image.Resampling.BILINEAR,
    )
    return sheet, [mark._replace(pose=slanted(*mark.pose)) for mark in layout.marks]


def _photographed(picture: Image.Image, random: Random) -> Image.Image:
    light = 1 + clouds(picture.size, 3, 3, random) * random.uniform(0, 0.3)
    if random.random() < 0.3:
        # The shadow of the phone or a hand.
        shade = (clouds(picture.size, 4, 4, random) * random.uniform(3, 25)).clip(0, 1)
        light *= 1 - shade * random.uniform(0.2, 0.6)
    pixels = np.asarray(picture, np.float32) * light[..., None]
    if random.random() < 0.2:
        glare = (clouds(picture.size, 9, 9, random) - 0.3).clip(0, 0.55)
        pixels += (255 - pixels) * glare[..., None]
    file = BytesIO()
    as_picture(pixels).save(file, "JPEG", quality=random.randint(45, 95))
    return Image.open(file).convert("RGB")
