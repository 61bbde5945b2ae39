"""A series with its seats and rounds, scored."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from league.models import Player, Round, Seating, Series
from league.names import TEAM_JOINER
from scoring import Rack, RoundResult, SeriesRow
from scoring.arithmetic import explain_round, listing
from scoring.rounds import settle_round
from scoring.series import limit_reached, tally_series


@dataclass
class Seat:
    number: int
    away: bool
    players: list[Player] = field(default_factory=list)

    @cached_property
    def name(self) -> str:
        return TEAM_JOINER.join(player.name for player in self.players)

    @property
    def hue(self) -> int:
        return self.players[0].hue


@dataclass
class Sheet:
    series: Series
    # By seat number, in order round the table.
    seats: dict[int, Seat]
    rounds: list[Round]

    @cached_property
    def results(self) -> list[RoundResult[int]]:
        return [settle_round(played.racks, self.series.rules) for played in self.rounds]

    @cached_property
    def rows(self) -> list[SeriesRow[int]]:
        """The seats that have played, best first."""
        if totals := self.series.final_totals:
            rows = (SeriesRow(row["seat"], row["place"], row["total"], 0) for row in totals)
            return sorted(rows, key=lambda row: row.place)
        return tally_series(self.results, self.series.rules)

    @property
    def standings(self) -> list[tuple[Seat, SeriesRow[int]]]:
        return [(self.seats[row.player], row) for row in self.rows]

    @property
    def leaders(self) -> list[Seat]:
        return [self.seats[row.player] for row in self.rows if row.place == 1]

    @property
    def leader_names(self) -> str:
        return listing(seat.name for seat in self.leaders) if self.leaders else ""

    @property
    def playing(self) -> list[Seat]:
        return [seat for seat in self.seats.values() if not seat.away]

    @property
    def lineup(self) -> str:
        """A version of the seats: it changes when anyone comes, goes or is renamed."""
        seats = [(seat.number, seat.name, seat.away) for seat in self.seats.values()]
        return hashlib.sha256(repr(seats).encode()).hexdigest()[:16]

    @property
    def at_limit(self) -> bool:
        series = self.series
        return not series.limit_lifted and limit_reached(len(self.rounds), self.rows, series.rules)

    @property
    def finished(self) -> bool:
        return self.series.ended_by_hand or self.series.idle or self.at_limit

    @property
    def last_position(self) -> int:
        return self.rounds[-1].position if self.rounds else 0

    def catch_up(self, series: Series) -> None:
        """Move on to a fresher copy of the series, whose stamp says if the rest has changed."""
        if series.stamp != self.series.stamp:
            current = load_sheet(series)
            self.seats, self.rounds = current.seats, current.rounds
            self._forget_scores()
        self.series = series

    def append(self, played: Round) -> None:
        self.rounds.append(played)
        self._forget_scores()

    def _forget_scores(self) -> None:
        for name in ("results", "rows"):
            self.__dict__.pop(name, None)

    def number_of(self, played: Round) -> int:
        return self.rounds.index(played) + 1

    def spell(self, racks: dict[int, Rack]) -> str:
        return ", ".join(f"{self.seats[seat].name} {rack}" for seat, rack in racks.items())

    def holds_two(self, racks: dict[int, Rack]) -> Player | None:
        """A player behind two of these racks: after a merge, one can have two seats."""
        players = Counter(player for seat in racks for player in self.seats[seat].players)
        return next((player for player, count in players.items() if count > 1), None)

    def explain(self, result: RoundResult[int]) -> str:
        names = {row.player: self.seats[row.player].name for row in self.rows}
        return explain_round(result, self.series.rules, names)


def load_sheet(series: Series) -> Sheet:
    return load_sheets([series])[0]


def load_sheets(some_series: Iterable[Series]) -> list[Sheet]:
    """Two queries, however many series: pass some hundreds at a time."""
    by_id = {series.pk: series for series in some_series}
    # Rounds are read first, so that a seat taken meanwhile is not missing from under its rack.
    rounds: dict[int, list[Round]] = defaultdict(list)
    for played in Round.objects.filter(series_id__in=by_id).order_by("series_id", "position"):
        rounds[played.series_id].append(played)
    seats: dict[int, dict[int, Seat]] = defaultdict(dict)
    seatings = Seating.objects.filter(series_id__in=by_id).select_related("player")
    for seating in seatings.order_by("seat", "pk"):
        seat = seats[seating.series_id].setdefault(seating.seat, Seat(seating.seat, seating.away))
        seat.players.append(seating.player)
    return [Sheet(series, seats[pk], rounds[pk]) for pk, series in by_id.items()]
