"""Limits per address and hour, far above what a club on one Wi-Fi needs."""

import time
from enum import Enum

from django.db import transaction
from django.db.models import F
from django.utils.crypto import salted_hmac

from league.actions.refusals import Refused
from league.models import RateCount


class TooOften(Refused):
    pass


class RateLimit(Enum):
    NEW_LEAGUES = ("new leagues", 30)
    UPLOADS = ("uploads", 60)
    DOWNLOADS = ("exports", 60)
    WRONG_LINKS = ("wrong links", 300)

    def __init__(self, things: str, per_hour: int) -> None:
        self.things = things
        self.per_hour = per_hour

    def check(self, address: str) -> None:
        if RateCount.objects.filter(key=self._key(address), count__gte=self.per_hour).exists():
            raise TooOften(f"Too many {self.things} from this network. Try again in an hour.")

    @transaction.atomic
    def spend(self, address: str) -> None:
        """Count one more, or refuse it if the hour's are used up."""
        counter, created = RateCount.objects.select_for_update().get_or_create(
            key=self._key(address), defaults={"hour": _hour()}
        )
        if created:
            RateCount.objects.filter(hour__lt=counter.hour).delete()
        self.check(address)
        RateCount.objects.filter(pk=counter.pk).update(count=F("count") + 1)

    def _key(self, address: str) -> str:
        return salted_hmac(self.name, f"{_hour()} {address}", algorithm="sha256").hexdigest()


def _hour() -> int:
    return int(time.time() // 3600)
