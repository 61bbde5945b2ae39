"""A league's profiles, and the one that a series is under."""

from league.actions.journal import Journal, action
from league.actions.refusals import Refused
from league.actions.seasons import freeze_ended_seasons
from league.models import League, Profile, Role, Series
from league.names import fold_name
from league.queries.profiles import default_profile
from league.queries.shelf import NamedRules
from scoring import Rules

MOST_PROFILES = 100


@action(undo_role=Role.KEEPER)
def add_profile(journal: Journal, *, name: str, rules: Rules) -> str:
    league = journal.league
    if league.profiles.count() >= MOST_PROFILES:
        raise Refused(f"A league holds {MOST_PROFILES} profiles. Edit one that you no longer use.")
    _check_name(league, name)
    twin = next((other for other in league.profiles.all() if other.rules == rules), None)
    journal.add(Profile(league=league, name=name, rules=rules))
    return f"{name} was added." + (f" Its rules are exactly those of {twin}." if twin else "")


@action(undo_role=Role.KEEPER)
def edit_profile(
    journal: Journal, *, profile: Profile, name: str, rules: Rules, version: str
) -> str:
    profile = journal.fresh(profile, version=version)
    if fold_name(name) != fold_name(profile.name):
        _check_name(journal.league, name)
    freeze_ended_seasons(journal.league)
    journal.update(profile, name=name, rules=rules)
    return f"{name} was changed. Series already started keep the rules they had."


def _check_name(league: League, name: str) -> None:
    for other in league.profiles.all():
        if fold_name(other.name) == fold_name(name):
            kind = "retired profile" if other.retired else "profile"
            raise Refused(f"This league has a {kind} called {other} already.", field="name")


@action(undo_role=Role.KEEPER)
def choose_default(journal: Journal, *, profile: Profile) -> str:
    profile = journal.fresh(profile)
    if profile.retired:
        raise Refused(f"{profile} is retired. Bring it back first.")
    freeze_ended_seasons(journal.league)
    journal.update(journal.league, default_profile=profile)
    return f"{profile} is now the league’s default."


@action(undo_role=Role.KEEPER)
def retire_profile(journal: Journal, *, profile: Profile, retired: bool) -> str:
    """Retire it, or with `retired` false, bring it back."""
    league = journal.league
    profile = journal.fresh(profile)
    if retired and not league.profiles.filter(retired=False).exclude(pk=profile.pk).exists():
        raise Refused(f"{profile} is the last profile in use, and a new series needs one.")
    freeze_ended_seasons(league)
    default = default_profile(league)
    journal.update(profile, retired=retired)
    return f"{profile} is {'retired' if retired else 'back'}." + _new_default(league, default)


@action(undo_role=Role.SCORER)
def switch_rules(journal: Journal, *, series: Series, to: NamedRules, version: str) -> str:
    series = journal.open(series, version=version)
    if series.final_totals:
        raise Refused("This series has final totals only, so it has no racks to score anew.")
    # Until the keeper chooses a default, it is the profile of the first series.
    freeze_ended_seasons(journal.league)
    default, before = default_profile(journal.league), series.rules_name
    journal.update(series, rules=to.rules, rules_name=to.name, profile_id=to.profile_id)
    summary = f"The series was switched from {before} to {to.name}."
    return summary + _new_default(journal.league, default)


def _new_default(league: League, earlier: Profile) -> str:
    default = default_profile(league)
    return "" if default == earlier else f" The league’s default is now {default}."
