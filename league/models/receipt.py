"""The record that an import leaves, so that importing the file again adds nothing twice."""

from django.db import models

from league.models.journaled import Deletable

# A run of rounds in one series: the series' id, the first round's number in order of arrival, and
# a fingerprint for each round. The fingerprint is None for a round that the import removed.
Line = tuple[int, int, list[int | None]]


class Receipt(Deletable):
    """The rounds and names that one import brought. Undoing the import deletes its receipt."""

    league = models.ForeignKey("League", models.CASCADE, related_name="receipts")
    # A list of `Line`s. A later receipt's line for the same round replaces it.
    rounds = models.JSONField()
    # From versions 1 and 2: {folded name in the file: id of one of that player's seatings}.
    seatings = models.JSONField()
    # The user's answers to the import's questions, which spreadsheet the file was a copy of, and
    # under `players` the lasting id of the player for whom each folded name stood.
    answers = models.JSONField(default=dict)
    # Counts the later imports that depend on this one. Undo and redo are refused once a tracked
    # field has changed, so raising the count protects two cases:
    # - a later import changed one of these series, and an undo would delete its work too;
    # - this import was undone, a later one brought the same rounds, and a redo would double them.
    followers = models.PositiveIntegerField(default=0)

    tracked = ("followers", "deleted")

    def __str__(self) -> str:
        return f"Import of {len(self.rounds)} series"  # English: no page shows it.
