"""Settles each candidate's number, colour and way up, with the proofreader's second opinion."""

import math
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np

from league.photos.candidates import Candidate, by_shape
from league.photos.networks import TILES, Floats
from league.photos.poses import Pose

# How much likelier a tile is to lie as all its neighbours do, than upside down among them.
NEIGHBOURS_ODDS = 30.0
NEIGHBOURS = 5
# Added to each of the proofreader's chances, so that it cannot rule out what it has never seen.
LEAST_CHANCE = 1e-4


class ReadTile(NamedTuple):
    pose: Pose  # the right way up
    presence: float  # the chance that it is a tile at all
    chances: Floats  # of each of `TILES`
    inks: Floats  # the chance of each of `INKS`
    confidence: float  # the namer's own, in the likeliest of `chances`

    @property
    def tile(self) -> int | str:
        return TILES[self.chances.argmax()]


def proofread(candidates: Sequence[Candidate]) -> list[ReadTile]:
    tiles = [_proofread(one, _upright_chance(one, candidates)) for one in candidates]
    numerals = [tile.pose for tile in tiles if tile.tile != "J"]
    return [
        tile._replace(pose=_in_line(tile.pose, numerals)) if tile.tile == "J" else tile
        for tile in tiles
    ]


def _in_line(joker: Pose, numerals: Sequence[Pose]) -> Pose:
    """A round face hides its slant, so give a joker that of the tile that it lies beside."""
    for numeral in sorted(numerals, key=lambda one: abs(one.centre - joker.centre)):
        if numeral.is_beside(joker.centre):
            return Pose(joker.centre, numeral.facing(joker).across)
    return joker


def _upright_chance(candidate: Candidate, candidates: Sequence[Candidate]) -> float:
    """Judge by the tile and by its neighbours, since a rack may hide a tile's foot."""
    others = [one for one in candidates if one is not candidate and abs(one.upright) > 0.5]
    others.sort(key=lambda one: abs(one.pose.centre - candidate.pose.centre))
    own = candidate.pose.across / candidate.pose.width
    likeness = [(one.direction / own).real for one in others[:NEIGHBOURS]]
    # 1 if all lie as this pose does, and -1 if all lie the other way. In a heap it is near 0.
    agreement = fmean(likeness) ** 3 if len(likeness) > 1 else 0
    odds = (1.001 + candidate.upright) / (1.001 - candidate.upright)
    odds *= math.pow(NEIGHBOURS_ODDS, agreement)
    return odds / (1 + odds)


def _proofread(candidate: Candidate, upright: float) -> ReadTile:
    poses = candidate.pose, candidate.pose.turned(-1)
    as_posed, turned = candidate.proofs
    if_as_posed = upright * (as_posed.chances[:-1] + LEAST_CHANCE)
    if_turned = (1 - upright) * (turned.chances[:-1] + LEAST_CHANCE)
    proof = if_as_posed + if_turned
    # The networks have an equal say in the numeral's shape. The way up tells a 6 from a 9.
    by_namer, by_proof = by_shape(candidate.chances), by_shape(proof)
    chances = np.sqrt(by_namer * by_proof) * proof / by_proof
    best = chances.argmax()
    return ReadTile(
        pose=poses[0] if if_as_posed[best] >= if_turned[best] else poses[1],
        presence=candidate.presence,
        chances=chances / chances.sum(),
        inks=(as_posed.inks + turned.inks) / 2,
        confidence=float(by_namer[best]),
    )
