"""Adds up a series' rounds to its totals and places.

`score_series` takes plain racks. `PlayedSeries` also knows who sat where, and is what the score
sheet, the standings and the statistics all read.
"""

import math
from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from itertools import chain
from statistics import mean
from typing import Generic, NamedTuple, Self, TypeVar

from scoring.rounds import RoundResult, Seat, missed_points, score_round, score_round_unchecked
from scoring.rules.house_rules import Rules
from scoring.tiles.racks import Rack

# Whatever the caller names a player by, such as an id or a name.
Who = TypeVar("Who", bound=Hashable)
# Who has one total and one place in a series: a player, or those who shared a rack in every round.
Entry = tuple[Who, ...]
# Anything that is given a place: a seat, an entry or a player.
Ranked = TypeVar("Ranked", bound=Hashable)


@dataclass(frozen=True, slots=True)
class SeriesRow(Generic[Seat]):
    player: Seat
    place: int
    total: int
    wins: int


class PlayedAdjustment(NamedTuple, Generic[Who]):
    """Points that each of some players gets apart from the rounds. Plus is in their favour."""

    players: Sequence[Who]
    points: int
    # How many rounds came before it.
    after_round: int = 0
    # A handicap counts only for someone who has played a round.
    handicap: bool = False

    def under(self, rules: Rules) -> int:
        """Return what the adjustment adds to a total under rules that keep score."""
        return -self.points if rules.lowest_wins else self.points


def score_series(rounds: Iterable[Mapping[Seat, Rack]], rules: Rules) -> list[SeriesRow[Seat]]:
    """Score the rounds, and return a row for each seat that played, best first."""
    results = [score_round(racks, rules) for racks in rounds]
    return _add_up(results, rules, {seat: [seat] for result in results for seat in result.racks})


def _add_up(
    results: Sequence[RoundResult[Seat]],
    rules: Rules,
    entries: Mapping[Ranked, Sequence[Seat]],
    adjusted: Iterable[tuple[Ranked, int]] = (),
) -> list[SeriesRow[Ranked]]:
    """Return a row for each entry, best first. `entries` gives the seats that each one sat in."""
    # Each total starts as if every round had been missed, and a round played replaces that score.
    all_missed = 0
    gains: Counter[Seat] = Counter()
    for result in results:
        missed = missed_points(result, rules)
        all_missed += missed
        for seat, points in result.points.items():
            gains[seat] += points - missed
    won = Counter(seat for result in results for seat in result.winners)
    totals = {who: all_missed + sum(gains[s] for s in seats) for who, seats in entries.items()}
    for who, points in adjusted:
        totals[who] += points
    wins = {who: sum(won[seat] for seat in seats) for who, seats in entries.items()}
    return ranked_rows(totals, wins, rules, by_wins=wins_decide(results, rules))


def ranked_rows(
    totals: Mapping[Ranked, int], wins: Mapping[Ranked, int], rules: Rules, *, by_wins: bool
) -> list[SeriesRow[Ranked]]:
    """Give out the places of a series, and return its rows, best first."""
    direction = -1 if rules.lowest_wins else 1
    merit = {who: (wins[who] if by_wins else 0, direction * totals[who]) for who in totals}
    return [SeriesRow(who, place, totals[who], wins[who]) for who, place in places(merit).items()]


def wins_decide(results: Sequence[RoundResult[Seat]], rules: Rules) -> bool:
    """Whether rounds won come before the total."""
    return rules.series_winner == "wins_then_points" or not any(r.points for r in results)


def places(merit: Mapping[Ranked, tuple[float, ...]]) -> dict[Ranked, int]:
    """Give out places, highest merit first. Equal merits share a place: 1, 1, 3."""
    first_with: dict[tuple[float, ...], int] = {}
    ranking = sorted(merit, key=merit.__getitem__, reverse=True)
    return {who: first_with.setdefault(merit[who], place) for place, who in enumerate(ranking, 1)}


def limit_reached(rounds: int, rows: Sequence[SeriesRow[Seat]], rules: Rules) -> bool:
    """Whether the series has run to its round count or its target."""
    if rules.series_rounds is not None and rounds >= rules.series_rounds:
        return True
    target = rules.series_target
    return target is not None and any(row.total >= target for row in rows)


@dataclass(kw_only=True)
class PlayedSeries(Generic[Who]):
    """A series as a league stores it: its rules, who sat where, and the racks of each round."""

    rules: Rules
    # The players at each seat, by seat number.
    seats: Mapping[int, Sequence[Who]]
    rounds: Sequence[Mapping[int, Rack]]
    adjustments: Sequence[PlayedAdjustment[Who]] = ()
    # Each seat's place, where only the final totals are known.
    final_places: Mapping[int, int] = field(default_factory=dict)
    # Each seat's final total. Empty where only the winner is known.
    final_totals: Mapping[int, int] = field(default_factory=dict)
    # For a table that was entered by its slip: how many rounds the final totals stand for, and
    # each seat's wins if they were entered. Its places follow from those and its adjustments.
    slip_rounds: int = 0
    final_wins: Mapping[int, int] = field(default_factory=dict)
    # True for totals such as a whole year's, which count as points but not as a series played.
    carried_forward: bool = False
    # False for a night's sitting after a cut, which only some players may play.
    gives_placing_points: bool = True
    # At a night: something that all its tables have in common, and the number of the sitting.
    night: Hashable = None
    sitting: int = 0
    # The players who sat out this sitting. With `fair_byes`, each of its tables may list them.
    byes: Sequence[Who] = ()
    # As in the night's format.
    fair_byes: bool = False
    # The players who get no placing points from this series' night.
    disqualified: Collection[Who] = ()
    # The placing points that players lose at the night. Each of its tables may list them.
    placing_penalties: Sequence[tuple[Who, float]] = ()
    # A series that nobody has ended may still be finished, by its limit.
    ended: bool = True
    limit_lifted: bool = False
    id: int = 0
    day: date | None = None
    # True at a night that counts for ratings, records and careers, and not in a league's places.
    stands_alone: bool = False

    @cached_property
    def results(self) -> list[RoundResult[int]]:
        return [score_round_unchecked(racks, self.rules) for racks in self.rounds]

    @property
    def round_count(self) -> int:
        """How many rounds were played, whether they were entered one by one or by a slip."""
        return len(self.rounds) or self.slip_rounds

    @property
    def table_size(self) -> int:
        """The most seats that played at once."""
        return max(map(len, self.rounds), default=len(self.final_places))

    @cached_property
    def entries(self) -> dict[Entry[Who], Sequence[int]]:
        """Everyone who played, or got a penalty or a bonus, with their seats."""
        teams = {seat: self.seats[seat] for seat in chain(self.final_places, *self.rounds)}
        if not self.adjustments_in_force:
            return entries_at(teams)
        adjusted = {who for one in self.adjustments_in_force for who in one.players}
        yet_to_play = adjusted.difference(*teams.values())
        for seat, team in self.seats.items():
            teams.setdefault(seat, [player for player in team if player in yet_to_play])
        return entries_at(teams, self.adjustments_in_force)

    @property
    def who_played(self) -> set[Who]:
        """The players who have a rack or a total, and not just a seat or a penalty."""
        return set(self.players_at(set(chain(self.final_places, *self.rounds))))

    @cached_property
    def adjustments_in_force(self) -> list[PlayedAdjustment[Who]]:
        """The adjustments that count. None does before the first round, or without points."""
        if not (self.adjustments and self.round_count and self.rules.keeps_score):
            return []
        played = self.who_played
        return [one for one in self.adjustments if not one.handicap or played >= set(one.players)]

    def _adjusted_entries(self) -> list[tuple[Entry[Who], PlayedAdjustment[Who]]]:
        """Pair each adjustment that counts with each entry that gets its points."""
        return [
            (entry, one)
            for one in self.adjustments_in_force
            for entry in self.entries
            if entry[0] in one.players
        ]

    @cached_property
    def rows(self) -> list[SeriesRow[Entry[Who]]]:
        """Each entry's place, total and wins, best first. A series without rounds has no rows."""
        adjusted = [(entry, one.under(self.rules)) for entry, one in self._adjusted_entries()]
        if not self.slip_rounds:
            return _add_up(self.results, self.rules, self.entries, adjusted) if self.rounds else []
        seat_of = {entry: seats[0] for entry, seats in self.entries.items()}
        # Someone may have a penalty here, and no total. Where 0 would win, they get the average.
        missed = math.ceil(mean(self.final_totals.values())) if self.rules.lowest_wins else 0
        totals = {entry: self.final_totals.get(seat, missed) for entry, seat in seat_of.items()}
        wins = {entry: self.final_wins.get(seat, 0) for entry, seat in seat_of.items()}
        for entry, points in adjusted:
            totals[entry] += points
        return ranked_rows(totals, wins, self.rules, by_wins=self.by_wins)

    @cached_property
    def places(self) -> Mapping[Entry[Who], int]:
        """The place of each entry, under the series' own rules."""
        if self.final_places and not (self.carried_forward or self.slip_rounds):
            return {entry: self.final_places[seats[0]] for entry, seats in self.entries.items()}
        return {row.player: row.place for row in self.rows}

    @property
    def by_wins(self) -> bool:
        """Whether the places go by rounds won before points."""
        if self.slip_rounds and self.rules.keeps_score:
            return self.rules.series_winner == "wins_then_points"
        return not self.rules.keeps_score or wins_decide(self.results, self.rules)

    @property
    def at_limit(self) -> bool:
        if self.slip_rounds:
            return True
        rows = () if self.rules.series_target is None else self.rows
        return not self.limit_lifted and limit_reached(len(self.rounds), rows, self.rules)

    @property
    def finished(self) -> bool:
        return self.ended or self.at_limit

    @cached_property
    def winners(self) -> list[Entry[Who]]:
        """The entries that won the series. Empty until the series is finished."""
        return [entry for entry, place in self.places.items() if place == 1 and self.finished]

    def without_adjustments(self) -> Self:
        """Return the series as its rounds alone have it. It stays finished, or unfinished."""
        plain = replace(self, adjustments=(), ended=self.finished, limit_lifted=True)
        plain.results = self.results
        return plain

    def results_under(self, rules: Rules) -> list[RoundResult[int]]:
        """Score the rounds by the standings' rules. The racks keep their values as played."""
        if rules == self.rules:
            return self.results
        return [
            score_round_unchecked(racks, rules, played_under=self.rules) for racks in self.rounds
        ]

    def totals_under(self, rules: Rules) -> Mapping[int, int]:
        """Return the final totals, or none under another convention: rescoring takes racks."""
        return self.final_totals if rules.convention == self.rules.convention else {}

    def rounds_played(self, entry: Entry[Who]) -> int:
        seats = self.entries[entry]
        if seats[0] in self.final_places:
            return self.slip_rounds
        return sum(not racks.keys().isdisjoint(seats) for racks in self.rounds)

    def players_at(self, seats: Iterable[int]) -> list[Who]:
        return [player for seat in seats for player in self.seats[seat]]

    def running_totals(self, *, of_wins: bool = False) -> dict[Entry[Who], list[int]]:
        """Each entry's total, or its rounds won, at the start and after each round."""
        totals = {entry: [0] for entry in self.entries}
        for result in self.results:
            missed = missed_points(result, self.rules)
            for entry, running in totals.items():
                seat = seat_in(result, self.entries[entry])
                if of_wins:
                    gain = int(seat in result.winners)
                else:
                    gain = missed if seat is None else result.points.get(seat, 0)
                running.append(running[-1] + gain)
        for entry, one in () if of_wins else self._adjusted_entries():
            for number in range(min(one.after_round, len(self.rounds)), len(self.rounds) + 1):
                totals[entry][number] += one.under(self.rules)
        return totals


def entries_at(
    teams: Mapping[int, Iterable[Who]], adjustments: Sequence[PlayedAdjustment[Who]] = ()
) -> dict[Entry[Who], Sequence[int]]:
    """Group players into entries, and return each entry's seats. `teams` is each seat's players.

    Players form one entry if they sat in exactly the same seats, and share all their adjustments.
    """
    seats_of: dict[Who, tuple[int, ...]] = {}
    for seat, team in teams.items():
        for player in team:
            seats_of[player] = (*seats_of.get(player, ()), seat)
    together: dict[object, Entry[Who]] = {}
    for player, seats in seats_of.items():
        shared = seats, *[player in one.players for one in adjustments]
        together[shared] = (*together.get(shared, ()), player)
    return {entry: seats_of[entry[0]] for entry in together.values()}


def seat_in(result: RoundResult[int], seats: Iterable[int]) -> int | None:
    """Return which of an entry's seats played the round, or None if the entry missed it."""
    return next((seat for seat in seats if seat in result.racks), None)
