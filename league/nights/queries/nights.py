"""The read model of a night: its people, its sittings and their tables, and its standings."""

from collections import Counter
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet
from more_itertools import map_reduce

from league.models import Attendee, Bye, League, Night, Player, Series
from league.nights.queries.rulings import Penalty, penalties_of
from league.play.queries.players import regulars
from league.play.queries.sheets import Sheet, load_sheets
from scoring import Rules
from scoring.nights.standings import Cut, NightRow, PlacingPenalty, PlayedNight, table_for_byes
from scoring.series import PlayedSeries


@dataclass
class Sitting:
    """One draw of a night, with the score sheet of each table."""

    number: int
    # The index of its stage in the format. Each cut begins a new stage.
    stage: int
    # By the table's number, in order.
    tables: dict[int, Sheet]
    byes: list[Bye]

    @cached_property
    def table_of(self) -> dict[Player, int]:
        """The table number of everyone who sits at a table, or has played there and gone."""
        return {p: number for number, sheet in self.tables.items() for p in players_at(sheet)}

    def sheet_of(self, player: Player) -> Sheet | None:
        return self.tables[self.table_of[player]] if player in self.table_of else None

    def bye_of(self, player: Player) -> Bye | None:
        return next((bye for bye in self.byes if bye.player == player), None)

    @property
    def walkovers(self) -> dict[int, Player]:
        """By table number: who has a bye because their only opponent left. They keep their seat."""
        seated = {self.table_of.get(bye.player): bye.player for bye in self.byes}
        return {
            number: seated[number]
            for number, sheet in self.tables.items()
            if number in seated and sheet.series.ended_by_hand and not sheet.round_count
        }

    @property
    def sitting_out(self) -> list[Player]:
        """The players with a bye that is no walkover."""
        players = Counter(bye.player for bye in self.byes) - Counter(self.walkovers.values())
        return list(players.elements())

    @property
    def table_for_byes(self) -> Series | None:
        """The series to store the byes on: the largest that has played."""
        chosen = table_for_byes([sheet.played for sheet in self.tables.values()])
        return next((one.series for one in self.tables.values() if one.played is chosen), None)

    @property
    def seating(self) -> list[list[Player]]:
        return [players_at(sheet) for sheet in self.tables.values()]

    @property
    def players(self) -> list[Player]:
        """Everyone who has a seat or a bye."""
        seated = [player for table in self.seating for player in table]
        return seated + self.sitting_out

    @property
    def has_rounds(self) -> bool:
        return any(sheet.round_count for sheet in self.tables.values())

    @property
    def has_result(self) -> bool:
        """Whether the sitting has a round, or is a final that was won by a walkover."""
        return self.has_rounds or len(self.walkovers) == len(self.tables)

    @property
    def still_playing(self) -> list[Sheet]:
        return [sheet for sheet in self.tables.values() if not sheet.finished]

    def has_played(self, player: Player) -> bool:
        sheet = self.sheet_of(player)
        return sheet is not None and player in sheet.played.who_played

    @property
    def played(self) -> list[PlayedSeries[Player]]:
        """The tables as `scoring` takes them, each with the byes that count with that table."""
        byes = map_reduce(self.byes, lambda bye: bye.series_id, lambda bye: bye.player)
        return [
            replace(sheet.played, byes=byes[sheet.series.pk])
            if sheet.series.pk in byes
            else sheet.played
            for sheet in self.tables.values()
        ]


def players_at(sheet: Sheet) -> list[Player]:
    """A table's players in seat order, without anyone who left before playing a round."""
    used = set(sheet.played.final_places).union(*sheet.played.rounds)
    seats = (seat for seat in sheet.seats.values() if seat.number in used or not seat.away)
    return list(dict.fromkeys(player for seat in seats for player in seat.players))


class ChangedCut(NamedTuple):
    """A cut that would come out differently, now that a score has been corrected."""

    after_sitting: int
    missed: list[Player]
    went_through: list[Player]


@dataclass
class NightState:
    """A night as `load_night` read it. Load the night again after a write."""

    night: Night
    # In the order of their names.
    attendees: dict[Player, Attendee]
    sittings: list[Sitting]

    @property
    def latest(self) -> Sitting:
        return self.sittings[-1]

    @property
    def open_sitting(self) -> Sitting | None:
        return None if self.night.ended else self.latest

    @property
    def next_to_draw(self) -> int:
        """The number of the sitting to draw next. Until it has a round, that is the latest."""
        return self.latest.number + 1 if self.latest.has_rounds else self.latest.number

    @property
    def has_rounds(self) -> bool:
        return any(sitting.has_rounds for sitting in self.sittings)

    @property
    def table_without_wins(self) -> Series | None:
        """The first table whose totals were entered without their wins."""
        tables = (sheet for sitting in self.sittings for sheet in sitting.tables.values())
        slips = (sheet for sheet in tables if sheet.series.from_slip)
        return next((sheet.series for sheet in slips if not sheet.played.final_wins), None)

    @cached_property
    def played(self) -> PlayedNight[Player]:
        reached = {player: attendee.stage for player, attendee in self.attendees.items()}
        sittings = [sitting.played for sitting in self.sittings]
        # The cut after which a penalty was given may have been undone since.
        penalties = [
            PlacingPenalty(player, penalty["points"], min(penalty["stage"], attendee.stage))
            for player, attendee in self.attendees.items()
            for penalty in attendee.penalties
        ]
        night, disqualified = self.night, {one.player for one in self.disqualified}
        return PlayedNight(night.format, night.rules, sittings, reached, penalties, disqualified)

    @property
    def disqualified(self) -> list[Attendee]:
        return [one for one in self.attendees.values() if one.disqualified]

    @property
    def penalties(self) -> list[Penalty]:
        tables = (sheet for sitting in self.sittings for sheet in sitting.tables.values())
        return list(penalties_of(self.attendees.values(), tables))

    def tables_of(self, player: Player) -> dict[int, Sheet]:
        """The tables at which a player has sat, by the number of the sitting."""
        return {one.number: sheet for one in self.sittings if (sheet := one.sheet_of(player))}

    @property
    def rows(self) -> list[NightRow[Player]]:
        """The night's standings, best first."""
        return self.played.rows

    @property
    def leaders(self) -> list[Player]:
        """The players in first place. Finalists who start from zero lead only after a round."""
        first = [row for row in self.rows if row.place == 1]
        has_scored = any(row.tally.series or row.tally.bye_win_shares for row in first)
        return [row.player for row in first] if has_scored else []

    @property
    def players(self) -> list[Player]:
        """The players who are in the standings, or may yet be. A no-show is left out."""
        ranked = {row.player for row in self.rows} | {one.player for one in self.disqualified}
        is_over = self.night.ended and self.has_rounds
        return [
            player
            for player, attendee in self.attendees.items()
            if player in ranked or not (attendee.left or is_over)
        ]

    def present_in(self, stage: int) -> list[Player]:
        """The players who have reached a stage, and are neither gone nor disqualified."""
        here = (one for one in self.attendees.values() if not (one.left or one.disqualified))
        return [one.player for one in here if one.stage >= stage]

    @property
    def still_in(self) -> list[Player]:
        """The players who have neither gone home nor dropped out at a cut."""
        return self.present_in(self.latest.stage)

    @property
    def waiting(self) -> list[Player]:
        """The players who are still in, and have neither a seat nor a bye."""
        placed = set(self.latest.players)
        return [player for player in self.still_in if player not in placed]

    @property
    def not_here(self) -> list[Player]:
        """The players who are on the list, and have neither checked in nor had a seat."""
        away = (one.player for one in self.attendees.values() if one.left and not one.disqualified)
        return [player for player in away if not self.tables_of(player)]

    @property
    def byes_had(self) -> Counter[Player]:
        return Counter(bye.player for sitting in self.sittings for bye in sitting.byes)

    @property
    def next_cut(self) -> Cut[Player] | None:
        """The cut that closing the latest sitting would make now, if the format has one there."""
        stage = self.night.format.stage_of(self.latest.number + 1)
        if stage == self.latest.stage:
            return None
        return self._with_latest_closed()._cut_into(stage)

    def _with_latest_closed(self) -> "NightState":
        """A copy in which every table has finished, and so has given its placing points."""
        tables = {}
        for number, sheet in self.latest.tables.items():
            series = copy(sheet.series)
            series.ended_by_hand = True
            tables[number] = replace(sheet, series=series)
        return replace(self, sittings=[*self.sittings[:-1], replace(self.latest, tables=tables)])

    @property
    def cut_to_redraw(self) -> Cut[Player] | None:
        """The cut just made, with the next best in place of leavers. None once a round follows."""
        latest = self.latest
        follows_cut = self.night.format.stage_of(latest.number - 1) < latest.stage
        return self._cut_into(latest.stage) if follows_cut and not latest.has_rounds else None

    def _cut_into(self, stage: int) -> Cut[Player]:
        return self.played.cut(stage, set(self.present_in(stage - 1)), self.present_in(stage))

    @property
    def has_place_to_give(self) -> bool:
        """Whether a new draw of the latest sitting would take someone else through its cut."""
        cut, still_in = self.cut_to_redraw, self.still_in
        seats = (seat for sheet in self.latest.still_playing for seat in sheet.playing)
        # A leaver who still has a seat has played there, on a slip, and so used their place.
        if cut is None or any(seat.players[0] not in still_in for seat in seats):
            return False
        return bool(cut.ties) or cut.through != still_in

    @property
    def changed_cuts(self) -> list[ChangedCut]:
        changed = []
        for stage in range(1, self.latest.stage + 1):
            candidates = {p for p, one in self.attendees.items() if one.stood_for >= stage}
            through = [p for p, one in self.attendees.items() if one.stage >= stage]
            missed, lucky = self.played.cut(stage, candidates).compared_with(through)
            if missed or lucky:
                after_sitting = self.night.format.last_sitting_of(stage - 1)
                changed.append(ChangedCut(after_sitting, missed, lucky))
        return changed


def load_night(night: Night) -> NightState:
    """Read a whole night, in five queries however large it is."""
    sheets = load_sheets(night.series.order_by("sitting", "table"))
    byes = Bye.objects.filter(series__night=night, series__deleted=False).order_by("pk")
    byes_of = map_reduce(byes.select_related("player"), lambda bye: bye.series_id)
    sittings = [
        Sitting(
            number=number,
            stage=tables[0].series.stage,
            tables={sheet.series.table: sheet for sheet in tables},
            byes=[bye for sheet in tables for bye in byes_of.get(sheet.series.pk, ())],
        )
        for number, tables in map_reduce(sheets, lambda sheet: sheet.series.sitting).items()
    ]
    attendees = sorted(
        night.attendees.select_related("player"), key=lambda one: one.player.folded_name
    )
    return NightState(night, {attendee.player: attendee for attendee in attendees}, sittings)


def table_rules(night: Night, rounds: int | None) -> Rules:
    """The night's rules for a table that plays so many rounds."""
    # The draw says who starts, so nobody draws a tile for it.
    starter = "rotate" if night.rules.first_player == "highest_tile" else night.rules.first_player
    return replace(night.rules, series_rounds=rounds, first_player=starter)


def newest_nights(league: League) -> QuerySet[Night]:
    return league.nights.order_by("-date", "-pk")


def nights_in_play(league: League) -> QuerySet[Night]:
    return newest_nights(league).filter(Night.is_on())


def ordinary_nights(league: League) -> QuerySet[Night]:
    """The nights that do not stand alone, newest first. Each starts from the one before."""
    return newest_nights(league).filter(stands_alone=False)


def night_before(night: Night) -> Night | None:
    earlier = ordinary_nights(night.league).filter(date__lte=night.date)
    return earlier.exclude(date=night.date, pk__gte=night.pk).first()


def players_to_tick(league: League) -> list[Player]:
    """The players whom an organiser can tick as having come, in the order of their names.

    Visitors, who came only to nights that stand alone, are left out.
    """
    # A guest who came to a night may never have got a seat, and so be no regular.
    came = Attendee.objects.filter(player=OuterRef("pk"), night__deleted=False)
    guests = league.players.filter(Exists(came.filter(night__stands_alone=False)), retired=False)
    return sorted({*regulars(league), *guests}, key=lambda player: player.folded_name)
