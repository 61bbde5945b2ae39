"""Rules that defeat each other.

`Rules` accepts these, since any racks can still be scored: a what-if or a compromise may bring
them together. Someone who writes them on purpose is told.
"""

from scoring.racks import HIGHEST_TILE
from scoring.rules import Rules


def conflicts(rules: Rules) -> dict[str, str]:
    """The reason, by the field to change."""
    found = {}
    if rules.max_run <= rules.wrap_to < HIGHEST_TILE - 1:
        found["wrap_to"] = (
            f"A run of at most {rules.max_run} tiles gets no further than {rules.max_run - 1} "
            "after 13. Choose that or less, or no limit."
        )
    unable, able = rules.unopened_penalty, rules.unopened_able_penalty
    if unable and able and able < unable:
        found["unopened_able_penalty"] = (
            f"Holding back cannot cost less than being unable to open, which costs {unable}."
        )
    if rules.keeps_score:
        return found
    if rules.loss_cap:
        found["loss_cap"] = "With wins only, nobody loses points. Leave this empty."
    for bonus in ("win_bonus", "runner_up_bonus"):
        if getattr(rules, bonus):
            found[bonus] = "With wins only, a win is 1 point and there are no bonuses. Make this 0."
    if rules.series_rounds and (rules.series_target or 0) > rules.series_rounds:
        found["series_target"] = (
            f"With wins only, nobody can get past {rules.series_rounds}, the number of rounds."
        )
    return found
