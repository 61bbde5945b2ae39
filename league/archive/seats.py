"""Finding seats in one of the league's series for those whom a file names."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from itertools import count
from typing import Any

from django.db.models import Max

from league.archive.records import SeriesRecord, is_for_one_of
from league.journal.journal import Journal
from league.models import Adjustment, Seating, Series
from league.models.names import fold_name
from league.play.actions.players import players_named
from league.play.queries.sheets import Sheet, load_sheet
from scoring import Rack
from scoring.tiles.tile_set import FEWEST_SEATS, MOST_SEATS

# The names of the players at each seat.
Seats = dict[int, list[str]]
# One round: each team, by the league's names, with its rack.
TeamRacks = list[tuple[list[str], Rack]]


def seats_of(sheet: Sheet) -> Seats:
    return {n: [player.name for player in seat.players] for n, seat in sheet.seats.items()}


def seats_in(series: SeriesRecord) -> Seats:
    return _shared_seats(*((one.seat, *one.players) for one in series.seats))


@lru_cache(maxsize=1024)
def _shared_seats(*seats: tuple[Any, ...]) -> Seats:
    """One copy of the seats for all series with the same players, which spares much memory."""
    return {number: team for number, *team in seats}


def seat_of(sheet: Sheet, row: Adjustment) -> int:
    """Returns the number of the seat whose team, or one of whose players, has this adjustment."""
    return row.seat or sheet.seat_of[sheet.players_adjusted_by(row)[0]].number


def racks_at(seats: Seats, played: TeamRacks, last_seat: int = 0) -> dict[int, Rack]:
    """Returns the racks by the numbers of these seats, to which any newcomer is added."""
    numbers = {frozenset(team): seat for seat, team in reversed(seats.items())}
    racks = {}
    for team, rack in played:
        number = numbers.get(frozenset(team)) or max(last_seat, *seats, 0) + 1
        seats.setdefault(number, team)
        racks[number] = rack
    return racks


def seat_newcomers(
    journal: Journal, sheet: Sheet, rounds: Iterable[TeamRacks]
) -> list[dict[int, Rack]]:
    """Gives everyone in these rounds a seat. Returns their racks by the series' seat numbers."""
    seats, last_seat = seats_of(sheet), _last_seat(sheet.series)
    racks = [racks_at(seats, played, last_seat) for played in rounds]
    playing = {player.name for seat in sheet.playing for player in seat.players}
    at_table = count(len(sheet.playing) + 1)
    for seat in sorted(seats.keys() - sheet.seats.keys()):
        # Someone who played alone and then in a team has two seats, and is away from one.
        away = not playing.isdisjoint(seats[seat]) or next(at_table) > MOST_SEATS
        playing.update(() if away else seats[seat])
        _seat(journal, sheet.series, seat, seats[seat], away=away)
    return racks


def seat_for_adjustment(journal: Journal, sheet: Sheet, names: Sequence[str]) -> Sheet:
    """Returns the sheet with a seat for these names. They may have joined, and played no round."""
    if is_for_one_of(seats_of(sheet).values(), names):
        return sheet
    _seat(journal, sheet.series, _last_seat(sheet.series) + 1, names, away=True)
    return load_sheet(sheet.series)


def unseat(journal: Journal, series: Series, without_racks: Collection[int]) -> None:
    """Takes away the seats that have lost their last rack, unless the series needs them."""
    if not without_racks or series.night_id:
        return
    sheet = load_sheet(series)
    adjusted = {seat_of(sheet, row) for row in sheet.adjustments if not row.handicap}
    spare = set(without_racks) - adjusted
    if sum(seat.number not in spare for seat in sheet.playing) >= FEWEST_SEATS:
        for seating in series.seatings.filter(seat__in=spare):
            journal.update(seating, deleted=True)


def _last_seat(series: Series) -> int:
    # What was deleted keeps its number, in case that is undone.
    return int(Seating.with_deleted.filter(series=series).aggregate(n=Max("seat", default=0))["n"])


def _seat(journal: Journal, series: Series, seat: int, names: Sequence[str], *, away: bool) -> None:
    players = players_named(journal.league, names)
    for name in names:
        journal.add(Seating(series=series, seat=seat, player=players[fold_name(name)], away=away))
