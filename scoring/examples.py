"""Tiles that show a rule at work. They state no result: `illustrations` works that out."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from scoring.rules import Rules


@dataclass(frozen=True)
class Example:
    kind: Literal["picture", "play", "opening", "joker", "rack", "round"]
    # A picture each. In a round they are the racks, and an empty one went out.
    tiles: list[str]


def copies(rules: "Rules") -> Example:
    return Example("picture", ["b7 " * rules.copies])


def jokers(rules: "Rules") -> Example:
    return Example("picture", ["J " * rules.jokers] if rules.jokers else [])


def opening(rules: "Rules") -> Example:
    """Groups that only just open, and the same groups a step lower."""
    enough = _groups_worth(rules.opening_minimum)
    *others, (size, number) = enough
    short = [*others, (size, number - 1)] if number > 1 else others
    return Example("opening", [_spell_groups(groups) for groups in (enough, short) if groups])


def joker_in_opening(rules: "Rules") -> Example:
    tiles, _, _ = _spell_groups(_groups_worth(max(rules.opening_minimum, 30))).rpartition(" ")
    return Example("opening", [f"{tiles} J"])


def joker_release(rules: "Rules") -> Example:
    return Example("joker", ["r8 b8 J"])


def corner(rules: "Rules") -> Example:
    """The run that goes furthest past 13, and one that goes a tile too far."""
    if rules.wrap_to >= rules.max_run - 1:
        return Example("play", [_run("r", 13, 15)])
    # Going on to 12 takes all thirteen numbers, which are also a plain run from 1.
    ends = [13 + last for last in (rules.wrap_to, rules.wrap_to + 1) if last < 12]
    return Example("play", [_run("r", min(end - 2, 13), end) for end in ends])


def longest_run(rules: "Rules") -> Example:
    too_long = rules.max_run < 13
    return Example("play", [_run("k", 1, rules.max_run + 1) if too_long else _run("k", 3, 7)])


def joker_on_rack(rules: "Rules") -> Example:
    return Example("rack", ["o5 J"])


def round_gone_out(rules: "Rules") -> Example:
    return Example("round", ["", "b5 k3", "r13 o12"])


def round_blocked(rules: "Rules") -> Example:
    return Example("round", ["o2", "k9 r3"])


def _groups_worth(points: int) -> list[tuple[int, int]]:
    """As (how many tiles, their number)."""
    size = 3 if points <= 3 * 13 else 4
    number = min(max(-(-points // size), 1), 13)
    left = points - size * number
    return [(size, number), *(_groups_worth(left) if left > 0 else [])]


def _spell_groups(groups: list[tuple[int, int]]) -> str:
    return " / ".join(
        " ".join(f"{colour}{number}" for colour in "rbko"[:size]) for size, number in groups
    )


def _run(colour: str, first: int, last: int) -> str:
    return " ".join(f"{colour}{(step - 1) % 13 + 1}" for step in range(first, last + 1))
