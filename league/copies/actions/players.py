"""Finding the other side's players in this league, and giving them their names and faces."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any
from uuid import UUID

from league.archive.ids import numbered_name
from league.archive.records import PlayerRecord, values_of
from league.journal.journal import Journal
from league.models import League, Player
from league.models.names import fold_name
from league.play.queries.players import players_by_uid, seated_players

OWNERS_FIELDS = ("hidden", "retired")


def add_players(league: League, theirs: Sequence[PlayerRecord], *, on_copy: bool) -> None:
    """Make each of these ids lead to a player. As with a typed name, this is not journaled.

    A new name that was typed on both sides is one person, who goes by home's id from then on.
    """
    by_name = {player.folded_name: player for player in league.players.all()}
    by_id = {one.uid: one for one in by_name.values()} if on_copy else players_by_uid(league)
    listed = {by_id[one.id] for one in theirs if one.id in by_id}
    for record in theirs:
        if record.id is None or record.id in by_id:
            continue
        player = by_name.get(fold_name(record.name))
        if player and player not in listed:
            _add_second_id(player, record.id, adopt=on_copy)
        else:
            name = numbered_name(record.name, by_name) if player else record.name
            values = values_of(record, without=("id", *OWNERS_FIELDS)) | _named(name)
            player = by_name[fold_name(name)] = league.players.create(uid=record.id, **values)
        listed.add(player)


def _add_second_id(player: Player, uid: UUID, *, adopt: bool) -> None:
    """Keep the id that is given up as a merged player's, which `players_by_uid` follows."""
    if adopt:
        player.uid, uid = uid, player.uid
        player.save(update_fields=["uid"])
    merged = {"deleted": True, "merged_into": player, "hue": player.hue, **_named(player.name)}
    Player.objects.create(league_id=player.league_id, uid=uid, **merged)


def update_players(
    journal: Journal, wanted: Mapping[UUID, dict[str, Any]], *, on_copy: bool
) -> None:
    """Give players new values. Of two who want one name, the one who has it at home keeps it."""
    league = journal.league
    for uid, values in wanted.items():
        if name := values.get("name"):
            others = league.players.exclude(uid=uid)
            if namesake := others.filter(folded_name=fold_name(name)).first():
                numbered = numbered_name(name, set(others.values_list("folded_name", flat=True)))
                gives_way = on_copy or "name" in wanted.get(namesake.uid, ())
                if gives_way or not seated_players(league).contains(namesake):
                    journal.update(namesake, **_named(numbered))
                else:
                    name = numbered
        journal.update(league.players.get(uid=uid), **values | (_named(name) if name else {}))


def changed_on_phone(
    before: PlayerRecord | Player | None, at_home: PlayerRecord | Player, on_phone: PlayerRecord
) -> dict[str, Any]:
    """Return what the copy has changed about a player, where home has not changed the same.

    With no version `before`, both sides typed the name, and began without a symbol or a handicap.
    """
    before = before or replace(on_phone, symbol="", handicap=0)
    return {
        key: value
        for key, value in values_of(on_phone, without=("id", *OWNERS_FIELDS)).items()
        if getattr(at_home, key) == getattr(before, key) != value
    }


def _named(name: str) -> dict[str, Any]:
    return {"name": name, "folded_name": fold_name(name)}
