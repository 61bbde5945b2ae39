"""Everything in which one family's Rummikub differs from another's."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, Literal, Self

from scoring import examples
from scoring.errors import ScoringError
from scoring.fields import Choice, Declaration, Number, Text, Value, rule

Convention = Literal["winner_gets_sum", "winner_zero", "wins_only"]


@dataclass(frozen=True, kw_only=True)
class Rules:
    copies: int = rule(
        2,
        "Set-up",
        "Copies of each tile",
        Number(2, 4),
        hint="The standard set has 2. Five or six players always get at least 3.",
        says="There are {value} of each tile.",
        example=examples.copies,
    )
    jokers: int = rule(
        2,
        "Set-up",
        "Jokers in the set",
        Number(0, 8),
        hint="The standard set has 2. Five or six players always get at least 4.",
        says="There are {value} jokers.",
        says_for={0: "Play without jokers.", 1: "There is one joker."},
        example=examples.jokers,
    )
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
        says_for={
            "highest_tile": "Before each round, everyone draws a tile. The highest starts.",
            "rotate": "Whoever draws the highest tile starts the first round. "
            "After that, take turns to start.",
            "last_winner": "Whoever draws the highest tile starts the first round. "
            "After that, the last winner starts.",
        },
    )
    opening_minimum: int = rule(
        30,
        "Opening",
        "Points needed to open",
        Number(0, 100, "{} points", {0: "Any meld opens"}),
        hint="What a player’s first melds must add up to. With 0, any meld opens.",
        says="Their numbers must add up to {value} or more.",
        says_for={0: "Any meld will do, however low its numbers."},
        example=examples.opening,
    )
    joker_in_opening: bool = rule(
        True,
        "Opening",
        "A joker in the opening",
        Choice({True: "Allowed", False: "Not allowed"}),
        says_for={
            True: "You may open with a joker. It is worth the tile it stands for.",
            False: "You may not use a joker to open.",
        },
        example=examples.joker_in_opening,
        matters=lambda rules: rules.jokers > 0,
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
        says_for={
            "exact_tile": "To free a joker, swap it for a tile from your rack that it stands for.",
            "announced_tile": "When you lay a joker, say which tile it is. "
            "Only that very tile can free it.",
            "any_way": "Free a joker any way you can: swap it, or move tiles until it is spare.",
        },
        example=examples.joker_release,
        matters=lambda rules: rules.jokers > 0,
    )
    wrap_to: int = rule(
        0,
        "Runs",
        "How far a run goes past 13",
        Number(0, 12, "As far as {}", {0: "It stops at 13", 12: "No limit"}),
        says="A run may go on past 13, but only as far as {value}. A 1 is still worth 1.",
        says_for={
            0: "A run stops at 13.",
            12: "A run may go on past 13 to 1, 2 and beyond. A 1 is still worth 1.",
        },
        example=examples.corner,
    )
    max_run: int = rule(
        13,
        "Runs",
        "Longest run",
        Number(3, 13, "{} tiles"),
        says="A run may have at most {words}.",
        says_for={13: "A run may be up to 13 tiles long."},
        example=examples.longest_run,
    )
    turn_seconds: int | None = rule(
        60,
        "Timer",
        "Seconds a turn",
        Number(5, 3600, "{} seconds", {None: "No timer"}),
        hint="Leave it empty to play without a timer.",
        says="A turn lasts {words}. If time runs out, draw one tile. "
        "If the table is unfinished, put everything back and draw three.",
        says_for={None: "There is no timer. Take the time you need."},
    )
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
        says_for={
            "winner_gets_sum": "Add up the numbers left on your rack: you lose that many points. "
            "The winner gets all that the others lose. High totals are good.",
            "winner_zero": "Add up the numbers left on your rack: that is your score. "
            "The winner scores 0. Low totals are good.",
            "wins_only": "The winner gets 1 point, and the others get none.",
        },
        example=examples.round_gone_out,
    )
    joker_value: int = rule(
        30,
        "Scoring",
        "A joker left on the rack",
        Number(1, 500, "{} points"),
        hint="Usually 30. Some play 25, and tournaments 50.",
        says="When you add up a rack, a joker counts {value}.",
        example=examples.joker_on_rack,
        matters=lambda rules: rules.jokers > 0,
    )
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
        says_for={
            "gaps": "If nobody went out, first take the winner’s rack off each of the others.",
            "full_racks": "If nobody went out, the others still count their full racks.",
        },
        example=examples.round_blocked,
        matters=lambda rules: rules.keeps_score,
    )
    unopened_penalty: int | None = rule(
        None,
        "Scoring",
        "Never opened",
        Number(1, 1000, "{} points", {None: "The tiles count"}),
        hint="What such a rack counts: 100 in tournaments. Leave it empty to count the tiles.",
        says="If you never opened, your rack counts {value}.",
        says_for={None: ""},
    )
    unopened_able_penalty: int | None = rule(
        None,
        "Scoring",
        "Never opened, but could have",
        Number(1, 1000, "{} points", {None: "No extra penalty"}),
        hint="What such a rack counts: 200 in tournaments. Leave it empty for no extra penalty.",
        says="If you could have opened and did not, your rack counts {value}.",
        says_for={None: ""},
    )
    loss_cap: int | None = rule(
        None,
        "Scoring",
        "The most a round can cost",
        Number(1, 1000, "{} points", {None: "No limit"}),
        hint="Leave it empty for no limit.",
        says="A round never costs you more than {words}.",
        says_for={None: ""},
        matters=lambda rules: rules.keeps_score,
    )
    win_bonus: int = rule(
        0,
        "Scoring",
        "Bonus for winning",
        Number(0, 1000, "{} points", {0: "None"}),
        hint="Where low totals are good, bonuses are taken off.",
        says="Winning makes your score {words} better.",
        says_for={0: ""},
        matters=lambda rules: rules.keeps_score,
    )
    runner_up_bonus: int = rule(
        0,
        "Scoring",
        "Bonus for the runner-up",
        Number(0, 1000, "{} points", {0: "None"}),
        hint="For the lowest losing rack, when at least two lost.",
        says="If two or more lost, the lowest losing rack scores {words} better.",
        says_for={0: ""},
        matters=lambda rules: rules.keeps_score,
    )
    series_winner: Literal["points", "wins_then_points"] = rule(
        "points",
        "Series",
        "Who wins a series",
        Choice({"points": "The best total", "wins_then_points": "Most rounds won, then the total"}),
        says_for={
            "points": "Add up your rounds. The best total wins.",
            "wins_then_points": "Whoever won the most rounds wins. The best total settles a tie.",
        },
        matters=lambda rules: rules.keeps_score,
    )
    series_rounds: int | None = rule(
        None,
        "Series",
        "Rounds in a series",
        Number(1, 5000, "{} rounds", {None: "As many as you like"}),
        hint="Leave it empty to play as many as you like.",
        says="It ends after {words}.",
        says_for={None: ""},
    )
    series_target: int | None = rule(
        None,
        "Series",
        "Total that ends a series",
        Number(1, 100_000, "{} points", {None: "None"}),
        hint="It ends when anyone’s total gets this high. Leave it empty for no target.",
        says="It ends as soon as anyone’s total reaches {value}.",
        says_for={None: ""},
    )
    house_rules: str = rule(
        "",
        "House rules",
        "Anything else",
        Text(600),
        hint="One rule a line, such as “Gloating is optional”. They go on the card as written.",
        says="{value}",
    )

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
TRADITIONAL = Rules()
