"""The fields of a series, besides its scores, that an import compares with Rackbook's own files."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from typing import Any

from league.archive.state import ExportedState
from league.language.dates import long_date
from league.language.wording import gettext as _
from scoring import Rules

# The fields of a stored series, besides its date, that a comparison needs.
DETAILS = ("name", "note", "rules", "counts", "final_totals", "carried_forward", "night_id")


def differing_details(
    stored: Mapping[str, Any],
    played_under: tuple[str, Rules],
    exported: ExportedState | None,
    *,
    counts: bool,
) -> dict[str, Any]:
    """Returns the file's value for each of the `stored` details that it has otherwise."""
    details: dict[str, Any] = {}
    rules_name, rules = played_under
    if not exported:
        # Only the JSON has the house rules that are written out in words.
        rules = replace(rules, house_rules=stored["rules"].house_rules)
    # A night sets its tables' rules.
    if rules != stored["rules"] and not stored["night_id"]:
        details |= {"rules": rules, "rules_name": rules_name}
    if counts != stored["counts"]:
        details["counts"] = counts
    for field in ("name", "note"):
        if exported and exported.state[field] not in ("", stored[field]):
            details[field] = exported.state[field]
    return details


def detail_cells(details: Mapping[str, Any]) -> list[tuple[str, str]]:
    """Returns a heading and a cell for each of these details, as a question shows them."""
    cells = [(_("Date"), spell_day(details["date"]))] if "date" in details else []
    headings = {"name": _("Name"), "note": _("Note"), "rules_name": _("Rules")}
    cells += [(headings[name], details[name] or "–") for name in headings if name in details]
    if "counts" in details:
        cells.append(("", _("counts in the standings") if details["counts"] else _("for fun")))
    return cells


def spell_day(day: date | None) -> str:
    return long_date(day) or _("No date")
