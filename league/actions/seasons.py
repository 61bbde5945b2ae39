from django.utils import timezone

from league.models import League
from league.queries.profiles import default_profile


def freeze_ended_seasons(league: League) -> None:
    """Call before the default rules may change: an ended season keeps the ones it ended with."""
    ended = league.seasons.filter(rules=None, last_day__lt=timezone.localdate())
    if ended.exists():
        ended.update(rules=default_profile(league).rules)
