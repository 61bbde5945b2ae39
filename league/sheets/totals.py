"""Rows of totals that have no label, found by adding up the rows above them."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from league.sheets.cells import whole_number
from league.sheets.layouts import Block, Layout, cell_at
from league.sheets.reading import row_name, some_of
from league.sheets.tables import Row


def drop_totals(blocks: Sequence[Block]) -> list[str]:
    """Take them out of one table's evenings. Returns what to tell the user."""
    layout = blocks[0].layout
    dropped = _drop_grand_total(blocks)
    stretches = [(block, rows) for block in blocks for rows in _stretches(block) if len(rows) > 2]
    found = [(block, rows[-1]) for block, rows in stretches if _ends_in_sum(layout, rows)]
    # Between two players, one evening in fifty ends on its own sum. Totals are a habit.
    if 2 * len(found) >= len(stretches):
        totals = {row[0] for _, row in found}
        for block in blocks:
            block.rows = [row for row in block.rows if row[0] not in totals]
        dropped, found = sorted([*dropped, *(row for _, row in found)]), []
    notes = []
    if dropped:
        notes.append(
            f"Left out as totals of the rows above: {_listed(layout, dropped)}. "
            "A row with a date or a round number of its own is always a round."
        )
    if found:
        notes.append(
            "Taken as rounds, though they add up the rows above: "
            f"{_listed(layout, (row for _, row in found))}. Write “Total” before a row of totals."
        )
    return notes


def _drop_grand_total(blocks: Sequence[Block]) -> list[Row]:
    rows = [row for block in blocks for row in block.rows]
    # Where each evening has its totals too, the rows above hold every figure twice.
    if len(rows) > 2 and any(_ends_in_sum(blocks[0].layout, rows, times) for times in (1, 2)):
        for block in blocks:
            block.rows = [row for row in block.rows if row is not rows[-1]]
        return rows[-1:]
    return []


def _stretches(block: Block) -> list[list[Row]]:
    """The evening, or else its parts between empty rows."""
    if len(block.rows) > 2 and _ends_in_sum(block.layout, block.rows):
        return [block.rows]
    runs = groupby(enumerate(block.rows), key=lambda pair: pair[1][0] - pair[0])
    return [[row for _, row in run] for _, run in runs]


def _ends_in_sum(layout: Layout, rows: Sequence[Row], times: int = 1) -> bool:
    *above, last = rows
    if any(map(str.isdigit, layout.cell(last, "date") + layout.cell(last, "round"))):
        return False
    totals = {at: whole_number(cell_at(last, at)) or 0 for at in layout.players}
    # Over two rounds, 0 and 5, 0 and 7, then 0 and 12 may well be chance.
    telling = any(totals.values()) and (len(above) > 2 or all(totals.values()))
    return (
        telling
        and len(above) >= 3 * times - 1
        and all(
            times * total == sum(whole_number(cell_at(row, at)) or 0 for row in above)
            for at, total in totals.items()
        )
    )


def _listed(layout: Layout, rows: Iterable[Row]) -> str:
    return some_of([row_name(layout.table.tab, number) for number, _ in rows])
