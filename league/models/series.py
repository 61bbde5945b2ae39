"""A series, which the pages call a game, with its seats and its rounds."""

import secrets
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import datetime, timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone

from league.language.dates import long_date
from league.language.wording import gettext as _
from league.models.fields import DAY_VALIDATORS, RacksField, RulesField
from league.models.journaled import Deletable, WithLastingId, unique_lasting_id
from league.models.names import LONGEST_NAME, validate_name
from league.models.profile import Profile
from scoring import Rack
from scoring.series import PlayedAdjustment, PlayedSeries, Who

MOST_ROUNDS = 5000
MOST_SEATS_IN_SERIES = 100
LONGEST_NOTE = 500
# After this long without a round, a series ends by itself.
IDLE_END = timedelta(days=2)
# After this long without a round, the people at the table have gone home.
EVENING = timedelta(hours=6)


def new_content_stamp() -> int:
    return secrets.randbits(62)


# A released migration knows the function by this name.
new_revision = new_content_stamp


class Series(Deletable, WithLastingId):
    """Rounds that are added up to one result. Its totals are computed, by `as_played`."""

    league = models.ForeignKey("League", models.CASCADE, related_name="series")
    # The starting phone's local date. Some imports have none.
    date = models.DateField(null=True, blank=True, validators=DAY_VALIDATORS)
    # What people call the series, and what they want to remember of it.
    name = models.CharField(
        max_length=LONGEST_NAME, blank=True, default="", validators=[validate_name]
    )
    note = models.CharField(max_length=LONGEST_NOTE, blank=True, default="")
    # Copied from the profile, so that editing the profile never changes old scores.
    rules = RulesField()
    rules_name = models.CharField(max_length=LONGEST_NAME, validators=[validate_name])
    profile = models.ForeignKey("Profile", models.SET_NULL, null=True, blank=True, related_name="+")
    # The league's default profile when the series was started. Empty for an import.
    default_then = models.ForeignKey(
        "Profile", models.SET_NULL, null=True, blank=True, related_name="+"
    )
    # At a night: the numbers of its sitting and its table, and how many cuts came before it.
    night = models.ForeignKey("Night", models.CASCADE, null=True, blank=True, related_name="series")
    sitting = models.PositiveSmallIntegerField(default=0)
    table = models.PositiveSmallIntegerField(default=0)
    stage = models.PositiveSmallIntegerField(default=0)
    # The series on which "Play again" was tapped, or at a night, this table's previous series.
    follows = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")
    ended_by_hand = models.BooleanField(default=False)
    # The players chose to play on past the rules' number of rounds or target score.
    limit_lifted = models.BooleanField(default=False)
    # Seat numbers in order round the table. Seats that are not listed come last, by number.
    seat_order = models.JSONField(default=list, blank=True)
    # When the series was started or reopened, or last got a round.
    active_at = models.DateTimeField(default=timezone.now)
    # For a series without rounds: [{"seat": 1, "place": 1, "total": 11 or null}, ...].
    # From a table's slip, each row also has "rounds", and "wins" if those were entered.
    final_totals = models.JSONField(null=True, blank=True)
    # The final totals are points brought from before Rackbook, such as a whole year's.
    carried_forward = models.BooleanField(default=False)
    # False for a series for fun, which is in no standings, rating, record or review.
    counts = models.BooleanField(default=True)
    # Whether it has ever had an adjustment. Reading any other series takes one query less.
    adjusted = models.BooleanField(default=False)
    # The id of the latest change that could show on the sheet. Phones wait for a new value.
    stamp = models.BigIntegerField(default=0)
    # New whenever it or one of its parts changes. Random, so that no restore can bring one twice.
    content_stamp = models.BigIntegerField(default=new_content_stamp)

    tracked = (
        "date",
        "rules",
        "rules_name",
        "ended_by_hand",
        "limit_lifted",
        "final_totals",
        "carried_forward",
        "deleted",
    )

    class Meta:
        verbose_name_plural = "series"
        indexes = [
            # The last three let the standings see what has changed from the index alone.
            models.Index(
                fields=["league", "date", "id", "content_stamp", "deleted", "counts"],
                name="series_in_order",
            ),
            models.Index(fields=["league", "ended_by_hand", "active_at"], name="series_in_play"),
        ]
        constraints = [unique_lasting_id("league", "one_series_an_id")]

    def __str__(self) -> str:
        return long_date(self.date) or _("Undated game")

    def get_absolute_url(self) -> str:
        return reverse("sheet", args=[self.league_id, self.pk])

    def series_affected(self, fields: Collection[str]) -> Iterable[int]:
        # The previous series' sheet links to this one, and must notice when it comes or goes.
        return [self.pk, self.follows_id] if self.follows_id and "deleted" in fields else [self.pk]

    @property
    def title(self) -> str:
        return self.name or str(self)

    @property
    def from_slip(self) -> bool:
        """Whether this is a night's table that was entered by its totals."""
        return any(row.get("rounds") for row in self.final_totals or ())

    @property
    def caption_version(self) -> str:
        """A version of the name and note. In `version`, they would reset each open sheet's form."""
        return self.version_of_fields(("name", "note"))

    @property
    def idle_at(self) -> datetime:
        """When the series ends by itself, unless it gets another round first."""
        return self.active_at + IDLE_END

    @property
    def idle(self) -> bool:
        return timezone.now() >= self.idle_at

    @property
    def stamps(self) -> tuple[int, int]:
        """A cache key for all that the sheet shows of the series' seats and rounds."""
        return self.stamp, self.content_stamp

    @property
    def sheet_stamp(self) -> str:
        """The stamp that an open sheet carries. It also moves on when the series ends by itself."""
        return f"{self.stamp}-idle" if self.idle else str(self.stamp)

    @property
    def ended(self) -> bool:
        """Whether the series was ended by hand or is idle. `Sheet.finished` adds its limit."""
        return self.ended_by_hand or self.idle

    @property
    def sitting_closed(self) -> bool:
        """Whether this is a table at a night that has ended, or gone on to a later sitting."""
        night = self.night
        return night is not None and (
            night.ended or night.series.filter(sitting__gt=self.sitting).exists()
        )

    @property
    def active_tonight(self) -> bool:
        return timezone.now() - self.active_at < EVENING

    @property
    def next_profile(self) -> Profile:
        """The profile that Play again offers: the same, unless it is retired or the default is new.

        If the series' rules belong to no profile, they come as an unsaved profile.
        """
        own = self.profile or Profile(name=self.rules_name, rules=self.rules)
        if not own.retired and self.default_then_id == self.league.default_profile_id:
            return own
        return self.league.default_profile

    @staticmethod
    def not_ended() -> models.Q:
        """Return a filter for the series whose `ended` is false."""
        # `ended_by_hand=False` is written as NOT, with which SQLite cannot seek in an index.
        return models.Q(ended_by_hand__in=[False], active_at__gt=timezone.now() - IDLE_END)

    def as_played(
        self,
        seats: Mapping[int, Sequence[Who]],
        rounds: Iterable[Mapping[int, Rack]],
        adjustments: Iterable[PlayedAdjustment[Who]] = (),
    ) -> PlayedSeries[Who]:
        """Return this series with its parts, in the form that `scoring` adds up."""
        final = [row for row in self.final_totals or () if row["seat"] in seats]
        return PlayedSeries(
            id=self.pk or 0,
            day=self.date,
            rules=self.rules,
            seats=seats,
            rounds=[racks for racks in rounds if is_seated(racks, seats)],
            adjustments=list(adjustments),
            final_places={row["seat"]: row["place"] for row in final},
            final_totals={row["seat"]: row["total"] for row in final if row["total"] is not None},
            slip_rounds=(final and final[0].get("rounds")) or 0,
            final_wins={row["seat"]: row["wins"] for row in final if row.get("wins") is not None},
            carried_forward=self.carried_forward,
            gives_placing_points=not self.stage,
            night=self.night_id,
            sitting=self.sitting,
            ended=self.ended,
            limit_lifted=self.limit_lifted,
        )


def is_seated(racks: Mapping[int, Rack], seats: Mapping[int, object]) -> bool:
    """Say whether each of a round's racks has a seat.

    In the database, each has. But rounds and seats are read by two queries, and an undo
    between them can take away a round and its seat. A reader leaves such a round out.
    """
    return racks.keys() <= seats.keys()


class PartOfSeries(Deletable):
    """A row that belongs to a series, and counts in its scores."""

    series_id: int

    league_lookup = "series__league"

    class Meta:
        abstract = True

    def series_affected(self, fields: Collection[str]) -> Iterable[int]:
        return [self.series_id]


class Seating(PartOfSeries):
    """A player's place in a series. Players with the same seat number are a team.

    A seat's players held all of its racks. When a team changes between two rounds, its seat is
    marked `away`, and the new team gets a new seat.
    """

    series = models.ForeignKey(Series, models.CASCADE, related_name="seatings")
    seat = models.PositiveSmallIntegerField()
    player = models.ForeignKey("Player", models.CASCADE, related_name="seatings")
    # Sitting out or gone home: the next round does not ask for this seat's rack.
    away = models.BooleanField(default=False)

    tracked = ("player", "away", "deleted")

    def __str__(self) -> str:
        return f"Seat {self.seat}"


class Round(PartOfSeries, WithLastingId):
    """What each seat held when a round ended, as entered. Points are never stored."""

    series = models.ForeignKey(Series, models.CASCADE, related_name="rounds", db_index=False)
    # The order of play. A deleted round keeps its position, so that undo puts it back there.
    position = models.PositiveIntegerField()
    racks = RacksField()

    tracked = ("racks", "deleted")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["series", "position"], name="one_round_a_position"),
            unique_lasting_id("series", "one_round_an_id"),
        ]

    def __str__(self) -> str:
        return f"Round at position {self.position}"  # English: no page shows it.
