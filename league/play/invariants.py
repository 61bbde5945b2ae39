"""What holds for a league's players, seats and rounds after every change."""

from collections.abc import Iterable, Mapping, Sequence
from operator import itemgetter
from typing import TypeVar

from django.utils import timezone
from more_itertools import chunked, duplicates_everseen, map_reduce

from league.journal.journal import Journal, before_restoring, invariant
from league.language.wording import gettext as _
from league.models import Adjustment, Player, Round, Seating, Series
from league.models.adjustment import MOST_ADJUSTMENTS
from league.models.player import MOST_PLAYERS
from league.models.series import MOST_ROUNDS, MOST_SEATS_IN_SERIES, PartOfSeries, is_seated
from league.play.queries.players import seated_players
from league.play.queries.sheets import SERIES_A_BATCH, Sheet, load_sheets
from league.web.figures import grouped
from league.web.refusals import Refused
from scoring.tiles.tile_set import FEWEST_SEATS, MOST_SEATS

Part = TypeVar("Part", bound=PartOfSeries)


@before_restoring(Series, "ended_by_hand")
def series_that_is_open_again_takes_rounds(journal: Journal, series: Series) -> None:
    """Mark a series as active when its finish is undone, or it might count as ended by disuse."""
    if series.idle and not series.ended_by_hand:
        Series.with_deleted.filter(pk=series.pk).update(active_at=timezone.now())


@invariant
def nobody_seated_was_merged_away(journal: Journal) -> None:
    series, seatings = journal.added_or_edited(Series), journal.added_or_edited(Seating, "player")
    players = journal.edited(Player, "deleted")
    if series or seatings or players:
        merged_away = Seating.objects.filter(
            player__league=journal.league, player__deleted=True, series__deleted=False
        )
        if seating := merged_away.first():
            message = _("%(name)s has been merged with another player. Undo that first.")
            raise Refused(message % {"name": seating.player}, code="player_merged")


@invariant
def league_has_room_for_its_players(journal: Journal) -> None:
    series = {one.pk for one in journal.added_or_edited(Series)}
    seatings = {one.pk for one in journal.added_or_edited(Seating, "player")}
    if not (series or seatings):
        return
    count = seated_players(journal.league).count()
    if count <= MOST_PLAYERS:
        return
    # A league from version 1 can be past the limit. It may play on, but not grow.
    everyone = Seating.objects.filter(series__league=journal.league, series__deleted=False)
    seated_before = {
        player
        for pk, series_id, player in everyone.values_list("pk", "series", "player")
        if pk not in seatings and series_id not in series
    }
    gone = sum(player.deleted for player in journal.edited(Player, "deleted"))
    if count > len(seated_before) + gone:
        raise Refused(
            _("A league has at most %(most)d players.") % {"most": MOST_PLAYERS},
            code="too_many_players",
        )


@invariant
def seats_fit_their_rounds(journal: Journal) -> None:
    """Each rack has a seat, and nobody holds two racks in one round."""
    edited_rounds = _by_series(journal.added_or_edited(Round, "racks"))
    edited_seats = _by_series(journal.edited(Seating, "player", "away", "deleted"))
    for series_id in edited_rounds.keys() | edited_seats.keys():
        teams = _teams(journal, series_id)
        if series_id in edited_seats:
            edited_rounds[series_id] = list(Round.objects.filter(series_id=series_id))
        for played in edited_rounds[series_id]:
            _check_round(played, teams)


def _sheet_afterwards(journal: Journal, series_id: int) -> Sheet | None:
    """The series' sheet, if this change wrote only rounds and `RoundWriter` kept track of them."""
    sheet = journal.change.outcome
    is_whole = isinstance(sheet, Sheet) and not journal.edited(Seating, *Seating.tracked)
    return sheet if is_whole and sheet.series.pk == series_id else None


def _teams(journal: Journal, series_id: int) -> Mapping[int, Sequence[int]]:
    """The ids of the players in each seat."""
    if sheet := _sheet_afterwards(journal, series_id):
        return {seat.number: [one.pk for one in seat.players] for seat in sheet.seats.values()}
    seatings = Seating.objects.filter(series_id=series_id).values_list("seat", "player")
    return map_reduce(seatings, itemgetter(0), itemgetter(1))


def _check_round(played: Round, teams: Mapping[int, Sequence[int]]) -> None:
    if not is_seated(played.racks, teams):
        message = _("That would leave a rack in round %(number)d without its player.")
        raise Refused(message % {"number": _number_of(played)}, code="seat_gone")
    for player_id in duplicates_everseen(pk for seat in played.racks for pk in teams[seat]):
        name = Player.with_deleted.get(pk=player_id)
        message = _("That would give %(name)s two racks in round %(number)d.")
        raise Refused(message % {"name": name, "number": _number_of(played)}, code="seated_twice")


def _number_of(played: Round) -> int:
    return played.series.rounds.filter(position__lte=played.position).count()


@invariant
def series_has_room_for_its_rounds(journal: Journal) -> None:
    for series_id in _by_series(journal.added_or_edited(Round)):
        sheet = _sheet_afterwards(journal, series_id)
        count = len(sheet.rounds) if sheet else Round.objects.filter(series_id=series_id).count()
        if count > MOST_ROUNDS:
            message = _("A game has at most %(most)s rounds. Start another.")
            raise Refused(message % {"most": grouped(MOST_ROUNDS)}, code="too_many_rounds")


@invariant
def adjustments_fit_their_series(journal: Journal) -> None:
    """A series has few enough adjustments, each for someone with a seat, and one handicap a player.

    Only a handicap may outlast its player's seat. It is then on no sheet, and counts for nothing.
    """
    given = journal.added_or_edited(Adjustment, "player", "seat")
    touched = {row.series_id for row in (*given, *journal.edited(Seating, "player", "deleted"))}
    for ids in chunked(touched, SERIES_A_BATCH):
        for sheet in load_sheets(Series.objects.filter(pk__in=ids, adjusted=True)):
            if len(sheet.adjustments) > MOST_ADJUSTMENTS:
                message = _("A game has at most %(most)d penalties, bonuses and handicaps.")
                raise Refused(message % {"most": MOST_ADJUSTMENTS}, code="too_many_adjustments")
            handicapped = (sheet.line_of(row)[0] for row in sheet.adjustments if row.handicap)
            for name in duplicates_everseen(handicapped):
                message = _("That would give %(name)s two handicaps in one game.")
                raise Refused(message % {"name": name}, code="two_handicaps")
            unseated = set(sheet.series.adjustments.all()).difference(sheet.adjustments)
            if any(not row.handicap or row in given for row in unseated):
                message = _(
                    "That would leave a penalty, a bonus or a handicap without its player. "
                    "Delete its line first."
                )
                raise Refused(message, code="seat_gone")


@invariant
def table_can_play_on(journal: Journal) -> None:
    """Nobody has two seats, and neither too few nor too many seats play.

    Each check runs only after the kind of coming or going that could have broken it.
    """
    for series_id, moved in _by_series(journal.edited(Seating, "away", "deleted")).items():
        of_series = Seating.objects.filter(series_id=series_id, series__deleted=False)
        seatings = list(of_series.select_related("series"))
        # A pad's total or an old evening takes no rounds, so it may have one name or thirty.
        is_table = any(one.series.night_id or not one.series.final_totals for one in seatings)
        playing = [seating for seating in seatings if not seating.away]
        arrived = {one.player_id for one in moved if not (one.away or one.deleted)}
        _check_one_seat_each(arrived, playing)
        if is_table and _seats(moved) - _seats(playing):
            _check_enough_play(playing)
        if arrived:
            _check_room(playing if is_table else [], seatings)


def _check_one_seat_each(player_ids: set[int], playing: list[Seating]) -> None:
    for player_id in player_ids.intersection(duplicates_everseen(s.player_id for s in playing)):
        name = Player.with_deleted.get(pk=player_id)
        message = _("That would give %(name)s two seats.")
        raise Refused(message % {"name": name}, code="seated_twice")


def _check_enough_play(playing: list[Seating]) -> None:
    if len(_seats(playing)) < FEWEST_SEATS:
        message = _("It takes two to play. If the evening is over, finish the game.")
        raise Refused(message, code="too_few_players")


def _check_room(playing: list[Seating], seatings: list[Seating]) -> None:
    if len(_seats(playing)) > MOST_SEATS:
        message = _(
            "At most %(most)d seats play at once. "
            "Mark someone as away, or let two people share a rack."
        )
        raise Refused(message % {"most": MOST_SEATS}, code="table_full", field="joining")
    if len(_seats(seatings)) > MOST_SEATS_IN_SERIES:
        message = _("A game has at most %(most)d seats.") % {"most": MOST_SEATS_IN_SERIES}
        raise Refused(message, code="too_many_seats", field="joining")


def _seats(seatings: Iterable[Seating]) -> set[int]:
    return {seating.seat for seating in seatings}


def _by_series(rows: Iterable[Part]) -> dict[int, list[Part]]:
    return map_reduce(rows, lambda row: row.series_id)
