from random import Random

import pytest

from bench.positions import random_position
from scoring import Rules, ScoringError, arrange, check_melds
from scoring.moves import put_back
from scoring.tiles.notation import write_melds, write_tiles
from tests.scoring.moves import brute_force
from tests.scoring.moves.brute_force import tiles_in
from tests.scoring.moves.small_positions import house_rules, small_position


@pytest.mark.parametrize(
    ("tiles", "fields", "melds"),
    [
        ("r4 k7 r5 b7 r6 o7", {}, "k7 b7 o7 / r4 r5 r6"),
        ("r4 k7 r5 b7 r6", {}, None),
        ("r7 r1 r6 r2 r5 r3 r4", {}, "r1 r2 r3 r4 r5 r6 r7"),
        ("r1 r2 r3 r4 r5", {"max_run": 4}, None),
        ("r1 r13 r12", {}, None),
        ("r1 r13 r12", {"wrap_to": 1}, "r12 r13 r1"),
        ("r6 r4 J", {}, "r4 J r6"),
        ("k1 b1 r1 o1 J", {}, None),
        ("", {}, ""),
    ],
)
def test_arrange(tiles, fields, melds):
    assert arrange(tiles, Rules(**fields)) == melds


def test_any_legal_table_can_be_arranged_from_its_shuffled_tiles():
    for seed in range(40):
        random = Random(seed)
        table, _, rules = random_position(house_rules(random), random)
        tiles = list(tiles_in(table).elements())
        random.shuffle(tiles)
        arranged = arrange(" ".join(tiles), rules)
        assert tiles_in(arranged) == tiles_in(table)
        assert check_melds(arranged, rules).legal


def test_whole_melds_stay_as_they_lay():
    back = put_back("k3 k2 k1 / b1 b2 b3 / r1 r2 r3 / o7 o9 / o8", Rules())
    assert write_melds(back.kept) == "k3 k2 k1 / b1 b2 b3 / r1 r2 r3"
    assert write_melds(back.made) == "o7 o8 o9"
    assert (back.to_rack, back.several) == ([], False)


def test_whole_meld_is_taken_apart_when_another_needs_its_tile():
    back = put_back("k1 k2 k3 / r4 r5 r6 r7 / k7 b7", Rules())
    assert back.table == "k1 k2 k3 / k7 b7 r7 / r4 r5 r6"


def test_the_one_tile_that_fits_nowhere_goes_back():
    back = put_back("r4 r5 / r6 / k13", Rules())
    assert (back.table, write_tiles(back.to_rack), back.several) == ("r4 r5 r6", "k13", False)


def test_player_settles_a_choice_by_pointing_out_their_own():
    wreck = "r5 r6 r7 / k7 b7"
    back = put_back(wreck, Rules())
    assert (back.table, write_tiles(back.to_rack)) == ("r5 r6 r7", "k7 b7")
    assert (back.several, write_tiles(back.candidates)) == (True, "k7 b7 r5 r6")
    back = put_back(wreck, Rules(), own="r5")
    assert (back.table, write_tiles(back.to_rack), back.several) == ("k7 b7 r7", "r5 r6", False)


def test_own_tile_goes_back_even_if_it_fits():
    back = put_back("r4 r5 r6 r7", Rules(), own="r7")
    assert (back.table, write_tiles(back.to_rack)) == ("r4 r5 r6", "r7")


@pytest.mark.parametrize("wreck", ["r4 r5 r6 r7 / r7 r8 r9", "r7 r8 r9 / r4 r5 r6 r7"])
def test_own_tile_comes_out_of_the_meld_that_can_spare_it(wreck):
    assert put_back(wreck, Rules(), own="r7").table == "r7 r8 r9 / r4 r5 r6"


def test_joker_takes_the_place_of_an_own_tile_in_a_whole_meld():
    assert put_back("r4 r5 r6 / J", Rules(), own="r5").table == "r4 J r6"


def test_four_jokers_among_scattered_tiles_are_within_the_bound():
    # At best, any two tiles are laid, with two jokers each.
    scattered = "b1 r2 o3 k4 b5 r6 o7 k8 b9 r10 o11 k12 b13 J J J J"
    back = put_back(scattered, Rules(copies=3, jokers=4))
    assert len(back.to_rack) == 11
    assert len(back.candidates) == 13


def test_own_tile_must_be_on_the_table():
    with pytest.raises(ScoringError, match="on the table") as refusal:
        put_back("r4 r5 r6", Rules(), own="r7")
    assert refusal.value.about == "own"


@pytest.mark.parametrize("solve", [arrange, put_back])
def test_special_jokers_are_refused(solve):
    with pytest.raises(ScoringError, match="colour-change joker"):
        solve("b3 b4 C r6", Rules(special_jokers=True))


def test_sends_back_the_same_choices_as_brute_force_under_house_rules():
    for seed in range(120):
        random = Random(seed)
        rules = house_rules(random)
        table, rack = small_position(rules, random, melds=random.randint(0, 2), rack=4)
        wreck = f"{table} / {rack}"
        choices = brute_force.fewest_to_take_away(wreck, rules)
        back = put_back(wreck, rules)
        assert tuple(back.to_rack) in choices, seed
        assert set(back.candidates) == (set().union(*choices) if len(choices) > 1 else set()), seed
        assert tiles_in(f"{back.table} {write_tiles(back.to_rack)}") == tiles_in(wreck)
        assert not back.table or check_melds(back.table, rules).legal
        assert (arrange(wreck, rules) is None) == bool(back.to_rack)
