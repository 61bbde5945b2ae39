"""A file's adjustments: comparing them with those that a series has, and writing them."""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple
from uuid import UUID

from more_itertools import map_reduce

from league.archive.records import AdjustmentRecord
from league.archive.seats import seat_for_adjustment
from league.journal.journal import Journal
from league.language.direction import joined
from league.language.wording import gettext as _
from league.models import Adjustment, League, Series
from league.models.names import TEAM_JOINER, fold_name
from league.play.actions.adjustments import AdjustmentToAdd, add_adjustment, recipient
from league.play.queries.sheets import Sheet, load_sheet
from league.web.figures import signed
from scoring.series import PlayedAdjustment


def in_league_names(
    records: Iterable[AdjustmentRecord], names: Mapping[str, list[str]]
) -> list[AdjustmentToAdd]:
    """Put a series' adjustments under the league's `names`, which go by folded name in the file."""
    found = []
    # Two players of the file may have been merged here. The first one's handicap is enough.
    handicap_from: dict[str, list[str]] = {}
    for one in records:
        team = sorted({name for written in one.players for name in names[fold_name(written)]})
        if not one.handicap or handicap_from.setdefault(team[0], one.players) == one.players:
            values = (one.points, one.reason, one.handicap, one.after_round, one.id)
            found.append(AdjustmentToAdd(team, *values))
    return found


def as_played(adjustments: Iterable[AdjustmentToAdd]) -> list[PlayedAdjustment[str]]:
    return [
        PlayedAdjustment(one.names, one.points, one.after_round, one.handicap)
        for one in adjustments
    ]


def quoted(one: AdjustmentToAdd) -> tuple[str, str]:
    """Return a heading and a cell that show an adjustment, such as "Ann · Late" and "−25"."""
    heading = joined((TEAM_JOINER.join(one.names), one.reason or _("Handicap")), " · ")
    return heading, signed(one.points)


class Stored(NamedTuple):
    """An adjustment that a series has, or once had."""

    values: AdjustmentToAdd
    on_sheet: bool


def on_sheet(sheet: Sheet) -> list[AdjustmentToAdd]:
    return [
        _values(row, [player.name for player in sheet.players_adjusted_by(row)])
        for row in sheet.adjustments
    ]


def _values(row: Adjustment, names: Iterable[str]) -> AdjustmentToAdd:
    values = (row.points, row.reason, row.handicap, row.after_round, row.uid)
    return AdjustmentToAdd(sorted(names), *values)


class LeagueAdjustments:
    """All of a league's adjustments. Deleted ones count too, unless their import was undone."""

    def __init__(self, league: League | None, undone: Collection[tuple[str, int]]) -> None:
        rows = Adjustment.with_deleted.filter(series__league=league).prefetch_related("player")
        known = [one for one in rows if not (one.deleted and ("adjustment", one.pk) in undone)]
        night_of = dict(rows.prefetch_related(None).values_list("pk", "series__night"))
        self._by_series = map_reduce(known, lambda row: row.series_id)
        self._by_night = map_reduce(known, lambda row: night_of.get(row.pk))

    def at_other_tables(self, series: Series) -> set[UUID]:
        """Return the ids of the penalties that a file may have at this table, and the league not.

        A penalty moves with its player. A handicap does too, but counts only where they played.
        """
        rows = [row for row in self._by_night.get(series.night_id, ()) if not row.handicap]
        return {row.uid for row in rows} - {row.uid for row in rows if row.series_id == series.pk}

    def of(self, sheet: Sheet) -> list[Stored]:
        """Return a series' adjustments, first those on its sheet."""
        found = [Stored(one, on_sheet=True) for one in on_sheet(sheet)]
        for row in self._by_series.get(sheet.series.pk, ()):
            if row not in sheet.adjustments:
                players = [row.player] if row.player else sheet.players_adjusted_by(row)
                found.append(Stored(_values(row, (one.name for one in players)), on_sheet=False))
        return found


def _line(one: AdjustmentToAdd) -> Hashable:
    """What the sheet says of an adjustment. Its place among the rounds changes no score."""
    return *one.names, one.points, one.reason, one.handicap


class Differing(NamedTuple):
    in_league: AdjustmentToAdd
    in_file: AdjustmentToAdd

    @property
    def line_in_file(self) -> Hashable:
        """Receipts keep a hash of this, to remember that the league's version is right."""
        return _line(self.in_file)


class Comparison:
    """Which of a file's adjustments are `new` to a series, and which are `differing`.

    They are paired by id. Where ids say nothing, they are paired by their lines, and then by their
    players or their reasons. Two handicaps of one player are always a pair.
    """

    def __init__(
        self, in_file: Iterable[AdjustmentToAdd], stored: Iterable[Stored], *, by_id: bool
    ) -> None:
        self.new, self._free = list(in_file), list(stored)
        self.differing: list[Differing] = []
        self._lines = {_line(one.values) for one in self._free if one.on_sheet}
        self._pair([one for one in self.new if one.uid], lambda one: one.uid)
        self._pair(
            [one for one in self.new if one.handicap], lambda one: one.handicap and one.names
        )
        self._pair(self._unidentified(by_id), _line)
        # What was deleted here must not swallow a new adjustment that is merely like it.
        self._free = [one for one in self._free if one.on_sheet and not one.values.handicap]
        self._pair(self._unidentified(by_id), lambda one: one.names)
        self._pair(self._unidentified(by_id), lambda one: one.reason)

    @property
    def corrections(self) -> list[AdjustmentToAdd]:
        """The file's versions, under the ids of the league's."""
        return [replace(theirs, uid=ours.uid) for ours, theirs in self.differing]

    @property
    def as_well(self) -> list[AdjustmentToAdd]:
        """The file's versions as further adjustments. Nobody gets two handicaps."""
        theirs = (one.in_file for one in self.differing if not one.in_file.handicap)
        return [replace(one, uid=None) for one in theirs if _line(one) not in self._lines]

    def _unidentified(self, by_id: bool) -> list[AdjustmentToAdd]:
        """In a series that is known by its id, an adjustment with another id is another one."""
        return [one for one in self.new if not (one.handicap or (by_id and one.uid))]

    def _pair(self, some: list[AdjustmentToAdd], key: Callable[[AdjustmentToAdd], object]) -> None:
        for theirs in some:
            if ours := next((one for one in self._free if key(one.values) == key(theirs)), None):
                self._free.remove(ours)
                self.new.remove(theirs)
                if ours.on_sheet and _line(ours.values) != _line(theirs):
                    self.differing.append(Differing(ours.values, theirs))


def write_adjustments(journal: Journal, series: Series, some: Sequence[AdjustmentToAdd]) -> None:
    """Correct the series' adjustments that have these ids, and add the others."""
    if not some:
        return
    sheet, rows = load_sheet(series), {row.uid: row for row in series.adjustments.all()}
    for one in some:
        sheet = seat_for_adjustment(journal, sheet, one.names)
        if one.uid and (row := rows.get(one.uid)):
            values = {"points": one.points, "reason": one.reason, "handicap": one.handicap}
            journal.update(row, **values, **recipient(one.names, sheet.played.seats))
        else:
            add_adjustment(journal, one.row(series, sheet.played.seats))
