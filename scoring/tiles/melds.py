"""Judges whether melds are legal, and what they are worth."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from scoring.messages import Message, ngettext, paragraph
from scoring.messages import gettext as _
from scoring.rules.house_rules import Rules
from scoring.tiles import reasons, special_jokers
from scoring.tiles.notation import (
    COLOURS,
    JOKER_TILE,
    NUMBERS,
    LegalMeld,
    Meld,
    Tile,
    check_copies,
    parse_melds,
)
from scoring.tiles.racks import HIGHEST_TILE

SHORTEST_MELD = 3


@dataclass(frozen=True, slots=True)
class Verdict:
    legal: bool
    # 0 unless every meld is a group or a run.
    value: int
    reason: str


def check_melds(text: str, rules: Rules, *, opening: bool = False) -> Verdict:
    """Judge melds such as `r7 b7 k7 / o4 o5 J`. The most valuable legal reading counts."""
    melds = parse_melds(text)
    check_copies(melds, rules)
    best = []
    for position, meld in enumerate(melds, 1):
        reading = max(readings(meld, rules), key=lambda reading: reading.value, default=None)
        if reading is None:
            reason = why_illegal(meld, rules)
            if reason == reasons.MIXED and len(meld) >= 2 * SHORTEST_MELD:
                reason = paragraph([reason, _("Put / between melds.")])
            if len(melds) > 1:
                # Translators: “reason” is a whole sentence about the first, second or third meld.
                reason = _("Meld %(position)s: %(reason)s", position=position, reason=reason)
            return Verdict(False, 0, reason)
        best.append(reading)
    value = sum(reading.value for reading in best)
    has_joker = any(tile.is_joker for meld in melds for tile in meld)
    if opening and has_joker and not rules.joker_in_opening:
        return Verdict(False, value, _("No joker in an opening."))
    if opening and value < rules.opening_minimum:
        short = _("Worth %(value)s, but opening takes %(minimum)s.")
        return Verdict(False, value, short.with_values(value=value, minimum=rules.opening_minimum))
    return Verdict(True, value, _describe(best, value))


def readings(meld: Meld, rules: Rules) -> list[LegalMeld]:
    """Return every group and run that these tiles can make.

    The order of the tiles counts only if one of them is a special joker.
    """
    if len(meld) < SHORTEST_MELD:
        return []
    if special_jokers.are_in(meld):
        return special_jokers.readings(meld, rules)
    numbered = [tile for tile in meld if tile != JOKER_TILE]
    shown = set(numbered)
    if len(shown) < len(numbered):
        return []
    colours = [colour for colour in COLOURS if all(t.colour == colour for t in shown)]
    numbers = [number for number in NUMBERS if all(tile.number == number for tile in shown)]
    possible = (*_groups(numbers, len(meld)), *_runs(colours, len(meld), rules))
    return [reading for reading in possible if shown.issubset(reading.tiles)]


def _groups(numbers: list[int], size: int) -> Iterator[LegalMeld]:
    for number in numbers:
        for colours in combinations(COLOURS, size):
            yield LegalMeld("group", tuple(Tile(colour, number) for colour in colours))


def _runs(colours: list[str], size: int, rules: Rules) -> Iterator[LegalMeld]:
    in_order = [*NUMBERS, *NUMBERS[: rules.wrap_to]]
    if size > rules.max_run:
        return
    for colour in colours:
        for start in range(min(len(in_order) - size + 1, HIGHEST_TILE)):
            yield LegalMeld("run", tuple(Tile(colour, n) for n in in_order[start : start + size]))


def why_illegal(meld: Meld, rules: Rules) -> str:
    """Explain why these tiles make neither a group nor a run."""
    numbered = [tile for tile in meld if tile != JOKER_TILE]
    if len(meld) < SHORTEST_MELD:
        return _("A meld needs at least 3 tiles.")
    if special_jokers.are_in(meld):
        return special_jokers.why_illegal(meld, rules)
    if reason := reasons.repeated_tile(meld):
        return reason
    if len({tile.colour for tile in numbered}) > 1:
        is_group = len({tile.number for tile in numbered}) == 1
        return reasons.LARGE_GROUP if is_group else reasons.MIXED
    if reason := reasons.long_run(meld, rules):
        return reason
    if not readings(meld, Rules(wrap_to=HIGHEST_TILE - 1)):
        return _("The numbers of a run follow each other, without a gap.")
    if rules.wrap_to:
        return reasons.wrapped_too_far(rules)
    return _("A run stops at 13.")


def _describe(melds: list[LegalMeld], value: int) -> Message:
    """Describe legal melds, as in “A group and a run worth 36.” The first meld's kind leads."""
    groups = sum(meld.kind == "group" for meld in melds)
    runs = len(melds) - groups
    if not runs:
        return ngettext(
            "A group worth %(value)s.",
            "%(count)s groups worth %(value)s.",
            count=groups,
            value=value,
        )
    if not groups:
        return ngettext(
            "A run worth %(value)s.", "%(count)s runs worth %(value)s.", count=runs, value=value
        )
    if melds[0].kind == "group":
        # Translators: “runs” is the message “a run”, or its plural.
        return ngettext(
            "A group and %(runs)s worth %(value)s.",
            "%(count)s groups and %(runs)s worth %(value)s.",
            count=groups,
            value=value,
            # Translators: Only in “A group and a run worth 36.”
            runs=ngettext("a run", "%(count)s runs", count=runs),
        )
    # Translators: “groups” is the message “a group”, or its plural.
    return ngettext(
        "A run and %(groups)s worth %(value)s.",
        "%(count)s runs and %(groups)s worth %(value)s.",
        count=runs,
        value=value,
        # Translators: Only in “A run and a group worth 36.”
        groups=ngettext("a group", "%(count)s groups", count=groups),
    )
