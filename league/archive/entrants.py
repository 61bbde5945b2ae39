"""A night's classes, clubs and rulings in the cells of Rackbook's own CSV and workbook."""

import re
from typing import Any

from league.archive.own_tabs import OwnTab
from league.archive.records import PenaltyRecord
from league.grids.tabs import Row
from league.models import Attendee
from league.models.adjustment import LONGEST_REASON
from league.models.names import LONGEST_NAME, tidy_name
from league.models.night import MOST_PENALTIES
from scoring import ScoringError
from scoring.messages import gettext as _
from scoring.nights.formats import MOST_STAGES
from scoring.rankings import MOST_PLACING_POINTS

_PENALTY = re.compile(r"points=(\d+(?:\.\d+)?) stage=(\d) reason=(.+)")


def entrant_cells(attendee: Attendee) -> tuple[str, ...]:
    """The cells from Class to Placing penalties."""
    penalties = (
        "points={points:g} stage={stage} reason={reason}".format(**one)
        for one in attendee.penalties
    )
    return attendee.class_name, attendee.club, attendee.disqualified, "; ".join(penalties)


def is_entrant_only(own: OwnTab, row: Row) -> bool:
    """Whether this is the row of someone who played no round at a night, and so has no score."""

    def has_any(*headings: str) -> bool:
        return any(row.cell(own.at(heading)) for heading in headings)

    about_entrant = has_any("class", "club", "disqualified", "placing penalties")
    return about_entrant and not has_any("round", "rack", "points", "place", "adjustment")


def read_entrant(own: OwnTab, row: Row) -> dict[str, Any]:
    """Return the values for an `AttendeeRecord` that this row has."""

    def text(heading: str, longest: int) -> str:
        return tidy_name(row.cell(own.at(heading))[:longest])

    penalties = re.split(r"; (?=points=\S+ stage=)", row.cell(own.at("placing penalties")))
    values = {
        "class_name": text("class", LONGEST_NAME),
        "club": text("club", LONGEST_NAME),
        "disqualified": text("disqualified", LONGEST_REASON),
        "penalties": [_read_penalty(one) for one in penalties[:MOST_PENALTIES] if one],
    }
    return {field: value for field, value in values.items() if value}


def _read_penalty(text: str) -> PenaltyRecord:
    if found := _PENALTY.fullmatch(text):
        points, stage = float(found[1]), int(found[2])
        reason = tidy_name(found[3][:LONGEST_REASON])
        if reason and 0 < points <= MOST_PLACING_POINTS and stage < MOST_STAGES:
            return PenaltyRecord(points=points, stage=stage, reason=reason)
    example = "points=1.5 stage=0 reason=Late"  # English: the file's own words.
    message = _("Write a penalty in placing points like this: %(example)s", example=example)
    raise ScoringError(message)
