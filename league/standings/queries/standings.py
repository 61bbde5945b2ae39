"""A league's standings. `standings_of(Scope(league))` is all time, as the league ranks."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from league.models import Player
from league.standings.queries.scope import Scope
from league.standings.queries.sums import added_up, added_up_quickly
from scoring.series import PlayedSeries
from scoring.standings.columns import METRICS
from scoring.standings.places import Standing, Standings, rank
from scoring.standings.tallies import Ledger
from scoring.statistics.records import RecordBook

# The CSV's and the API's columns. Programs rely on this order, so a new metric goes after it.
_RELEASED_COLUMNS = [
    *("player", "place", "needs", "rounds", "wins", "win_rate", "against_expected", "points"),
    *("average", "series", "series_wins", "rating", "form", "rating_margin", "placing_points"),
    "score",
]
COLUMNS = _RELEASED_COLUMNS + [key for key in METRICS if key not in _RELEASED_COLUMNS]


@dataclass
class Summary:
    """A period's tallies and its records, which one pass over its series adds up together."""

    ledger: Ledger[int]
    book: RecordBook[int]
    # Only for the `repr`: without it, a narrowed scope would overwrite the league's checkpoints.
    narrowed_to: object = None

    @classmethod
    def empty_for(cls, scope: Scope, everyone: Iterable[Player] | None = None) -> Self:
        """A caller that has read the league's players passes them, which saves a query."""
        players = scope.league.players.filter(hidden=True) if everyone is None else everyone
        hidden = [player.pk for player in players if player.hidden]
        ledger: Ledger[int] = Ledger.for_ranking(scope.rules, scope.ranking)
        narrowed_to = [one and one.pk for one in (scope.played_under, *scope.players)]
        return cls(ledger, RecordBook(scope.rules, sorted(hidden)), narrowed_to)

    def add(self, series: PlayedSeries[int]) -> None:
        self.ledger.add(series)
        self.book.add(series)


def standings_of(scope: Scope) -> Standings[Player]:
    everyone = list(scope.league.players.all())
    summary = added_up(scope.league, scope.series(), Summary.empty_for(scope, everyone))
    return ranked(summary.ledger, scope, everyone)


def summary_of(scope: Scope) -> Summary:
    return added_up(scope.league, scope.series(), Summary.empty_for(scope))


def quick_summary(scope: Scope) -> Summary | None:
    """The summary for a page that is used mid-game, or None if it would take long."""
    return added_up_quickly(scope.league, scope.series(), Summary.empty_for(scope))


def ranked(ledger: Ledger[int], scope: Scope, everyone: Iterable[Player]) -> Standings[Player]:
    """Give the ledger's players their places. Hidden players are left out."""
    # A night's table may also carry the byes and penalties of players who were not chosen.
    chosen = scope.players or everyone
    listed = [player for player in chosen if player.pk in ledger.tallies and not player.hidden]
    listed.sort(key=lambda player: player.folded_name)
    return rank({player: ledger.tallies[player.pk] for player in listed}, ledger, scope.ranking)


def plain_rows(standings: Standings[Player]) -> list[dict[str, object]]:
    """The standings for programs: a row of `COLUMNS` for each player, best first."""

    def values(row: Standing[Player]) -> dict[str, object]:
        tally = row.tally
        figures = {key: metric.value(tally) for key, metric in METRICS.items()}
        figures |= {"points": tally.points, "rating_margin": tally.rating.margin}
        figures["score"] = standings.decider.value(tally)
        rounded = {key: value and round(value, 4) for key, value in figures.items()}
        found = {"player": row.player.name, "place": row.place, "needs": row.needs, **rounded}
        return {column: found[column] for column in COLUMNS}

    return [values(row) for row in standings.rows]
