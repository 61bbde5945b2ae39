"""The two files that travel between home and a copy, and what the copy remembers between them.

Neither file holds a secret, and neither is trusted: the link that delivers it gives the role.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from typing import Annotated, Any, ClassVar, Self, TypeVar
from uuid import UUID

from more_itertools import all_unique
from pydantic import AwareDatetime, Field, TypeAdapter, model_validator
from pydantic_core import from_json

from league.archive.records import VERSION, LeagueRecord, PlayerRecord, require
from league.archive.values import Few
from league.copies.items import Edits, Item, Items, with_players
from league.language.wording import gettext as _
from league.web.refusals import Refused

# The edits of each arrival that has not been undone, by the arrival's id, oldest first.
Arrived = list[tuple[UUID, Edits]]
Value = TypeVar("Value")


@dataclass(kw_only=True)
class Taken:
    """The file that goes from home to a phone: the whole league."""

    FORMAT: ClassVar = "rackbook-copy"
    format: str = FORMAT
    version: int = VERSION
    made_at: Annotated[datetime, AwareDatetime]
    # A script posts to this address, so it must be no other page.
    address: Annotated[
        str, Field(pattern=r"^https?://[\w.:\[\]-]+/l/[\w-]+/along/$", max_length=300)
    ]
    home: UUID
    league: LeagueRecord
    items: Items
    # By the id of the copy that sent them.
    arrived: dict[UUID, Arrived]
    # The ids of the arrivals that were undone. An arrival in neither list is unknown at home.
    undone: list[UUID]

    @model_validator(mode="after")
    def _check(self) -> Self:
        _check_items(self.items.items(), self.league.players)
        return self


@dataclass(kw_only=True)
class Sent:
    """The file that goes from a copy to its home: all the changes that home may not have yet."""

    FORMAT: ClassVar = "rackbook-changes"
    format: str = FORMAT
    version: int = VERSION
    home: UUID
    sender: UUID
    number: Annotated[int, Field(ge=0, lt=2**62)]
    # The arrivals that the copy knew of, and has counted into each edit's `before`.
    known: list[UUID]
    players: Few[PlayerRecord]
    edits: Edits

    @model_validator(mode="after")
    def _check(self) -> Self:
        _check_items(((uid, edit.after) for uid, edit in self.edits.items()), self.players)
        _check_items(((uid, edit.before) for uid, edit in self.edits.items()), None)
        return self


@dataclass(kw_only=True)
class Memory:
    """What a copy keeps in `Copy.memory`."""

    # Each item as the copy and home last had it in common.
    common: Items = field(default_factory=dict)
    arrived: Arrived = field(default_factory=list)


def _check_items(
    items: Iterable[tuple[UUID, Item | None]], players: list[PlayerRecord] | None
) -> None:
    """Check the ids, on which the comparison relies. Seats may have only the listed `players`."""
    ids = {str(one.id) for one in players or ()}
    require(all(one.id for one in players or ()) and len(ids) == len(players or ()))

    def known(uid: str) -> str:
        require(str(UUID(uid)) == uid and (players is None or uid in ids))
        return uid

    for uid, item in items:
        if item is None:
            continue
        with_players(item, known)
        record = item.player or item.night or item.game
        require(record and record.id == uid and not (item.player and (item.series or item.night)))
        tables = [one.series for one in item.night.tables] if item.night else [1] * bool(item.game)
        require(sorted(tables) == list(range(1, len(item.series) + 1)))
        for series in item.series:
            require(series.seats or item.night)
            lines = [series.id, *series.round_ids, *(one.id for one in series.adjustments)]
            require(
                all(lines) and all_unique(lines) and len(series.round_ids) == len(series.rounds)
            )


File = TypeVar("File", Taken, Sent)
_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def write_file(file: Taken | Sent) -> bytes:
    return _adapter(type(file)).dump_json(file)


def read_file(kind: type[File], text: str | bytes) -> File:
    """Read one of the two files, or refuse it with the reason."""
    try:
        document = from_json(text)
        format = document.get("format") if isinstance(document, dict) else None
        if format != kind.FORMAT:
            raise _refusal(_wrong_file(format))
        if document.get("version") not in range(VERSION + 1):
            raise _refusal(_("This file comes from a newer Rackbook. Update this one first."))
        return loaded(kind, document)
    except ValueError:
        raise _refusal(
            _("This file is damaged, or not one of Rackbook’s. Save it again.")
        ) from None


def _wrong_file(format: object) -> str:
    if format == Taken.FORMAT:
        return _("This file is for a phone. Open it in the pocket edition.")
    if format == Sent.FORMAT:
        return _("This file has a phone’s changes. Open it in the league at home.")
    return _("This file is not from “Take the league along”. Other files go in under Import.")


def _refusal(message: str) -> Refused:
    return Refused(message, code="bad_file", field="file")


def dumped(kind: type[Value], value: Value) -> Any:
    """Return a value in the form that a JSON field stores."""
    return _adapter(kind).dump_python(value, mode="json")


def loaded(kind: type[Value], stored: Any) -> Value:
    value: Value = _adapter(kind).validate_python(stored)
    return value
