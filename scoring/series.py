"""From a sitting's rounds to its table."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from scoring.racks import Rack
from scoring.rounds import RoundResult, missed_points, score_round
from scoring.rules import Rules
from scoring.tile_set import Seat

Ranked = TypeVar("Ranked")


@dataclass(frozen=True, slots=True)
class SeriesRow(Generic[Seat]):
    player: Seat
    place: int
    total: int
    wins: int


def score_series(rounds: Iterable[Mapping[Seat, Rack]], rules: Rules) -> list[SeriesRow[Seat]]:
    """A row for each seat that played a round, best first."""
    return tally_series([score_round(racks, rules) for racks in rounds], rules)


def tally_series(results: Sequence[RoundResult[Seat]], rules: Rules) -> list[SeriesRow[Seat]]:
    totals = {seat: 0 for result in results for seat in result.racks}
    for result in results:
        missed = missed_points(result, rules)
        for seat in totals:
            totals[seat] += result.points.get(seat, missed)
    wins = Counter(seat for result in results for seat in result.winners)
    by_wins = wins_decide(results, rules)
    direction = -1 if rules.lowest_wins else 1
    merit = {seat: (wins[seat] * by_wins, direction * total) for seat, total in totals.items()}
    return [
        SeriesRow(seat, place, totals[seat], wins[seat]) for seat, place in places(merit).items()
    ]


def wins_decide(results: Sequence[RoundResult[Seat]], rules: Rules) -> bool:
    """Whether rounds won come before the total."""
    return rules.series_winner == "wins_then_points" or not any(r.points for r in results)


def places(merit: Mapping[Ranked, tuple[float, ...]]) -> dict[Ranked, int]:
    """Places, highest merit first. Equals share one: 1, 1, 3."""
    first_with: dict[tuple[float, ...], int] = {}
    ranking = sorted(merit, key=merit.__getitem__, reverse=True)
    return {who: first_with.setdefault(merit[who], place) for place, who in enumerate(ranking, 1)}


def limit_reached(rounds: int, rows: Sequence[SeriesRow[Seat]], rules: Rules) -> bool:
    """Whether the series has run to its round count or its target."""
    if rules.series_rounds is not None and rounds >= rules.series_rounds:
        return True
    target = rules.series_target
    return target is not None and any(row.total >= target for row in rows)
