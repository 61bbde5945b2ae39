"""Skill, estimated by openskill from the order in which each round's seats finished."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

from scoring.rounds import RoundResult

STARTING_RATING = 1000

_MODEL = PlackettLuce(
    # openskill adds up a team's skills. Around 0, sharing a rack is no advantage in itself.
    mu=0.0,
    # The luck in one round (beta) outweighs the likely gap between two players (sigma).
    sigma=80.0,
    beta=100.0,
    tau=1.0,
    # The default slows the fall in uncertainty so much that it would never tell anyone apart.
    gamma=lambda *_: 1.0,
)


class Rating(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def value(self) -> float:
        return STARTING_RATING + self.mu

    @property
    def margin(self) -> float:
        """The true rating is this close, about 19 times in 20."""
        return 2 * self.sigma


def finishing_order(result: RoundResult[int]) -> dict[int, int]:
    """Lower is better. Where racks were not counted, only the winner is ahead of anyone."""
    return result.values or {seat: int(seat not in result.winners) for seat in result.racks}


def rate(teams: Sequence[Sequence[Rating]], order: Sequence[int]) -> list[list[Rating]]:
    """The ratings after a round that these teams finished in this order."""
    rated = _MODEL.rate(
        [[_MODEL.rating(*rating) for rating in team] for team in teams],
        ranks=[float(rank) for rank in order],
    )
    return [[Rating(player.mu, player.sigma) for player in team] for team in rated]
