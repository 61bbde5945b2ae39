"""A league's players."""

from collections.abc import Collection, Iterable

from django.core.validators import MaxValueValidator
from django.db import models
from django.urls import reverse

from league.models.faces import HUES, LONGEST_SYMBOL, Face, face_of, validate_symbol
from league.models.fields import ADJUSTMENT_VALIDATORS
from league.models.journaled import Deletable, WithLastingId, unique_lasting_id
from league.models.names import LONGEST_NAME, validate_name

MOST_PLAYERS = 500


class Player(Deletable, WithLastingId):
    """A person in a league. Players have no account: a name typed in a seat makes one."""

    league = models.ForeignKey("League", models.CASCADE, related_name="players")
    name = models.CharField(max_length=LONGEST_NAME, validators=[validate_name])
    # `fold_name(name)`, stored because SQLite ignores case only in ASCII. It can be 3 times longer.
    folded_name = models.CharField(max_length=3 * LONGEST_NAME)
    hue = models.PositiveSmallIntegerField(validators=[MaxValueValidator(HUES - 1)])
    # An emoji, or a tile's number or J. Empty for the first letter of their name.
    symbol = models.CharField(
        max_length=LONGEST_SYMBOL, blank=True, default="", validators=[validate_symbol]
    )
    # Left out of the standings and the records.
    hidden = models.BooleanField(default=False)
    # No longer offered a seat.
    retired = models.BooleanField(default=False)
    # The points that they start each series with. Plus is in their favour.
    handicap = models.IntegerField(default=0, validators=ADJUSTMENT_VALIDATORS)
    # The player who remained after a merge. An import follows this from the old lasting id.
    merged_into = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="+"
    )

    tracked = ("name", "hidden", "retired", "deleted")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["league", "folded_name"],
                condition=models.Q(deleted=False),
                name="one_player_a_name",
            ),
            unique_lasting_id("league", "one_player_an_id"),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("player", args=[self.league_id, self.pk])

    @property
    def face(self) -> Face:
        return face_of(self.name, self.hue, self.symbol)

    def series_affected(self, fields: Collection[str]) -> Iterable[int]:
        shown = any(name in fields for name in ("name", "hue", "symbol", "hidden"))
        return self.seatings.values_list("series", flat=True) if shown else ()
