"""Entering a table by the totals on its paper slip, and taking those away again."""

from typing import Any

from league.journal.door import action
from league.journal.events import Event
from league.journal.journal import Journal
from league.language.wording import gettext as _
from league.models import Night, Role, Round, Series
from league.nights import events
from league.nights.actions.seating import seating_of
from league.nights.queries.slips import needs_wins, slip_of, slip_version
from league.play.queries.sheets import Seat, Sheet, load_sheet
from league.web.refusals import Refused, Stale
from league.web.translation import translated
from scoring import ScoringError
from scoring.slips import Slip
from scoring.tiles.tile_set import FEWEST_SEATS


@action(Role.SCORER)
def enter_slip(
    journal: Journal, *, series: Series, slip: Slip, version: str | None = None, sure: bool = False
) -> Event | None:
    """Give a table its totals, in place of any rounds. With `sure`, they need not add up.

    Whoever has no total, such as a latecomer, did not play there and gives up their seat.
    """
    night, sheet = _open_table(journal, series, version)
    series, before = sheet.series, slip_of(sheet)
    seats = {seat.number for seat in sheet.playing}
    if any(played.racks.keys() != seats for played in sheet.rounds):
        message = _("Not everyone played every round here. Enter the other rounds one by one.")
        raise Refused(message, code="missed_rounds")
    absent = [seat for seat in sheet.playing if seat.number not in slip.totals]
    fits = slip.totals.keys() <= seats and len(slip.totals) >= FEWEST_SEATS
    if (
        not fits
        or (absent and sheet.rounds)
        or (slip.wins or slip.totals).keys() != slip.totals.keys()
    ):
        raise Refused(_("Give a total for each player at the table."), code="total_missing")
    if before and sheet.rounds and slip in (before, Slip(before.rounds, before.totals)):
        # The rounds say the same, and more.
        journal.update(series, ended_by_hand=series.ended_by_hand or not sheet.finished)
        return events.slip_agrees(table=series.table)
    if not slip.wins and needs_wins(night):
        raise Refused(_("The standings need the wins. Say who won how many."), code="wins_missing")
    try:
        slip.check()
    except ScoringError as error:
        raise Refused(translated(error.message), code="bad_totals") from None
    doubts = [*(_no_total(seat) for seat in absent), *map(translated, slip.doubts(series.rules))]
    if doubts and not sure:
        raise Refused(" ".join(doubts), code="does_not_add_up")
    for seat in absent:
        journal.update(seating_of(sheet, seat.players[0]), away=True)
    for played in sheet.rounds:
        journal.update(played, deleted=True)
    _write_totals(journal, series, slip.final_totals(series.rules))
    if not series.ended:
        journal.keep_active(series)
    totals = [(seat.name, slip.totals[seat.number]) for seat in sheet.playing if seat not in absent]
    return events.slip_entered(table=series.table, totals=totals, replaced=len(sheet.rounds))


def _no_total(seat: Seat) -> str:
    return _("%(name)s has no total, and so did not play at this table.") % {"name": seat.name}


@action(Role.SCORER)
def remove_slip(journal: Journal, *, series: Series, version: str | None = None) -> Event | None:
    """Take a table's totals away, and bring back the rounds that they replaced."""
    _night, sheet = _open_table(journal, series, version)
    series = sheet.series
    if not series.from_slip:
        return None
    entered = series.changes.filter(kind="slip_entered", undone=False).order_by("-pk")
    for change in entered:
        # A correction replaced no rounds, so the search goes on to the first entry.
        if any(("final_totals", None) in edit["before"].items() for edit in change.edits):
            rounds = [edit["pk"] for edit in change.edits if edit["model"] == "round"]
            for played in Round.with_deleted.filter(pk__in=rounds):
                journal.update(played, deleted=False)
            break
    _write_totals(journal, series, None)
    return events.slip_removed(table=series.table)


def _write_totals(journal: Journal, series: Series, rows: list[dict[str, Any]] | None) -> None:
    """The rules are noted too, so that no undo or redo brings totals back under other rules."""
    journal.update(series, final_totals=rows, rules=series.rules)


def _open_table(journal: Journal, series: Series, version: str | None) -> tuple[Night, Sheet]:
    sheet = load_sheet(journal.open(series))
    if sheet.series.night is None:
        message = _("Only a table at a club night can be entered by its totals.")
        raise Refused(message, code="not_at_night")
    if version not in (None, slip_version(sheet)):
        message = _(
            "This table’s scores or seats have changed meanwhile. "
            "Check what it says now, and save again to use yours."
        )
        raise Stale(message, version=slip_version(sheet))
    return sheet.series.night, sheet
