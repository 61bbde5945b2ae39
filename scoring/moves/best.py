"""Finds the move that plays the most tiles from a rack."""

from collections import Counter
from dataclasses import dataclass

from scoring.errors import ScoringError
from scoring.moves.puzzle import Puzzle
from scoring.moves.search import Search
from scoring.moves.tables import read_melds, tiles_of, without
from scoring.rules.house_rules import Rules
from scoring.tiles.melds import check_melds
from scoring.tiles.notation import Meld, Tile, write_melds, write_tile


@dataclass(frozen=True, slots=True)
class Move:
    # The tiles that are played from the rack, and those that stay on it.
    tiles: list[str]
    left: list[str]
    # The table's melds that stay as they lay, and those that are taken apart or added to.
    kept: list[Meld]
    changed: list[Meld]
    # The melds that lie beside the kept ones afterwards.
    made: list[Meld]

    @property
    def table(self) -> str:
        return write_melds(self.kept + self.made)

    @property
    def goes_out(self) -> bool:
        return bool(self.tiles) and not self.left


def best_move(
    table: str, rack: str, rules: Rules, *, opened: bool = True, gently: bool = False
) -> Move:
    """Play the most tiles from the rack. `gently` searches on, to disturb fewer melds."""
    melds = read_melds(table, rules, about="table")
    held = read_melds(rack, rules, about="rack", beside=melds)
    if opened:
        if melds and not (verdict := check_melds(table, rules)).legal:
            raise ScoringError(verdict.reason, about="table")
        kept, made = _rearrange(melds, tiles_of(held), rules, gently)
    else:
        kept, made = melds, _open(tiles_of(held), rules)
    changed = without(melds, kept)
    in_order = [tile for meld in held for tile in meld]
    played = tiles_of(made) - tiles_of(changed)
    left = without(in_order, played.elements())
    tiles = without(in_order, left)
    return Move([*map(write_tile, tiles)], [*map(write_tile, left)], kept, changed, made)


def can_open(rack: str, rules: Rules) -> bool:
    return bool(best_move("", rack, rules, opened=False).tiles)


def _open(rack: Counter[Tile], rules: Rules) -> list[Meld]:
    if not rules.joker_in_opening:
        rack = Counter({tile: count for tile, count in rack.items() if not tile.is_joker})
    puzzle = Puzzle(rules, heap=rack, optional=rack, worth=rules.opening_minimum)
    layout = Search(puzzle).best(most_left=rack.total() - 1)
    return layout.made if layout else []


def _rearrange(
    table: list[Meld], rack: Counter[Tile], rules: Rules, gently: bool
) -> tuple[list[Meld], list[Meld]]:
    """Return the melds that the best move keeps, and those that it makes."""
    heap, tied = tiles_of(table) + rack, rules.joker_release != "any_way"
    puzzle = Puzzle(rules, heap, optional=rack, whole=table, jokers_tied=tied)
    layout = Search(puzzle).best(most_left=rack.total() - 1, gently=gently)
    return (layout.kept, layout.made) if layout else (table, [])
