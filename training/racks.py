"""Draws racks of three rows with large numerals, as labelled photos for the benchmark."""

import json
from argparse import ArgumentParser
from pathlib import Path
from random import Random

from training.editions import FACE_WIDTH, Edition
from training.layouts import Layout
from training.scenes import SIDE, Scene, as_scene

# Not the training's seed, nor 1950 or 1951, on whose racks the reader's thresholds were chosen.
SEED, RACKS = 1952, 200
# The set has about one joker to four of each number.
POOL = (*range(1, 14),) * 4 + ("J",)


def main() -> None:
    parser = ArgumentParser(prog="python -m training.racks", description=__doc__)
    parser.add_argument("folder", type=Path)
    folder, random = parser.parse_args().folder, Random(SEED)
    labels: dict[str, list[dict[str, object]]] = {}
    folder.mkdir(parents=True, exist_ok=True)
    while len(labels) < RACKS:
        picture, marks = draw_rack(random)
        corners = [corner for mark in marks for corner in mark.pose.corners]
        if marks and all(0 < part < SIDE for one in corners for part in (one.real, one.imag)):
            name = f"drawn-{len(labels):03}.png"
            picture.save(folder / name)
            labels[name] = [
                {"tile": f"{colour}{tile}", "outline": [[at.real, at.imag] for at in pose.corners]}
                for tile, pose, colour in marks
            ]
    (folder / "labels.json").write_text(json.dumps(labels))


def draw_rack(random: Random) -> Scene:
    edition = Edition(random)
    while edition.numeral_height < 0.6 * FACE_WIDTH:
        edition = Edition(random)
    layout = Layout(SIDE, lambda: edition.face(random.choice(POOL)), random)
    layout.rack(rows=3)
    return as_scene(layout, [], random)


if __name__ == "__main__":
    main()
