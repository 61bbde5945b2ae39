"""Undo and redo. Both are new changes, and both are refused once the ground has shifted."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from django.apps import apps
from django.db import IntegrityError

from league.actions.journal import Journal, action
from league.actions.refusals import Refused
from league.actions.seasons import freeze_ended_seasons
from league.models import Change, Round, Seating, Series
from league.models.journaled import Journaled
from league.queries.sheet import load_sheet, load_sheets

Item = TypeVar("Item")


@action(undo_role=None)
def reverse_change(journal: Journal, *, change: Change, undo: bool) -> str:
    """Undo the change, or with `undo` false, redo it."""
    change = Change.objects.get(pk=change.pk)
    if change.undone == undo:
        raise Refused(f"That has been {'undone' if undo else 'redone'} already.")
    if undo:
        _check_not_built_on(change)
    freeze_ended_seasons(journal.league)
    expected, wanted = ("after", "before") if undo else ("before", "after")
    edits = change.edits[::-1] if undo else change.edits
    try:
        touched = _apply(journal, [(e["model"], e["pk"], e[expected], e[wanted]) for e in edits])
    except IntegrityError:
        raise Refused("That would bring back a name that is now in use.") from None
    _check_seats(journal, touched)
    if change.series and any(edit["model"] == "seating" for edit in edits):
        sheet = load_sheet(change.series)
        if twice := sheet.holds_two(seat.number for seat in sheet.playing):
            raise Refused(f"That would give {twice} two seats.")
    change.undone = undo
    change.save(update_fields=["undone"])
    journal.change.series_id = change.series_id
    return f"{'Undone' if undo else 'Redone'}: {change.summary}"


def _check_not_built_on(change: Change) -> None:
    """Undoing the start or the import of a series must not take later rounds with it."""
    made = {
        edit["pk"]
        for edit in change.edits
        if edit["model"] == "series" and edit["before"] == {"deleted": "True"}
    }
    if not made:
        return
    later = Change.objects.filter(
        league=change.league_id, pk__gt=change.pk, undone=False, undo_role__isnull=False
    )
    for series_id, summary in later.values_list("series", "summary"):
        if series_id in made:
            raise Refused(f"Its series has changed since. Undo this first: {summary}")


def _apply(
    journal: Journal, edits: list[tuple[str, Any, dict[str, Any], dict[str, Any]]]
) -> set[int]:
    """Set the wanted values, and return the series whose seats or rounds that touched."""
    touched = set()
    # An import has thousands of edits, so they are read and written in batches.
    for batch in _batches(edits):
        rows = _read_rows(batch)
        writes = defaultdict(list)
        for name, pk, expected, wanted in batch:
            row = rows[name, pk]
            if row.dump(expected) != expected:
                raise Refused(
                    f"That {row._meta.verbose_name} has changed since. Undo the later change first."
                )
            before = row.dump(wanted)
            values = row.load(wanted)
            if differences := {key: wanted[key] for key in wanted if wanted[key] != before[key]}:
                writes[type(row), json.dumps(differences)].append(pk)
            for attribute, value in values.items():
                setattr(row, attribute, value)
            journal.note(row, before, wanted)
            if isinstance(row, Round | Seating):
                touched.add(row.series_id)
        for (model, dumped), pks in writes.items():
            model._base_manager.filter(pk__in=pks).update(**model.load(json.loads(dumped)))
    return touched


def _read_rows(edits: Sequence[tuple[str, Any, Any, Any]]) -> dict[tuple[str, Any], Journaled]:
    pks = defaultdict(list)
    for name, pk, *_ in edits:
        pks[name].append(pk)
    return {
        (name, row.pk): row
        for name in pks
        for row in apps.get_model("league", name)._base_manager.filter(pk__in=pks[name])
    }


def _check_seats(journal: Journal, series_ids: set[int]) -> None:
    merged_away = Seating.objects.filter(
        player__league=journal.league, player__deleted=True, series__deleted=False
    )
    if seating := merged_away.first():
        raise Refused(f"{seating.player} has been merged with another player. Undo that first.")
    for batch in _batches(list(series_ids)):
        for sheet in load_sheets(Series.objects.filter(pk__in=batch)):
            for number, played in enumerate(sheet.rounds, 1):
                if played.racks.keys() - sheet.seats.keys():
                    raise Refused(f"That would leave a rack in round {number} without its player.")
                if twice := sheet.holds_two(played.racks):
                    raise Refused(f"That would give {twice} two racks in round {number}.")


def _batches(items: list[Item]) -> Iterator[list[Item]]:
    return (items[start : start + 900] for start in range(0, len(items), 900))
