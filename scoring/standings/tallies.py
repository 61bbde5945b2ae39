"""Adds up what each of a league's players has done, one series at a time."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager
from copy import copy, deepcopy
from dataclasses import dataclass, field
from datetime import date
from itertools import chain
from typing import Generic, NamedTuple, Self

from scoring.rankings import PlacingList, Ranking
from scoring.rounds import RoundResult
from scoring.rules.house_rules import Rules
from scoring.series import PlayedSeries, Who
from scoring.standings.best_days import Days
from scoring.standings.placing_points import (
    SHARES_IN_A_POINT,
    average_shares,
    bye_shares,
    placing_shares,
)
from scoring.standings.ratings import Rating, finishing_order, rate

RECENT_ROUNDS = 10
# Expected wins are counted in whole "shares". Any number of seats divides 60, so nothing is
# rounded, and players who are level stay level.
SHARES_IN_A_WIN = 60
# For each column that a ranking can limit to the best days: the field of `Tally` behind it.
DAILY = {
    "points": "points",
    "wins": "wins",
    "series_wins": "series_wins",
    "placing_points": "placing_shares",
}


@dataclass(slots=True)
class Tally:
    """One player's running counts. Every column of the standings is worked out from these."""

    rounds: int = 0
    wins: int = 0
    # The wins that luck alone would have given, in shares.
    expected_shares: int = 0
    # The rounds and the series won that byes are worth, in shares. Only at a night are there any.
    bye_win_shares: int = 0
    bye_series_shares: int = 0
    # The rounds that gave points.
    counted: int = 0
    points: int = 0
    # How many final or carried totals are in `points`, and their sum with any adjustments to them,
    # which no average includes.
    totals: int = 0
    points_from_totals: int = 0
    # How many adjustments are in `points`.
    adjustments: int = 0
    series: int = 0
    series_wins: int = 0
    placing_shares: int = 0
    # The latest rounds, oldest first: W for won, L for not.
    form: str = ""
    rating: Rating = field(default_factory=Rating)
    # These two are filled only for a ranking that counts the best days.
    days: Days | None = None
    best_days: tuple[float, ...] = ()

    @property
    def wins_with_byes(self) -> float:
        return _with_shares(self.wins, self.bye_win_shares)

    @property
    def series_wins_with_byes(self) -> float:
        return _with_shares(self.series_wins, self.bye_series_shares)

    @property
    def scores(self) -> int:
        """How many figures were added up to `points`. Without any, 0 points would be no result."""
        return self.counted + self.totals + self.adjustments


def _with_shares(wins: int, more_shares: int) -> float:
    shares = SHARES_IN_A_WIN * wins + more_shares
    return shares / SHARES_IN_A_WIN if shares % SHARES_IN_A_WIN else shares // SHARES_IN_A_WIN


class TotalsOnly(NamedTuple):
    """A kind of series that has no rounds, and of which only totals or places are known."""

    # True for totals carried forward, and false for the final totals of one series.
    carried: bool
    # Whether the totals count as points, which they do only under their own convention.
    as_points: bool


@dataclass
class Ledger(Generic[Who]):
    """Every player's tally. Add series in the order of play: form, ratings and days need it."""

    rules: Rules
    # Ratings take half the time and no place depends on them, so they can be switched off.
    rated: bool = True
    placing_lists: tuple[PlacingList, ...] = ()
    by_day: bool = False
    series: int = 0
    rounds: int = 0
    counted: int = 0
    totals_only_kinds: set[TotalsOnly] = field(default_factory=set)
    tallies: defaultdict[Who, Tally] = field(default_factory=lambda: defaultdict(Tally))
    # For each night's sitting that has byes: its largest table's size, and if that has finished.
    largest_tables: dict[Hashable, tuple[int, bool]] = field(default_factory=dict)
    # The nights whose penalties in placing points have been taken off.
    penalised_nights: set[Hashable] = field(default_factory=set)
    # Made at the first series that stands alone. It takes in all series, and gives the ratings.
    whole: "Ledger[Who] | None" = None

    @classmethod
    def for_ranking(cls, rules: Rules, ranking: Ranking, *, rated: bool = True) -> Self:
        """Return an empty ledger that keeps what this ranking needs."""
        return cls(rules, rated, ranking.lists, by_day=bool(ranking.best))

    @property
    def points_decide(self) -> bool:
        """Whether there are enough points to rank by: at least half the rounds were counted."""
        return self.rules.keeps_score and 2 * self.counted >= self.rounds

    @property
    def careers(self) -> "Ledger[Who]":
        """The ledger for players' own figures, which also has the series that stand alone."""
        return self.whole or self

    def add(self, series: PlayedSeries[Who]) -> None:
        if series.stands_alone and self.rated:
            self.whole, self.rated = deepcopy(self), False
        if not series.stands_alone:
            self.count(series)
        if self.whole:
            self.whole.count(series)
            for player in filter(self.tallies.__contains__, chain(*series.seats.values())):
                self.tallies[player].rating = self.whole.tallies[player].rating

    def count(self, series: PlayedSeries[Who]) -> None:
        """Add a series to the tallies, even if it stands alone."""
        self.series += 1
        # Totals that were carried forward have no places, and so add to nobody's day.
        with self._on_day(series.day, chain(*series.places)):
            self._add(series)
        for player, shares in self._placing_shares_beside_play(series):
            if player not in series.disqualified:
                with self._on_day(series.day, [player]):
                    self.tallies[player].placing_shares += shares

    def _placing_shares_beside_play(self, series: PlayedSeries[Who]) -> Iterator[tuple[Who, int]]:
        """Yield what a night's byes and penalties add. Each counts once, at however many tables."""
        if series.byes and series.round_count and series.gives_placing_points:
            gain = self._gain_for_byes(series)
            yield from ((player, gain) for player in series.byes if gain)
        if series.placing_penalties and series.night not in self.penalised_nights:
            self.penalised_nights.add(series.night)
            for player, points in series.placing_penalties:
                yield player, -round(points * SHARES_IN_A_POINT)

    def _gain_for_byes(self, series: PlayedSeries[Who]) -> int:
        """Return how a table changes the worth of its sitting's byes. The largest one decides."""
        if not series.fair_byes:
            return average_shares(len(series.places), self.placing_lists) if series.finished else 0

        def worth(seats: int, finished: bool) -> int:
            return bye_shares(seats, self.placing_lists) if finished else 0

        sitting = series.night, series.sitting
        before = self.largest_tables.get(sitting, (0, False))
        self.largest_tables[sitting] = max(before, (series.table_size, series.finished))
        return worth(*self.largest_tables[sitting]) - worth(*before)

    @contextmanager
    def _on_day(self, day: date | None, players: Iterable[Who]) -> Iterator[None]:
        """Add what these players gain inside the `with` block to their figures for the day."""
        tallies = [self.tallies[player] for player in players] if self.by_day else []
        before = list(map(copy, tallies))
        yield
        # An undated series is a day of its own.
        key = day.toordinal() if day else -self.series
        for tally, was in zip(tallies, before, strict=True):
            gains = {name: getattr(tally, name) - getattr(was, name) for name in DAILY.values()}
            if tally.scores == was.scores:
                # No rack was counted. As 0 points, the day could beat a day that was lost.
                del gains["points"]
            tally.days = tally.days or Days()
            tally.days.add(key, gains)

    def _add(self, series: PlayedSeries[Who]) -> None:
        for player, shares in placing_shares(series, self.placing_lists).items():
            self.tallies[player].placing_shares += 0 if player in series.disqualified else shares
        for player in chain(*series.places):
            self.tallies[player].series += 1
        for player in chain(*series.winners):
            self.tallies[player].series_wins += 1
        if series.final_wins:
            self._add_slip(series)
        elif series.final_places or series.final_totals:
            self._add_totals(series)
        if series.adjustments and self.rules.keeps_score:
            self._add_adjustments(series)
        for result in series.results_under(self.rules):
            teams = {seat: [self.tallies[p] for p in series.seats[seat]] for seat in result.racks}
            self._add_round(result, teams)
            if self.rated:
                _rate_round(result, teams)

    def _add_totals(self, series: PlayedSeries[Who]) -> None:
        totals = series.totals_under(self.rules)
        self.totals_only_kinds.add(TotalsOnly(series.carried_forward, as_points=bool(totals)))
        for seat, total in totals.items():
            for tally in (self.tallies[player] for player in series.seats[seat]):
                tally.totals += 1
                tally.points += total
                tally.points_from_totals += total

    def _add_slip(self, series: PlayedSeries[Who]) -> None:
        """Count a slip's rounds and wins. Their order is unknown, so form and ratings stay."""
        rounds, wins, totals = (
            series.slip_rounds,
            series.final_wins,
            series.totals_under(self.rules),
        )
        counted = rounds if totals else 0
        self.rounds += rounds
        self.counted += counted
        for seat, won in wins.items():
            for tally in (self.tallies[player] for player in series.seats[seat]):
                tally.rounds += rounds
                tally.wins += won
                tally.expected_shares += SHARES_IN_A_WIN * sum(wins.values()) // len(wins)
                tally.counted += counted
                tally.points += totals.get(seat, 0)

    def _add_adjustments(self, series: PlayedSeries[Who]) -> None:
        for adjustment in series.adjustments_in_force:
            for tally in (self.tallies[player] for player in adjustment.players):
                tally.adjustments += 1
                tally.points += adjustment.under(self.rules)
                # A slip without wins adds no rounds to spread the points over.
                if series.slip_rounds and not series.final_wins:
                    tally.points_from_totals += adjustment.under(self.rules)

    def _add_round(self, result: RoundResult[int], teams: dict[int, list[Tally]]) -> None:
        counted = bool(result.points)
        share = SHARES_IN_A_WIN * len(result.winners) // len(teams)
        self.rounds += 1
        self.counted += counted
        for seat, team in teams.items():
            won = seat in result.winners
            for tally in team:
                tally.rounds += 1
                tally.wins += won
                tally.expected_shares += share
                tally.counted += counted
                tally.points += result.points.get(seat, 0)
                tally.form = (tally.form + ("W" if won else "L"))[-RECENT_ROUNDS:]


def _rate_round(result: RoundResult[int], teams: dict[int, list[Tally]]) -> None:
    order = finishing_order(result)
    before = [[tally.rating for tally in team] for team in teams.values()]
    after = rate(before, [order[seat] for seat in teams])
    for team, ratings in zip(teams.values(), after, strict=True):
        for tally, rating in zip(team, ratings, strict=True):
            tally.rating = rating
