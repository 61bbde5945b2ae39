"""The profiles that every league starts with."""

from scoring.rules import TRADITIONAL, Rules

READY_PROFILES: dict[str, Rules] = {
    "Traditional": TRADITIONAL,
    "Winner scores zero": Rules(convention="winner_zero"),
    "Round the corner": Rules(
        convention="wins_only",
        opening_minimum=0,
        wrap_to=1,
        joker_release="any_way",
        turn_seconds=None,
    ),
    "Strict jokers": Rules(
        convention="wins_only",
        joker_in_opening=False,
        joker_release="announced_tile",
        turn_seconds=None,
    ),
    "Compromise": Rules(
        convention="wins_only", joker_in_opening=False, joker_release="any_way", turn_seconds=None
    ),
    "Short runs": Rules(max_run=4),
    "Tournament": Rules(
        joker_value=50,
        unopened_penalty=100,
        unopened_able_penalty=200,
        series_winner="wins_then_points",
        series_rounds=4,
    ),
}
