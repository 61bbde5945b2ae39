"""Putting a league's list of players right. None of it changes anybody's racks."""

from itertools import count

from league.actions.journal import Journal, action
from league.actions.refusals import Refused
from league.models import Player, Role, Seating, Series
from league.names import LONGEST_NAME, fold_name
from league.queries.played import History
from league.queries.players import seated_players


@action(undo_role=Role.SCORER)
def rename_player(journal: Journal, *, player: Player, name: str, version: str) -> str:
    player = journal.fresh(player, version=version)
    others = journal.league.players.exclude(pk=player.pk)
    if namesake := others.filter(folded_name=fold_name(name)).first():
        if seated_players(journal.league).contains(namesake):
            raise Refused(
                f"There is a player called {namesake} already. "
                "If they are the same person, the keeper can merge the two.",
                field="name",
            )
        # They show nowhere, but would again if their series were brought back.
        _rename(journal, namesake, _numbered(namesake.name, {one.folded_name for one in others}))
    was = player.name
    _rename(journal, player, name)
    return f"{was} is now called {name}."


def _rename(journal: Journal, player: Player, name: str) -> None:
    journal.update(player, name=name, folded_name=fold_name(name))


def _numbered(name: str, taken: set[str]) -> str:
    names = (f"{name[: LONGEST_NAME - 8]} ({number})" for number in count(2))
    return next(free for free in names if fold_name(free) not in taken)


@action(undo_role=Role.KEEPER)
def set_hidden(journal: Journal, *, player: Player, hidden: bool) -> str:
    player = journal.fresh(player)
    journal.update(player, hidden=hidden)
    return f"{player} is {'hidden from' if hidden else 'back in'} the table."


@action(undo_role=Role.KEEPER)
def set_retired(journal: Journal, *, player: Player, retired: bool) -> str:
    player = journal.fresh(player)
    journal.update(player, retired=retired)
    return f"{player} {'has retired' if retired else 'is playing again'}."


@action(undo_role=Role.KEEPER)
def merge_players(journal: Journal, *, player: Player, into: Player) -> str:
    """Give `into` all of the player's seats."""
    player, into = journal.fresh(player), journal.fresh(into)
    if player == into:
        raise Refused("Choose another player.", field="into")
    _check_never_met(player, into)
    # Seats in deleted series stay. Undo refuses to bring those back while the merge stands.
    seatings = Seating.objects.filter(series__deleted=False)
    taken = set(seatings.filter(player=into).values_list("series", "seat"))
    for seating in seatings.filter(player=player):
        if (seating.series_id, seating.seat) in taken:
            journal.update(seating, deleted=True)
        else:
            journal.note(seating, {"player": str(player.pk)}, {"player": str(into.pk)})
    seatings.filter(player=player).update(player=into)
    journal.update(player, deleted=True)
    return f"{player} was merged into {into}."


def _check_never_met(one: Player, other: Player) -> None:
    shared = Series.objects.all()
    for player in (one, other):
        shared = shared.filter(pk__in=Seating.objects.filter(player=player).values("series"))
    for series in History(shared):
        for number, seats in enumerate([series.final_places, *series.rounds]):
            if {one.pk, other.pk} <= set(series.players_at(seats)):
                where = f"round {number} of the series" if number else "the series"
                when = f"of {Series(date=series.day)}" if series.day else "without a date"
                raise Refused(
                    f"{one} and {other} both played in {where} {when}, "
                    "so they cannot be one person.",
                    field="into",
                )
