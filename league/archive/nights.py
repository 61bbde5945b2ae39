"""A night in Rackbook's own CSV or workbook, put together again from the rows of its tables."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from more_itertools import all_equal

from league.archive.cells import read_format, read_id, read_team
from league.archive.records import AttendeeRecord, NightRecord, SeriesRecord, TableRecord
from league.models.names import LONGEST_NAME
from scoring.nights.draws import MOST_SITTINGS, MOST_TABLES


class NightTable(NamedTuple):
    """A series that was played at a night, and what its rows say of that night."""

    series: SeriesRecord
    sitting: int
    table: int
    stands_alone: bool
    # For each name, the values of its `AttendeeRecord` that these rows have.
    entrants: dict[str, dict[str, Any]]
    byes: str
    title: str
    format: str
    night_id: str


def read_night(by_number: Mapping[int, NightTable]) -> NightRecord:
    """Put a night together from its tables, which are keyed by their series' numbers in the file.

    Raises `ValueError` if the night is not whole.
    """
    first = by_number[min(by_number)]
    series, format, tables = first.series, read_format(first.format), _tables_in_order(by_number)
    if not series.date or not all_equal(one.series.date for one in by_number.values()):
        raise ValueError("Its tables have no date in common.")
    if not all_equal(one.series.counts for one in by_number.values()):
        raise ValueError("Only some of its tables are for fun.")
    # The file does not say who had left by a cut, so the cuts are taken as they were made.
    stages: dict[str, int] = {}
    for table in tables:
        seated = (name for seat in by_number[table.series].series.seats for name in seat.players)
        stages |= dict.fromkeys((*seated, *table.byes), format.stage_of(table.sitting))
    players = {name: AttendeeRecord(name=name, stage=n, stood_for=n) for name, n in stages.items()}
    for cell, values in (pair for one in by_number.values() for pair in one.entrants.items()):
        for name in (name[:LONGEST_NAME] for name in read_team(cell) if values):
            no_show = AttendeeRecord(name=name, stage=0, stood_for=0)
            players[name] = replace(players.get(name, no_show), **values)
    return NightRecord(
        id=read_id(first.night_id),
        name=first.title[:LONGEST_NAME].strip(),
        date=series.date,
        ended=True,
        counts=series.counts,
        stands_alone=any(one.stands_alone for one in by_number.values()),
        format=format,
        players=[replace(one, left=bool(one.disqualified)) for one in players.values()],
        tables=tables,
        rules_name=series.rules_name,
        rules=replace(series.rules, series_rounds=None),
        profile=series.rules_name,
    )


def _tables_in_order(by_number: Mapping[int, NightTable]) -> list[TableRecord]:
    """List the tables by sitting and number, with each sitting's numbers starting at 1.

    A table without rounds has no rows in the file, so a sitting may seem to start at table 2.
    """
    found = {(one.sitting, one.table): number for number, one in by_number.items()}
    # For each sitting, its lowest table's number, which comes last and so overwrites the others.
    lowest = dict(sorted(found, reverse=True))
    no_gap = sorted(lowest) == list(range(1, MOST_SITTINGS + 1))[: len(lowest)]
    in_range = all(0 < table <= MOST_TABLES for _sitting, table in found)
    if len(found) < len(by_number) or not (no_gap and in_range):
        raise ValueError("A sitting is missing, or a table is there twice.")
    return [
        TableRecord(
            series=number,
            sitting=sitting,
            table=table - lowest[sitting] + 1,
            byes=[name[:LONGEST_NAME] for name in read_team(by_number[number].byes)],
        )
        for (sitting, table), number in sorted(found.items())
    ]
