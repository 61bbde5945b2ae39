"""Makes a legal table from tiles that lie anyhow, as they do after a failed turn."""

from collections import Counter
from dataclasses import dataclass

from scoring.errors import ScoringError
from scoring.messages import gettext as _
from scoring.moves.puzzle import Layout, Puzzle
from scoring.moves.search import Search
from scoring.moves.tables import read_melds, tiles_of, without
from scoring.rules.house_rules import Rules
from scoring.tiles.melds import readings
from scoring.tiles.notation import Meld, Tile, write_melds


@dataclass(frozen=True, slots=True)
class PutBack:
    # Of the melds that were still whole, those that stay as they lay and those that cannot.
    kept: list[Meld]
    changed: list[Meld]
    # The melds that are made from all the other tiles.
    made: list[Meld]
    # The player's own tiles, and then the fewest others that must go back to the rack.
    to_rack: list[Tile]
    # If another choice of as few would do, every tile that is in some such choice.
    candidates: list[Tile]

    @property
    def table(self) -> str:
        return write_melds(self.kept + self.made)

    @property
    def several(self) -> bool:
        return bool(self.candidates)


def arrange(tiles: str, rules: Rules) -> str | None:
    """Return legal melds of all these tiles, or None if there are none."""
    heap = tiles_of(read_melds(tiles, rules, about=None))
    layout = Search(Puzzle(rules, heap, optional=Counter())).best(most_left=0)
    return write_melds(layout.made) if layout else None


def put_back(table: str, rules: Rules, *, own: str = "") -> PutBack:
    """Make a legal table of as many of its tiles as possible, less the player's `own`."""
    melds = read_melds(table, rules, about="table")
    pointed_out = tiles_of(read_melds(own, rules, about="own"))
    if not pointed_out <= tiles_of(melds):
        raise ScoringError(_("Choose only tiles that are on the table."), about="own")
    heap = tiles_of(melds) - pointed_out
    whole = [meld for meld in melds if readings(meld, rules)]
    search = Search(Puzzle(rules, heap, optional=heap, whole=whole))
    nothing_laid = Layout(kept=[], made=[], left=heap)
    kept, made, left = search.best(most_left=heap.total() - 1, gently=True) or nothing_laid
    to_rack = [*pointed_out.elements(), *sorted(left.elements())]
    return PutBack(kept, without(whole, kept), made, to_rack, _candidates(search, heap, left))


def _candidates(search: Search, heap: Counter[Tile], left: Counter[Tile]) -> list[Tile]:
    """Return each tile that could be among so few left over, unless `left` is the only choice."""
    candidates: set[Tile] = set()
    for tile in heap:
        if tile in candidates or left[tile] == min(heap[tile], left.total()):
            continue
        if other := search.leaving(tile, copies=left[tile] + 1, most_left=left.total()):
            candidates.update([tile], left, other.left)
    return sorted(candidates)
