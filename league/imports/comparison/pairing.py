"""Which of the league's series each series of a file is: by id, by receipt, or by likeness."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from functools import cached_property
from itertools import chain

from more_itertools import map_reduce

from league.imports.comparison.differences import BOTH_PLAYED
from league.imports.comparison.file_side import Figures, FileSeries
from league.imports.comparison.league_side import LeagueSide, StoredSeries
from league.imports.comparison.likeness import (
    LIKELY,
    POSSIBLE,
    SURE,
    Pair,
    losing_racks,
    may_be_pad,
    weigh,
)
from league.imports.reading import Reading
from league.models.names import fold_name
from league.play.queries.players import players_by_uid

# Among very many series that share a date or a round, only the latest are weighed.
MOST_CANDIDATES = 20


class Pairing:
    """Pairs each series once. `new` has what is left of the file, and `free` of the league."""

    def __init__(self, reading: Reading, series: list[FileSeries], side: LeagueSide) -> None:
        self.reading, self.side = reading, side
        self.pairs: dict[int, Pair] = {}
        self.new = {one.index: one for one in series}
        self.free = dict(sorted(side.by_pk.items(), key=lambda one: (one[1].deleted, one[0])))
        self._player_ids = players_by_uid(side.league).keys() if side.league else set()
        self._pair_by_id()
        self._pair_by_receipt()
        side.load((one.stored for one in self.pairs.values() if not one.unchanged), with_ids=True)
        if self.new and self.free:
            side.load(self.free.values(), with_ids=reading.brings_rules)
            self._pair_by_likeness()
        # The `Origin.spreadsheet` of each earlier import that this file is a later copy of.
        self.copy_of = self._earlier_copies()
        for pair in list(self.pairs.values()):
            if not self._holds(pair):
                self.free[pair.stored.pk] = self.pairs.pop(pair.stored.pk).stored
                self.new |= {part.index: part for part in pair.parts}
        self._pair_with_pads()
        # The series that came from this spreadsheet, and of which the file has nothing now.
        self.lacking = [one for one in self.free.values() if one.origin.spreadsheet in self.copy_of]
        side.load(self.lacking)

    @property
    def pads(self) -> list[StoredSeries]:
        """The unpaired totals from a pad, unless the user has said that a file's are others."""
        pads = (one for one in self.free.values() if one.is_pad)
        return [one for one in pads if BOTH_PLAYED not in one.kept.values()]

    def _claim(self, pair: Pair) -> None:
        self.pairs[pair.stored.pk] = pair
        del self.free[pair.stored.pk]
        for part in pair.parts:
            del self.new[part.index]

    def _pair_by_id(self) -> None:
        for series in list(self.new.values()):
            if stored := self.side.by_id.get(series.in_file.id):
                self._claim(Pair(stored, [series], by_id=True))

    def _pair_by_receipt(self) -> None:
        """Pairs the series that have just the rounds with which they were imported."""
        free = reversed(self.free.values())
        by_receipt = map_reduce(free, lambda one: tuple(sorted(one.imported.values())))
        for series in list(self.new.values()) if by_receipt else ():
            same = by_receipt.get(tuple(sorted(series.fingerprints)))
            if same and (series.in_file.uid or self._ids_allow(series, same[-1])):
                self._claim(Pair(same.pop(), [series], unchanged=not series.adjustments))

    def _pair_by_likeness(self) -> None:
        self._claim_best(self._with_equal_rounds(same_day=True))
        weighed = self._weigh_all(self._candidates())
        self._claim_best(pair for pair in weighed if pair.certainty == SURE)
        self._claim_best(self._with_equal_rounds(same_day=False))
        self._claim_best(weighed)

    def _pair_with_pads(self) -> None:
        """Totals that are carried forward have no day of their own, and grow as play goes on."""
        for pad in self.pads:
            carried = (one for one in self.new.values() if one.in_file.carried_forward)
            if series := next((one for one in carried if may_be_pad(pad, one)), None):
                self._claim(Pair(pad, [series], LIKELY))

    def _with_equal_rounds(self, *, same_day: bool) -> list[Pair]:
        """Pairs equal series in order, however many there are of one date or with one result."""
        free = reversed(self.free.values())
        equal = map_reduce(free, lambda one: (same_day and one.date, *one.figures.values()))
        found = []
        for series in self.new.values():
            if same := equal.get((same_day and series.in_file.date, *series.figures)):
                found.append((same.pop(), series))
        return self._weigh_all(found)

    def _candidates(self) -> Iterator[tuple[StoredSeries, FileSeries]]:
        """Yields what is worth weighing: series of one date, and those that share most rounds."""
        index: dict[Hashable, list[StoredSeries]] = defaultdict(list)
        for one in self.free.values() if self.new else ():
            for key in (one.date, *_keys(one.imported.values(), one.figures.values())):
                index[key].append(one)
        # Another program's play is known by its id, and is not like anything.
        for series in (one for one in self.new.values() if not one.in_file.uid):
            keys = _keys(series.fingerprints, series.figures)
            votes = Counter(one for key in keys for one in index.get(key, [])[-MOST_CANDIDATES:])
            best = sorted(votes, key=lambda one: (-votes[one], -one.pk))[:5]
            of_that_day = index.get(series.in_file.date, [])[-MOST_CANDIDATES:]
            yield from ((one, series) for one in dict.fromkeys([*of_that_day, *best]))

    def _weigh_all(self, candidates: Iterable[tuple[StoredSeries, FileSeries]]) -> list[Pair]:
        sample = self.reading.answers.get("sample", ())
        allowed = ((stored, one) for stored, one in candidates if self._ids_allow(one, stored))
        return [pair for stored, one in allowed if (pair := weigh(stored, [one], sample))]

    def _claim_best(self, pairs: Iterable[Pair]) -> None:
        for pair in sorted(pairs, key=lambda one: (-one.certainty, -one.shared)):
            if pair.stored.pk in self.free and pair.parts[0].index in self.new:
                parts = self._with_neighbours(pair.stored, pair.parts[0])
                self._claim((len(parts) > 1 and weigh(pair.stored, parts, ())) or pair)

    def _with_neighbours(self, stored: StoredSeries, series: FileSeries) -> list[FileSeries]:
        """Adds the series next to this one that hold the rest of what came in as one series."""
        day, parts = series.in_file.date, [series]
        rounds = stored.as_in_file(self._written)
        left = Counter(map(rounds.get, stored.imported)) - Counter(series.figures)
        for step in (-1, 1) if self.reading.header else ():
            other = self.new.get(series.index + step)
            while other and (other.in_file.date == day or day != stored.date):
                found = left & Counter(other.figures)
                needed = len(other.rows) * (0.5 if losing_racks(other.figures[0]) else 1)
                if found.total() < needed:
                    break
                parts.append(other)
                left -= found
                other = self.new.get(other.index + step)
        return sorted(parts, key=lambda part: part.index)

    @cached_property
    def _written(self) -> dict[int, Figures]:
        return {row.fingerprint: row.figures for one in self.new.values() for row in one.rows}

    def _ids_allow(self, series: FileSeries, stored: StoredSeries) -> bool:
        """Two ids are two series, unless the league's may have come from a file without ids."""
        in_file = series.in_file
        if stored.came_with_id and (in_file.id or in_file.uid):
            return False
        # A league that knows these people by their ids would know their series by its id.
        names = map(fold_name, chain(*in_file.seats.values()))
        ids = map(self.reading.player_ids.get, names)
        return not in_file.id or bool(stored.imported) or self._player_ids.isdisjoint(ids)

    def _earlier_copies(self) -> set[int]:
        """A later copy has one of a spreadsheet's series under the same header, or half its rounds.

        Next year's spreadsheet has neither. An export or a log of plays is a copy of nothing.
        """
        sizes: Counter[int] = Counter()
        for stored in self.side.by_pk.values():
            sizes[stored.origin.spreadsheet] += len(stored.imported)
        shared: Counter[int] = Counter()
        for pair in self.pairs.values() if self.reading.header else ():
            origin, size = pair.stored.origin, len(pair.stored.imported)
            if pair.certainty == SURE and origin.header == self.reading.header:
                size = sizes[origin.spreadsheet]
            elif pair.certainty == POSSIBLE and not pair.same_cells:
                size = pair.shared
            shared[origin.spreadsheet] += size
        return {one for one in shared if one and 2 * shared[one] >= sizes[one]}

    def _holds(self, pair: Pair) -> bool:
        """Whether the two are compared. Rounds and final totals cannot be."""
        stored, in_file = pair.stored, pair.parts[0].in_file
        if pair.certainty == SURE:
            return True
        expected = self.reading.brings_rules or stored.origin.spreadsheet in self.copy_of
        comparable = stored.deleted or stored.has_rounds == bool(in_file.rounds)
        return comparable and (expected or pair.certainty != POSSIBLE)


def _keys(fingerprints: Iterable[int], rounds: Iterable[Figures]) -> set[Hashable]:
    """What a series is looked up by. Racks without their names outlast a mended name."""
    return {*fingerprints, *(losing_racks(figures) or figures for figures in rounds)}
