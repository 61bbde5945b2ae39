"""The profiles, seasons and players' settings that come with an exported league."""

from collections.abc import Collection

from league.actions.journal import Journal
from league.actions.refusals import Refused
from league.models import Player, Profile, Season
from league.names import fold_name
from league.sheets.reading import Setup
from scoring.profiles import READY_PROFILES

MOST_IMPORTED_PROFILES = 1000


def add_setup(journal: Journal, setup: Setup, *, league_is_empty: bool) -> None:
    """An empty league becomes the exported one. Any other only gains what it lacks."""
    league = journal.league
    profiles = {profile.name: profile for profile in league.profiles.all()}
    for values in setup.profiles:
        if values["name"] not in profiles:
            profiles[values["name"]] = add_profile(journal, len(profiles), **values)
        elif league_is_empty:
            journal.update(profiles[values["name"]], **values)
    if league_is_empty:
        journal.update(league, default_profile=profiles[setup.default_profile])
        for name in profiles.keys() - {values["name"] for values in setup.profiles}:
            if profiles[name].rules == READY_PROFILES.get(name):
                journal.update(profiles[name], deleted=True)
    seasons = set(league.seasons.values_list("name", flat=True))
    for values in setup.seasons:
        if values["name"] not in seasons:
            journal.add(Season(league=league, **values))


def add_profile(journal: Journal, count: int, **values: object) -> Profile:
    """`count` is how many the league has."""
    if count >= MOST_IMPORTED_PROFILES:
        raise Refused(f"This would give the league more than {MOST_IMPORTED_PROFILES:,} profiles.")
    return journal.add(Profile(league=journal.league, **values))


def set_up_players(journal: Journal, setup: Setup, *, known: Collection[str]) -> None:
    """Players whose folded names are `known` stay as the league has them."""
    players = {player.folded_name: player for player in journal.league.players.all()}
    for values in setup.players:
        player = players.get(fold_name(values["name"]))
        if player and player.folded_name not in known:
            Player.objects.filter(pk=player.pk).update(hue=values["hue"])
            journal.update(player, hidden=values["hidden"], retired=values["retired"])
