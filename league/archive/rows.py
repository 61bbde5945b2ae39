"""Reading Rackbook's own CSV and workbook, which have a row for each rack, into records."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any
from uuid import UUID

from django.utils import timezone
from more_itertools import map_reduce

from league.archive.adjustment_rows import read_adjustment
from league.archive.cells import read_id, read_settings, read_team, read_tick
from league.archive.entrants import is_entrant_only, read_entrant
from league.archive.ids import UsedIds
from league.archive.nights import NightTable, read_night
from league.archive.own_tabs import CellReaders, OwnTab
from league.archive.racks import ANY_SET
from league.archive.records import (
    NightRecord,
    SeatRecord,
    SeriesRecord,
    TotalRecord,
    is_sound_slip,
)
from league.grids.tabs import Row, Tab
from league.models.names import LONGEST_NAME
from league.models.series import MOST_ROUNDS
from scoring import Rack, Rules, ScoringError
from scoring.messages import gettext as _
from scoring.rounds import check_round


class RowsReader:
    """Reads rows of racks into series, and collects what the rows say about the league."""

    def __init__(self, read: CellReaders) -> None:
        self.read = read
        self.league_id: UUID | None = None
        self.default_rules: tuple[str, Rules] | None = None
        self.players: set[tuple[str, UUID | None]] = set()
        # The place and the reason of each row that makes no sense, and notes for the user.
        self.problems: list[tuple[str, str]] = []
        self.notes: list[str] = []
        self._ids = UsedIds()
        self._nights: dict[str, dict[int, NightTable]] = defaultdict(dict)

    def series(self, tabs: Iterable[OwnTab]) -> Iterator[tuple[SeriesRecord, Tab, list[int]]]:
        """Yields each series with its tab, and the first row of each round or of its totals."""
        number = 0
        for own, rows in ((tab, rows) for tab in tabs for rows in tab.by_series()):
            try:
                series, starts = self._series(own, rows)
                table = self._night_table(own, rows, series)
            except ScoringError as error:
                self.problems.append((own.tab.where(rows[0].number), error.message))
                continue
            if starts:
                number += 1
                self._ids.drop_repeated(series)
                self._note_league(own, rows, series)
                if table:
                    self._nights[own.filled("night", rows)][number] = table
                yield series, own.tab, starts
            # The next series can then use the memory of these cells.
            for row in rows:
                row.cells = ()

    def nights(self) -> Iterator[NightRecord]:
        for number, tables in self._nights.items():
            try:
                night = read_night(tables)
                night.id = self._ids.unless_repeated(night.id)
                yield night
            except (ValueError, RecursionError):
                note = _(
                    "Night %(number)s is not whole, so each of its tables is a game of its own."
                )
                self.notes.append(note.with_values(number=number))

    def _series(self, own: OwnTab, rows: list[Row]) -> tuple[SeriesRecord, list[int]]:
        day, player, seat, position = map(own.at, ("date", "player", "seat", "round"))
        rack, points = own.at("rack"), own.at("adjustment")
        adjustments = [row for row in rows if row.cell(points)]
        # Someone may have typed an adjustment into the row of a rack.
        scores = [row for row in rows if row.cell(rack) or not row.cell(points)]
        if "class" in own.columns and own.filled("night", rows):
            scores = [row for row in scores if not is_entrant_only(own, row)]
        if not (scores or adjustments):
            raise ScoringError(_("A game without rounds needs a player and a place in each row."))
        # After a merge, one name can have two seats.
        seats: dict[tuple[str, str], int] = {}
        seat_of = {
            r: seats.setdefault((r.cell(player), r.cell(seat)), len(seats) + 1) for r in scores
        }
        teams = {number: read_team(team) for (team, _seat), number in seats.items() if team}
        rules_name, settings = own.rules_of(rows)
        series = SeriesRecord(
            id=read_id(own.filled("series id", rows)),
            date=self.read.day(rows[0].cell(day)) if rows[0].cell(day) else None,
            seats=[SeatRecord(seat=n, players=team, away=False) for n, team in teams.items()],
            rounds=[],
            counts=not read_tick(own.filled("for fun", rows)),
            ended_by_hand=True,
            limit_lifted=False,
            active_at=timezone.now(),
            rules_name=rules_name[:LONGEST_NAME].strip() or "Traditional",
            rules=read_settings(settings),
        )
        rounds = map_reduce(scores, lambda row: self.read.number(row.cell(position)) or 0)
        starts = []
        if not any(rounds):
            if adjustments and not own.filled("slip rounds", rows):
                raise ScoringError(_("A penalty, a bonus or a handicap needs a game with rounds."))
            self._add_totals(series, own, seat_of)
            starts, rounds = [rows[0].number], {}
        for _position, same in sorted(rounds.items()):
            try:
                series.rounds.append(self._racks(own, same, seat_of, teams))
                series.round_ids.append(read_id(own.filled("round id", same)))
                starts.append(same[0].number)
            except ScoringError as error:
                self.problems.append((own.tab.where(same[0].number), error.message))
        for row in adjustments:
            try:
                read_adjustment(self.read, own, row, series)
            except ScoringError as error:
                self.problems.append((own.tab.where(row.number), error.message))
        return series, starts

    def _racks(
        self, own: OwnTab, rows: list[Row], seat_of: dict[Row, int], teams: dict[int, list[str]]
    ) -> dict[int, Rack]:
        column = own.at("rack")
        racks = {seat_of[row]: self.read.rack(row.cell(column)) for row in rows}
        if not racks.keys() <= teams.keys():
            raise ScoringError(_("Each seat needs a name."))
        if len(racks) < len(rows):
            raise ScoringError(_("A player is in this round twice."))
        check_round(racks, ANY_SET)
        return racks

    def _add_totals(self, series: SeriesRecord, own: OwnTab, seat_of: dict[Row, int]) -> None:
        places = [self.read.number(row.cell(own.at("place"))) or 0 for row in seat_of]
        totals = [self.read.total(row.cell(own.at("points"))) for row in seat_of]
        # Totals that are carried forward have no places.
        series.carried_forward = not any(places) and None not in totals
        placed = all(0 < place <= len(places) for place in places)
        if len(series.seats) < len(places) or not (placed or series.carried_forward):
            raise ScoringError(_("A game without rounds needs a player and a place in each row."))
        series.final_totals = [
            TotalRecord(seat=seat, place=place or 1, total=total)
            for seat, place, total in zip(seat_of.values(), places, totals, strict=True)
        ]
        if rounds := own.filled("slip rounds", list(seat_of)):
            for one, row in zip(series.final_totals, seat_of, strict=True):
                one.rounds = self.read.number(rounds)
                one.wins = self.read.number(row.cell(own.at("won")))
            in_range = 0 < (self.read.number(rounds) or 0) <= MOST_ROUNDS
            if not (placed and in_range and is_sound_slip(series.final_totals)):
                message = _("A slip needs its number of rounds, and totals and wins that fit it.")
                raise ScoringError(message)

    def _note_league(self, own: OwnTab, rows: list[Row], series: SeriesRecord) -> None:
        self.league_id = self.league_id or read_id(own.filled("league id", rows))
        if own.filled("default", rows):
            self.default_rules = series.rules_name, series.rules
        player, player_id = own.at("player"), own.at("player id")
        for names, ids in {(row.cell(player), row.cell(player_id)) for row in rows}:
            if len(read_team(names)) == len(read_team(ids)):
                self.players.update(
                    zip(read_team(names), map(read_id, read_team(ids)), strict=True)
                )

    def _night_table(self, own: OwnTab, rows: list[Row], series: SeriesRecord) -> NightTable | None:
        if not own.filled("night", rows):
            return None
        sitting, table = (self.read.number(own.filled(one, rows)) for one in ("sitting", "table"))
        alone = read_tick(own.filled("stands alone", rows))
        entrants: dict[str, dict[str, Any]] = defaultdict(dict)
        for row in rows if "class" in own.columns else ():
            entrants[row.cell(own.at("player"))] |= read_entrant(own, row)
        texts = (own.filled(one, rows) for one in ("byes", "title", "format", "night id"))
        return NightTable(series, sitting or 0, table or 0, alone, entrants, *texts)
