"""Finding a series that the league has already, from its day, its players and its result."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db.models import QuerySet

from league.language.wording import gettext as _
from league.models import Series
from league.models.names import fold_name
from league.play.queries.sheets import SERIES_A_BATCH, Sheet, load_sheets


def second_pad_question(others: QuerySet[Series], year: int) -> str | None:
    """What to ask before a pad's totals are added, if `others` hold some for that year."""
    if not others.filter(carried_forward=True, date__year=year).exists():
        return None
    question = _("%(year)d has totals from a pad already. Should these be added to them?")
    return question % {"year": year}


def repeated_evening_question(series: Series, seats: Mapping[int, Sequence[str]]) -> str | None:
    """What to ask before an evening's totals are added, if the league has one just like it."""
    if not _is_repeat(series, seats):
        return None
    return _(
        "The league has this evening already, with the same date, players and result. "
        "Did they play another one just like it?"
    )


def _is_repeat(series: Series, seats: Mapping[int, Sequence[str]]) -> bool:
    """Whether the league already has a series with this day, players, winners and totals."""
    rows = {frozenset(map(fold_name, seats[row["seat"]])): row for row in series.final_totals or ()}
    others = Series.objects.filter(
        league=series.league_id, date=series.date, carried_forward=series.carried_forward
    )
    # A league can have thousands of undated series.
    return any(
        _has_same_result(one, rows) for one in load_sheets(others.order_by("-pk")[:SERIES_A_BATCH])
    )


def _has_same_result(sheet: Sheet, rows: Mapping[frozenset[str], Mapping[str, Any]]) -> bool:
    theirs = {frozenset(one.folded_name for one in row.player): row for row in sheet.rows}
    return theirs.keys() == rows.keys() and all(
        (rows[team]["place"] == 1) == (row.place <= 1)
        and (None in (row.total, rows[team]["total"]) or row.total == rows[team]["total"])
        for team, row in theirs.items()
    )
