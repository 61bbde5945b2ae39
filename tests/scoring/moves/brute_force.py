"""The rules of a move, followed word for word by trying everything. Only the checker is shared."""

from collections import Counter
from functools import cache
from itertools import combinations, product

from scoring import check_melds
from scoring.tiles.melds import readings
from scoring.tiles.notation import JOKER_TILE, parse_melds, write_melds

_readings = cache(readings)


def tiles_in(text):
    return Counter(text.replace("/", " ").split())


def melds_in(text):
    return parse_melds(text) if text.strip() else []


def flat(text):
    return tuple(sorted(tile for meld in melds_in(text) for tile in meld))


def subsets(tiles):
    return {some for size in range(len(tiles) + 1) for some in combinations(tiles, size)}


def minus(tiles, others):
    return tuple(sorted((Counter(tiles) - Counter(others)).elements()))


@cache
def outcomes(tiles, rules):
    """For each way to lay all the tiles: its value, and the tiles that the jokers stand for."""
    if not tiles:
        return {(0, ())}
    first, *others = tiles
    # Only tiles of one colour or one number can share a meld. This just saves time.
    near = [t for t in others if JOKER_TILE in (t, first) or t[0] == first[0] or t[1] == first[1]]
    return {
        (reading.value + value, tuple(sorted(minus(reading.tiles, (first, *some)) + stood_for)))
        for some in subsets(near)
        for reading in _readings((first, *some), rules)
        for value, stood_for in outcomes(minus(others, some), rules)
    }


def before(table, rules):
    """Each choice of tiles that the table's jokers stand for, with every meld read as it lies."""
    choices = [
        [
            minus(reading.tiles, meld)
            for reading in _readings(meld, rules)
            if reading.kind == "group"
            or all(
                laid in (tile, JOKER_TILE) for laid, tile in zip(meld, reading.tiles, strict=True)
            )
        ]
        for meld in melds_in(table)
    ]
    return {sum(choice, ()) for choice in product(*choices)}


def jokers_obey(table, played, after, rules):
    """Whether each joker of the table still stands for its tile, or that tile was played."""
    return rules.joker_release == "any_way" or any(
        Counter(stood_for) <= Counter(after) + Counter(played) for stood_for in before(table, rules)
    )


def most_played(table, rack, rules):
    return max(
        len(played)
        for played in subsets(flat(rack))
        if any(
            jokers_obey(table, played, after, rules)
            for _, after in outcomes(tuple(sorted(flat(table) + played)), rules)
        )
    )


def fewest_changed(table, rack, rules):
    """How few of the table's melds are enough for the best move."""
    melds, most = melds_in(table), most_played(table, rack, rules)
    return next(
        size
        for size in range(len(melds) + 1)
        for some in combinations(melds, size)
        if most_played(write_melds(some), rack, rules) == most
    )


def most_in_opening(rack, rules):
    return max(
        (
            len(played)
            for played in subsets(flat(rack))
            if rules.joker_in_opening or JOKER_TILE not in played
            if any(value >= rules.opening_minimum for value, _ in outcomes(played, rules))
        ),
        default=0,
    )


def fewest_to_take_away(table, rules):
    """Every smallest choice of tiles without which the others make legal melds."""
    tiles = flat(table)
    for size in range(len(tiles) + 1):
        if found := {s for s in combinations(tiles, size) if outcomes(minus(tiles, s), rules)}:
            return found
    raise AssertionError("An empty table is legal.")


def assert_legal_move(move, table, rack, rules):
    assert tiles_in(move.table) == tiles_in(table) + Counter(move.tiles)
    assert Counter(move.tiles + move.left) == tiles_in(rack)
    assert Counter(move.kept + move.changed) == Counter(melds_in(table))
    assert not move.table or check_melds(move.table, rules).legal
    played = flat(" ".join(move.tiles))
    assert any(jokers_obey(table, played, after, rules) for after in before(move.table, rules))
