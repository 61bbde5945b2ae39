"""Naming stretches of time, and keeping the rules that they ended with."""

from datetime import date

from django.utils import timezone

from league.actions.journal import Journal, action
from league.actions.refusals import Refused
from league.models import League, Role, Season
from league.models.season import MOST_SEASONS
from league.names import fold_name
from league.queries.profiles import default_profile


def freeze_ended_seasons(league: League) -> None:
    """Call before the default rules may change: an ended season keeps the ones it ended with."""
    # Deleted ones too, since they can be brought back.
    ended = Season.with_deleted.filter(league=league, rules=None, last_day__lt=timezone.localdate())
    if ended.exists():
        ended.update(rules=default_profile(league).rules)


@action(undo_role=Role.KEEPER)
def add_season(journal: Journal, *, name: str, first_day: date, last_day: date) -> str:
    others = list(journal.league.seasons.all())
    if len(others) >= MOST_SEASONS:
        raise Refused(f"A league has at most {MOST_SEASONS} seasons.")
    _check_name(name, others)
    journal.add(Season(league=journal.league, name=name, first_day=first_day, last_day=last_day))
    return f"The season {name} was added."


@action(undo_role=Role.KEEPER)
def edit_season(
    journal: Journal, *, season: Season, name: str, first_day: date, last_day: date, version: str
) -> str:
    season = journal.fresh(season, version=version)
    _check_name(name, list(journal.league.seasons.exclude(pk=season.pk)))
    had_ended = season.ended
    journal.update(season, name=name, first_day=first_day, last_day=last_day)
    if season.ended != had_ended:
        rules = default_profile(journal.league).rules if season.ended else None
        journal.update(season, rules=rules)
    return f"The season {name} was changed."


@action(undo_role=Role.KEEPER)
def delete_season(journal: Journal, *, season: Season) -> str:
    season = journal.fresh(season)
    journal.update(season, deleted=True)
    return f"The season {season} was deleted. Its series are still there."


def _check_name(name: str, others: list[Season]) -> None:
    if any(fold_name(other.name) == fold_name(name) for other in others):
        raise Refused(f"There is a season called “{name}” already.", field="name")
