"""Rows of fractions for the simplex method. They are exact, and far quicker than `Fraction`."""

from math import gcd
from typing import NamedTuple


class Row(NamedTuple):
    """The cells and the total are numerators, over one denominator that is above zero."""

    cells: list[int]
    total: int
    denominator: int


def in_lowest_terms(cells: list[int], total: int, denominator: int) -> Row:
    common = gcd(denominator, total, *cells) * (1 if denominator > 0 else -1)
    if common != 1:
        cells = [cell // common for cell in cells]
    return Row(cells, total // common, denominator // common)


def subtract(rows: list[Row], multiples: list[int], other: Row) -> list[Row]:
    """Take a multiple of `other` off each row. A multiple is over its own row's denominator."""
    filled = [(at, cell) for at, cell in enumerate(other.cells) if cell]

    def less(row: Row, multiple: int) -> Row:
        common = gcd(multiple, other.denominator)
        times, scale = multiple // common, other.denominator // common
        cells = row.cells.copy() if scale == 1 else [cell * scale for cell in row.cells]
        for at, cell in filled:
            cells[at] -= times * cell
        total = row.total * scale - times * other.total
        if scale == 1:
            return Row(cells, total, row.denominator)
        return in_lowest_terms(cells, total, row.denominator * scale)

    return [less(row, n) if n else row for row, n in zip(rows, multiples, strict=True)]
