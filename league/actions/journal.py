"""The one way to write to a league: once per key, one at a time, and on the record."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import wraps
from itertools import islice
from typing import Any, Concatenate, ParamSpec, TypeVar
from uuid import uuid4

from django.db import transaction
from django.utils import timezone

from league.actions.refusals import Refused, Stale
from league.models import Change, League, Role, Round, Seating, Series
from league.models.journaled import Deletable, Journaled

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row", bound=Journaled)
NewRow = TypeVar("NewRow", bound=Deletable)


@dataclass(frozen=True)
class Author:
    """Who asks for a change. A command has no role, and is never retried."""

    league: League
    role: Role | None = None
    key: str = field(default_factory=lambda: uuid4().hex)


class Journal:
    """Writes rows, and notes in `change` what stood before."""

    def __init__(self, league: League, change: Change) -> None:
        self.league = league
        self.change = change
        self._series_ids: set[int] = set()
        self._league_wide = False

    def fresh(self, row: Row, *, version: str | None = None) -> Row:
        """The row as it stands now that the league is locked; `version` is what the page saw."""
        current = type(row)._base_manager.get(pk=row.pk)
        if isinstance(current, Deletable) and current.deleted:
            raise Refused(f"This {row._meta.verbose_name} has been deleted.")
        if version is not None and version != current.version:
            raise Stale(
                f"Someone changed this {row._meta.verbose_name} after you opened it. "
                "Check what it says now, and save again to use yours.",
                version=current.version,
            )
        return current

    def open(self, series: Series, *, version: str | None = None) -> Series:
        """The fresh series, in whose history this change will stand."""
        self.change.series = series = self.fresh(series, version=version)
        return series

    def add(self, row: NewRow) -> NewRow:
        row.save(force_insert=True)
        self.note_added([row])
        return row

    def note_added(self, rows: Iterable[Deletable]) -> None:
        """Put rows that were inserted in bulk on the record."""
        for row in rows:
            self.note(row, {"deleted": "True"}, row.dump(row.tracked))

    def update(self, row: Journaled, **values: object) -> None:
        before = row.dump(values)
        for name, value in values.items():
            setattr(row, name, value)
        after = row.dump(values)
        if after != before:
            row.save(update_fields=list(values))
            self.note(row, before, after)

    def note(self, row: Journaled, before: dict[str, Any], after: dict[str, Any]) -> None:
        self.change.edits.append(
            {"model": row._meta.model_name, "pk": row.pk, "before": before, "after": after}
        )
        if isinstance(row, Series):
            self.stamp(row.pk)
        elif isinstance(row, Round | Seating):
            self.stamp(row.series_id)
        else:
            self._league_wide = True

    def keep_active(self, series: Series) -> None:
        """Restart the open series' two days. That is not on the record, so no undo minds it."""
        series.active_at = timezone.now()

    def stamp(self, series_id: int) -> None:
        """Have this series' open sheets, and whatever is cached from it, notice the change."""
        self._series_ids.add(series_id)

    def commit(self) -> None:
        self.change.save(force_insert=True)
        if series := self.change.series:
            series.stamp = self.change.pk
            series.save(update_fields=["stamp", "active_at"])
            self._series_ids.discard(series.pk)
        if self._league_wide:
            Series.with_deleted.filter(league=self.league).update(stamp=self.change.pk)
            return
        ids = iter(self._series_ids)
        while batch := list(islice(ids, 900)):
            Series.with_deleted.filter(pk__in=batch).update(stamp=self.change.pk)


def lock_league(league: League) -> League:
    """Writers of one league take turns. On SQLite, the immediate transaction sees to that."""
    try:
        return League.objects.select_for_update(no_key=True).get(pk=league.pk)
    except League.DoesNotExist:
        raise Refused("This league has been deleted.") from None


def action(
    undo_role: Role | None,
) -> Callable[
    [Callable[Concatenate[Journal, Arguments], str]],
    Callable[Concatenate[Author, Arguments], Change],
]:
    """Make an action of a function that writes through a journal and returns a summary.

    The action takes an `Author` in the journal's place and returns the `Change`: the earlier
    one if the key was used before, and an unsaved one if there was nothing to write.
    """

    def decorate(
        write: Callable[Concatenate[Journal, Arguments], str],
    ) -> Callable[Concatenate[Author, Arguments], Change]:
        @wraps(write)
        @transaction.atomic
        def run(author: Author, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Change:
            league = lock_league(author.league)
            with suppress(Change.DoesNotExist):
                return Change.objects.get(league_id=league.pk, key=author.key)
            change = Change(
                league=league, key=author.key, role=author.role, undo_role=undo_role, edits=[]
            )
            journal = Journal(league, change)
            change.summary = write(journal, *args, **kwargs)
            if change.edits:
                journal.commit()
            return change

        return run

    return decorate
