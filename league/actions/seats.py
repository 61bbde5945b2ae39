"""Who sits where: joining, sitting out, teams, and putting right who was seated."""

from dataclasses import dataclass

from django.db.models import Max

from league.actions.journal import Journal, action
from league.actions.players import players_named
from league.actions.refusals import Refused, Stale
from league.models import Player, Role, Seating, Series
from league.models.series import MOST_SEATS_IN_SERIES
from league.names import fold_name
from league.queries.sheet import Seat, load_sheet, seat_name


@dataclass(frozen=True)
class Occupants:
    names: list[str]
    away: bool


@action(undo_role=Role.SCORER)
def reseat(
    journal: Journal,
    *,
    series: Series,
    seats: dict[int, Occupants],
    joining: list[str],
    version: str,
) -> str:
    """Racks belong to seats, so whoever takes over a seat takes over its scores."""
    sheet = load_sheet(journal.open(series))
    if version != sheet.lineup:
        raise Stale(
            "Someone changed the seats after you opened this page. They are now: "
            f"{', '.join(seat.name + ' (away)' * seat.away for seat in sheet.seats.values())}. "
            "Save again to use yours.",
            version=sheet.lineup,
        )
    names = [name for occupants in seats.values() for name in occupants.names]
    players = players_named(journal.league, names + joining)
    news = []
    for number, occupants in seats.items():
        team = [players[fold_name(name)] for name in occupants.names]
        news += _change_seat(journal, sheet.series, sheet.seats[number], team, occupants.away)
    if joining:
        if len(sheet.seats) >= MOST_SEATS_IN_SERIES:
            raise Refused(f"A series has at most {MOST_SEATS_IN_SERIES} seats.", field="joining")
        # A seat whose taking was undone keeps its number, in case that is redone.
        last = Seating.with_deleted.filter(series=series).aggregate(last=Max("seat"))["last"]
        team = [players[fold_name(name)] for name in joining]
        for player in team:
            journal.add(Seating(series=series, seat=last + 1, player=player))
        news.append(f"{seat_name(team)} joined.")
    return " ".join(news)


def _change_seat(
    journal: Journal, series: Series, seat: Seat, team: list[Player], away: bool
) -> list[str]:
    news = []
    if set(team) != set(seat.players):
        news.append(f"{seat_name(team)} took over the seat of {seat.name}.")
    if away != seat.away:
        news.append(f"{seat_name(team)} {'is away' if away else 'is back'}.")
    if news:
        for seating in series.seatings.filter(seat=seat.number):
            journal.update(seating, away=away, deleted=seating.player not in team)
        for player in team:
            if player not in seat.players:
                journal.add(Seating(series=series, seat=seat.number, player=player, away=away))
    return news
