from datetime import timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone

from league.models.fields import RacksField, RulesField
from league.models.journaled import Deletable
from league.names import LONGEST_NAME

MOST_ROUNDS = 5000
MOST_SEATS_IN_SERIES = 100
IDLE_END = timedelta(days=2)


class Series(Deletable):
    league = models.ForeignKey("League", models.CASCADE, related_name="series")
    # The starting phone's local date. Some imports have none.
    date = models.DateField(null=True, blank=True)
    # Copies of the profile's, so that editing a profile never rewrites history.
    rules = RulesField()
    rules_name = models.CharField(max_length=LONGEST_NAME)
    profile = models.ForeignKey("Profile", models.SET_NULL, null=True, blank=True, related_name="+")
    # The series on which "Play again" was tapped.
    follows = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")
    ended_by_hand = models.BooleanField(default=False)
    limit_lifted = models.BooleanField(default=False)
    # When it was started or reopened, or last got a round.
    active_at = models.DateTimeField(default=timezone.now)
    # For an imported series without rounds: [{"seat": 1, "place": 1, "total": 11 or null}, ...].
    final_totals = models.JSONField(null=True, blank=True)
    # The id of the latest change that could show on its sheet.
    stamp = models.BigIntegerField(default=0)

    tracked = ("date", "rules", "rules_name", "ended_by_hand", "limit_lifted", "deleted")

    class Meta:
        verbose_name_plural = "series"
        indexes = [
            models.Index(fields=["league", "date", "id"], name="series_in_order"),
            models.Index(fields=["league", "stamp"], name="series_by_stamp"),
            models.Index(fields=["league", "ended_by_hand", "active_at"], name="series_in_play"),
        ]

    def __str__(self) -> str:
        return f"{self.date.day} {self.date:%B %Y}" if self.date else "Undated series"

    def get_absolute_url(self) -> str:
        return reverse("sheet", args=[self.league_id, self.pk])

    @property
    def idle(self) -> bool:
        return timezone.now() - self.active_at >= IDLE_END


class Seating(Deletable):
    """A player's place in a series. Players with the same seat number are a team."""

    series = models.ForeignKey(Series, models.CASCADE, related_name="seatings")
    seat = models.PositiveSmallIntegerField()
    player = models.ForeignKey("Player", models.CASCADE, related_name="seatings")
    # Sitting out or gone home: the next round does not ask for this seat's rack.
    away = models.BooleanField(default=False)

    tracked = ("player", "away", "deleted")

    def __str__(self) -> str:
        return f"Seat {self.seat}"


class Round(Deletable):
    series = models.ForeignKey(Series, models.CASCADE, related_name="rounds", db_index=False)
    # A deleted round keeps its position, and returns to it.
    position = models.PositiveIntegerField()
    racks = RacksField()

    tracked = ("racks", "deleted")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["series", "position"], name="one_round_a_position")
        ]

    def __str__(self) -> str:
        return f"Round at position {self.position}"
