"""At home: taking in the changes that a copy has sent, as one change."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any
from uuid import UUID

from django.db import IntegrityError

from league.archive.night_details import ATTENDEE_DETAILS
from league.copies import events
from league.copies.actions.games import write_items
from league.copies.actions.players import add_players, changed_on_phone, update_players
from league.copies.files import Sent, dumped, loaded
from league.copies.items import Edit, Edits, Item, Items, after_merges, read_items, same
from league.copies.packing import News
from league.copies.questions import Questions
from league.journal.door import action, check_role
from league.journal.events import Event
from league.journal.journal import ABSENT, Journal
from league.language.wording import gettext as _
from league.models import (
    Adjustment,
    Arrival,
    League,
    Night,
    Player,
    Profile,
    Role,
    Round,
    Seating,
    Series,
)
from league.play.queries.players import players_by_uid
from league.play.teams import check_team
from league.web.refusals import Refused
from scoring import Rules


@action(Role.SCORER)
def bring_home(journal: Journal, *, sent: Sent, answers: Mapping[str, str]) -> Event | None:
    """Save what is new in a copy's file. Raises `Unanswered` while the user has to choose."""
    league = journal.league
    arrivals = list(Arrival.with_deleted.filter(league=league, sender=sent.sender).order_by("pk"))
    _check_file(league, sent, arrivals)
    edits, undone = _new_edits(sent, arrivals)
    arrival = Arrival(league=league, sender=sent.sender, number=sent.number)
    if not edits:
        # Kept so that an older file is known to be outdated. There is nothing to undo.
        if not any(one.number == sent.number and not one.deleted for one in arrivals):
            arrival.save()
        return None
    add_players(league, sent.players, on_copy=False)
    _setup, here = read_items(league, only=edits.keys())
    players = players_by_uid(league)
    merged = {uid: Edit(*(after_merges(one, players) for one in edits[uid])) for uid in edits}
    questions = Questions(league, answers, players)
    accepted = questions.without_refused(merged, undone, here)
    wanted = questions.games_to_write(accepted, here)
    questions.check_answered()
    _check_rules(journal, wanted.values())
    # An import may have made a larger team than a page would. Such a game can still be corrected.
    for team in _teams(wanted.values()) - _teams(here.values()):
        check_team([players[UUID(uid)].name for uid in team])
    try:
        update_players(journal, _players_values(accepted, here, players), on_copy=False)
        write_items(journal, wanted)
    except IntegrityError:
        message = _("The league has one of these games already, as part of a night or on its own.")
        raise Refused(message, code="repeated") from None
    _note_parts_of_new_series(journal)
    _note_details_of_new_nights(journal)
    arrival.edits = dumped(Edits, edits)
    kept = [uid for uid, item in wanted.items() if item and uid in here]
    arrival.edited_series = list(league.series.filter(uid__in=kept).values_list("pk", flat=True))
    journal.add(arrival)
    return _summary(wanted, here)


def _check_file(league: League, sent: Sent, arrivals: list[Arrival]) -> None:
    if sent.home != league.uid:
        raise Refused(_("This file is from another league."), code="other_league", field="file")
    if any(one.number > sent.number and not one.deleted for one in arrivals):
        message = _("A newer file from that phone has arrived already, so this one is not needed.")
        raise Refused(message, code="old_file", field="file")


def _new_edits(sent: Sent, arrivals: list[Arrival]) -> tuple[Edits, set[UUID]]:
    """Return the edits that have not arrived, and the items whose latest arrival was undone."""
    known = set(sent.known)
    unheard = [one for one in arrivals if one.deleted == (one.uid in known)]
    news = News(
        undone=[loaded(Edits, one.edits) for one in unheard if one.deleted],
        arrived=[loaded(Edits, one.edits) for one in unheard if not one.deleted],
    ).in_common()
    edits = {uid: Edit(news.get(uid, one.before), one.after) for uid, one in sent.edits.items()}
    latest = {UUID(uid): one for one in arrivals for uid in one.edits}
    undone = {uid for uid, one in latest.items() if one.deleted}
    return {uid: edit for uid, edit in edits.items() if not same(*edit)}, undone


def _players_values(
    edits: Edits, here: Items, players: Mapping[UUID, Player]
) -> dict[UUID, dict[str, Any]]:
    """Return new values for home's players. A newcomer who is not in use here takes them all."""
    values = {}
    for uid, (before, after) in edits.items():
        if after and after.player and (player := players.get(uid)):
            unused = None if player.uid in here else player
            was = before.player if before else unused
            values[player.uid] = changed_on_phone(was, player, after.player)
    return values


def _teams(items: Iterable[Item | None]) -> set[frozenset[str]]:
    series = (one for item in items if item for one in item.series)
    return {frozenset(seat.players) for one in series for seat in one.seats}


def _check_rules(journal: Journal, items: Iterable[Item | None]) -> None:
    """Only the owner may bring rules that the league has never had."""
    league = journal.league
    # Any scorer may switch a game to another convention.
    plain = partial(replace, convention=Rules().convention)
    used = {plain(rules) for item in items if item for rules in _rules_chosen(item)}
    profiles = Profile.with_deleted.filter(league=league).values_list("rules", flat=True)
    series = Series.with_deleted.filter(league=league).values_list("rules", flat=True).distinct()
    for known in (profiles, series.iterator(), _earlier_rules(league)):
        used = used and used.difference(map(plain, known))
    if used:
        check_role(journal.change.role, Role.OWNER)
        journal.change.undo_role = Role.OWNER


def _rules_chosen(item: Item) -> list[Rules]:
    if not item.night:
        return [one.rules for one in item.series]
    # A night's format sets these two at its tables.
    night = item.night.rules
    usual = partial(replace, series_rounds=night.series_rounds, first_player=night.first_player)
    return [night, *(usual(one.rules) for one in item.series)]


def _earlier_rules(league: League) -> Iterable[Rules]:
    """Yield the rules that profiles had before an edit. A copy may have been taken back then."""
    for edits in league.changes.filter(kind="profile_changed").values_list("edits", flat=True):
        for edit in (one for one in edits if one["model"] == "profile"):
            yield from (Profile.load(edit[side])["rules"] for side in ("before", "after"))


def _note_parts_of_new_series(journal: Journal) -> None:
    """Have the invariants check the seats, rounds and adjustments that were inserted in bulk."""
    for series in journal.added_or_edited(Series):
        for model in (Seating, Round, Adjustment):
            journal.note_added(model.objects.filter(series=series))


def _note_details_of_new_nights(journal: Journal) -> None:
    """Have the journal refuse an undo of this arrival once home has changed one of these values."""
    for night in journal.added_or_edited(Night):
        details = night.dump(("counts", "stands_alone"))
        journal.note(night, details, details)
        for attendee in night.attendees.all():
            journal.note(attendee, ABSENT, attendee.dump((*attendee.tracked, *ATTENDEE_DETAILS)))


def _summary(wanted: Mapping[UUID, Item | None], here: Items) -> Event:
    before = {one.id for uid in wanted if uid in here for one in here[uid].series}
    after = {one.id for item in wanted.values() if item for one in item.series}
    return events.sent_home(
        added=len(after - before), changed=len(after & before), deleted=len(before - after)
    )
