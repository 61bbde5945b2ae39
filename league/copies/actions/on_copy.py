"""On the phone: making a copy of a league, and bringing it up to date."""

from dataclasses import replace
from itertools import zip_longest
from uuid import UUID

from django.db import transaction

from league.access.founding import create_league
from league.archive.actions import Profiles, add_setup
from league.archive.records import LeagueRecord, values_of
from league.copies import events
from league.copies.actions.games import write_items
from league.copies.actions.players import add_players, changed_on_phone, update_players
from league.copies.files import Memory, Taken, dumped, loaded
from league.copies.items import Edits, Item, Items, after_merges, edits_between, read_items, same
from league.copies.packing import News
from league.journal.door import Author, action
from league.journal.events import Event
from league.journal.journal import Journal
from league.language.wording import gettext as _
from league.models import Change, Copy, League, Role, Season
from league.play.queries.players import players_by_uid
from league.web.refusals import Refused


@transaction.atomic
def open_copy(taken: Taken) -> Change:
    """Bring this phone's copy of the league up to date. The first time, make that copy."""
    earlier = League.objects.filter(copy__home_uid=taken.home).first()
    league = earlier or create_league(name=taken.league.name)
    change = _update_copy(Author.on_server(league), taken=taken)
    League.objects.filter(pk=league.pk).update(kept_up_to=change.pk)
    return change


@action(Role.SCORER, undoable=False)
def _update_copy(journal: Journal, *, taken: Taken) -> Event:
    league = journal.league
    copy = Copy.objects.filter(league=league).first() or Copy(
        league_id=league.pk, home_uid=taken.home, taken_at=taken.made_at
    )
    if taken.made_at < copy.taken_at:
        message = _("This phone has read a newer file already. Save a fresh one at home.")
        raise Refused(message, code="old_file", field="file")
    if not copy.pk:
        # The copy's exports then have home's id, unless another league here has it.
        add_setup(journal, taken.home, None, league_is_empty=True)
    _copy_settings(journal, taken.league)
    add_players(league, taken.league.players, on_copy=True)
    _setup, here = read_items(league)
    arrived = taken.arrived.get(copy.uid, [])
    memory = loaded(Memory, copy.memory)
    known, standing = dict(memory.arrived), dict(arrived)
    news = News(
        undone=[
            edits if uid in taken.undone else _lost(edits, memory.common, taken.items)
            for uid, edits in known.items()
            if uid not in standing
        ],
        arrived=[edits for uid, edits in standing.items() if uid not in known],
    )
    common, wanted = _reconcile(league, memory.common, news, here, taken.items)
    _write(journal, here, wanted)

    made_here = {uid for _id, edits in arrived for uid in edits}
    nights = [uid for uid, item in taken.items.items() if item.night and uid not in made_here]
    unsent = [edit.after for edit in edits_between(common, wanted).values() if edit.after]
    copy.memory = dumped(Memory, Memory(common=common, arrived=arrived))
    copy.nights_from_home = list(map(str, nights))
    copy.unsent_series = [str(series.id) for item in unsent for series in item.series]
    copy.home_address, copy.taken_at = taken.address, taken.made_at
    copy.save()
    return events.copy_updated(arrived=any(news.arrived), undone=bool(unsent) and any(news.undone))


def _lost(edits: Edits, in_common: Items, at_home: Items) -> Edits:
    """Of an arrival that home does not know, return the edits that it may have lost.

    A restore loses both. A league that has moved by its export has lost only the arrival.
    """
    return {
        uid: one for uid, one in edits.items() if not same(in_common.get(uid), at_home.get(uid))
    }


def _reconcile(
    league: League, in_common: Items, news: News, here: Items, at_home: Items
) -> tuple[Items, Items]:
    """Return what the copy and home have in common from now on, and what the copy should hold.

    An item that has changed on the copy stays as it is, until home has had a say about it.
    """
    players, newly_common, offered_again = players_by_uid(league), news.in_common(), news.to_offer()
    common: dict[UUID, Item | None] = {}
    wanted: dict[UUID, Item | None] = {}
    for uid in at_home | here | in_common | newly_common:
        ours, theirs = here.get(uid), at_home.get(uid)
        was = after_merges(in_common.get(uid), players)
        base = after_merges(newly_common.get(uid, was), players)
        if uid in offered_again and same(ours, was):
            ours = after_merges(offered_again[uid], players)
        common[uid], wanted[uid] = _reconcile_item(base, ours, theirs)
    return _existing(common), _existing(wanted)


def _reconcile_item(
    base: Item | None, ours: Item | None, theirs: Item | None
) -> tuple[Item | None, Item | None]:
    on_phone, at_home = ours and ours.player, theirs and theirs.player
    if on_phone and not at_home:
        # Home lists only those who have a seat there.
        return base, ours
    if at_home and not (on_phone and base):
        unsent = changed_on_phone(None, at_home, on_phone) if on_phone else {}
        return theirs, Item(player=replace(at_home, **unsent))
    return (theirs, theirs) if same(ours, base) or same(ours, theirs) else (base, ours)


def _existing(items: dict[UUID, Item | None]) -> Items:
    return {uid: item for uid, item in items.items() if item}


def _write(journal: Journal, here: Items, wanted: Items) -> None:
    edits = edits_between(here, wanted)
    players = {
        uid: edit.after.player for uid, edit in edits.items() if edit.after and edit.after.player
    }
    values = {uid: values_of(one, without=["id"]) for uid, one in players.items()}
    present = set(journal.league.players.values_list("uid", flat=True))
    update_players(journal, {uid: values[uid] for uid in values if uid in present}, on_copy=True)
    games = {uid: edit.after for uid, edit in edits.items() if uid not in players}
    write_items(journal, games)
    # Undoing the start of one of these games would take home's rounds with it.
    rewritten = [uid for uid in games if uid in here]
    journal.league.changes.filter(series__uid__in=rewritten).update(undo_role=None)


def _copy_settings(journal: Journal, setup: LeagueRecord) -> None:
    """Give the copy home's name, rules, ranking and seasons."""
    league, profiles = journal.league, Profiles(journal)
    in_use = []
    for one in setup.profiles:
        in_use.append(profile := profiles.find_or_add(one.name, one.rules))
        journal.update(profile, **values_of(one))
    for profile in set(league.profiles.all()).difference(in_use):
        journal.update(profile, deleted=True)
        league.series.filter(profile=profile).update(profile=None)
    default = profiles.find(setup.default_profile)
    journal.update(league, name=setup.name, default_profile=default, ranking=setup.ranking)
    journal.update(league, time_zone=setup.time_zone or league.time_zone)
    # Last, since each update above copies the league's rules into the seasons that have ended.
    for season, record in zip_longest(league.seasons.order_by("pk"), setup.seasons):
        if season is None:
            journal.add(Season(league=league, **values_of(record)))
        else:
            journal.update(season, **(values_of(record) if record else {"deleted": True}))
