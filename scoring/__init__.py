"""The arithmetic of Rummikub, under any family's rules. It needs no database and no Django."""

from scoring.errors import ScoringError
from scoring.racks import Rack, parse_rack
from scoring.rounds import RoundResult, score_round
from scoring.rules import Rules
from scoring.series import SeriesRow, score_series

__all__ = [
    "Rack",
    "RoundResult",
    "Rules",
    "ScoringError",
    "SeriesRow",
    "parse_rack",
    "score_round",
    "score_series",
]
