from django.db import models

from league.models.journaled import Deletable


class Receipt(Deletable):
    """What one import brought, so that the same rows are known again. Undo deletes it."""

    league = models.ForeignKey("League", models.CASCADE, related_name="receipts")
    # [[series id, position of its first round, [the fingerprint of each round]], ...]
    rounds = models.JSONField()
    # {folded name in the file: seating id}. A seat leads to its player after a rename or a merge.
    seatings = models.JSONField()
    # Later imports that added to its series or, while it was undone, brought its rounds again.
    # Each one blocks its undo or redo, which would lose those rounds or double them.
    followers = models.PositiveIntegerField(default=0)

    tracked = ("followers", "deleted")

    class Meta:
        verbose_name = "import"

    def __str__(self) -> str:
        return f"Import of {len(self.rounds)} series"
