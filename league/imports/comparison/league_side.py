"""The league's side of a comparison: its series, and what the receipts say of their rounds.

A round goes by its number in order of arrival, which no later round or deletion can shift.
"""

import datetime
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple
from uuid import UUID

from league.archive.adjustments import LeagueAdjustments, Stored
from league.archive.details import DETAILS
from league.archive.seats import seats_of
from league.imports.comparison.file_side import Figures, figures_of
from league.journal.journal import ABSENT
from league.models import Change, League, Round, Series
from league.play.queries.sheets import sheets_of


class Origin(NamedTuple):
    """The spreadsheet that a series came from."""

    # The id of the spreadsheet's first receipt, which later copies take over. 0 for other files.
    spreadsheet: int
    header: int | None
    # Fingerprints of some of its rows, as they were written.
    sample: frozenset[int]


@dataclass(slots=True, eq=False)
class StoredSeries:
    pk: int
    date: datetime.date | None
    deleted: bool
    origin: Origin = field(default=Origin(0, None, frozenset()))
    came_with_id: bool = False
    # Each imported round's fingerprint as its file had it, which outlives a change on the site.
    imported: dict[int, int] = field(default_factory=dict)
    # What the file had for a round when the user said that the league is right.
    kept: dict[int, int] = field(default_factory=dict)
    # `LeagueSide.load` fills in the rest. `figures` has the rounds that stand today.
    figures: dict[int, Figures] = field(default_factory=dict)
    players: frozenset[str] = frozenset()
    has_rounds: bool = False
    round_ids: dict[UUID | None, int] = field(default_factory=dict)
    adjustments: Sequence[Stored] = ()
    # The ids of the penalties at the other tables of its night.
    elsewhere: Collection[UUID] = ()
    details: dict[str, Any] = field(default_factory=dict)

    @property
    def is_pad(self) -> bool:
        """Whether these are totals that were typed in from a pad."""
        return bool(self.details.get("carried_forward")) and not self.origin.spreadsheet

    @property
    def expected(self) -> Collection[int]:
        """The rounds that a file should have. It need not have those added on the site since."""
        return (self.imported or self.figures).keys()

    def as_in_file(self, written: Mapping[int, Figures]) -> dict[int, Figures]:
        """Returns the rounds as a file knows them. `written` has its figures by fingerprint."""
        noted = (*self.imported.items(), *self.kept.items())
        known = {number: written[one] for number, one in noted if one in written}
        return dict(sorted((self.figures | known).items()))


class LeagueSide:
    """All of a league's series. The deleted ones count too, unless their import was undone."""

    def __init__(self, league: League | None) -> None:
        self.league = league
        self.by_pk: dict[int, StoredSeries] = {}
        self.by_id: dict[UUID | None, StoredSeries] = {}
        if league is None:
            return
        series = Series.with_deleted.filter(league=league).order_by("-deleted", "pk")
        for pk, uid, day, deleted in series.values_list("pk", "uid", "date", "deleted"):
            if not (deleted and ("series", pk) in self._undone):
                self.by_pk[pk] = self.by_id[uid] = StoredSeries(pk, day, deleted)
        for receipt in league.receipts.order_by("pk").values_list("pk", "rounds", "answers"):
            self._read_receipt(*receipt)

    def load(self, some: Iterable[StoredSeries], *, with_ids: bool = False) -> None:
        """Reads the seats and rounds of these series, unless that has been done."""
        for sheet in sheets_of(one.pk for one in some if not (one.deleted or one.details)):
            stored, series, seats = self.by_pk[sheet.series.pk], sheet.series, seats_of(sheet)
            rounds = sheet.by_arrival()
            stored.has_rounds = bool(sheet.arrivals) and not series.final_totals
            if rounds or not stored.has_rounds:
                racks = [played.racks for played in sheet.rounds]
                figures = figures_of(series.rules, seats, racks, series.final_totals)
                stored.figures = dict(zip(rounds or [1], figures, strict=True))
            stored.players = frozenset(name for team in seats.values() for name in team)
            stored.details = {name: getattr(series, name) for name in DETAILS}
            if with_ids:
                stored.adjustments = self._adjustments.of(sheet) if series.adjusted else ()
                if series.night_id:
                    stored.elsewhere = self._adjustments.at_other_tables(series)
                gone, arrivals = self._deleted_round_ids, enumerate(sheet.arrivals, 1)
                stored.round_ids = {gone[pk]: number for number, pk in arrivals if pk in gone}
                stored.round_ids |= {played.uid: number for number, played in rounds.items()}

    def _read_receipt(self, pk: int, lines: Sequence[Any], answers: dict[str, Any]) -> None:
        sample = frozenset(answers.get("sample", ()))
        origin = Origin(answers.get("sheet", pk), answers.get("header"), sample)
        with_id = set(answers.get("with_id", ()))
        for series_id, first, fingerprints in lines:
            if stored := self.by_pk.get(series_id):
                stored.came_with_id |= series_id in with_id
                if not stored.origin.spreadsheet:
                    stored.origin = origin
                for number, one in enumerate(fingerprints, first):
                    stored.kept.pop(number, None)
                    stored.imported[number] = one
                    if one is None:
                        del stored.imported[number]
        for series_id, number, in_file in answers.get("kept", ()):
            if stored := self.by_pk.get(series_id):
                stored.kept[number] = in_file

    @cached_property
    def _undone(self) -> set[tuple[str, int]]:
        """The rows that are deleted only because the import that added them was undone."""
        undone = Change.objects.filter(league=self.league, kind="imported", undone=True)
        edits = (edit for some in undone.values_list("edits", flat=True) for edit in some)
        return {(edit["model"], edit["pk"]) for edit in edits if edit["before"] == ABSENT}

    @cached_property
    def _deleted_round_ids(self) -> dict[int, UUID]:
        deleted = Round.with_deleted.filter(series__league=self.league, deleted=True)
        ids = deleted.values_list("pk", "uid")
        return {pk: uid for pk, uid in ids if ("round", pk) not in self._undone}

    @cached_property
    def _adjustments(self) -> LeagueAdjustments:
        return LeagueAdjustments(self.league, self._undone)
