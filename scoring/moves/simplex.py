"""Solves a small linear program exactly, by the revised dual simplex method.

The program is to use up a stock of resources at the lowest cost, by doing activities in any amount.

Most activities rest at one of their limits. The others are called basic, and there are as many of
them as resources. Their amounts are whatever uses up the stock, even if that breaks their limits.
Each step puts a basic activity to rest at the limit that it broke, and lets the cheapest resting
activity take over. So the cost only rises, and never passes that of a plan within the limits.
"""

from collections import Counter
from collections.abc import Hashable, Mapping
from copy import copy
from math import hypot
from typing import NamedTuple, Self

from scoring.moves.rows import Row, in_lowest_terms, subtract
from scoring.moves.work import Work

UNLIMITED = 10**6
# The way in which an activity can move: up from its least, down from its most, or neither, because
# it is basic or its limits are equal.
UP, DOWN, NEITHER = 1, -1, 0


class Activity(NamedTuple):
    """What one unit costs, and uses of each resource. A use below zero supplies the resource."""

    cost: int
    uses: Mapping[Hashable, int]
    most: int = UNLIMITED
    # The higher this is, the sooner `Plan.split` makes the amount whole.
    urgency: int = 1


class Plan:
    """An amount for each activity. A resource that is not in the `stock` is ignored."""

    def __init__(
        self, activities: Mapping[Hashable, Activity], stock: Mapping[Hashable, int], work: Work
    ) -> None:
        self._work = work
        # From here on, activities and resources are known by their positions.
        self._names = list(activities)
        position = {resource: at for at, resource in enumerate(stock)}
        self._uses = [
            [(position[name], use) for name, use in activity.uses.items() if name in position]
            for activity in activities.values()
        ]
        self._users: list[list[tuple[int, int]]] = [[] for _ in stock]
        for activity, uses in enumerate(self._uses):
            for resource, use in uses:
                self._users[resource].append((activity, use))
        # The first basic activities are made up. Each wastes one resource, and has a limit of 0.
        self._basic = list(range(len(activities), len(activities) + len(stock)))
        self._most = [activity.most for activity in activities.values()] + [0] * len(stock)
        self._least = [0] * len(self._most)
        self._urgency = [activity.urgency for activity in activities.values()]
        self._way = [UP] * len(activities) + [NEITHER] * len(stock)
        # A row for each basic activity: its amount, and what one more of each resource would add.
        self._rows = [
            Row([0] * at + [1] + [0] * (len(stock) - at - 1), amount, 1)
            for at, amount in enumerate(stock.values())
        ]
        # The plan's cost, and what one more of each activity would add. Equal costs could send the
        # method round in a circle, so each is raised by a trifle: a scrambled number below 1,009.
        costs = [one.cost + pow(11, at, 1009) for at, one in enumerate(activities.values())]
        self._costs = Row(costs, 0, 1)

    @property
    def cost(self) -> float:
        return self._costs.total / self._costs.denominator

    def amounts(self) -> Counter[Hashable]:
        """Return how much is done of each activity, rounded down."""
        amounts = [*map(self._resting_amount, range(len(self._way)))]
        for activity, row in zip(self._basic, self._rows, strict=True):
            amounts[activity] = row.total // row.denominator
        return Counter({name: amounts[at] for at, name in enumerate(self._names) if amounts[at]})

    def solve(self, budget: float) -> bool:
        """Become the cheapest plan within the limits, or return False if none is under budget."""
        while self.cost < budget:
            broken = self._most_broken()
            if broken is None:
                return True
            self._work.spend_step()
            if not self._step(*broken):
                break
        return False

    def split(self) -> list[Self]:
        """Return plans for less and for more of an amount that is not whole, if there is one.

        The amount is the one that takes the largest change of stock to round. Settling that first
        settles many others, which keeps the search short.
        """
        fractions = []
        for at, (cells, total, denominator) in enumerate(self._rows):
            if part := total % denominator:
                change_of_stock = min(part, denominator - part) / hypot(*cells)
                fractions.append((change_of_stock * self._urgency[self._basic[at]], at))
        if not fractions:
            return []
        _, at = max(fractions)
        rounded_down = self._rows[at].total // self._rows[at].denominator
        less, more = self._copy(), self._copy()
        less._most[self._basic[at]] = rounded_down
        more._least[self._basic[at]] = rounded_down + 1
        return [less, more]

    def with_at_least(self, name: Hashable, least: int) -> Self:
        """Return a copy with a higher limit for one activity. It is quick to solve again."""
        plan, activity = self._copy(), self._names.index(name)
        plan._least[activity] = least
        if self._way[activity] == UP:
            more = least - self._least[activity]
            plan._rows = subtract(self._rows, self._effects_of(activity), Row([], more, 1))
            cost = self._costs.total + more * self._costs.cells[activity]
            plan._costs = self._costs._replace(total=cost)
        return plan

    def _copy(self) -> Self:
        plan = copy(self)
        plan._basic, plan._way = self._basic.copy(), self._way.copy()
        plan._least, plan._most = self._least.copy(), self._most.copy()
        return plan

    def _resting_amount(self, activity: int) -> int:
        return self._most[activity] if self._way[activity] == DOWN else self._least[activity]

    def _most_broken(self) -> tuple[int, int] | None:
        """Return the row that takes the largest change of stock to mend, and its excess."""
        broken = []
        for at, (cells, total, denominator) in enumerate(self._rows):
            least, most = self._least[self._basic[at]], self._most[self._basic[at]]
            if not least * denominator <= total <= most * denominator:
                excess = total - (least if total < least * denominator else most) * denominator
                broken.append((abs(excess) / hypot(*cells), at, excess))
        return max(broken)[1:] if broken else None

    def _step(self, at: int, excess: int) -> bool:
        """Let a resting activity take over the excess of a row, or return False if none can."""
        effects, costs, way = self._effects_on(self._rows[at]), self._costs.cells, self._way
        sign = 1 if excess > 0 else -1
        offers = [
            (abs(costs[activity] / effect), activity)
            for activity, effect in enumerate(effects)
            if effect and sign * effect * way[activity] > 0
        ]
        if not offers:
            return False
        _, new = min(offers)
        move = in_lowest_terms(self._rows[at].cells, excess, effects[new])
        self._rows = subtract(self._rows, self._effects_of(new), move)
        amount = self._resting_amount(new) * move.denominator + move.total
        self._rows[at] = move._replace(total=amount)
        saving = in_lowest_terms(effects, -excess, effects[new])
        [self._costs] = subtract([self._costs], [costs[new]], saving)
        old, self._basic[at] = self._basic[at], new
        way[new] = NEITHER
        if self._least[old] < self._most[old]:
            way[old] = DOWN if excess > 0 else UP
        return True

    def _effects_of(self, activity: int) -> list[int]:
        """Return how much one unit of the activity takes off the total of each row."""
        effects = [0] * len(self._rows)
        for resource, use in self._uses[activity]:
            for at, row in enumerate(self._rows):
                if cell := row.cells[resource]:
                    effects[at] += cell * use
        return effects

    def _effects_on(self, row: Row) -> list[int]:
        """Return how much one unit of each activity takes off the total of the row."""
        effects = [0] * len(self._names)
        for resource, cell in enumerate(row.cells):
            if cell:
                for activity, use in self._users[resource]:
                    effects[activity] += cell * use
        return effects
