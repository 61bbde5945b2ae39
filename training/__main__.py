"""Trains the finder, then the namer on the finder's own mistakes, and the proofreader."""

import logging
from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path
from random import Random

import torch

from bench.labels import LabelledPhoto, labelled_photos
from league.photos.networks import MODEL, NAMER_SIDE, PROOFREADER_SIDE, Networks
from training.fitting import fit, save
from training.layers import Finder, Namer, Proofreader
from training.photos import faces_in, photo_scene
from training.samples import (
    FINDER_SIDE,
    Decoy,
    Scenes,
    finder_sample,
    is_on_a_tile,
    namer_sample,
    proofreader_sample,
)
from training.scenes import draw_scene

logger = logging.getLogger(__name__)
SEED = 2027
SCENES, FINDER_STEPS, NAMER_STEPS, PROOFREADER_STEPS = 10000, 6000, 12000, 16000


def main() -> None:
    trainers = {"finder": train_finder, "namer": train_namer, "proofreader": train_proofreader}
    parser = ArgumentParser(prog="scripts/train", description=__doc__)
    parser.add_argument("photos", type=Path, help="a folder of photos with a labels.json")
    parser.add_argument("--hold-out", nargs="*", default=[], metavar="PATTERN", help="file names")
    parser.add_argument("--effort", type=float, default=1, help="0.1 takes a tenth as long")
    parser.add_argument("--into", type=Path, default=MODEL, help="where the networks are saved")
    parser.add_argument("--only", nargs="+", choices=trainers, default=trainers, help="networks")
    options = parser.parse_args()
    logging.basicConfig(format="%(asctime)s %(message)s")
    for name in ("training", __name__):
        logging.getLogger(name).setLevel(logging.INFO)
    photos = [
        photo
        for photo in labelled_photos(options.photos)
        if not any(map(photo.file.match, options.hold_out))
    ]
    options.into.mkdir(parents=True, exist_ok=True)
    # More threads would add up in another order, and give other weights.
    torch.set_num_threads(1)
    scenes = make_scenes(photos, options.effort)
    for name in options.only:
        trainers[name](scenes, options.effort, options.into)


def make_scenes(photos: Sequence[LabelledPhoto], effort: float) -> Scenes:
    logger.info("Drawing scenes, beside %d photos", len(photos))
    random, real = Random(SEED), [photo_scene(photo) for photo in photos]
    faces = [face for scene in real for face in faces_in(scene)]
    tables = [scene.picture for scene in real if not scene.marks]
    return Scenes([draw_scene(faces, tables, random) for _ in range(_part(SCENES, effort))], real)


def train_finder(scenes: Scenes, effort: float, folder: Path) -> None:
    logger.info("Training the finder")
    torch.manual_seed(SEED)
    random, finder = Random(SEED), Finder()
    fit(finder, lambda: finder_sample(scenes, random), steps=_part(FINDER_STEPS, effort), batch=32)
    save(finder, folder / "finder.onnx", side=FINDER_SIDE)


def train_namer(scenes: Scenes, effort: float, folder: Path) -> None:
    decoys = [
        Decoy(scene, proposal.pose)
        for scene in [*scenes.real, *scenes.drawn[::5]]
        for proposal in Networks(folder).propose(scene.picture, least_heat=0.12)
        if not is_on_a_tile(proposal.pose, scene)
    ]
    logger.info("Training the namer, with %d of the finder's mistakes", len(decoys))
    torch.manual_seed(SEED)
    random, namer = Random(SEED), Namer()
    steps = _part(NAMER_STEPS, effort)
    fit(namer, lambda: namer_sample(scenes, decoys, random), steps=steps, batch=128)
    save(namer, folder / "namer.onnx", side=NAMER_SIDE)


def train_proofreader(scenes: Scenes, effort: float, folder: Path) -> None:
    logger.info("Training the proofreader")
    torch.manual_seed(SEED)
    random, proofreader = Random(SEED), Proofreader()
    steps = _part(PROOFREADER_STEPS, effort)
    fit(proofreader, lambda: proofreader_sample(scenes, random), steps=steps, batch=128)
    save(proofreader, folder / "proofreader.onnx", side=PROOFREADER_SIDE)


def _part(whole: int, effort: float) -> int:
    return max(round(whole * effort), 3)


if __name__ == "__main__":
    main()
