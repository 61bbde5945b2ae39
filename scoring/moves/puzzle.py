"""States a heap of tiles as a linear program: a stock, and the activities that use it up.

Each tile is a resource, and the loose tiles are the stock. Making a meld uses tiles, and so does
leaving them over. Taking a meld apart supplies its tiles, and a joker supplies any one tile.

Where they apply, further resources state further rules. These need not be used up.

- "worth": the new melds of an opening supply their value, which must cover the minimum.
- "loose": a tile that has left the heap from a whole meld is supplied by taking that meld apart.
- "reading": a meld with a tied joker is taken apart only under one of its readings.
- "tied": that reading needs the joker's tile from the rack, or a joker to stand for it again.
"""

from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from scoring.jokers import readings_as_laid
from scoring.moves.simplex import Activity
from scoring.moves.tables import keep_remade, lay_out, tiles_of, without
from scoring.rules.house_rules import Rules
from scoring.tiles.melds import readings
from scoring.tiles.notation import COLOURS, JOKER_TILE, NUMBERS, Meld, Tile

TILES = [Tile(colour, number) for number in NUMBERS for colour in COLOURS]
# Any longer run can be cut into runs of these sizes.
MELD_SIZES = (3, 4, 5)
# Leaving one tile over costs over ten times as much as taking every meld apart, and taking one meld
# apart over ten times as much as all the trifles that the simplex method adds to a table.
COST_OF_LEAVING = 10**10
COST_OF_TAKING_APART = 10**7

Named = tuple[Hashable, Activity]


class Layout(NamedTuple):
    kept: list[Meld]
    made: list[Meld]
    left: Counter[Tile]


@dataclass(frozen=True, slots=True)
class Puzzle:
    rules: Rules
    # All the tiles, and those of them that may be left over.
    heap: Counter[Tile]
    optional: Counter[Tile]
    # The melds that lie already, which are best left alone.
    whole: list[Meld] = field(default_factory=list)
    # Whether a joker in a whole meld is freed only by playing its tile from the optional ones.
    jokers_tied: bool = False
    # What the new melds must be worth together.
    worth: int = 0

    def program(self) -> tuple[dict[Hashable, Activity], dict[Hashable, int]]:
        """Return the activities, by name, and the stock."""
        activities = dict([*self._making(), *self._taking_apart(), *self._placing_tiles()])
        in_whole = tiles_of(self.whole)
        loose = {tile: self.heap[tile] - in_whole[tile] for tile in [*TILES, JOKER_TILE]}
        further: dict[Hashable, int] = {"worth": -self.worth} if self.worth else {}
        further |= {("loose", tile): count for tile, count in loose.items() if count < 0}
        for at, tied in self._ties():
            further["reading", at] = 0
            further |= {("tied", tile): self.optional[tile] for tile in tied}
            uses: dict[Hashable, int] = {("tied", tile): 1 for tile in tied}
            activities["read", at, tied] = Activity(0, {("reading", at): -1, **uses})
        activities |= {("spare", resource): Activity(0, {resource: 1}) for resource in further}
        return activities, dict([*loose.items(), *further.items(), ("melds", 0)])

    def layout(self, amounts: Counter[Hashable]) -> Layout:
        """Lay the tiles as a plan says. Its amounts must be whole."""
        kept = [meld for at, meld in enumerate(self.whole) if not amounts["take apart", at]]
        left = Counter({tile: amounts["leave", tile] for tile in self.optional})
        short_melds = _short_melds(self.rules.wrap_to, self.rules.max_run)
        found = [meld for meld in short_melds for _ in range(amounts["make", meld])]
        made = lay_out(found, self.heap - tiles_of(kept) - left, self.rules)
        return Layout(*keep_remade(self.whole, kept, made), self.heap - tiles_of(kept + made))

    def _making(self) -> Iterator[Named]:
        missing, jokers = set(TILES) - set(self.heap), self.heap[JOKER_TILE]
        for meld, activity in _short_melds(self.rules.wrap_to, self.rules.max_run).items():
            if len(missing.intersection(meld)) <= jokers:
                yield ("make", meld), activity
        # Four jokers can make "one and a third melds" in a great many ways. Counting the new melds
        # lets the search rule them all out at once, by asking early for a whole number.
        yield "count", Activity(0, {"melds": 1}, urgency=3)

    def _taking_apart(self) -> Iterator[Named]:
        for at, meld in enumerate(self.whole):
            uses: dict[Hashable, int] = {("reading", at): 1}
            for tile in meld:
                uses[tile] = uses["loose", tile] = -meld.count(tile)
            yield ("take apart", at), Activity(COST_OF_TAKING_APART, uses, most=1)

    def _placing_tiles(self) -> Iterator[Named]:
        if self.heap[JOKER_TILE]:
            for tile in TILES:
                yield ("joker", tile), Activity(0, {JOKER_TILE: 1, tile: -1, ("tied", tile): -1})
        for tile, count in self.optional.items():
            yield ("leave", tile), Activity(COST_OF_LEAVING, {tile: 1, ("tied", tile): 1}, count)

    def _ties(self) -> Iterator[tuple[int, Meld]]:
        """For each reading of a meld with tied jokers: the meld's position, and their tiles."""
        for at, meld in enumerate(self.whole):
            if self.jokers_tied and JOKER_TILE in meld:
                for reading in readings_as_laid(meld, self.rules):
                    yield at, tuple(without(reading.tiles, meld))


@cache
def _short_melds(wrap_to: int, max_run: int) -> dict[Meld, Activity]:
    """List every short meld that the checker allows, by asking what jokers alone can stand for."""
    rules = Rules(wrap_to=wrap_to, max_run=max_run)
    return {
        meld.tiles: Activity(0, {"melds": -1, "worth": -meld.value, **dict.fromkeys(meld.tiles, 1)})
        for size in MELD_SIZES
        for meld in readings((JOKER_TILE,) * size, rules)
    }
