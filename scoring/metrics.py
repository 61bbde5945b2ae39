"""The columns of a league table. A new one is one more entry in `METRICS`."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from scoring.ratings import STARTING_RATING
from scoring.rules import Rules
from scoring.tallies import RECENT_ROUNDS, SHARES_IN_A_WIN, Tally


@dataclass(frozen=True)
class Metric:
    key: str
    label: str
    meaning: str
    # None where there is nothing to go by.
    value: Callable[[Tally], float | None]
    digits: int = 0
    unit: str = ""
    # Points run in the convention's direction, and say nothing new under wins only.
    in_points: bool = False
    # Small print to go with the figure.
    note: Callable[[Tally], str] | None = None

    def merit(self, tally: Tally, rules: Rules) -> float:
        """The value, turned so that more is better."""
        value = self.value(tally)
        if value is None:
            return -math.inf
        return -value if self.in_points and rules.lowest_wins else value


def _ratio(part: int, whole: int) -> float | None:
    return part / whole if whole else None


_DEFINITIONS = (
    Metric(
        "rounds",
        "Rounds",
        "Rounds played. A missed round counts for nothing.",
        lambda tally: tally.rounds,
    ),
    Metric(
        "wins",
        "Wins",
        "Rounds won, by going out or by holding the lowest rack when the pool ran dry.",
        lambda tally: tally.wins,
    ),
    Metric(
        "win_rate",
        "Win rate",
        "The share of their rounds that they won.",
        lambda tally: _ratio(100 * tally.wins, tally.rounds),
        unit="%",
    ),
    Metric(
        "against_expected",
        "Wins v expected",
        "Wins divided by the wins that luck alone would give: one in four at a table of four, "
        "one in two at a table of two. Above 1 is better than luck.",
        lambda tally: _ratio(SHARES_IN_A_WIN * tally.wins, tally.expected_shares),
        digits=2,
        unit="×",
    ),
    Metric(
        "points",
        "Points",
        "The points of all their rounds in which the racks were counted.",
        lambda tally: tally.points if tally.counted else None,
        in_points=True,
    ),
    Metric(
        "average",
        "Average",
        "Points per counted round, so coming more often is no advantage.",
        lambda tally: _ratio(tally.points, tally.counted),
        digits=1,
        in_points=True,
    ),
    Metric(
        "series",
        "Series",
        "Series in which they played.",
        lambda tally: tally.series,
    ),
    Metric(
        "series_wins",
        "Series won",
        "Finished series that they won or shared, each under its own rules.",
        lambda tally: tally.series_wins,
    ),
    Metric(
        "rating",
        "Rating",
        f"Skill, judged by whom they finish ahead of. Everyone starts at {STARTING_RATING}. "
        "Where two players’ ± ranges overlap, the gap may be luck.",
        lambda tally: tally.rating.value if tally.rounds else None,
        note=lambda tally: f"±{tally.rating.margin:.0f}",
    ),
    Metric(
        "form",
        "Form",
        f"Wins in their last {RECENT_ROUNDS} rounds. A filled dot is a win; the latest is last.",
        lambda tally: tally.form.count("W") if tally.rounds else None,
        note=lambda tally: tally.form.replace("W", "●").replace("L", "○"),
    ),
)
METRICS = {metric.key: metric for metric in _DEFINITIONS}
