"""The reasons why a meld is illegal that hold with special jokers and without them."""

from scoring.messages import gettext as _
from scoring.messages import ngettext
from scoring.rules.house_rules import Rules
from scoring.tiles.notation import Meld

MIXED = _("A group is all one number, and a run is all one colour.")
LARGE_GROUP = _("A group has at most 4 tiles, one of each colour.")


def repeated_tile(meld: Meld) -> str | None:
    for tile in meld:
        if not tile.is_joker and meld.count(tile) > 1:
            # Translators: “tile” is a tile’s name, such as “red 7”.
            return _("A meld cannot hold %(tile)s twice.", tile=tile.name)
    return None


def long_run(meld: Meld, rules: Rules) -> str | None:
    if len(meld) <= rules.max_run:
        return None
    return ngettext(
        "A run has at most %(count)s tile.",
        "A run has at most %(count)s tiles.",
        count=rules.max_run,
    )


def wrapped_too_far(rules: Rules) -> str:
    # Translators: With 2, the run 13, 1, 2 is allowed, and goes no further.
    return _("After 13, a run may go only as far as %(last)s.", last=rules.wrap_to)
