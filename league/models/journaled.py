"""What the rows that a `Change` can touch have in common."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, Self, TypeVar, cast

from django.db import models

Row = TypeVar("Row", bound=models.Model)


class Journaled(models.Model):
    # The fields that people set. An edit or an undo is refused once they are not as it saw them.
    tracked: ClassVar[tuple[str, ...]]

    class Meta:
        abstract = True

    @property
    def version(self) -> str:
        return hashlib.sha256(json.dumps(self.dump(self.tracked)).encode()).hexdigest()[:16]

    def dump(self, names: Iterable[str]) -> dict[str, Any]:
        """These fields' values, fit for JSON."""
        return {
            field.name: None
            if field.value_from_object(self) is None
            else field.value_to_string(self)
            for field in map(self._field, names)
        }

    @classmethod
    def load(cls, dumped: Mapping[str, Any]) -> dict[str, Any]:
        """The values behind a `dump`, by attribute name."""
        return {
            cls._field(name).attname: None if value is None else cls._field(name).to_python(value)
            for name, value in dumped.items()
        }

    @classmethod
    def _field(cls, name: str) -> "models.Field[Any, Any]":
        return cast("models.Field[Any, Any]", cls._meta.get_field(name))


class StandingManager(models.Manager[Row]):
    def get_queryset(self) -> models.QuerySet[Row]:
        return super().get_queryset().filter(deleted=False)


class Deletable(Journaled):
    """Deleting only sets a flag, so that it can be undone. `objects` leaves such rows out."""

    deleted = models.BooleanField(default=False)

    objects: ClassVar[StandingManager[Self]] = StandingManager()
    with_deleted: ClassVar[models.Manager[Self]] = models.Manager()

    class Meta:
        abstract = True
