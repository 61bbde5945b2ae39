import secrets

from django.db import models
from django.urls import reverse
from django.utils import timezone

from league.models.journaled import Journaled
from league.names import LONGEST_NAME


def new_secret() -> str:
    return secrets.token_hex(16)


class League(Journaled):
    id = models.SlugField(primary_key=True, max_length=12, db_index=False)
    name = models.CharField(max_length=LONGEST_NAME)
    # Until the keeper chooses one, `queries.profiles.default_profile` goes by the first series.
    default_profile = models.ForeignKey(
        "Profile", models.SET_NULL, null=True, blank=True, related_name="+"
    )
    keeper_link_saved = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    tracked = ("name", "default_profile")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("league", args=[self.pk])


class Role(models.IntegerChoices):
    """Each role can do all that the lower ones can."""

    VIEWER = 1
    SCORER = 2
    KEEPER = 3


class Link(models.Model):
    league = models.ForeignKey(League, models.CASCADE, related_name="links")
    role = models.PositiveSmallIntegerField(choices=Role)
    # Kept readable, because the links page and `rackbook links` show it again.
    secret = models.CharField(max_length=32, unique=True, default=new_secret)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["league", "role"], name="one_link_a_role")]

    def __str__(self) -> str:
        return f"{self.get_role_display()} link"

    def get_absolute_url(self) -> str:
        return reverse("join", args=[self.secret])
