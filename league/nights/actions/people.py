"""What an organiser does with a night's players: arrivals, leavers, moves, wishes, wrong names."""

from collections.abc import Sequence
from dataclasses import dataclass

from league.journal.door import action
from league.journal.events import Event
from league.journal.journal import Journal
from league.language.wording import gettext as _
from league.models import Adjustment, Attendee, Bye, Night, Player, Role, Seating, Series
from league.nights import events
from league.nights.actions.entrants import (
    add_attendees,
    find_or_add_players,
    lasting_wishes,
    previous_attendees,
    settle_check_ins,
)
from league.nights.actions.seating import (
    carry_adjustments,
    draw_sitting,
    join_table,
    load_running_night,
    seat_players,
    seating_of,
)
from league.nights.queries.entrants import Entrant
from league.nights.queries.nights import NightState, Sitting, load_night, night_before
from league.play.actions.adjustments import give_handicaps
from league.play.queries.sheets import Sheet, load_sheet
from league.web.refusals import Refused
from scoring.nights.draws import MOST_TABLES
from scoring.tiles.tile_set import FEWEST_SEATS, MOST_SEATS


@dataclass(frozen=True)
class Wishes:
    """What the organiser wants the draw to do with one player."""

    sits_out: bool = False
    fixed_table: int | None = None
    apart_from: Player | None = None


@action(Role.SCORER)
def arrive(journal: Journal, *, night: Night, players: Sequence[str | Entrant]) -> Event:
    """Take in latecomers. Each gets their old seat or a free seat, or waits for the next draw."""
    before = load_running_night(journal, night)
    came = add_attendees(journal, before.night, players)
    for attendee in before.disqualified:
        if attendee.player in came:
            message = _("%(name)s is disqualified. Take that back first.") % {"name": attendee}
            raise Refused(message, code="disqualified")
    state = load_night(before.night)
    sitting, waiting, still_in = state.latest, state.waiting, set(state.still_in)
    newly_in = still_in - set(before.still_in)
    for sheet in sitting.tables.values():
        # A table of two ends when either player leaves, and plays on once both are back.
        pair = {player for seat in sheet.playing for player in seat.players}
        if len(pair) == FEWEST_SEATS and pair & newly_in and pair <= still_in:
            journal.update(sheet.series, ended_by_hand=False)
    free = {one.series.table: _free_seats(state, one) for one in sitting.still_playing}
    tables = []
    for player in (player for player in came if player in still_in):
        table = sitting.table_of.get(player)
        if player in waiting and (table := _table_for_latecomer(sitting, player, free)):
            free[table] -= 1
        if table:
            join_table(journal, sitting.tables[table], player)
        tables.append((player.name, table))
    return events.arrived(tables=tables, out=[one.name for one in came if one not in still_in])


def _free_seats(state: NightState, sheet: Sheet) -> int:
    """Count a table's free seats. A seat held for a leaver's slip is free if the sheet has room."""
    taken = sum(seat.players[0] in state.still_in for seat in sheet.playing)
    return min(state.night.format.seats - taken, MOST_SEATS - len(sheet.playing))


def _table_for_latecomer(sitting: Sitting, player: Player, free: dict[int, int]) -> int | None:
    """Of the tables with a free seat: the player's old table, else the emptiest, else the last."""
    return max(
        (table for table in free if free[table] > 0),
        key=lambda table: (player in sitting.tables[table].seat_of, free[table], table),
        default=None,
    )


@action(Role.SCORER)
def leave(
    journal: Journal, *, attendee: Attendee, on_slip: bool = False, keeps_bye: bool = False
) -> Event:
    """Send a player home. `on_slip` says that some of their rounds are still only on paper.

    `keeps_bye` says that they were here for their bye or walkover in the latest sitting.
    """
    attendee = journal.fresh(attendee)
    sitting, player = load_running_night(journal, attendee.night).latest, attendee.player
    journal.update(attendee, left=True)
    settle_check_ins(journal, attendee.night, [player])
    if not keeps_bye and (bye := sitting.bye_of(player)):
        journal.update(bye, deleted=True)
    if sheet := sitting.sheet_of(player):
        return _hold_or_free_seat(journal, sheet, player, on_slip)
    return events.left(name=player.name)


@action(Role.SCORER)
def set_leavers_seat(
    journal: Journal, *, attendee: Attendee, series: Series, on_slip: bool
) -> Event:
    """Say whether a leaver played the next round on a table's slip. The sitting may be closed."""
    attendee, sheet = journal.fresh(attendee), load_sheet(journal.open(series))
    if not attendee.left:
        message = _("%(name)s is back at the night.")
        raise Refused(message % {"name": attendee}, code="night_moved_on")
    if sheet.series.night_id != attendee.night_id or attendee.player not in sheet.seat_of:
        raise _not_in_sitting(attendee.player)
    return _hold_or_free_seat(journal, sheet, attendee.player, on_slip)


def _hold_or_free_seat(journal: Journal, sheet: Sheet, leaver: Player, on_slip: bool) -> Event:
    """Hold a leaver's seat, so that the sheet goes on asking for their rack, or else free it."""
    if on_slip:
        join_table(journal, sheet, leaver)
        return events.left_with_slip(name=leaver.name, table=sheet.series.table)
    if not sheet.seat_of[leaver].away:
        if len(sheet.playing) <= FEWEST_SEATS:
            journal.update(sheet.series, ended_by_hand=True)
            if opponent := _give_walkover(journal, sheet):
                return events.walkover(name=leaver.name, opponent=opponent.name)
        elif sheet.takes_rounds:
            journal.update(seating_of(sheet, leaver), away=True)
    return events.left(name=leaver.name)


def _give_walkover(journal: Journal, sheet: Sheet) -> Player | None:
    """Give a bye to whoever is left alone at a table before its first round, and return them."""
    if sheet.round_count or not sheet.series.night:
        return None
    state = load_night(sheet.series.night)
    sitting, here = state.sittings[sheet.series.sitting - 1], state.present_in(sheet.series.stage)
    alone = next((seat.players[0] for seat in sheet.playing if seat.players[0] in here), None)
    if alone is None or sitting.bye_of(alone):
        return None
    journal.add(Bye(series=sitting.table_for_byes or sheet.series, player=alone))
    return alone


@action(Role.SCORER)
def swap_players(journal: Journal, *, attendee: Attendee, other: Attendee, sitting: int) -> Event:
    """Give each of two players the other's seat or bye."""
    attendee, other = journal.fresh(attendee), journal.fresh(other)
    state = load_running_night(journal, attendee.night, sitting)
    if other == attendee or other.night != state.night:
        raise Refused(_("Choose another player."), code="same_player", field="other")
    # Both players may sit at one table, so the second swap builds on the first one's order.
    orders = {table: list(sheet.seats) for table, sheet in state.latest.tables.items()}
    for going, coming in ((attendee.player, other.player), (other.player, attendee.player)):
        _check_free_to_move(state, going)
        if sheet := state.latest.sheet_of(going):
            old_seat, order = sheet.seat_of[going].number, orders[sheet.series.table]
            journal.update(sheet.series.seatings.get(seat=old_seat), deleted=True)
            order[order.index(old_seat)] = seat_players(journal, sheet.series, [coming])[0]
            journal.update(sheet.series, seat_order=list(order))
        if bye := state.latest.bye_of(going):
            journal.update(bye, deleted=True)
            journal.add(Bye(series_id=bye.series_id, player=coming))
    carry_adjustments(journal, state)
    return events.swapped(names=[attendee.player.name, other.player.name])


@action(Role.SCORER)
def move_player(journal: Journal, *, attendee: Attendee, table: int, sitting: int) -> Event:
    attendee = journal.fresh(attendee)
    state, player = load_running_night(journal, attendee.night, sitting), attendee.player
    _check_free_to_move(state, player)
    old, new = state.latest.sheet_of(player), state.latest.tables.get(table)
    if new is None or new.finished:
        # Translators: a table at a club night.
        raise Refused(_("That table is not playing."), code="table_not_playing", field="table")
    if old is not new:
        if old:
            _give_up_seat(journal, old, player)
        if bye := state.latest.bye_of(player):
            journal.update(bye, deleted=True)
        join_table(journal, new, player)
        carry_adjustments(journal, state)
    return events.moved(name=player.name, table=table)


def _give_up_seat(journal: Journal, sheet: Sheet, player: Player) -> None:
    if len(sheet.playing) > FEWEST_SEATS:
        journal.update(seating_of(sheet, player), deleted=True)
    elif sheet.finished:
        # This table of two ended before its first round, when the other player left.
        for seating in sheet.series.seatings.all():
            journal.update(seating, deleted=True)
    else:
        message = _("That would leave someone alone at a table.")
        raise Refused(message, code="too_few_players", field="table")


def _check_free_to_move(state: NightState, player: Player) -> None:
    if player not in state.still_in:
        raise _not_in_sitting(player)
    if state.latest.has_played(player):
        message = _("%(name)s has played in this sitting, and stays at that table.")
        raise Refused(message % {"name": player}, code="sitting_begun")


def _not_in_sitting(player: Player) -> Refused:
    return Refused(_("%(name)s is not in this sitting.") % {"name": player}, code="not_in_sitting")


@action(Role.SCORER)
def set_wishes(journal: Journal, *, attendee: Attendee, wishes: Wishes, sitting: int) -> Event:
    """Save a player's wishes for a sitting's draw. A draw that goes against them is made again."""
    attendee = journal.fresh(attendee)
    state = load_running_night(journal, attendee.night)
    if sitting != state.next_to_draw:
        message = _("Play has moved on since you opened this page. Look again, and then save.")
        raise Refused(message, code="night_moved_on")
    if wishes.fixed_table and not 1 <= wishes.fixed_table <= MOST_TABLES:
        raise Refused(_("There is no such table."), code="no_such_table", field="fixed_table")
    couple = None
    if wishes.apart_from:
        partner = state.attendees.get(wishes.apart_from)
        if partner is None or partner == attendee:
            raise Refused(_("Choose another player."), code="same_player", field="apart_from")
        couple = partner.couple or _unused_couple_number(state.night)
        journal.update(partner, couple=couple)
    must_redraw = sitting == state.latest.number and not _draw_suits(state.latest, attendee, wishes)
    sits_out = attendee.sits_out
    if wishes.sits_out:
        sits_out = sitting
    elif sits_out == sitting:
        sits_out = None
    journal.update(attendee, sits_out=sits_out, fixed_table=wishes.fixed_table, couple=couple)
    if must_redraw:
        draw_sitting(journal, state.night, sitting)
    return events.wishes_set(name=attendee.player.name, redrawn=must_redraw)


def _draw_suits(sitting: Sitting, attendee: Attendee, new: Wishes) -> bool:
    if new.sits_out != (attendee.sits_out == sitting.number):
        return False
    if (table := sitting.table_of.get(attendee.player)) is None:
        return True
    with_partner = new.apart_from and sitting.table_of.get(new.apart_from) == table
    return new.fixed_table in (None, table) and not with_partner


def _unused_couple_number(night: Night) -> int:
    # A latecomer brings along their number from the night before, so those are avoided too.
    nights = filter(None, (night, night_before(night)))
    taken = set(Attendee.objects.filter(night__in=list(nights)).values_list("couple", flat=True))
    return min(set(range(1, len(taken) + 2)) - taken)


@action(Role.SCORER)
def replace_attendee(journal: Journal, *, attendee: Attendee, name: str) -> Event:
    """Correct a wrongly ticked name: give that player's seats and scores to the right player.

    If the right player is at the night too, the two exchange. Each keeps their own wishes,
    class and club.
    """
    attendee = journal.fresh(attendee)
    night, wrong = journal.fresh(attendee.night), attendee.player
    (right,) = find_or_add_players(journal, [name], "name")
    if right == wrong:
        raise Refused(_("Choose another player."), code="same_player", field="name")
    other = night.attendees.filter(player=right).first()
    wishes = lasting_wishes(other or previous_attendees(night).get(right.pk))
    entry = _class_and_club(other or attendee)
    if other:
        journal.update(other, player=wrong, **lasting_wishes(attendee), **_class_and_club(attendee))
    journal.update(attendee, player=right, **wishes, **entry)
    theirs = {"series__night": night, "series__deleted": False, "player__in": (wrong, right)}
    seatings = list(Seating.objects.filter(**theirs))
    adjustments = Adjustment.objects.filter(**theirs, handicap=False)
    rows: list[Seating | Bye | Adjustment] = [
        *seatings,
        *Bye.objects.filter(**theirs),
        *adjustments,
    ]
    for row in rows:
        journal.update(row, player=right if row.player_id == wrong.pk else wrong)
    for seating in seatings:
        # At a table that both shared, each has had their handicap already.
        if sum(one.series_id == seating.series_id for one in seatings) == 1:
            give_handicaps(journal, seating.series, [seating.player])
    event = events.exchanged if other else events.replaced
    return event(was=wrong.name, name=right.name)


def _class_and_club(attendee: Attendee) -> dict[str, str]:
    return {"class_name": attendee.class_name, "club": attendee.club}
