"""How sure it is that a series of the file is one that the league has."""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from statistics import fmean

from league.imports.comparison.file_side import UNKNOWN, Figures, FileSeries, Row
from league.imports.comparison.league_side import StoredSeries

# So many equal racks are no coincidence. A round with only a winner counts as half a rack.
TELLING_RACKS = 6
# A pair that is not sure is a question. A possible one is dropped, unless the file is a later copy
# of the spreadsheet that the series came from.
POSSIBLE, LIKELY, SURE = range(3)


@dataclass(slots=True)
class Pair:
    stored: StoredSeries
    # Several, if the file now tells apart what once came in as one series.
    parts: list[FileSeries]
    certainty: int = SURE
    # How many rounds speak for the pair.
    shared: int = 0
    # Whether the file has the same cells on the same day, and so may only be read in another way.
    same_cells: bool = False
    by_id: bool = False
    # Whether the series was imported with just these rounds, so that there is nothing to compare.
    unchanged: bool = False

    @property
    def rows(self) -> list[Row]:
        return [row for part in self.parts for row in part.rows]

    def written(self) -> dict[int, Figures]:
        """The rows' figures by fingerprint, under the file's date and under the league's."""
        written = {row.fingerprint: row.figures for row in self.rows}
        for part in self.parts:
            if part.in_file.date != self.stored.date:
                under_that_date = part.fingerprints_on(self.stored.date)
                written.update(zip(under_that_date, part.figures, strict=True))
        return written


def weigh(stored: StoredSeries, parts: list[FileSeries], sample: Iterable[int]) -> Pair | None:
    """Returns the pair, unless nothing speaks for it. `sample` is that of the file's rows."""
    pair, first = Pair(stored, parts), parts[0].in_file
    ours = [row.figures for row in pair.rows]
    theirs = list(stored.as_in_file(pair.written()).values())
    shorter = max(min(len(ours), len(stored.expected)), 1)
    same_day, racks = first.date == stored.date, len(losing_racks(ours[0]))
    in_receipt = common((row.fingerprint for row in pair.rows), stored.imported.values())
    if racks or (same_day and first.date):
        same = common(ours, theirs)
    else:
        # Any two lists of winners have half in common, so they count only if one begins the other.
        same = shorter * (ours[:shorter] == theirs[:shorter])
    without_names = common(map(losing_racks, ours), map(losing_racks, theirs)) if racks else same

    pair.shared = max(in_receipt * bool(racks or first.date), same * same_day)
    if 2 * pair.shared >= shorter:
        # Under another id, even the same rounds may have been played twice.
        pair.certainty = LIKELY if first.id and not in_receipt else SURE
        return pair
    pair.shared = same
    if 2 * without_names >= shorter and without_names * (racks or 0.5) >= TELLING_RACKS:
        # A title's date moves on, and a series of several evenings has the date of one at most.
        date_may_differ = stored.imported and (first.titled or len(parts) > 1)
        pair.certainty = SURE if date_may_differ and 2 * same >= shorter else LIKELY
        return pair

    if not share_a_player(stored, parts[0]):
        return None
    pair.certainty = POSSIBLE
    if not same_day:
        return pair if 2 * same >= shorter else None
    pair.same_cells = not stored.origin.sample.isdisjoint(sample)
    if first.date and theirs:
        one_row_each = len(ours) == len(theirs) == len(stored.imported) == 1
        if one_row_each or fmean(map(share_in_common, ours, theirs)) >= 0.5:
            pair.certainty = LIKELY
    return pair


def share_a_player(stored: StoredSeries, series: FileSeries) -> bool:
    return not stored.players.isdisjoint(name for team in series.seats.values() for name in team)


def may_be_pad(pad: StoredSeries, series: FileSeries) -> bool:
    """Whether totals that a file carries forward may be those that were typed in from a pad."""
    years = {day.year for day in (pad.date, series.in_file.date) if day}
    is_alike = len(years) < 2 or series.figures == list(pad.figures.values())
    return is_alike and share_a_player(pad, series)


def may_be_in_pad(pad: StoredSeries, series: FileSeries) -> bool:
    """Whether a series was played earlier in the year that a pad's totals sum up."""
    day = series.in_file.date
    is_earlier = day and pad.date and day.year == pad.date.year and day < pad.date
    return bool(is_earlier) and share_a_player(pad, series)


def common(ours: Iterable[Hashable], theirs: Iterable[Hashable]) -> int:
    return (Counter(ours) & Counter(theirs)).total()


def losing_racks(figures: Figures) -> tuple[float, ...]:
    """A round's figures without the names, the winner's 0 and what nobody counted."""
    return tuple(sorted(value for _team, value in figures if value not in (0, UNKNOWN)))


def share_in_common(ours: Figures, theirs: Figures) -> float:
    """The share of their known figures that two rounds have in common."""
    known = [{cell for cell in side if cell[1] != UNKNOWN} for side in (ours, theirs)]
    return len(known[0] & known[1]) / max(*map(len, known), 1)
