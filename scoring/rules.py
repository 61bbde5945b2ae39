"""Everything in which one family's Rummikub differs from another's."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, Literal, Self

from scoring.errors import ScoringError
from scoring.fields import Choice, Declaration, Number, Text, Value, rule

Convention = Literal["winner_gets_sum", "winner_zero", "wins_only"]


@dataclass(frozen=True, kw_only=True)
class Rules:
    copies: int = rule(2, "Set-up", "Copies of each tile", Number(2, 4))
    jokers: int = rule(2, "Set-up", "Jokers in the set", Number(0, 8))
    first_player: Literal["highest_tile", "rotate", "last_winner"] = rule(
        "highest_tile",
        "Set-up",
        "Who starts a round",
        Choice(
            {
                "highest_tile": "Whoever draws the highest tile",
                "rotate": "The next player each round",
                "last_winner": "The winner of the last round",
            }
        ),
    )
    opening_minimum: int = rule(30, "Opening", "Points needed to open", Number(0, 100))
    joker_in_opening: bool = rule(
        True, "Opening", "A joker in the opening", Choice({True: "Allowed", False: "Not allowed"})
    )
    joker_release: Literal["exact_tile", "announced_tile", "any_way"] = rule(
        "exact_tile",
        "Jokers",
        "Freeing a joker",
        Choice(
            {
                "exact_tile": "With a tile from your rack that it stands for",
                "announced_tile": "Only with the tile named when it was laid",
                "any_way": "Any way you can",
            }
        ),
    )
    wrap_to: int = rule(0, "Runs", "How far a run goes past 13", Number(0, 12))
    max_run: int = rule(13, "Runs", "Longest run", Number(3, 13))
    turn_seconds: int | None = rule(60, "Timer", "Seconds a turn", Number(5, 3600, optional=True))
    convention: Convention = rule(
        "winner_gets_sum",
        "Scoring",
        "How a round is scored",
        Choice(
            {
                "winner_gets_sum": "Winner gets the sum",
                "winner_zero": "Winner scores zero",
                "wins_only": "Wins only",
            }
        ),
    )
    joker_value: int = rule(30, "Scoring", "A joker left on the rack", Number(1, 500))
    blocked: Literal["gaps", "full_racks"] = rule(
        "gaps",
        "Scoring",
        "When the pool runs dry",
        Choice(
            {
                "gaps": "The others lose their gap to the lowest rack",
                "full_racks": "The others lose their full racks",
            }
        ),
    )
    unopened_penalty: int | None = rule(
        None, "Scoring", "Never opened", Number(1, 1000, optional=True)
    )
    unopened_able_penalty: int | None = rule(
        None, "Scoring", "Never opened, but could have", Number(1, 1000, optional=True)
    )
    loss_cap: int | None = rule(
        None, "Scoring", "The most a round can cost", Number(1, 1000, optional=True)
    )
    win_bonus: int = rule(0, "Scoring", "Bonus for winning", Number(0, 1000))
    runner_up_bonus: int = rule(0, "Scoring", "Bonus for the runner-up", Number(0, 1000))
    series_winner: Literal["points", "wins_then_points"] = rule(
        "points",
        "Series",
        "Who wins a series",
        Choice({"points": "The best total", "wins_then_points": "Most rounds won, then the total"}),
    )
    series_rounds: int | None = rule(
        None, "Series", "Rounds in a series", Number(1, 5000, optional=True)
    )
    series_target: int | None = rule(
        None, "Series", "Total that ends a series", Number(1, 100_000, optional=True)
    )
    house_rules: str = rule("", "House rules", "Anything else", Text(600))

    def __post_init__(self) -> None:
        for name, declaration in DECLARATIONS.items():
            try:
                object.__setattr__(self, name, declaration.values.clean(getattr(self, name)))
            except ScoringError as error:
                raise ScoringError(f"{declaration.label}: {error}.", about=name) from None

    @classmethod
    def from_dict(cls, values: Mapping[str, Any]) -> Self:
        if unknown := values.keys() - DECLARATIONS.keys():
            raise ScoringError(f"There is no rule called “{min(unknown)[:40]}”.")
        return cls(**values)

    def as_dict(self) -> dict[str, Value]:
        return {name: getattr(self, name) for name in DECLARATIONS}

    @property
    def lowest_wins(self) -> bool:
        return self.convention == "winner_zero"

    @property
    def keeps_score(self) -> bool:
        return self.convention != "wins_only"


DECLARATIONS: dict[str, Declaration] = {
    field.name: field.metadata["declaration"] for field in fields(Rules)
}
