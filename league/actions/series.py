"""A series from start to finish."""

from datetime import date

from django.utils import timezone

from league.actions.journal import Journal, action
from league.actions.players import players_named
from league.actions.seasons import freeze_ended_seasons
from league.models import Player, Profile, Role, Seating, Series
from league.names import fold_name
from league.queries.series import sequel_in_play
from league.queries.sheet import Sheet, load_sheet, seat_name
from scoring.arithmetic import listing
from scoring.tile_set import FEWEST_SEATS


@action(undo_role=Role.SCORER)
def start_series(journal: Journal, *, seats: list[list[str]], profile: Profile, day: date) -> str:
    players = players_named(journal.league, (name for team in seats for name in team))
    teams = [[players[fold_name(name)] for name in team] for team in seats]
    return _start(journal, _under(journal.fresh(profile), day), teams)


@action(undo_role=Role.SCORER)
def play_again(journal: Journal, *, series: Series, day: date) -> str:
    """Finish this series and start the next, or join it if another phone has started it."""
    sheet = load_sheet(journal.open(series))
    series = sheet.series
    if not sheet.rounds and not sheet.finished:
        return "This series has not begun yet."
    if not sheet.finished:
        journal.update(series, ended_by_hand=True)
    if sequel := sequel_in_play(sheet):
        journal.change.series = sequel
        return f"The series of {series} is finished."
    profile = journal.league.profiles.filter(pk=series.profile_id or 0, retired=False).first()
    sequel = (
        _under(profile, day)
        if profile
        else Series(date=day, rules=series.rules, rules_name=series.rules_name)
    )
    sequel.follows = series
    # Its open sheets point the way to the new one.
    journal.stamp(series.pk)
    seats = sheet.playing if len(sheet.playing) >= FEWEST_SEATS else sheet.seats.values()
    return _start(journal, sequel, [seat.players for seat in seats])


def _under(profile: Profile, day: date) -> Series:
    return Series(date=day, profile=profile, rules=profile.rules, rules_name=profile.name)


def _start(journal: Journal, series: Series, teams: list[list[Player]]) -> str:
    series.league = journal.league
    journal.change.series = journal.add(series)
    journal.note_added(
        Seating.objects.bulk_create(
            Seating(series=series, seat=seat, player=player)
            for seat, team in enumerate(teams, 1)
            for player in team
        )
    )
    return f"{listing(map(seat_name, teams))} sat down."


@action(undo_role=Role.SCORER)
def finish_series(journal: Journal, *, series: Series) -> str:
    journal.update(journal.open(series), ended_by_hand=True)
    return "The series is finished."


@action(undo_role=Role.SCORER)
def reopen_series(journal: Journal, *, series: Series) -> str:
    sheet = load_sheet(journal.open(series))
    if sheet.finished and not sheet.series.final_totals:
        reopen(journal, sheet)
    return "The series is open again."


def reopen(journal: Journal, sheet: Sheet) -> None:
    series = sheet.series
    journal.update(series, ended_by_hand=False, limit_lifted=series.limit_lifted or sheet.at_limit)
    if series.idle:
        journal.update(series, active_at=timezone.now())
    else:
        journal.keep_active(series)


@action(undo_role=Role.SCORER)
def redate_series(journal: Journal, *, series: Series, day: date, version: str) -> str:
    series = journal.open(series, version=version)
    journal.update(series, date=day)
    return f"The series is now dated {series}."


@action(undo_role=Role.SCORER)
def delete_series(journal: Journal, *, series: Series) -> str:
    series = journal.open(series)
    # The default rules may be those of this series.
    freeze_ended_seasons(journal.league)
    journal.update(series, deleted=True)
    return f"A series was deleted: {series}."
