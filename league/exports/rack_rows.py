"""A league as a row for each rack and adjustment, for the CSV and the workbook's rounds."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping

from django.db.models import Q

from league.archive.cells import write_settings, write_team
from league.archive.columns import (
    ADJUSTMENT_COLUMNS,
    CHAMPIONSHIP_COLUMNS,
    NIGHT_DETAILS,
    NIGHT_PLACES,
    headings,
)
from league.archive.entrants import entrant_cells
from league.archive.racks import write_rack
from league.archive.seats import seat_of
from league.models import Attendee, Bye, League, Series
from league.play.queries.sheets import Sheet, sheets_of
from league.standings.queries.scope import SCORED
from scoring.nights.formats import Format

Cells = tuple[object, ...]


def numbered_sheets(league: League) -> Iterator[tuple[int, Sheet]]:
    """The league's series in the order they were made, which an import keeps."""
    return enumerate(sheets_of(league.series.order_by("pk").values_list("pk", flat=True)), 1)


class RackRows:
    """What holds for a whole series, round or seat is only in its first row, to save room."""

    def __init__(
        self, league: League, as_text: Callable[[str], str], write_format: Callable[[Format], str]
    ) -> None:
        """Every text that a user chose must go through `as_text`, so that none is a formula."""
        self.as_text, self.write_format = as_text, write_format
        self.league_id, self.default = str(league.uid), league.default_profile
        nights = league.nights.order_by("pk")
        self.nights = {night.pk: (number, night) for number, night in enumerate(nights, 1)}
        # Only a table with a score has rows.
        with_rows = league.series.filter(SCORED, night__isnull=False).order_by("pk")
        places = {row[0]: row[1:] for row in with_rows.values_list("pk", "night", "sitting")}
        self.byes = _byes_by_table(league, places)
        self.last_tables = {night: pk for pk, (night, _sitting) in places.items()}
        attendees = Attendee.objects.filter(night__in=nights)
        special = attendees.exclude(class_name="", club="", disqualified="", penalties=[])
        # Each is taken out as it is written, in the player's first row of that night.
        self.entrants: dict[int, dict[int, Attendee]] = defaultdict(dict)
        for one in special.select_related("player").order_by("pk"):
            self.entrants[one.night_id][one.player_id] = one
        slips_or_alone = Q(final_totals__isnull=False) | Q(night__stands_alone=True)
        tables = league.series.filter(slips_or_alone, night__isnull=False)
        self.championship = bool(self.entrants) or tables.exists()
        self.has_extras = (
            self.championship or league.series.filter(Q(counts=False) | Q(adjusted=True)).exists()
        )
        self.headings = headings(
            nights=bool(self.nights), extras=self.has_extras, championship=self.championship
        )
        self.place_headings = NIGHT_PLACES if self.nights else ()

    def of(self, sheet: Sheet, number: int) -> Iterator[Cells]:
        """The rows of one series, with a cell for each of `headings`."""
        series = sheet.series
        names = {n: self.as_text(seat.name) for n, seat in sheet.seats.items()}
        player_ids = {
            n: write_team(one.uid for one in seat.players) for n, seat in sheet.seats.items()
        }
        middle, end = self._series_cells(series)
        later_middle = (middle[0], None, None, *self.place_of(series))
        later_middle += (None,) * (len(middle) - len(later_middle))
        if self.has_extras:
            end += (None if series.counts else 1, *[None] * len(ADJUSTMENT_COLUMNS))
        for position, round_id, seat, figures in _racks(sheet):
            start = (series.date, number, position, seat, names[seat])
            last = self._championship_cells(sheet, seat) if self.championship else ()
            yield *start, *figures, *middle, round_id, player_ids.pop(seat, None), *end, *last
            middle, end = later_middle, (None,) * len(end)
        if (sheet.rounds or series.from_slip) and self.has_extras:
            yield from self._adjustments(sheet, number, middle, end[: -len(ADJUSTMENT_COLUMNS)])
        if series.night_id and self.last_tables.get(series.night_id) == series.pk:
            # Those who are left have played no round at this night, and get a row of their own.
            for one in self.entrants.pop(series.night_id, {}).values():
                who = (series.date, number, None, None, self.as_text(one.player.name))
                ids = (None, str(one.player.uid))
                last = (None, None, *self._entrant_cells(one))
                yield *who, None, None, None, None, None, *middle, *ids, *end, *last

    def _adjustments(self, sheet: Sheet, number: int, middle: Cells, end: Cells) -> Iterator[Cells]:
        """Points has what an adjustment adds to the total, so that the column sums up to that."""
        series, in_force = sheet.series, sheet.played.adjustments_in_force
        last = (None,) * len(CHAMPIONSHIP_COLUMNS) * self.championship
        for row, played in zip(sheet.adjustments, sheet.played.adjustments, strict=True):
            name = self.as_text(write_team(one.name for one in played.players))
            start = (series.date, number, None, seat_of(sheet, row), name)
            points = played.under(series.rules) if played in in_force else 0
            ids = (None, write_team(one.uid for one in played.players))
            why = (self.as_text(row.reason) or None, 1 if row.handicap else None)
            own = (row.points, *why, row.after_round, str(row.uid))
            yield *start, None, None, points, None, None, *middle, *ids, *end, *own, *last

    def _championship_cells(self, sheet: Sheet, seat: int) -> Cells:
        series = sheet.series
        if series.night_id not in self.nights:
            return (None,) * len(CHAMPIONSHIP_COLUMNS)
        attendee = self.entrants[series.night_id].pop(sheet.seats[seat].players[0].pk, None)
        texts = self._entrant_cells(attendee) if attendee else (None,) * 4
        alone = 1 if self.nights[series.night_id][1].stands_alone else None
        return alone, sheet.round_count if series.from_slip else None, *texts

    def _entrant_cells(self, attendee: Attendee) -> Cells:
        return tuple(self.as_text(text) or None for text in entrant_cells(attendee))

    def place_of(self, series: Series) -> Cells:
        """The numbers of a series' night, sitting and table, if it was played at a night."""
        if series.night_id not in self.nights:
            return ()
        return self.nights[series.night_id][0], series.sitting, series.table

    def _series_cells(self, series: Series) -> tuple[Cells, Cells]:
        """A series' cells from Rules to Series ID, and those after Player ID."""
        is_default = (series.rules_name, series.rules) == (self.default.name, self.default.rules)
        name, settings = self.as_text(series.rules_name), write_settings(series.rules)
        rules = (name, settings or None, 1 if is_default else None)
        ids = (self.league_id, str(series.uid))
        if not self.nights:
            return (*rules, *ids), ()
        if series.night_id not in self.nights:
            return (*rules, *[None] * len(NIGHT_PLACES + NIGHT_DETAILS), *ids), (None,)
        night = self.nights[series.night_id][1]
        texts = (
            write_team(self.byes.get(series.pk, ())),
            night.name,
            self.write_format(night.format),
        )
        details = (self.as_text(text) or None for text in texts)
        return (*rules, *self.place_of(series), *details, *ids), (str(night.uid),)


def _byes_by_table(league: League, places: Mapping[int, Cells]) -> dict[int, list[str]]:
    """The names to write under Byes. `places` has the night and sitting of each table with rows."""
    of_sitting = {place: pk for pk, place in places.items()}
    byes = Bye.objects.filter(series__league=league, series__deleted=False).order_by("pk")
    names = defaultdict(list)
    for name, pk, *place in byes.values_list(
        "player__name", "series", "series__night", "series__sitting"
    ):
        names[pk if pk in places else of_sitting.get(tuple(place), pk)].append(name)
    return names


def _racks(sheet: Sheet) -> Iterator[tuple[int | None, str | None, int, Cells]]:
    """For each rack: its round's number and id, its seat, and the cells from Rack to Place.

    Final totals have a row for each seat.
    """
    series = sheet.series
    for row in series.final_totals or ():
        place = None if series.carried_forward else row["place"]
        yield None, None, row["seat"], (None, None, row["total"], row.get("wins"), place)
    for position, (played, result) in enumerate(zip(sheet.rounds, sheet.results, strict=True), 1):
        round_id: str | None = str(played.uid)
        for seat, rack in result.racks.items():
            written = rack.total if rack.kind == "total" and not rack.tiles else write_rack(rack)
            value = None if rack.kind == "uncounted" else rack.value(series.rules)
            won = int(seat in result.winners)
            yield position, round_id, seat, (written, value, result.points.get(seat), won, None)
            round_id = None
