from django.db import models

from league.models.fields import RulesField
from league.models.journaled import Deletable
from league.names import LONGEST_NAME


class Profile(Deletable):
    league = models.ForeignKey("League", models.CASCADE, related_name="profiles")
    name = models.CharField(max_length=LONGEST_NAME)
    rules = RulesField()
    retired = models.BooleanField(default=False)

    tracked = ("name", "rules", "retired", "deleted")

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["league", "name"],
                condition=models.Q(deleted=False),
                name="one_profile_a_name",
            )
        ]

    def __str__(self) -> str:
        return self.name
