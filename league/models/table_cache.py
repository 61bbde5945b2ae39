from django.db import models


class TableCache(models.Model):
    """A league's default table, as last worked out. It can always be deleted."""

    league = models.OneToOneField("League", models.CASCADE, primary_key=True, related_name="+")
    # Rows written by a release that adds up differently are ignored.
    edition = models.PositiveSmallIntegerField()
    # The highest stamp among the league's series when it was read.
    stamp = models.BigIntegerField()
    # When a series that was in play will count as finished, with no write to say so.
    expires_at = models.DateTimeField(null=True, blank=True)
    summary = models.JSONField()
    # The summary as it stood before the latest few series, from which a new round is added.
    checkpoint = models.JSONField()

    def __str__(self) -> str:
        return f"Table at change {self.stamp}"
