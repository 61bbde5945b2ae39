"""Finds the spots in a picture that may hold a tile, and how likely each tile is there."""

import math
from collections.abc import Iterable, Sequence
from statistics import median_high
from typing import NamedTuple

import numpy as np
from PIL import Image

from league.photos.networks import TILES, Floats, Networks, Proof, Proposal
from league.photos.poses import Pose

# Heat is the finder's confidence that a spot holds a numeral, from 0 to 1.
LEAST_HEAT = 0.25
# At `EVEN_HEAT` the finder leaves the namer's opinion as it is. Past `MOST_HEAT` it adds no more.
EVEN_HEAT, MOST_HEAT = 0.6, 0.9
# The largest set has 160 tiles, so only a pattern that fools the finder gives more.
MOST_PROPOSALS = 250
# A candidate that is less likely a tile than this is forgotten.
LEAST_PRESENCE = 0.1
# A pose may be askew, so the proofreader cannot make a tile less likely than by this factor.
LEAST_NUMERAL = 0.2
# Each candidate is looked at both ways up, and at two sizes. A minus turns it upside down.
VIEWS = (0.92, -0.92, 1.08, -1.08)
SIX_AND_NINE = [TILES.index(6), TILES.index(9)]
# A candidate gets another look if its clarity is less than this, or if it is narrower or wider than
# these shares of the usual width.
CLEAR_ENOUGH = 0.8
NARROW, WIDE = 0.8, 1.3


class Candidate(NamedTuple):
    pose: Pose  # perhaps upside down
    presence: float  # the chance that it is a tile at all
    chances: Floats  # the namer's, of each of `TILES`
    upright: float  # 1 if the pose is the right way up, to -1
    proofs: tuple[Proof, Proof]  # the proofreader's answers for the pose, and for it upside down

    @property
    def clarity(self) -> float:
        """The chance that both networks give to one shape. It is low if the pose is askew."""
        by_proof = np.maximum(*(by_shape(proof.chances[:-1]) for proof in self.proofs))
        return float((by_shape(self.chances) * by_proof).max())

    @property
    def direction(self) -> complex:
        """The direction in which the numeral reads, as a complex number of length 1."""
        return self.pose.across / math.copysign(self.pose.width, self.upright)


def by_shape(chances: Floats) -> Floats:
    """Give both 6 and 9 the chance of the shape that they share."""
    shared = chances.copy()
    shared[SIX_AND_NINE] = chances[SIX_AND_NINE].sum()
    return shared


def proposals_in(picture: Image.Image, networks: Networks) -> list[Proposal]:
    """The finder's distinct proposals. A list longer than `MOST_PROPOSALS` was cut short."""
    return _distinct(networks.propose(picture, LEAST_HEAT), picture)


def examine(
    picture: Image.Image, proposals: Sequence[Proposal], networks: Networks
) -> list[Candidate]:
    """Have the namer straighten each proposal, drop the hopeless, and look closely at the rest."""
    first = networks.look(picture, [pose for _, pose in proposals])
    corrected = (
        Proposal(heat, pose.corrected(first.corrections[row].tolist()))
        for row, (heat, pose) in enumerate(proposals)
        if _presence(heat, first.chances[row]) > LEAST_PRESENCE / 5
    )
    looked_at = {
        one: _look_closely(picture, one, networks) for one in _distinct(corrected, picture)
    }
    models = _of_usual_size([one.pose for one in looked_at.values() if one.clarity >= CLEAR_ENOUGH])
    candidates = [
        _second_look(picture, candidate, proposal.heat, models, networks)
        for proposal, candidate in looked_at.items()
    ]
    kept: list[Candidate] = []
    for candidate in sorted(candidates, key=lambda candidate: -candidate.presence):
        if candidate.presence >= LEAST_PRESENCE and not any(
            _same_tile(candidate, one) for one in kept
        ):
            kept.append(candidate)
    return kept


def _distinct(proposals: Iterable[Proposal], picture: Image.Image) -> list[Proposal]:
    """Drop the proposals that repeat an earlier proposal, or are larger than the picture."""
    kept: list[Proposal] = []
    for heat, pose in proposals:
        if pose.width < max(picture.size) and not any(
            abs(pose.centre - other.centre) < 0.2 * other.width
            and 0.7 < pose.width / other.width < 1.4
            for _, other in kept
        ):
            kept.append(Proposal(heat, pose))
            if len(kept) > MOST_PROPOSALS:
                break
    return kept


def _look_closely(picture: Image.Image, proposal: Proposal, networks: Networks) -> Candidate:
    views = [proposal.pose.turned(view) for view in VIEWS]
    looks = networks.look(picture, views)
    chances = looks.chances.mean(axis=0)
    upright = float(np.mean(looks.upright * np.sign(VIEWS)))
    poses = list(map(Pose.corrected, views, looks.corrections.tolist()))
    pose = Pose(
        sum(one.centre for one in poses) / len(poses),
        sum(one.facing(proposal.pose).across for one in poses) / len(poses),
    )
    proofs = networks.proofread(picture, pose), networks.proofread(picture, pose.turned(-1))
    is_numeral = max(1 - float(proof.chances[-1]) for proof in proofs)
    presence = _presence(proposal.heat, chances, max(is_numeral, LEAST_NUMERAL))
    return Candidate(pose, presence, chances[:-1], upright, proofs)


def _of_usual_size(poses: Sequence[Pose]) -> list[Pose]:
    usual = median_high([pose.width for pose in poses] or [1])
    return [pose for pose in poses if NARROW < pose.width / usual < WIDE]


def _second_look(
    picture: Image.Image,
    candidate: Candidate,
    heat: float,
    models: Sequence[Pose],
    networks: Networks,
) -> Candidate:
    """Try a doubtful candidate turned, and at the size and slant of the nearest clear tile.

    The finder often gets those wrong on a rack, where a tile's edges are hidden. At too small a
    size, the 3 of a large 13 even passes for a clear numeral.
    """
    pose, guesses = candidate.pose, []
    near = [one for one in models if 0.5 < abs(one.centre - pose.centre) / one.width < 4]
    model = min(near, key=lambda one: abs(one.centre - pose.centre), default=pose)
    clarity = candidate.clarity * (1 if NARROW < pose.width / model.width < WIDE else 0.5)
    if clarity >= CLEAR_ENOUGH:
        return candidate
    for across in (model.across, pose.across / pose.width * model.width * 1j):
        guess = Pose(pose.centre, across)
        [correction] = networks.look(picture, [guess]).corrections.tolist()
        guesses.append(Proposal(heat, Pose(guess.corrected(correction).centre, across)))
    looks = (_look_closely(picture, guess, networks) for guess in guesses)
    again = max(looks, key=lambda look: look.clarity)
    if again.clarity <= clarity:
        return candidate
    # Both looks count here, or a knot in the table would get two tries at passing for a tile.
    return again._replace(presence=(candidate.presence + again.presence) / 2)


def _presence(heat: float, chances: Floats, is_numeral: float = 1) -> float:
    """The chance that a spot is a tile, by all three networks: one thing seldom fools them all."""
    heat = min(heat, MOST_HEAT)
    for_it = (heat / EVEN_HEAT) ** 2 * float(chances[:-1].sum()) * is_numeral
    against = ((1 - heat) / (1 - EVEN_HEAT)) ** 2 * float(chances[-1])
    return for_it / (for_it + against)


def _same_tile(one: Candidate, other: Candidate) -> bool:
    """On a rack that is seen from low, two rows can be under half a tile's width apart."""
    return abs(one.pose.centre - other.pose.centre) < 0.35 * max(one.pose.width, other.pose.width)
