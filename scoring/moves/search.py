"""Finds the layout that leaves the fewest tiles over, by branch and bound.

The cheapest plan for a puzzle may make half a meld. Then the search tries a plan with more of that
meld and a plan with less, and so on until every amount is whole. That covers every layout. A plan
is dropped only when its cost proves that it leaves too many tiles over, so a "no" is exact.

Each plan takes all the tiles into account, so a wrong choice nearly always shows at once.
"""

from scoring.moves.puzzle import COST_OF_LEAVING, COST_OF_TAKING_APART, Layout, Puzzle
from scoring.moves.simplex import Plan
from scoring.moves.work import Work
from scoring.tiles.notation import Tile

# A layout is right whatever melds it keeps, so only this many more plans are tried to keep more.
TRIES_TO_KEEP_MELDS = 20


class Search:
    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle
        self._plan = Plan(*puzzle.program(), Work())

    def best(self, most_left: int, *, gently: bool = False) -> Layout | None:
        """Leave the fewest tiles over, or return None if that is more than `most_left`."""
        for left in range(most_left + 1):
            if layout := self._find(self._plan, left, TRIES_TO_KEEP_MELDS if gently else 0):
                return layout
        return None

    def leaving(self, tile: Tile, copies: int, most_left: int) -> Layout | None:
        """Find a layout in which at least so many copies of the tile could be those left over."""
        return self._find(self._plan.with_at_least(("leave", tile), copies), most_left, 0)

    def _find(self, first: Plan, most_left: int, more_tries: int) -> Layout | None:
        # The tenth pays for all the smaller costs.
        budget = (most_left + 0.1) * COST_OF_LEAVING
        plans, best = [first], None
        while plans and (more_tries or not best):
            if best:
                more_tries -= 1
            plan = plans.pop()
            if not plan.solve(budget):
                continue
            if both := plan.split():
                plans += both
            else:
                # From now on, a plan must take one meld fewer apart.
                best, budget = plan, plan.cost - 0.9 * COST_OF_TAKING_APART
        return self._puzzle.layout(best.amounts()) if best else None
