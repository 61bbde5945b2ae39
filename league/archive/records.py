"""What the JSON holds, key by key. A key with a default may be missing, as in older files.

The records are dataclasses, which pydantic checks when a file is read. Making one checks nothing,
so an export is quick, and never refuses what a league has stored.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, fields
from typing import Annotated, Any, Self
from uuid import UUID

from more_itertools import all_equal, all_unique
from pydantic import BeforeValidator, Field, StrictBool, StrictFloat, StrictInt, model_validator

from league.archive.values import (
    Day,
    Few,
    FormatObject,
    Many,
    Moment,
    Name,
    Note,
    Points,
    RankingObject,
    Reason,
    RoundRacks,
    RulesObject,
    SeatNumber,
    Symbol,
    TimeZone,
    Title,
)
from league.models.adjustment import MOST_ADJUSTMENTS
from league.models.faces import HUES
from league.models.night import MOST_PENALTIES
from league.models.series import MOST_ROUNDS
from scoring.nights.draws import MOST_SITTINGS, MOST_TABLES
from scoring.nights.formats import MOST_STAGES
from scoring.rankings import AVERAGE, MOST_PLACING_POINTS

FORMAT = "rackbook"
# Raised only when an older Rackbook would misread the file. It ignores keys that it does not know.
VERSION = 3

# A series' number in the file, counting from 1.
SeriesNumber = Annotated[StrictInt, Field(ge=1)]
TableNumber = Annotated[StrictInt, Field(ge=1, le=MOST_TABLES)]
StageIndex = Annotated[StrictInt, Field(ge=0, lt=MOST_STAGES)]
Total = Annotated[StrictInt | StrictFloat, Field(gt=-1e9, lt=1e9)]


class Contradiction(ValueError):
    """A value that does not agree with the rest of the file. Its arguments lead to the value."""


def require(holds: object, *path: str | int) -> None:
    if not holds:
        raise Contradiction(*path)


def values_of(record: Any, without: Collection[str] = ()) -> dict[str, Any]:
    """A record's values by key. Unlike `asdict`, it leaves rules and rankings as they are."""
    return {
        one.name: getattr(record, one.name) for one in fields(record) if one.name not in without
    }


def is_for_one_of(teams: Iterable[Collection[str]], names: Collection[str]) -> bool:
    """Say whether an adjustment's names are those of one whole team, or of one member."""
    wanted = set(names)
    return any(wanted <= set(team) if len(wanted) == 1 else wanted == set(team) for team in teams)


def _or_average(written: object) -> object:
    return AVERAGE.as_dict() if written is None else written


@dataclass(kw_only=True, slots=True)
class PlayerRecord:
    id: UUID | None = None
    name: Name
    hue: Annotated[StrictInt, Field(ge=0, lt=HUES)]
    symbol: Symbol = ""
    hidden: StrictBool
    retired: StrictBool
    handicap: Points = 0


@dataclass(kw_only=True, slots=True)
class ProfileRecord:
    name: Name
    retired: StrictBool
    rules: RulesObject


@dataclass(kw_only=True, slots=True)
class SeasonRecord:
    name: Name
    first_day: Day
    last_day: Day
    rules: RulesObject | None = None
    ranking: RankingObject | None = None
    league_ranking: RankingObject | None = None

    @model_validator(mode="after")
    def _check(self) -> Self:
        require(self.first_day <= self.last_day, "last_day")
        return self


@dataclass(kw_only=True, slots=True)
class LeagueRecord:
    """All that comes before the keys `series` and `nights`, which are read and written in turn."""

    format: str = FORMAT
    version: int = VERSION
    id: UUID | None = None
    name: Name
    default_profile: Name
    ranking: Annotated[RankingObject, BeforeValidator(_or_average)] = AVERAGE
    time_zone: TimeZone = None
    players: Few[PlayerRecord]
    profiles: Few[ProfileRecord]
    seasons: Few[SeasonRecord]

    @model_validator(mode="after")
    def _check(self) -> Self:
        require(any(one.name == self.default_profile for one in self.profiles), "default_profile")
        return self


@dataclass(kw_only=True, slots=True)
class SeatRecord:
    seat: SeatNumber
    players: Annotated[Few[Name], Field(min_length=1)]
    away: StrictBool


@dataclass(kw_only=True, slots=True)
class TotalRecord:
    seat: SeatNumber
    place: SeatNumber
    total: Total | None = None
    # Only from a table's slip.
    rounds: Annotated[StrictInt, Field(ge=1, le=MOST_ROUNDS)] | None = None
    wins: Annotated[StrictInt, Field(ge=0, le=MOST_ROUNDS)] | None = None

    @property
    def as_stored(self) -> dict[str, Any]:
        """The row as `Series.final_totals` has it."""
        return values_of(self, without=[k for k in ("rounds", "wins") if getattr(self, k) is None])


def is_sound_slip(totals: Sequence[TotalRecord]) -> bool:
    """Say whether final totals have the rounds and wins of a whole slip, or none at all."""
    if not all_equal((one.rounds, one.wins is None) for one in totals):
        return False
    return all(
        isinstance(one.total, int) and 0 <= (one.wins or 0) <= one.rounds
        if one.rounds
        else one.wins is None
        for one in totals
    )


@dataclass(kw_only=True, slots=True)
class AdjustmentRecord:
    id: UUID | None = None
    players: Annotated[Few[Name], Field(min_length=1)]
    points: Points
    reason: Reason = ""
    handicap: StrictBool = False
    after_round: Annotated[StrictInt, Field(ge=0, le=MOST_ROUNDS)] = 0

    @model_validator(mode="after")
    def _check(self) -> Self:
        require(self.points, "points")
        require(bool(self.reason) != self.handicap, "reason")
        require(len(self.players) == 1 or not self.handicap, "players")
        return self


@dataclass(kw_only=True, slots=True)
class SeriesRecord:
    id: UUID | None = None
    date: Day | None = None
    name: Title = ""
    note: Note = ""
    # Empty only at a night's table that both of its players left before the first round.
    seats: Few[SeatRecord]
    rounds: Many[RoundRacks]
    round_ids: Many[UUID | None] = field(default_factory=list)
    adjustments: Annotated[Many[AdjustmentRecord], Field(max_length=MOST_ADJUSTMENTS)] = field(
        default_factory=list
    )
    final_totals: Few[TotalRecord] | None = None
    carried_forward: StrictBool = False
    counts: StrictBool = True
    # For other programs. An import works it out.
    finished: bool | None = None
    ended_by_hand: StrictBool
    limit_lifted: StrictBool
    active_at: Moment
    rules_name: Name
    rules: RulesObject
    profile: Name | None = None
    follows: SeriesNumber | None = None

    @model_validator(mode="after")
    def _check(self) -> Self:
        seats, totals = {one.seat for one in self.seats}, self.final_totals or []
        require(len(seats) == len(self.seats), "seats")
        for index, racks in enumerate(self.rounds):
            require(racks.keys() <= seats, "rounds", index)
        for index, adjustment in enumerate(self.adjustments):
            teams = (one.players for one in self.seats)
            require(is_for_one_of(teams, adjustment.players), "adjustments", index, "players")
        handicapped = (tuple(one.players) for one in self.adjustments if one.handicap)
        require(all_unique(handicapped), "adjustments")
        require(not (totals and self.rounds), "final_totals")
        require(all_unique(one.seat for one in totals), "final_totals")
        require(is_sound_slip(totals), "final_totals")
        for index, one in enumerate(totals):
            require(one.seat in seats and one.place <= len(seats), "final_totals", index)
        return self


@dataclass(kw_only=True, slots=True)
class PenaltyRecord:
    points: Annotated[StrictInt | StrictFloat, Field(gt=0, le=MOST_PLACING_POINTS)]
    reason: Reason
    stage: StageIndex = 0


@dataclass(kw_only=True, slots=True)
class AttendeeRecord:
    name: Name
    class_name: Title = ""
    club: Title = ""
    disqualified: Reason = ""
    penalties: Annotated[Many[PenaltyRecord], Field(max_length=MOST_PENALTIES)] = field(
        default_factory=list
    )
    left: StrictBool = False
    sits_out: Annotated[StrictInt, Field(ge=1, le=MOST_SITTINGS + 1)] | None = None
    fixed_table: TableNumber | None = None
    couple: SeatNumber | None = None
    stage: StageIndex
    stood_for: StageIndex


@dataclass(kw_only=True, slots=True)
class TableRecord:
    sitting: Annotated[StrictInt, Field(ge=1, le=MOST_SITTINGS)]
    table: TableNumber
    series: SeriesNumber
    byes: Few[Name]


@dataclass(kw_only=True, slots=True)
class NightRecord:
    id: UUID | None = None
    name: Title = ""
    date: Day
    ended: StrictBool
    counts: StrictBool = True
    stands_alone: StrictBool = False
    format: FormatObject
    players: Few[AttendeeRecord]
    tables: Annotated[Many[TableRecord], Field(min_length=1)]
    rules_name: Name
    rules: RulesObject
    profile: Name | None = None

    @model_validator(mode="after")
    def _check(self) -> Self:
        require(all_unique((one.sitting, one.table) for one in self.tables), "tables")
        names = {one.name for one in self.players}
        for index, table in enumerate(self.tables):
            require(names.issuperset(table.byes), "tables", index, "byes")
        return self
