"""Steps that the night's actions share: saving a draw, seating players, closing a sitting."""

import zlib
from dataclasses import replace
from datetime import datetime, time

from django.db.models import Max
from django.utils import timezone

from league.journal.journal import Journal
from league.language.wording import gettext as _
from league.models import Adjustment, Bye, Night, Player, Seating, Series
from league.nights.queries.draws import draw_next
from league.nights.queries.nights import NightState, Sitting, load_night, table_rules
from league.play.actions.adjustments import give_handicaps, mark_adjusted
from league.play.queries.sheets import Sheet
from league.web.refusals import Refused


def load_running_night(journal: Journal, night: Night, sitting: int | None = None) -> NightState:
    """Load a night, and refuse if it has ended or has left the sitting that the caller saw."""
    state = load_night(journal.fresh(night))
    if state.night.ended:
        raise Refused(_("This night has ended. Reopen it first."), code="night_ended")
    if sitting is not None and sitting != state.latest.number:
        message = _("The night is in sitting %(number)d by now. Look at it, and try again.")
        raise Refused(message % {"number": state.latest.number}, code="night_moved_on")
    return state


def draw_sitting(journal: Journal, night: Night, number: int) -> None:
    """Draw a new sitting, or the latest sitting again, and save its tables, seats and byes."""
    state = load_night(night)
    earlier = state.sittings[: number - 1]
    # A retry has the same key, and so makes the same draw.
    draw = draw_next(replace(state, sittings=earlier), zlib.crc32(journal.change.key.encode()))
    is_redraw = len(state.sittings) == number
    tables = _clear_draw(journal, state.latest, len(draw.tables)) if is_redraw else {}
    previous = {table: one.series for sitting in earlier for table, one in sitting.tables.items()}
    for table, players in enumerate(draw.tables, 1):
        if table not in tables:
            tables[table] = journal.add(new_table(night, number, table, previous.get(table)))
        seat_players(journal, tables[table], players)
    for player in draw.byes:
        journal.add(Bye(series=tables[1], player=player))
    if is_redraw:
        carry_adjustments(journal, state)
    keep_tables_active(night, number)


def _clear_draw(journal: Journal, sitting: Sitting, tables_needed: int) -> dict[int, Series]:
    """Empty a sitting's tables. They keep their series, so that their phones stay on the sheet."""
    tables = {table: sheet.series for table, sheet in sitting.tables.items()}
    for row in (*Seating.objects.filter(series__in=tables.values()), *sitting.byes):
        journal.update(row, deleted=True)
    for table, series in tables.items():
        journal.update(series, deleted=table > tables_needed, ended_by_hand=False)
    return tables


def new_table(night: Night, sitting: int, table: int, follows: Series | None = None) -> Series:
    """The unsaved series that one table plays in one sitting."""
    stage = night.format.stage_of(sitting)
    return Series(
        league=night.league,
        night=night,
        sitting=sitting,
        stage=stage,
        table=table,
        follows=follows,
        date=night.date,
        counts=night.counts,
        profile=night.profile,
        rules=table_rules(night, night.format.stages[stage].rounds),
        rules_name=night.rules_name,
    )


def keep_tables_active(night: Night, sitting: int) -> None:
    """Restart the two idle days after which a sitting's tables end by themselves."""
    # For a night that is drawn in advance, the two days count from its date.
    midnight = datetime.combine(night.date, time(), night.league.zone)
    night.series.filter(sitting=sitting).update(active_at=max(timezone.now(), midnight))


def seat_players(journal: Journal, series: Series, players: list[Player]) -> list[int]:
    """Give each player a new seat at a table, and return the seats' numbers."""
    # No number is used twice, so a round that waits on a phone cannot go to the wrong person.
    last = Seating.with_deleted.filter(series=series).aggregate(last=Max("seat", default=0))["last"]
    seats = [Seating(series=series, seat=n, player=p) for n, p in enumerate(players, last + 1)]
    journal.note_added(Seating.objects.bulk_create(seats))
    give_handicaps(journal, series, players)
    return [seating.seat for seating in seats]


def seating_of(sheet: Sheet, player: Player) -> Seating:
    return sheet.series.seatings.filter(player=player).latest("pk")


def join_table(journal: Journal, sheet: Sheet, player: Player) -> None:
    """Give a player their old seat at a table, or else a new seat."""
    if player in sheet.seat_of:
        journal.update(seating_of(sheet, player), away=False)
    else:
        seat_players(journal, sheet.series, [player])


def carry_adjustments(journal: Journal, before: NightState) -> None:
    """Move penalties and handicaps after their players, who have just been given other seats.

    A handicap that was changed or left off stays so. The penalty of someone who is left without a
    seat goes to the last table that they had.
    """
    sitting = before.latest
    adjusted = [sheet for sheet in sitting.tables.values() if sheet.series.adjusted]
    after = load_night(before.night) if adjusted else before
    for old, player in ((sheet, player) for sheet in adjusted for player in sheet.seat_of):
        tables = after.tables_of(player)
        table = old.series.table
        still_there = after.latest.tables.get(table)
        if not tables or (still_there and old.seat_of[player].number in still_there.seats):
            continue
        new, own = tables[max(tables)].series, [r for r in old.adjustments if r.player == player]
        handicaps = Adjustment.with_deleted.filter(player=player, handicap=True)
        # Someone who left and came back to another table has their handicap there.
        if new.sitting < sitting.number or sitting.table_of.get(player, table) != table:
            own = [row for row in own if not row.handicap]
        elif handicaps.filter(series=old.series).exists():
            for row in set(handicaps.filter(series=new, deleted=False)).difference(own):
                journal.update(row, deleted=True)
        for row in own:
            mark_adjusted(new)
            journal.update(row, series=new)


def close_sitting(journal: Journal, sitting: Sitting) -> None:
    for sheet in sitting.tables.values():
        journal.update(sheet.series, ended_by_hand=True)
    # Without `fair_byes`, a bye counts only with the table that it is stored on.
    played = sitting.table_for_byes
    for bye in sitting.byes:
        if played and bye.series_id != played.pk:
            journal.update(bye, deleted=True)
            journal.add(Bye(series=played, player=bye.player))
