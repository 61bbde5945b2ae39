"""Which rows of a paired series are new, which have changed, and which rounds have no row."""

from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from typing import Any, NamedTuple

from more_itertools import map_reduce

from league.archive.adjustments import Comparison, Differing
from league.archive.details import differing_details
from league.archive.night_details import NightDetail
from league.imports.comparison.file_side import Figures, Row
from league.imports.comparison.league_side import StoredSeries
from league.imports.comparison.likeness import SURE, Pair, share_in_common
from league.imports.fingerprints import fingerprint

# In place of a round's number, for what concerns a series as a whole, such as its date.
WHOLE_SERIES = 0
# What `StoredSeries.kept` may have in place of a fingerprint. Receipts store these values.
MISSING, BOTH_PLAYED = -1, -2
# A changed row is looked for among so many of the rounds before and after its place.
FURTHEST = 50


class Difference(NamedTuple):
    """A round that the file has otherwise or lacks, or a doubt about the `WHOLE_SERIES`."""

    stored: StoredSeries
    number: int
    row: Row | None = None
    # The file's values for fields of the series.
    details: Mapping[str, Any] = {}
    adjustments: Sequence[Differing] = ()
    night: Sequence[NightDetail] = ()

    @property
    def in_file(self) -> int:
        """What the file says, in the form that `StoredSeries.kept` remembers."""
        if self.row and self.number == WHOLE_SERIES:
            values = (str(value) for name, value in self.details.items() if name != "rules")
            lines = (one.line_in_file for one in self.adjustments)
            night = (str(one.in_file) for one in self.night)
            return fingerprint(*values, *lines, *night, self.row.fingerprint)
        return self.row.fingerprint if self.row else MISSING

    @property
    def replaces_pad(self) -> bool:
        return self.stored.is_pad and self.number != WHOLE_SERIES

    @property
    def is_settled(self) -> bool:
        return self.stored.kept.get(self.number) == self.in_file


class Diff:
    """Gives each row of a pair its round, one for one, since identical rows can be real rounds."""

    def __init__(self, pair: Pair) -> None:
        self.pair, self.stored, stored = pair, pair.stored, pair.stored
        rows, first = pair.rows, pair.parts[0].in_file
        # The row of each round, by the round's number.
        self.row_of = {stored.round_ids[row.id]: row for row in rows if row.id in stored.round_ids}
        # In a series that is known by its id, a row with another id is another round.
        self._rows = dict.fromkeys(row for row in self._unpaired() if not (pair.by_id and row.id))
        written = pair.written() if self._rows else {}
        if self._rows and (stored.deleted or stored.has_rounds == bool(first.rounds)):
            self._pair_by_figures(stored.as_in_file(written))

        is_slip = bool(first.final_totals and stored.details.get("night_id") and pair.by_id)
        has_rounds = stored.has_rounds and stored.figures
        if is_slip and has_rounds:
            # The slip was entered in place of the rounds.
            self.row_of = dict.fromkeys(stored.figures, rows[0])
        # A slip for a table that has no scores here is no difference, but news.
        is_blank = not (has_rounds or stored.details.get("final_totals"))
        self.slip = rows[0] if is_slip and is_blank else None

        # The rounds that a slip has replaced here stay deleted, as any deleted round does.
        comparable = first.final_totals or (first.rounds and not stored.details.get("final_totals"))
        self.changed = [
            Difference(stored, number, row)
            for number, row in sorted(self.row_of.items())
            if row.figures != stored.figures.get(number, row.figures)
            and row.figures != written.get(stored.imported.get(number, MISSING))
            and comparable
            and not self.slip
        ]
        takes_rounds = not (stored.details.get("final_totals") or (stored.deleted and pair.by_id))
        takes_adjustments = (takes_rounds or is_slip) and not stored.deleted
        in_file = pair.parts[0].adjustments if takes_adjustments else ()
        here = (one for one in in_file if one.uid not in stored.elsewhere)
        self.adjustments = Comparison(here, stored.adjustments, by_id=pair.by_id)
        details, differing = self._details(), self.adjustments.differing
        night = pair.parts[0].night
        in_doubt = details or differing or night or not (self.changed or pair.certainty == SURE)
        if in_doubt and not stored.deleted:
            whole = Difference(stored, WHOLE_SERIES, rows[0], details, differing, night)
            self.changed.insert(0, whole)
        self.new = [row for row in self._unpaired() if row.racks and takes_rounds]
        self.gone = [number for number in stored.figures if number not in self.row_of]

    def _unpaired(self) -> list[Row]:
        paired = set(self.row_of.values())
        return [row for row in self.pair.rows if row not in paired]

    def _take(self, number: int, row: Row) -> None:
        if number not in self.row_of and row in self._rows:
            self.row_of[number] = row
            del self._rows[row]

    def _pair_by_figures(self, rounds: dict[int, Figures]) -> None:
        """Pairs equal rounds in order, then those that have moved, and last the changed ones."""
        set_aside = {n for n, one in self.stored.kept.items() if one in (MISSING, BOTH_PLAYED)}
        numbers = [n for n in rounds if n not in set_aside and n not in self.row_of]
        rows = list(self._rows)
        matcher = SequenceMatcher(a=[rounds[n] for n in numbers], b=[row.figures for row in rows])
        # For each row, the rounds in whose place it stands.
        places: dict[Row, frozenset[int]] = {}
        for tag, start, end, first_row, end_row in matcher.get_opcodes():
            if tag == "equal":
                for number, row in zip(numbers[start:end], rows[first_row:end_row], strict=True):
                    self._take(number, row)
            else:
                places |= dict.fromkeys(rows[first_row:end_row], frozenset(numbers[start:end]))
        for figures in ({n: rounds[n] for n in numbers}, rounds, self.stored.figures):
            waiting = map_reduce(self._rows, lambda row: row.figures)
            for number in figures:
                if number not in self.row_of and waiting.get(figures[number]):
                    self._take(number, waiting[figures[number]].pop(0))
        left = [n for n in numbers if n in self.stored.figures and n not in self.row_of]
        for _order, number, row in sorted(self._alike(left, places), key=lambda one: one[0]):
            self._take(number, row)

    def _alike(
        self, numbers: list[int], places: dict[Row, frozenset[int]]
    ) -> Iterator[tuple[tuple[float, ...], int, Row]]:
        """Yields each round that a row may be a change of, after a key that puts the best first."""
        for rank, row in enumerate(self._rows):
            for at in range(max(rank - FURTHEST, 0), min(rank + FURTHEST, len(numbers))):
                number = numbers[at]
                share = share_in_common(row.figures, self.stored.figures[number])
                in_place = number in places[row]
                if share > 0.5 or (in_place and number in self.stored.expected):
                    yield (-share, not in_place, abs(at - rank)), number, row

    def _details(self) -> dict[str, Any]:
        """The fields of the series for which the file has another value."""
        pair, stored, in_file = self.pair, self.stored, self.pair.parts[0].in_file
        details: dict[str, Any] = {}
        # In a sure pair without ids, the date was corrected on the site, or is only a title's.
        may_differ = pair.certainty == SURE and not pair.by_id
        # A pad's totals would leave their year if they lost their date.
        may_differ |= stored.is_pad and not in_file.date
        if in_file.date != stored.date and not may_differ:
            details["date"] = in_file.date
        if pair.by_id and not stored.deleted:
            values = (stored.details, in_file.played_under, in_file.exported)
            details |= differing_details(*values, counts=in_file.counts)
        return details
