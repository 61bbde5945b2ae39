"""Reads a photo as a table: each tile with its colour, grouped into melds as the tiles lie."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from PIL import Image

from league.photos.chains import chains_of, reads_backwards
from league.photos.melds import Guess, cut_into_melds
from league.photos.networks import INKS, TILES
from league.photos.poses import Pose
from league.photos.reader import SURE_CHANCE, Fault, Findings, FoundTile, find_tiles
from scoring import Rules
from scoring.tiles.notation import COLOUR_BY_LETTER, JOKER_TILE, Tile, write_tile

# A doubtful tile may be any of its few likeliest guesses, but none with lower odds than this.
MOST_GUESSES, LEAST_ODDS = 3, 0.01
# A guess with lower odds than this is only offered. It is not taken to make a meld legal.
LEAST_ODDS_TO_MEND = 0.1

# Points as fractions of the picture's width and height.
Outline = tuple[tuple[float, float], ...]


@dataclass(frozen=True)
class TableTile:
    tile: str  # as in a typed meld: "r7" or "J"
    outline: Outline  # clockwise from the tile's top left corner
    sure: bool  # of its number and its colour
    second: str | None  # the next best guess


@dataclass(frozen=True)
class SeenMeld:
    tiles: tuple[TableTile, ...]  # two or more, in the order in which they lie
    outline: Outline
    sure: bool  # that these tiles, and no others, lie together


@dataclass(frozen=True)
class TableReading:
    melds: tuple[SeenMeld, ...] = ()  # from the top of the picture
    loose: tuple[TableTile, ...] = ()  # each lies alone
    fault: Fault | None = None
    complete: bool = False  # nothing unmarked came close to being a tile
    grouped: bool = True  # no tile might belong to another meld

    @property
    def tiles(self) -> list[TableTile]:
        return [*(tile for meld in self.melds for tile in meld.tiles), *self.loose]

    @property
    def sure(self) -> bool:
        return self.complete and self.grouped and all(tile.sure for tile in self.tiles)

    @property
    def text(self) -> str:
        """The table as typed melds, with each loose tile as a meld of its own."""
        melds = [" ".join(one.tile for one in meld.tiles) for meld in self.melds]
        return " / ".join([*melds, *(one.tile for one in self.loose)])


class Group(NamedTuple):
    """Tiles that lie together, each with what it is taken to be."""

    tiles: list[tuple[FoundTile, Tile]]
    sure: bool

    @property
    def level(self) -> float:
        return min(found.read.pose.centre.imag for found, _ in self.tiles)


def read_table(picture: Image.Image, rules: Rules) -> TableReading:
    """Read the melds in an RGB picture."""
    return as_table(find_tiles(picture), rules)


def as_table(findings: Findings, rules: Rules) -> TableReading:
    groups = sorted(_groups(findings.tiles, rules), key=lambda group: group.level)
    suspect = _suspect((tile for group in groups for _, tile in group.tiles), rules)
    melds, loose = [], list[TableTile]()
    for group in groups:
        tiles = tuple(
            _table_tile(found, tile, findings.size, is_suspect=tile in suspect)
            for found, tile in group.tiles
        )
        if len(tiles) == 1:
            loose += tiles
        else:
            around = _around([found.read.pose for found, _ in group.tiles])
            melds.append(SeenMeld(tiles, _outline(around, findings.size), group.sure))
    grouped = all(group.sure for group in groups)
    return TableReading(tuple(melds), tuple(loose), findings.fault, findings.complete, grouped)


def _groups(tiles: Sequence[FoundTile], rules: Rules) -> Iterator[Group]:
    for chain in chains_of([found.read.pose for found in tiles]):
        lying = [tiles[index] for index in chain.tiles]
        guesses = [
            [guess for guess in _guesses(found) if guess.odds >= LEAST_ODDS_TO_MEND]
            for found in lying
        ]
        for piece in cut_into_melds(guesses, chain.links, rules):
            taken = list(zip(lying[piece.start :], piece.tiles, strict=False))
            if reads_backwards([found.read.pose for found, _ in taken]):
                taken.reverse()
            yield Group(taken, piece.sure)


def _guesses(found: FoundTile) -> list[Guess]:
    chances = {JOKER_TILE: float(found.read.chances[TILES.index("J")])} | {
        Tile(COLOUR_BY_LETTER[letter], number): float(chance * ink)
        for number, chance in zip(TILES, found.read.chances, strict=True)
        for letter, ink in zip(INKS, found.read.inks, strict=True)
        if isinstance(number, int)
    }
    likeliest = sorted(chances, key=chances.__getitem__, reverse=True)[:MOST_GUESSES]
    guesses = [Guess(tile, chances[tile] / chances[likeliest[0]]) for tile in likeliest]
    return [guess for guess in guesses if guess.odds >= LEAST_ODDS]


def _is_clear(found: FoundTile) -> bool:
    has_clear_colour = found.read.tile == "J" or bool(found.read.inks.max() >= SURE_CHANCE)
    return found.sure and has_clear_colour


def _suspect(tiles: Iterable[Tile], rules: Rules) -> set[Tile]:
    """The tiles that were seen more often than the set has them."""
    suspect = {
        tile
        for tile, count in Counter(tiles).items()
        if count > (rules.jokers if tile.is_joker else rules.copies)
    }
    # The networks cannot tell Twist's jokers apart.
    return suspect | {JOKER_TILE} if rules.special_jokers else suspect


def _table_tile(
    found: FoundTile, tile: Tile, size: tuple[int, int], *, is_suspect: bool
) -> TableTile:
    return TableTile(
        tile=write_tile(tile),
        outline=_outline(found.read.pose.corners, size),
        sure=_is_clear(found) and not is_suspect,
        second=next((write_tile(one.tile) for one in _guesses(found) if one.tile != tile), None),
    )


def _around(poses: Sequence[Pose]) -> list[complex]:
    """A line along the tops of a meld's tiles, and back along their feet."""
    tops: list[complex] = []
    feet: list[complex] = []
    for pose, before, after in zip(
        poses, [poses[0], *poses], [*poses[1:], poses[-1]], strict=False
    ):
        corners = pose.corners
        if ((after.centre - before.centre) / pose.across).real < 0:
            corners = corners[2:] + corners[:2]
        tops += corners[0], corners[1]
        feet += corners[3], corners[2]
    return tops + feet[::-1]


def _outline(points: Iterable[complex], size: tuple[int, int]) -> Outline:
    def part(length: float, whole: int) -> float:
        return round(min(max(length / whole, 0), 1), 4)

    return tuple((part(point.real, size[0]), part(point.imag, size[1])) for point in points)
