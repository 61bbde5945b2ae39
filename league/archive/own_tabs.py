"""Finding the tabs of Rackbook's own CSV or workbook, and their cells by heading."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from more_itertools import map_reduce

from league.archive.columns import LEGEND_TAB, OF_RACKS, OF_RESULTS, find_columns
from league.grids.limits import MOST_COLUMNS
from league.grids.tabs import Row, Tab
from scoring import Rack

# Someone may have put a title above the headings.
ROWS_SEARCHED = 20


class CellReaders(NamedTuple):
    """How to read cells that a spreadsheet program, or its user, may have written anew."""

    day: Callable[[str], date | None]
    number: Callable[[str], int | None]
    rack: Callable[[str], Rack]
    total: Callable[[str], float | None]


@dataclass
class OwnTab:
    """A tab that has the headings of a Rackbook export, with the rows below them."""

    tab: Tab
    # By English heading, in lower case.
    columns: dict[str, int]
    rows: list[Row]

    def __post_init__(self) -> None:
        name, settings, default, uid = map(self.at, ("rules", "settings", "default", "series id"))
        first_rows = sorted((r for r in self.rows if r.cell(uid)), key=lambda r: r.cell(default))
        # The name and settings that a name of rules stands for. No name stands for the default's.
        self._rules = {
            written: (row.cell(name), row.cell(settings))
            for row in first_rows
            for written in (row.cell(name), "")
        }

    def rules_of(self, rows: list[Row]) -> tuple[str, str]:
        """Returns a series' Rules and Settings. One that was typed in goes by the exported ones."""
        name, settings = rows[0].cell(self.at("rules")), self.filled("settings", rows)
        if settings or self.filled("series id", rows):
            return name, settings
        return self._rules.get(name, (name, ""))

    def at(self, heading: str) -> int:
        """Returns a heading's column, or an empty column if the export has no such heading."""
        return self.columns.get(heading, MOST_COLUMNS)

    def filled(self, heading: str, rows: list[Row]) -> str:
        """Returns a value that stands in just one of these rows, which sorting may have moved."""
        column = self.at(heading)
        return max([row.cell(column) for row in rows]) if column < MOST_COLUMNS else ""

    def by_series(self) -> Iterator[list[Row]]:
        day, series, player = map(self.at, ("date", "series", "player"))
        rack, points = self.at("rack"), self.at("adjustment")
        rows = (row for row in self.rows if row.cell(player) or row.cell(rack) or row.cell(points))
        return iter(map_reduce(rows, lambda row: (row.cell(day), row.cell(series))).values())


def find_own_tabs(tabs: Sequence[Tab]) -> tuple[list[OwnTab], list[Tab]]:
    """Returns the tabs of racks, and any visible tab of numbers that no export has."""
    legend_rows = (row for tab in tabs if tab.name == LEGEND_TAB for row in tab.rows[:MOST_COLUMNS])
    legend = [(row.cell(0), row.cell(1)) for row in legend_rows]
    shown = {tab: _as_own_tab(tab, legend, OF_RACKS) for tab in tabs if not tab.hidden}
    own_tabs = [own for own in shown.values() if own]
    others = (tab for tab, own in shown.items() if own_tabs and not own and _has_digits(tab))
    return own_tabs, [tab for tab in others if not _as_own_tab(tab, legend, OF_RESULTS)]


def _has_digits(tab: Tab) -> bool:
    return any(letter.isdigit() for row in tab.rows for cell in row.cells for letter in cell)


def _as_own_tab(tab: Tab, legend: list[tuple[str, str]], needed: set[str]) -> OwnTab | None:
    for index, header in enumerate(tab.rows[:ROWS_SEARCHED]):
        if columns := find_columns(header.cells, legend, needed):
            rows = [row for row in tab.rows[index + 1 :] if row.cells != header.cells]
            # Only the tab's name is kept, so that a large file's cells can leave memory.
            return OwnTab(Tab(tab.name, []), columns, rows)
    return None
