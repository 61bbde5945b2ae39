"""Recording, correcting and deleting rounds."""

from datetime import timedelta

from django.utils import timezone

from league.actions.journal import Journal, action
from league.actions.refusals import Refused
from league.actions.series import reopen
from league.models import Role, Round
from league.models.series import MOST_ROUNDS
from league.queries.sheet import Sheet, load_sheet
from scoring import Rack
from scoring.rounds import settle_round

# For this long after another phone's round, one just like it is taken for a double.
RACKS_ECHO = timedelta(minutes=10)
WINNER_ECHO = timedelta(seconds=30)


class Clash(Refused):
    """Another phone has saved what may be the same round."""

    def __init__(self, rival: Round) -> None:
        super().__init__("Another phone has entered this round.")
        self.rival = rival


class Finished(Refused):
    def __init__(self) -> None:
        super().__init__("This series has finished.")


@action(undo_role=Role.SCORER)
def record_round(
    journal: Journal,
    *,
    sheet: Sheet,
    racks: dict[int, Rack],
    seen: int | None = None,
    mine: int | None = None,
    reopening: bool = False,
) -> str:
    """Add a round, and leave `sheet` up to date so that it can be shown without a second read.

    `seen` is the last position on the page when typing began, and `mine` the last that this
    phone saved itself. Without `seen`, the round goes after whatever is there.
    """
    series = journal.open(sheet.series)
    sheet.catch_up(series)
    if seen is not None and (rival := _rival(sheet, racks, seen, mine)):
        raise Clash(rival)
    if series.final_totals:
        raise Refused("This series was imported as final totals, and takes no rounds.")
    if len(sheet.rounds) >= MOST_ROUNDS:
        raise Refused(f"A series has at most {MOST_ROUNDS:,} rounds. Start another.")
    _check_seats(sheet, racks)
    if not sheet.finished:
        journal.keep_active(series)
    elif reopening:
        reopen(journal, sheet)
    else:
        raise Finished
    played = Round(series=series, position=sheet.highest_position + 1, racks=racks)
    sheet.append(journal.add(played))
    return f"Round {len(sheet.rounds)}: {sheet.spell(racks)}."


@action(undo_role=Role.SCORER)
def correct_round(journal: Journal, *, played: Round, racks: dict[int, Rack], version: str) -> str:
    sheet = load_sheet(journal.open(played.series))
    played = journal.fresh(played, version=version)
    _check_seats(sheet, racks)
    was = sheet.spell(played.racks)
    journal.update(played, racks=racks)
    return f"Round {sheet.number_of(played)} is now {sheet.spell(racks)}. It was {was}."


@action(undo_role=Role.SCORER)
def delete_round(journal: Journal, *, played: Round, version: str) -> str:
    sheet = load_sheet(journal.open(played.series))
    played = journal.fresh(played, version=version)
    journal.update(played, deleted=True)
    return f"Round {sheet.number_of(played)} was deleted: {sheet.spell(played.racks)}."


def _rival(sheet: Sheet, racks: dict[int, Rack], seen: int, mine: int | None) -> Round | None:
    """The round on the sheet that is likeliest to be this one, if any could be."""
    ours = settle_round(racks, sheet.series.rules)

    def likeness(played: Round) -> tuple[bool, bool]:
        theirs = settle_round(played.racks, sheet.series.rules)
        return theirs.winners == ours.winners, theirs.values == ours.values

    if unseen := [played for played in sheet.rounds if played.position > seen]:
        return max(unseen, key=likeness)
    # The other phone's round may have been on the page, and gone unnoticed.
    others_round = mine is not None and sheet.last_position > mine
    echo_time = RACKS_ECHO if ours.counted else WINNER_ECHO
    recent = timezone.now() - sheet.series.active_at < echo_time
    if others_round and recent and all(likeness(sheet.rounds[-1])):
        return sheet.rounds[-1]
    return None


def _check_seats(sheet: Sheet, racks: dict[int, Rack]) -> None:
    if racks.keys() - sheet.seats.keys():
        raise Refused("One of these seats has been taken out of the series.")
    if twice := sheet.holds_two(racks):
        raise Refused(f"{twice} cannot hold two racks in one round.")
