"""A club night, the players who came to it, what their phones have asked, and their byes."""

from collections.abc import Collection, Iterable
from typing import Any, ClassVar, Self

from django.db import models
from django.urls import reverse
from django.utils import timezone

from league.language.dates import long_date
from league.models.adjustment import LONGEST_REASON
from league.models.fields import DAY_VALIDATORS, FormatField, RulesField
from league.models.journaled import Deletable, UndeletedManager, WithLastingId, unique_lasting_id
from league.models.league import new_secret
from league.models.names import LONGEST_NAME, validate_name
from league.models.series import IDLE_END, PartOfSeries, Series

MOST_CLASSES = 12
MOST_PENALTIES = 20


class DrawnNights(UndeletedManager["Night"]):
    def get_queryset(self) -> models.QuerySet["Night"]:
        return super().get_queryset().filter(drawn=True)


class Night(Deletable, WithLastingId):
    """A club night or a championship. Each table of each sitting is one of its `series`."""

    league = models.ForeignKey("League", models.CASCADE, related_name="nights")
    name = models.CharField(max_length=LONGEST_NAME, blank=True, validators=[validate_name])
    date = models.DateField(validators=DAY_VALIDATORS)
    # Copied from the profile, so that editing the profile never changes this night's scores.
    rules = RulesField()
    rules_name = models.CharField(max_length=LONGEST_NAME, validators=[validate_name])
    profile = models.ForeignKey("Profile", models.SET_NULL, null=True, blank=True, related_name="+")
    format = FormatField()
    ended = models.BooleanField(default=False)
    # False for a night for fun. Each of its series has the same value.
    counts = models.BooleanField(default=True)
    # Such a night counts for ratings and records, and not in the league's or a season's standings.
    stands_alone = models.BooleanField(default=False)
    # False while players check in for the first draw. `objects` hides the night until then, so
    # that every night which other features see has a sitting.
    drawn = models.BooleanField(default=True)
    # When the time for the latest sitting is up.
    clock_ends_at = models.DateTimeField(null=True, blank=True)
    # The night's codes are computed from this. See `access/night_codes.py`.
    secret = models.CharField(max_length=32, default=new_secret)
    # Set when the secret is replaced, so that a restore never brings back the old secret.
    replaced_at = models.DateTimeField(null=True, blank=True)

    objects: ClassVar[DrawnNights] = DrawnNights()
    with_undrawn: ClassVar[UndeletedManager[Self]] = UndeletedManager()

    tracked = ("name", "date", "rules", "rules_name", "format", "ended", "deleted")

    class Meta:
        constraints = [unique_lasting_id("league", "one_night_an_id")]

    def __str__(self) -> str:
        return self.name or long_date(self.date)

    def get_absolute_url(self) -> str:
        return reverse("night", args=[self.league_id, self.pk])

    def series_affected(self, fields: Collection[str]) -> Iterable[int]:
        shown = any(name in fields for name in ("ended", "name", "counts"))
        return self.series.values_list("pk", flat=True) if shown else ()

    @staticmethod
    def is_on() -> models.Q:
        """Return a filter for the nights that have not ended, and are not idle."""
        recent = Series.objects.filter(active_at__gt=timezone.now() - IDLE_END)
        return models.Q(models.Exists(recent.filter(night=models.OuterRef("pk"))), ended=False)


class Attendee(Deletable):
    """Someone who came to a night, and what the organiser has decided for them."""

    night = models.ForeignKey(Night, models.CASCADE, related_name="attendees")
    player = models.ForeignKey("Player", models.CASCADE, related_name="attendances")
    # Such as Junior. Classes play together, and each has a ranking. A night spells each one way.
    class_name = models.CharField(
        max_length=LONGEST_NAME, blank=True, default="", validators=[validate_name]
    )
    club = models.CharField(
        max_length=LONGEST_NAME, blank=True, default="", validators=[validate_name]
    )
    # They have gone home, or are on the entry list and have not checked in.
    left = models.BooleanField(default=False)
    # The number of the sitting that they were last asked to miss.
    sits_out = models.PositiveSmallIntegerField(null=True, blank=True)
    fixed_table = models.PositiveSmallIntegerField(null=True, blank=True)
    # The draw keeps apart the attendees who have the same number here.
    couple = models.PositiveSmallIntegerField(null=True, blank=True)
    # The index of the last stage that they reached.
    stage = models.PositiveSmallIntegerField(default=0)
    # The index of the last stage that they were a candidate for, when its cut was made.
    stood_for = models.PositiveSmallIntegerField(default=0)
    # Placing points taken off: [{"points": 1.5, "reason": "…", "stage": 0}, ...]. A penalty in
    # points is an `Adjustment` at a table.
    penalties = models.JSONField(default=list, blank=True)
    # Why they were disqualified. Empty unless they were.
    disqualified = models.CharField(
        max_length=LONGEST_REASON, blank=True, default="", validators=[validate_name]
    )

    tracked = (
        "player",
        "left",
        "sits_out",
        "fixed_table",
        "couple",
        "stage",
        "stood_for",
        "deleted",
    )
    league_lookup = "night__league"

    def __str__(self) -> str:
        return self.player.name

    @property
    def penalties_version(self) -> str:
        return self.version_of_fields(["penalties"])

    def merged_with(self, other: Self) -> dict[str, Any]:
        """Return this attendee's new values, once the other turns out to be the same person."""
        return {
            "stage": max(self.stage, other.stage),
            "stood_for": max(self.stood_for, other.stood_for),
            "left": self.left and other.left,
            "penalties": [*self.penalties, *other.penalties][:MOST_PENALTIES],
            "disqualified": self.disqualified or other.disqualified,
            "class_name": self.class_name or other.class_name,
            "club": self.club or other.club,
        }


class CheckIn(Deletable):
    """Word from a player's phone that they are here, or leaving. It waits for the organiser."""

    night = models.ForeignKey(Night, models.CASCADE, related_name="check_ins")
    # A name and not a player, since only the organiser's answer may add a player to the league.
    name = models.CharField(max_length=LONGEST_NAME, validators=[validate_name])
    leaving = models.BooleanField(default=False)

    tracked = ("name", "leaving", "deleted")
    league_lookup = "night__league"

    def __str__(self) -> str:
        return self.name


class Bye(PartOfSeries):
    """A sitting that a player was asked to miss. It is stored on one of that sitting's series."""

    series = models.ForeignKey(Series, models.CASCADE, related_name="byes")
    player = models.ForeignKey("Player", models.CASCADE, related_name="byes")

    tracked = ("player", "deleted")

    def __str__(self) -> str:
        return f"Bye for {self.player}"  # English: no page shows it.
