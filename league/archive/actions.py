"""Saving what only Rackbook's own files hold: settings, profiles, seasons and nights."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import asdict
from functools import cache
from itertools import product
from typing import Any
from uuid import UUID, uuid4

from league.archive.night_details import (
    ATTENDEE_DETAILS,
    Names,
    differing_in,
    take_details,
    went_on_in,
)
from league.archive.records import LeagueRecord, NightRecord, values_of
from league.archive.state import ExportedState
from league.journal.journal import Journal
from league.models import Attendee, League, Night, Player, Profile, Season, Series
from league.models.names import fold_name
from league.models.profile import MOST_PROFILES
from league.nights.actions.bulk import NightToAdd, TableToAdd, add_whole_nights
from league.nights.actions.continuing import continue_night
from scoring import Rules
from scoring.profiles import READY_BY_KEY


class Profiles:
    """A league's profiles, found by any spelling of their names."""

    def __init__(self, journal: Journal) -> None:
        self.journal = journal
        self._by_name = {fold_name(one.name): one for one in journal.league.profiles.all()}
        # An import asks for the same few names once for each series.
        self._fold = cache(fold_name)

    def find(self, name: str | None) -> Profile | None:
        return self._by_name.get(self._fold(name or ""))

    def find_or_add(self, name: str, rules: Rules, retired: bool = False) -> Profile:
        if found := self.find(name):
            return found
        profile = Profile(league=self.journal.league, name=name, rules=rules, retired=retired)
        self._by_name[fold_name(name)] = self.journal.add(profile)
        return profile


def set_default_rules(journal: Journal, name: str, rules: Rules) -> None:
    profile = Profiles(journal).find_or_add(name, rules)
    journal.update(profile, rules=rules)
    journal.update(journal.league, default_profile=profile)


def add_setup(
    journal: Journal, uid: UUID | None, setup: LeagueRecord | None, *, league_is_empty: bool
) -> None:
    """Makes an empty league like the exported one. Any other league gains only what it lacks."""
    # A copy on the same server keeps an id of its own.
    if league_is_empty and uid and not League.objects.filter(uid=uid).exists():
        League.objects.filter(pk=journal.league.pk).update(uid=uid)
    if setup:
        _add_settings(journal, setup, league_is_empty=league_is_empty)


def _delete_ready_profiles_not_in(journal: Journal, setup: LeagueRecord) -> None:
    kept = [one.name for one in setup.profiles]
    # A file from before there were special jokers gains Twist, as its league would have.
    if len(kept) < MOST_PROFILES and not any(one.rules.special_jokers for one in setup.profiles):
        kept.append(READY_BY_KEY["twist"].name)
    for unused in journal.league.profiles.exclude(name__in=kept):
        if (unused.name, unused.rules) == READY_BY_KEY.get(unused.ready_key):
            journal.update(unused, deleted=True)


def _add_settings(journal: Journal, setup: LeagueRecord, *, league_is_empty: bool) -> None:
    league = journal.league
    if league_is_empty:
        _delete_ready_profiles_not_in(journal, setup)
    profiles = Profiles(journal)
    for one in setup.profiles:
        profile = profiles.find_or_add(one.name, one.rules, one.retired)
        if league_is_empty:
            journal.update(profile, **values_of(one))
    if league_is_empty:
        default = profiles.find(setup.default_profile)
        journal.update(league, default_profile=default, ranking=setup.ranking)
        if setup.time_zone:
            journal.update(league, time_zone=setup.time_zone)
    seasons = {fold_name(season.name) for season in league.seasons.all()}
    for season in setup.seasons:
        if fold_name(season.name) not in seasons:
            seasons.add(fold_name(season.name))
            journal.add(Season(league=league, **values_of(season)))


def set_up_players(journal: Journal, setup: LeagueRecord, *, known: Collection[str]) -> None:
    """Gives new players their colours and settings. `known` has the other players' folded names."""
    players = {player.folded_name: player for player in journal.league.players.all()}
    for one in setup.players:
        player = players.get(fold_name(one.name))
        if player and player.folded_name not in known:
            Player.objects.filter(pk=player.pk).update(hue=one.hue, symbol=one.symbol)
            journal.update(player, hidden=one.hidden, retired=one.retired, handicap=one.handicap)


def link_sequels(added: Mapping[int, Series], exported: Sequence[ExportedState | None]) -> None:
    """Tells each new series which one it follows. Both arguments go by index in the file."""
    sequels = []
    for index, series in added.items():
        if (state := exported[index]) and state.follows is not None and state.follows in added:
            series.follows = added[state.follows]
            sequels.append(series)
    Series.objects.bulk_update(sequels, ["follows"], batch_size=200)


def _night_to_add(
    record: NightRecord, added: Mapping[int, Series], names: Names, profiles: Profiles
) -> NightToAdd:
    """Makes a night of those of its tables that are `added`, by their indexes in the file."""

    def who(name: str) -> str:
        return names[fold_name(name)][0]

    attendees: dict[str, dict[str, Any]] = {}
    for values in map(asdict, record.players):
        name = who(values.pop("name"))
        # Two of the file's players may be one player here.
        if twin := attendees.get(name):
            twin.update(Attendee(**twin).merged_with(Attendee(**values)))
        else:
            attendees[name] = values
    values = values_of(record, without=("id", "players", "tables", "profile"))
    return NightToAdd(
        Night(profile=profiles.find(record.profile), uid=record.id or uuid4(), **values),
        attendees,
        [
            TableToAdd(added[one.series - 1], one.sitting, one.table, list(map(who, one.byes)))
            for one in record.tables
            if one.series - 1 in added
        ],
    )


def add_nights(
    journal: Journal,
    records: Iterable[NightRecord],
    added: Mapping[int, Series],
    names: Names,
    edited: Collection[int],
    *,
    in_full: bool,
) -> None:
    """Makes the new nights that have all their tables, and gives known nights their new tables.

    `edited` has the ids of the series that the import has changed. Only the JSON has a night
    `in_full`.
    """
    profiles, new = Profiles(journal), []
    # A night is for fun as a whole, so it follows a table that the import has changed.
    for series in journal.edited(Series, "counts"):
        if series.night:
            journal.update(series.night, counts=series.counts)
    known = {night.uid: night for night in journal.league.nights.all()}
    tables = journal.league.series.filter(night__isnull=False).values_list("pk", "night")
    edited_nights = {night for pk, night in tables if pk in edited}
    for record in records:
        copy = _night_to_add(record, added, names, profiles)
        night = known.get(copy.row.uid)
        if night and (copy.tables or night.pk in edited_nights):
            last = max(one.sitting for one in record.tables)
            went_on = went_on_in(record, night)
            # These never overwrite the league's unasked.
            for values, field in product(copy.attendees.values(), ATTENDEE_DETAILS):
                del values[field]
            continue_night(journal, night, copy, last_sitting=last, in_full=in_full)
            details = list(differing_in(night, record, names)) if went_on else []
            take_details(journal, (one for one in details if one.only_adds))
        elif len(copy.tables) == len(record.tables):
            new.append(copy)
    add_whole_nights(journal, new)
    # A table that does not fit its night stays a game, unless nobody sat at it.
    for series in journal.league.series.filter(night=None, seatings=None):
        journal.update(series, deleted=True)
