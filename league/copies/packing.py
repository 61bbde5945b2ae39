"""Making the two files, and working out what a copy and its home have in common."""

from dataclasses import dataclass
from uuid import UUID

from django.utils import timezone
from more_itertools import map_reduce

from league.copies.files import Memory, Sent, Taken, loaded
from league.copies.items import Edits, Item, edits_between, read_items
from league.journal.queries import latest_change_id
from league.models import Arrival, Copy, League


def pack_league(league: League, address: str) -> Taken:
    """Make the file for a phone. `address` is the page that will take the phone's changes."""
    made_at = timezone.now()
    # Read first: if one arrives meanwhile, the copy learns of it next time, and loses nothing.
    arrived = map_reduce(
        league.arrivals.exclude(edits={}).order_by("pk"),
        lambda one: one.sender,
        lambda one: (one.uid, loaded(Edits, one.edits)),
    )
    undone = Arrival.with_deleted.filter(league=league, deleted=True)
    setup, items = read_items(league)
    return Taken(
        made_at=made_at,
        address=address,
        home=league.uid,
        league=setup,
        items=items,
        arrived=arrived,
        undone=list(undone.values_list("uid", flat=True)),
    )


def pack_changes(copy: Copy) -> Sent:
    """Make the file for home. Making it changes nothing, so it may be lost or made twice."""
    memory = loaded(Memory, copy.memory)
    setup, items = read_items(copy.league)
    return Sent(
        home=copy.home_uid,
        sender=copy.uid,
        number=latest_change_id(copy.league),
        known=[uid for uid, _edits in memory.arrived],
        players=setup.players,
        edits=edits_between(memory.common, items),
    )


@dataclass(frozen=True)
class News:
    """The edits of the arrivals that came or were undone since a copy last heard, oldest first."""

    undone: list[Edits]
    arrived: list[Edits]

    def in_common(self) -> dict[UUID, Item | None]:
        """Return the version of each of their items that both sides now have in common."""
        earlier = {uid: one.before for edits in self.undone[::-1] for uid, one in edits.items()}
        return earlier | {uid: one.after for edits in self.arrived for uid, one in edits.items()}

    def to_offer(self) -> dict[UUID, Item | None]:
        """Return the copy's version of each item that was undone, and has not arrived again."""
        back = {uid for edits in self.arrived for uid in edits}
        sent = {uid: one.after for edits in self.undone for uid, one in edits.items()}
        return {uid: item for uid, item in sent.items() if uid not in back}
