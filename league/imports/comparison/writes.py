"""What an import writes, given the user's answers about the differences."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

from more_itertools import all_unique, map_reduce

from league.archive.night_details import NightDetail
from league.archive.seats import Seats, racks_at
from league.imports.comparison.differences import BOTH_PLAYED, WHOLE_SERIES, Diff, Difference
from league.imports.comparison.file_side import FileSeries, Row
from league.imports.comparison.likeness import SURE, may_be_in_pad
from league.imports.comparison.pairing import Pairing
from league.imports.fingerprints import fingerprint
from league.models import Series
from league.play.actions.adjustments import AdjustmentToAdd
from scoring import Rack


@dataclass
class Addition:
    """A new series."""

    series: FileSeries
    rows: list[Row]
    adjustments: list[AdjustmentToAdd]

    @classmethod
    def whole(cls, series: FileSeries) -> Self:
        return cls(series, series.rows, series.adjustments)

    @cached_property
    def model(self) -> Series:
        """The unsaved series. Only Rackbook's own export can bring one that is still open."""
        in_file = self.series.in_file
        return Series(
            date=in_file.date,
            rules=in_file.played_under.rules,
            rules_name=in_file.played_under.name,
            final_totals=in_file.final_totals,
            carried_forward=in_file.carried_forward,
            counts=in_file.counts,
            **(in_file.exported.state if in_file.exported else {"ended_by_hand": True}),
        )

    def seats_and_rounds(self) -> tuple[Seats, list[dict[int, Rack]]]:
        """Two spellings of a name share a seat. In an export, a merged player has two seats."""
        seats, rounds = self.series.seats, [row.racks for row in self.rows if row.racks]
        if self.series.own_format or not rounds or all_unique(map(frozenset, seats.values())):
            return seats, rounds
        seats = {}
        return seats, [racks_at(seats, row.by_team) for row in self.rows]


@dataclass
class Edit:
    """What happens to a stored series. Its rounds go by their numbers in order of arrival."""

    added: list[Row] = field(default_factory=list)
    corrected: dict[int, Row] = field(default_factory=dict)
    removed: set[int] = field(default_factory=set)
    # The adjustments to add, and the new versions of those to correct.
    adjustments: list[AdjustmentToAdd] = field(default_factory=list)
    readjusted: list[AdjustmentToAdd] = field(default_factory=list)
    # New values for fields of the series.
    details: Mapping[str, Any] = field(default_factory=dict)
    night: Sequence[NightDetail] = ()
    # After a new date, the rows by whose fingerprints the rounds are known from now on.
    redated: dict[int, Row] = field(default_factory=dict)
    deletes_series: bool = False

    @property
    def corrections(self) -> int:
        return len(self.corrected) + len(self.readjusted) + bool(self.details) + len(self.night)


class Doubt:
    """The differences that one question is about, and the answer to it."""

    def __init__(self, key: str, found: list[Difference], answers: Mapping[str, str]) -> None:
        self.unsettled = [one for one in found if not one.is_settled]
        # What was settled before is at issue only when nothing else is, so an answer can change.
        self.items = self.unsettled or found
        # An answer holds only for the rows that were shown with its question.
        ours = [(one.stored.pk, one.stored.figures.get(one.number)) for one in self.items]
        self.version = str(fingerprint(ours, [one.in_file for one in self.items]))
        is_current = answers.get(f"seen:{key}", self.version) == self.version
        self.answer = answers.get(key, "") if is_current else ""
        if self.answer == "add" and not self.unsettled:
            self.answer = ""

    @property
    def to_remove(self) -> list[Difference]:
        return self.items if self.answer == "remove" else []


class Writes:
    """The additions and edits that follow from the answers `changed`, `missing` and `pad`."""

    def __init__(self, pairing: Pairing, answers: Mapping[str, str]) -> None:
        self.additions = list(map(Addition.whole, pairing.new.values()))
        self.edits: dict[int, Edit] = defaultdict(Edit)
        # What the answers add to `StoredSeries.kept`, by series and round.
        self.kept: dict[tuple[int, int], int] = {}
        # How many of the file's rows the league has.
        self.known = 0
        pairs, diffs = pairing.pairs.values(), []
        for pair in pairs:
            diff = None if pair.unchanged else Diff(pair)
            changed = {one.number for one in diff.changed} if diff else set()
            self.known += len(diff.row_of.keys() - changed if diff else pair.rows)
            if diff and (
                diff.new or diff.changed or diff.gone or diff.adjustments.new or diff.slip
            ):
                diffs.append(diff)

        # A pad's totals come first, since the question folds away all but one difference.
        found = sorted((d for one in diffs for d in one.changed), key=lambda d: not d.replaces_pad)
        self.changed = self._ask("changed", found, answers)
        self.pad_differs = any(one.replaces_pad for one in self.changed.items)
        at_issue = map_reduce(self.changed.items, lambda one: one.stored)
        for diff in diffs:
            self._apply(diff, at_issue.get(diff.stored, []))
        # If the file only looked like earlier series, and both were played, it is no copy.
        if self.changed.answer == "add" and SURE not in (p.certainty for p in pairs):
            pairing.copy_of, pairing.lacking = set(), []
        self.additions.sort(key=lambda one: one.series.index)

        self.pad = self._ask("pad", self._pads_in_doubt(pairing), answers)
        for one in self.pad.to_remove:
            self.edits[one.stored.pk] = Edit(removed=set(one.stored.imported), deletes_series=True)
        self.missing = self._ask("missing", self._gone(pairing, diffs), answers)
        if self.missing.answer == "remove":
            self._remove(pairing)
        else:
            self._leave_out_retold(pairing)
        self.edits = {pk: edit for pk, edit in self.edits.items() if edit != Edit()}

    def _ask(self, key: str, found: list[Difference], answers: Mapping[str, str]) -> Doubt:
        doubt = Doubt(key, found, answers)
        if doubt.answer in ("keep", "add"):
            self.kept |= {(one.stored.pk, one.number): one.in_file for one in doubt.unsettled}
        return doubt

    def _apply(self, diff: Diff, changed: list[Difference]) -> None:
        pair, stored, answer = diff.pair, diff.stored, self.changed.answer if changed else ""
        whole = next((one for one in changed if one.number == WHOLE_SERIES), None)
        rows = {one.number: one.row for one in changed if one is not whole and one.row}
        edit = Edit(diff.new, {1: diff.slip} if diff.slip else {}, adjustments=diff.adjustments.new)
        if stored.deleted:
            # What it had stays deleted, and the rounds that it never had are a series of their own.
            for series, new in map_reduce(diff.new, lambda row: row.series).items():
                self.additions.append(Addition(series, new, adjustments=[]))
        elif answer == "add" and pair.certainty != SURE:
            self.additions += map(Addition.whole, pair.parts)
            self.kept |= {(stored.pk, number): BOTH_PLAYED for number in stored.figures}
        elif answer == "add":
            both = {*diff.new, *rows.values()}
            edit.added = [row for row in pair.rows if row in both and row.racks]
            edit.adjustments += diff.adjustments.as_well if whole else []
            self.edits[stored.pk] = edit
            # A round with the row's id stays paired with that row.
            self.kept |= {(stored.pk, n): BOTH_PLAYED for n, row in rows.items() if not row.id}
        elif answer == "correct":
            self.edits[stored.pk] = edit
            edit.corrected |= rows
            if whole:
                edit.details, edit.readjusted = whole.details, diff.adjustments.corrections
                edit.night = whole.night
            if "date" in edit.details:
                edit.redated = {n: row for n, row in diff.row_of.items() if n in stored.imported}
            elif whole and not (edit.details or edit.readjusted or edit.night or whole.is_settled):
                self.kept[stored.pk, WHOLE_SERIES] = whole.in_file
        elif answer or pair.certainty == SURE or all(one.is_settled for one in changed):
            self.edits[stored.pk] = edit

    def _gone(self, pairing: Pairing, diffs: list[Diff]) -> list[Difference]:
        """The rounds that came from this spreadsheet, and are no longer in it."""
        gone = {stored: list(stored.figures) for stored in pairing.lacking}
        gone |= {d.stored: d.gone for d in diffs if d.stored.origin.spreadsheet in pairing.copy_of}
        return [
            Difference(stored, number)
            for stored in sorted(gone, key=lambda one: one.pk)
            for number in gone[stored]
            if number in stored.imported
            and BOTH_PLAYED not in (stored.kept.get(number), self.kept.get((stored.pk, number)))
        ]

    def _pads_in_doubt(self, pairing: Pairing) -> list[Difference]:
        """The totals from a pad that may include new series. Each is asked about only once."""
        pads = () if pairing.reading.brings_rules else pairing.pads
        doubts = (
            Difference(pad, WHOLE_SERIES)
            for pad in pads
            if any(may_be_in_pad(pad, one.series) for one in self.additions)
        )
        return [one for one in doubts if not one.is_settled]

    def _leave_out_retold(self, pairing: Pairing) -> None:
        """An evening that stays as rounds is not added again as final totals, nor the reverse."""
        staying = {(one.date, one.has_rounds) for one in pairing.lacking if one.figures}
        told = ((one, one.series.in_file) for one in self.additions)
        self.additions = [one for one, new in told if (new.date, not new.rounds) not in staying]

    def _remove(self, pairing: Pairing) -> None:
        for stored, gone in map_reduce(self.missing.items, lambda one: one.stored).items():
            edit = self.edits[stored.pk]
            edit.removed = {one.number for one in gone}
            may_go = stored.pk in pairing.free and not stored.details["night_id"]
            if may_go and edit.removed == stored.figures.keys():
                edit.removed, edit.deletes_series = set(stored.imported), True
