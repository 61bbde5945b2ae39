"""A series with its seats and rounds, scored."""

import hashlib
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from league.models import Player, Round, Series
from league.names import TEAM_JOINER
from scoring import Rack, RoundResult, SeriesRow
from scoring.arithmetic import explain_round, listing
from scoring.rounds import settle_round
from scoring.series import limit_reached, tally_series

ROUNDS = "SELECT * FROM league_round WHERE series_id IN ({ids}) ORDER BY series_id, position"
SEATED_PLAYERS = """
    SELECT player.*, seating.series_id, seating.seat, seating.away
    FROM league_seating seating JOIN league_player player ON player.id = seating.player_id
    WHERE seating.series_id IN ({ids}) AND NOT seating.deleted
    ORDER BY seating.seat, seating.id
"""


def seat_name(team: Iterable[Player]) -> str:
    return TEAM_JOINER.join(player.name for player in team)


@dataclass
class Seat:
    number: int
    away: bool
    players: list[Player] = field(default_factory=list)

    @cached_property
    def name(self) -> str:
        return seat_name(self.players)

    @property
    def hue(self) -> int:
        return self.players[0].hue


@dataclass
class Sheet:
    series: Series
    # By seat number, in order round the table.
    seats: dict[int, Seat]
    rounds: list[Round]
    # Of deleted rounds too, which keep their positions.
    highest_position: int = 0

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
            self.highest_position = current.highest_position
            self._forget_scores()
        self.series = series

    def append(self, played: Round) -> None:
        self.rounds.append(played)
        self.highest_position = played.position
        self._forget_scores()

    def _forget_scores(self) -> None:
        for name in ("results", "rows"):
            self.__dict__.pop(name, None)

    def number_of(self, played: Round) -> int:
        return self.rounds.index(played) + 1

    def spell(self, racks: dict[int, Rack]) -> str:
        return ", ".join(f"{self.seats[seat].name} {rack}" for seat, rack in racks.items())

    def holds_two(self, seats: Iterable[int]) -> Player | None:
        """A player who is in two of these seats, as can happen after a merge."""
        players = Counter(player for seat in seats for player in self.seats[seat].players)
        return next((player for player, count in players.items() if count > 1), None)

    def explain(self, result: RoundResult[int]) -> str:
        names = {row.player: self.seats[row.player].name for row in self.rows}
        return explain_round(result, self.series.rules, names)


def load_sheet(series: Series) -> Sheet:
    return load_sheets([series])[0]


def load_sheets(some_series: Iterable[Series]) -> list[Sheet]:
    """Two queries, however many series: pass some hundreds at a time.

    They are raw because every sheet and save runs them, and the ORM took three times as long to
    write them as the database did to answer.
    """
    sheets = {series.pk: Sheet(series, {}, []) for series in some_series}
    if not sheets:
        return []
    ids = ", ".join(["%s"] * len(sheets))
    # Rounds are read first, so that a seat taken meanwhile is not missing from under its rack.
    for played in Round.objects.raw(ROUNDS.format(ids=ids), list(sheets)):
        sheet = sheets[played.series_id]
        sheet.highest_position = played.position
        if not played.deleted:
            sheet.rounds.append(played)
    seated: Iterable[Any] = Player.objects.raw(SEATED_PLAYERS.format(ids=ids), list(sheets))
    for player in seated:
        seats = sheets[player.series_id].seats
        seats.setdefault(player.seat, Seat(player.seat, bool(player.away))).players.append(player)
    return list(sheets.values())
