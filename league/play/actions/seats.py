"""Changing a series' lineup: joining, sitting out, forming teams, and mending a wrong name."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Literal

from django.db.models import Max
from more_itertools import flatten, unique_everseen

from league.journal.door import action
from league.journal.events import Event
from league.journal.journal import Journal
from league.language.direction import joined
from league.language.wording import gettext as _
from league.models import Adjustment, Player, Role, Seating, Series
from league.models.names import fold_name
from league.play import events
from league.play.actions.adjustments import give_handicaps, recipient
from league.play.actions.players import players_named
from league.play.actions.series import open_on_its_own
from league.play.queries.sheets import Seat, Sheet, load_sheet
from league.play.teams import check_nobody_twice, check_team
from league.web.refusals import Refused, Stale

# Stands for whoever is joining, where the others have their seat numbers.
JOINING = 0
# Since when a seat has had its new names: from now on, or all along.
Since = Literal["now", "start"]


@dataclass(frozen=True)
class Occupants:
    names: list[str]
    away: bool


@action(Role.SCORER)
def reseat(
    journal: Journal,
    *,
    series: Series,
    seats: dict[int, Occupants],
    joining: list[str],
    version: str,
    since: Since | None = None,
    order: Sequence[int] = (),
) -> Event:
    """Change the given seats, and leave the others. `order` has seat numbers round the table.

    New names in a seat that has played need `since`. With "start", the new players get all the
    racks of the players whom they replace. With "now", they get a new seat in the old seat's
    place, so that a round that still waits on a phone goes to those who played it.
    """
    sheet = load_sheet(open_on_its_own(journal, series))
    if version != sheet.lineup_version or seats.keys() - sheet.seats.keys():
        raise _stale(sheet)
    if joining:
        seats = seats | {JOINING: Occupants(joining, away=False)}
    asked = _seats_as_asked(journal, sheet, seats)
    really = {} if since == "now" else _who_they_really_were(sheet, asked)
    asked |= _other_seats_of_the_replaced(sheet, asked, really)
    retyped = [n for n, seat in sheet.seats.items() if not _same_people(asked[n], seat)]
    if since is None and any(n in played.racks for played in sheet.rounds for n in retyped):
        raise Refused(
            _("Choose which rounds the new names count for."), code="since_missing", field="since"
        )
    asked |= _seats_given_up(sheet, asked, retyped)
    moving = list(retyped) if since == "now" else []
    if joining:
        moving.append(JOINING)
    lineup, moved_to = _new_lineup(sheet, asked, moving)
    steps = list(_events_of(sheet, asked, lineup, moved_to))
    for seat in lineup.values():
        _write_seat(journal, sheet, seat)
    _move_adjustments(journal, sheet, really, lineup)
    seated = unique_everseen(flatten(seat.players for seat in lineup.values()))
    give_handicaps(journal, sheet.series, (one for one in seated if one not in sheet.seat_of))
    steps += _write_order(journal, sheet, lineup, moved_to, [n for n in order if n in asked])
    return events.seats_changed(steps=steps)


def _stale(sheet: Sheet) -> Stale:
    names = (
        _("%(name)s (away)") % {"name": seat.name} if seat.away else seat.name
        for seat in sheet.seats.values()
    )
    message = _(
        "Someone changed the seats after you opened this page. They are now: %(names)s. "
        "Save again to use yours."
    )
    return Stale(message % {"names": joined(names)}, version=sheet.lineup_version)


def _field(number: int) -> str:
    return "joining" if number == JOINING else f"seat{number}"


def _same_people(one: Seat, other: Seat) -> bool:
    return set(one.players) == set(other.players)


def _names(players: Sequence[Player]) -> list[str]:
    return [player.name for player in players]


def _seats_as_asked(journal: Journal, sheet: Sheet, seats: dict[int, Occupants]) -> dict[int, Seat]:
    """All the sheet's seats, with the players whose names were typed. New names become players."""
    for number, occupants in seats.items():
        if number == JOINING or occupants.names != _names(sheet.seats[number].players):
            check_team(occupants.names, _field(number))
            check_nobody_twice({_field(number): occupants.names})
    players = players_named(journal.league, (name for one in seats.values() for name in one.names))
    return dict(sheet.seats) | {
        number: Seat(number, one.away, [players[fold_name(name)] for name in one.names])
        for number, one in seats.items()
    }


def _other_seats_of_the_replaced(
    sheet: Sheet, asked: dict[int, Seat], really: dict[Player, list[Player]]
) -> dict[int, Seat]:
    """Carry a mended name to the other seats: if Bob was really Gus, he was in every seat."""
    mended = {}
    for number, seat in sheet.seats.items():
        if _same_people(asked[number], seat) and really.keys() & seat.players:
            team = list(unique_everseen(flatten(really.get(one, [one]) for one in seat.players)))
            check_team(_names(team))
            mended[number] = Seat(number, asked[number].away, team)
    return mended


def _who_they_really_were(sheet: Sheet, asked: dict[int, Seat]) -> dict[Player, list[Player]]:
    """Map each player who was typed over to the new players, leaving `earlier_seats` aside."""
    really: dict[Player, list[Player]] = {}
    for number in sheet.seats.keys() - sheet.earlier_seats:
        was, now = sheet.seats[number].players, asked[number].players
        gone = [player for player in was if player not in now]
        come = [player for player in now if player not in was]
        if len(gone) == len(come):
            really |= {old: [new] for old, new in zip(gone, come, strict=True)}
        elif len(gone) == 1 and come:
            really[gone[0]] = come
    # Two players of the same round are not one person, unless both names are being mended.
    mended = set(really)
    for played in sheet.rounds:
        players = sheet.players_in(played.racks)
        for old in players.intersection(really):
            if (players - mended).intersection(really[old]):
                del really[old]
    return really


def _seats_given_up(sheet: Sheet, asked: dict[int, Seat], retyped: list[int]) -> dict[int, Seat]:
    """Mark as away the seats whose players have joined a team. Refuse any other second seat."""
    playing = [seat for seat in asked.values() if not seat.away]
    stayed = {seat.number for seat in sheet.playing} - set(retyped)
    arrivals = [seat for seat in playing if seat.number not in stayed]
    seated: set[str] = set()
    given_up = {}
    for seat in (seat for seat in playing if seat.number in stayed):
        if any(set(seat.players) < set(other.players) for other in arrivals):
            given_up[seat.number] = Seat(seat.number, away=True, players=seat.players)
        else:
            seated.update(_names(seat.players))
    by_field = {_field(seat.number): _names(seat.players) for seat in arrivals}
    check_nobody_twice({"": list(seated)} | by_field)
    return given_up


def _new_lineup(
    sheet: Sheet, asked: dict[int, Seat], moving: list[int]
) -> tuple[dict[int, Seat], dict[int, int]]:
    """Return the seats afterwards, and the number of the seat that each of `moving` moved to.

    People move to an empty seat that they had before, or else to a new one.
    """
    lineup = {
        number: Seat(number, away=True, players=seat.players) if number in moving else asked[number]
        for number, seat in sheet.seats.items()
    }
    # A seat that an undo took away keeps its number, in case of a redo.
    last = Seating.with_deleted.filter(series=sheet.series).aggregate(last=Max("seat"))["last"]
    unused = count(last + 1)
    moved_to = {}
    for seat in (asked[number] for number in moving):
        earlier = (n for n, other in lineup.items() if other.away and _same_people(other, seat))
        moved_to[seat.number] = number = next(earlier, None) or next(unused)
        lineup[number] = Seat(number, seat.away, seat.players)
    return lineup, moved_to


def _events_of(
    sheet: Sheet, asked: dict[int, Seat], lineup: dict[int, Seat], moved_to: dict[int, int]
) -> Iterator[Event]:
    """Tell the change of lineup step by step, for the history."""
    playing = {player for seat in lineup.values() if not seat.away for player in seat.players}
    for number, was in sheet.seats.items():
        seat = asked[number]
        if number in moved_to:
            yield events.seat_handed_on(name=seat.name, was=was.name)
        elif not _same_people(seat, was):
            yield events.seat_taken_over(name=seat.name, was=was.name)
        if set(seat.players) < set(was.players) and not seat.away:
            # A team has split, and those who were left out have no seat.
            for partner in (player for player in was.players if player not in playing):
                yield events.seat_away(name=partner.name, away=True)
        if seat.away != was.away and not (seat.away and playing.issuperset(seat.players)):
            yield events.seat_away(name=seat.name, away=seat.away)
    if moved_to.get(JOINING) in sheet.seats:
        yield events.seat_away(name=asked[JOINING].name, away=False)
    elif JOINING in moved_to:
        yield events.seat_joined(name=asked[JOINING].name)


def _write_seat(journal: Journal, sheet: Sheet, seat: Seat) -> None:
    was = sheet.seats.get(seat.number, Seat(seat.number, seat.away, []))
    if was.away == seat.away and _same_people(was, seat):
        return
    for seating in sheet.series.seatings.filter(seat=seat.number):
        journal.update(seating, away=seat.away, deleted=seating.player not in seat.players)
    for player in seat.players:
        if player not in was.players:
            journal.add(
                Seating(series=sheet.series, seat=seat.number, player=player, away=seat.away)
            )


def _move_adjustments(
    journal: Journal, sheet: Sheet, really: dict[Player, list[Player]], lineup: dict[int, Seat]
) -> None:
    """Have penalties and bonuses follow a mended name. A handicap stays its own player's.

    People who change seats or partners before they have played keep what they were given.
    """
    teams = {number: seat.players for number, seat in lineup.items()}
    names = {old.pk: _names(new) for old, new in really.items()}
    have_played = sheet.players_in(flatten(played.racks for played in sheet.rounds))
    yet_to_play = set(flatten(teams.values())) - have_played
    for row in sheet.adjustments:
        players = sheet.players_adjusted_by(row)
        if yet_to_play.issuperset(players):
            if row.seat and set(teams[row.seat]) != set(players):
                _give_to_each(journal, sheet, row, players)
        elif row.player_id in names and not row.handicap:
            journal.update(row, **recipient(names[row.player_id], teams))


def _give_to_each(journal: Journal, sheet: Sheet, row: Adjustment, players: list[Player]) -> None:
    """Replace a team's line by a line for each of its members."""
    journal.update(row, deleted=True)
    line = {"points": row.points, "reason": row.reason, "after_round": row.after_round}
    for player in players:
        journal.add(Adjustment(series=sheet.series, player=player, **line))


def _write_order(
    journal: Journal,
    sheet: Sheet,
    lineup: dict[int, Seat],
    moved_to: dict[int, int],
    order: Sequence[int],
) -> list[Event]:
    """Store the order round the table. Return an event if the user has changed that order."""
    unchanged = [*sheet.seats, JOINING]
    order = list(unique_everseen([*order, *unchanged]))
    if order == unchanged and moved_to.get(JOINING) in sheet.seats:
        # Someone who is back, and was not moved, has their old place.
        moved_to = {old: new for old, new in moved_to.items() if old != JOINING}
    # People who moved to another seat stay where they were round the table.
    placed = [moved_to.get(n, n) for n in order if n in moved_to or n not in moved_to.values()]
    numbers = [number for number in unique_everseen([*placed, *lineup]) if number != JOINING]
    if numbers == list(lineup):
        return []
    journal.update(sheet.series, seat_order=numbers)
    names = [lineup[number].name for number in numbers if not lineup[number].away]
    return [] if order == unchanged else [events.seats_ordered(names=names)]
