"""The rules that a page can offer: a league's profiles, or the ready ones."""

from dataclasses import dataclass
from functools import cached_property

from django.urls import reverse
from django.utils.text import slugify

from league.models import League, Profile, Series
from league.queries.profiles import default_profile
from scoring import Rules
from scoring.comparison import Comparison, differences
from scoring.profiles import READY_PROFILES
from scoring.rules import TRADITIONAL


@dataclass
class NamedRules:
    # How a form or an address names them.
    key: str
    name: str
    rules: Rules
    card_url: str = ""
    profile_id: int | None = None
    retired: bool = False

    @cached_property
    def unusual(self) -> list[Comparison]:
        return differences(self.rules, TRADITIONAL)


Shelf = dict[str, NamedRules]


def ready_shelf() -> Shelf:
    return {
        slugify(name): NamedRules(
            slugify(name), name, rules, reverse("ready_card", args=[slugify(name)])
        )
        for name, rules in READY_PROFILES.items()
    }


def league_shelf(league: League, *, retired_too: bool = False) -> Shelf:
    """The default comes first."""
    default = default_profile(league)
    profiles = league.profiles.all() if retired_too else league.profiles.filter(retired=False)
    return {str(profile.pk): rules_of_profile(profile) for profile in (default, *profiles)}


def rules_of_profile(profile: Profile) -> NamedRules:
    url = reverse("profile", args=[profile.league_id, profile.pk])
    return NamedRules(
        str(profile.pk), profile.name, profile.rules, url, profile.pk, profile.retired
    )


def rules_of_series(series: Series) -> NamedRules:
    url = reverse("series_rules", args=[series.league_id, series.pk])
    return NamedRules("series", series.rules_name, series.rules, url, series.profile_id)


def series_shelf(series: Series) -> Shelf:
    """The series' own rules, then each profile that is not just the same."""
    others = {
        key: other
        for key, other in league_shelf(series.league).items()
        if (other.name, other.rules) != (series.rules_name, series.rules)
    }
    own = rules_of_series(series)
    if any(other.name == own.name for other in others.values()):
        own.name += " (this series)"
    return {own.key: own, **others}
