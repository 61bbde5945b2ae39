"""Bringing a night up to date from an import, when it went on in another copy of the league."""

from collections.abc import Iterator
from itertools import count

from more_itertools import map_reduce

from league.journal.journal import Journal
from league.models import Attendee, Night, Series
from league.models.names import fold_name
from league.nights.actions.bulk import NightToAdd, TableToAdd, place_tables
from league.nights.queries.nights import Sitting, load_night, players_at
from league.play.actions.adjustments import mark_adjusted
from league.play.actions.players import players_named
from league.play.queries.sheets import load_sheets


def continue_night(
    journal: Journal, night: Night, copy: NightToAdd, *, last_sitting: int, in_full: bool
) -> None:
    """Add the imported copy's new tables to the night. A table that does not fit stays a game.

    The import has already added any new rounds to the night's own tables. `last_sitting` is the
    copy's last. A copy `in_full` (JSON) also says whether the night has ended, and who has left.
    """
    _take_date_from_tables(journal, night)
    for sitting in load_night(night).sittings:
        _free_unused_seats(journal, sitting)
    sittings = load_night(night).sittings
    if _was_drawn_again(sittings[-1], copy):
        for sheet in sittings.pop().tables.values():
            journal.update(sheet.series, deleted=True)
    tables = list(_tables_that_fit(sittings, copy))
    latest = max([len(sittings), *(table.sitting for table in tables)])
    has_new_sittings = latest > len(sittings)
    if has_new_sittings:
        ended = copy.row.ended if in_full else night.ended
        journal.update(night, format=copy.row.format, ended=ended)
    elif in_full and copy.row.ended and latest == last_sitting:
        journal.update(night, ended=True)
    for series in night.series.filter(ended_by_hand=False):
        journal.update(series, ended_by_hand=night.ended or series.sitting < latest)
    for table in tables:
        table.series.date = night.date
    place_tables(night, tables, players_named(journal.league, copy.attendees), latest)
    _update_attendees(journal, night, copy, trust_copy=in_full and has_new_sittings)


def _take_date_from_tables(journal: Journal, night: Night) -> None:
    """If the import gave one of the night's tables a new date, move the whole night there."""
    redated = (one for one in journal.edited(Series, "date") if one.night_id == night.pk)
    if day := next((series.date for series in redated if series.date), None):
        journal.update(night, date=day)
        for series in night.series.all():
            journal.update(series, date=day)


def _free_unused_seats(journal: Journal, sitting: Sitting) -> None:
    """Take away the seat or the bye of anyone who turns out to have played at another table.

    Their penalties go to that table.
    """
    played_at = {one: sheet for sheet in sitting.tables.values() for one in sheet.played.who_played}
    for sheet in sitting.tables.values():
        moved = [one for one in players_at(sheet) if played_at.get(one, sheet) is not sheet]
        for seating in sheet.series.seatings.filter(player__in=moved):
            journal.update(seating, away=True)
        for row in sheet.series.adjustments.filter(handicap=False):
            if row.player and (there := played_at.get(row.player, sheet)) is not sheet:
                mark_adjusted(there.series)
                journal.update(row, series=there.series)
    for bye in sitting.byes:
        if bye.player in played_at:
            journal.update(bye, deleted=True)


def _was_drawn_again(latest: Sitting, copy: NightToAdd) -> bool:
    """Whether the copy has played under a new draw of a sitting that nobody has played here."""
    tables = [table for table in copy.tables if table.sitting == latest.number]
    played = any(table.series.from_slip or table.series.rounds.exists() for table in tables)
    return played and not latest.has_rounds and _share_a_player(latest, tables)


def _share_a_player(sitting: Sitting, tables: list[TableToAdd]) -> bool:
    placed = set(sitting.players)
    sheets = load_sheets(table.series for table in tables)
    return any(player in placed for sheet in sheets for player in players_at(sheet))


def _tables_that_fit(sittings: list[Sitting], copy: NightToAdd) -> Iterator[TableToAdd]:
    """The copy's new tables, under free numbers, up to the first sitting that clashes with ours."""
    if any(copy.row.format.stage_of(one.number) != one.stage for one in sittings):
        return
    ours, latest = {sitting.number: sitting for sitting in sittings}, len(sittings)
    for number, tables in sorted(map_reduce(copy.tables, lambda table: table.sitting).items()):
        sitting = ours.get(number) or Sitting(number, stage=0, tables={}, byes=[])
        if number > latest + 1 or _share_a_player(sitting, tables):
            return
        latest = max(latest, number)
        placed = {player.folded_name for player in sitting.players}
        free_numbers = (free for free in count(1) if free not in sitting.tables)
        for table in sorted(tables, key=lambda table: table.table):
            byes = [name for name in table.byes if fold_name(name) not in placed]
            yield table._replace(table=next(free_numbers), byes=byes)


def _update_attendees(
    journal: Journal, night: Night, copy: NightToAdd, *, trust_copy: bool
) -> None:
    """Make an attendee of everyone with a seat or a bye, and take them through the cuts before."""
    state = load_night(night)
    in_copy = {fold_name(name): values for name, values in copy.attendees.items()}
    reached = {player: sitting.stage for sitting in state.sittings for player in sitting.players}
    for player in dict.fromkeys((*state.attendees, *reached)):
        attendee = state.attendees.get(player) or journal.add(Attendee(night=night, player=player))
        if trust_copy:
            journal.update(attendee, **in_copy.get(player.folded_name, {}))
        if (stage := reached.get(player, 0)) > attendee.stage:
            journal.update(attendee, stage=stage, stood_for=max(stage, attendee.stood_for))
