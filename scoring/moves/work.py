"""Counts the solver's work, so that a position gets the same answer on every machine."""

from scoring.errors import ScoringError
from scoring.messages import gettext as _

# Steps of the simplex method. This many take about three seconds.
MOST_STEPS = 10_000


class TooMuchWork(ScoringError):
    def __init__(self) -> None:
        super().__init__(_("These tiles can be laid in too many ways for Rackbook to work it out."))


class Work:
    def __init__(self, steps: int = MOST_STEPS) -> None:
        self.steps_left = steps

    def spend_step(self) -> None:
        self.steps_left -= 1
        if self.steps_left < 0:
            raise TooMuchWork
