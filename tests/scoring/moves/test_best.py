from random import Random

import pytest

from bench.positions import PLAIN_RULES, most_by_peer, random_position
from scoring import Rules, ScoringError, best_move, check_melds
from scoring.moves import can_open, search
from scoring.moves.work import MOST_STEPS, Work
from scoring.tiles.notation import write_melds
from tests.scoring.moves import brute_force
from tests.scoring.moves.small_positions import house_rules, small_position

ANY_WAY = {"joker_release": "any_way"}


@pytest.mark.parametrize(
    ("table", "rack", "fields", "played"),
    [
        ("r4 r5 r6 / k7 b7 o7", "r7 r8 J", {}, "r7 r8 J"),
        ("r4 r5 r6", "k1 b9", {}, ""),
        ("r4 r5 r6", "", {}, ""),
        ("", "r1 r2 r3 k9", {}, "r1 r2 r3"),
        ("r4 r5 r6 r7 r8", "r6", {}, "r6"),
        ("r11 r12 r13", "r1 r2", {}, ""),
        ("r11 r12 r13", "r1 r2", {"wrap_to": 1}, "r1"),
        ("r11 r12 r13", "r1 r2 r3", {"wrap_to": 2}, "r1 r2 r3"),
        ("r1 r2 r3 r4", "r5", {"max_run": 4}, ""),
        ("r1 r2 r3 r4", "r5 r6", {"max_run": 4}, "r5 r6"),
        ("k1 b1 r1 o1", "J", {"max_run": 4}, ""),
        ("", "J J J", {"jokers": 4}, "J J J"),
        # The joker is the red 4, and only that tile frees it.
        ("J r5 r6 r7", "k9 b9", {}, ""),
        ("J r5 r6 r7", "k9 b9", ANY_WAY, "k9 b9"),
        ("J r5 r6", "r7 k9 b9", {}, "r7"),
        ("J r5 r6", "r4 k9 b9", {}, "r4 k9 b9"),
        ("r6 r5 J", "r4 k9 b9", {}, "r4 k9 b9"),
        ("k5 b5 J", "o5 k9 b9", {"joker_release": "announced_tile"}, "o5 k9 b9"),
        # A tile from the table does not free it.
        ("J r5 r6 / k4 b4 r4 o4", "k9 b9", {}, ""),
        ("r5 J J", "r8", {}, "r8"),
        ("r5 J J", "k5", {}, "k5"),
        # The table's joker cannot go to the rack to make room.
        ("r1 J r3", "r2", {"max_run": 3}, ""),
        ("r4 r5 r6", "r7", {"special_jokers": True}, "r7"),
    ],
)
def test_best_move_plays(table, rack, fields, played):
    assert best_move(table, rack, Rules(**fields)).tiles == played.split()


@pytest.mark.parametrize(
    ("rack", "fields", "played"),
    [
        ("k10 b10 r10 r7", {}, "k10 b10 r10"),
        ("k9 b9 r9 r7", {}, ""),
        ("k9 b9 r9 o1 o2 o3", {}, "k9 b9 r9 o1 o2 o3"),
        ("k9 k10 J", {}, "k9 k10 J"),
        ("k9 k10 J", {"joker_in_opening": False}, ""),
        ("k12 k13 k1", {"wrap_to": 1}, ""),
        ("k12 k13 k1", {"wrap_to": 1, "opening_minimum": 26}, "k12 k13 k1"),
        ("k1 k2", {"opening_minimum": 0}, ""),
    ],
)
def test_opening_comes_from_the_rack_and_leaves_the_table_alone(rack, fields, played):
    move = best_move("r4 r5 r6", rack, Rules(**fields), opened=False)
    assert move.tiles == played.split()
    assert write_melds(move.kept) == "r4 r5 r6"
    assert can_open(rack, Rules(**fields)) == bool(played)


def test_gentle_move_changes_only_the_meld_that_it_needs():
    table = "k1 k2 k3 / b1 b2 b3 / r1 r2 r3 / o7 o8 o9 o10 o11 o12"
    move = best_move(table, "o13 k9", Rules(), gently=True)
    assert write_melds(move.changed) == "o7 o8 o9 o10 o11 o12"
    assert move.table == f"{table} o13"
    assert (move.left, move.goes_out) == (["k9"], False)
    assert best_move(table, "o13", Rules()).goes_out


@pytest.mark.parametrize(
    ("table", "rack", "about", "says"),
    [
        ("r4 r5 r7", "r6", "table", "without a gap"),
        ("r4 r5 x6", "r7", "table", "is not a tile"),
        ("r4 r5 r6", "r4 r4", "rack", "more red 4s than the set has"),
        ("r4 D r7", "r8", "table", "cannot work this out"),
        ("r4 r5 r6", "M", "rack", "cannot work this out"),
    ],
)
def test_bad_position_is_refused_beside_its_field(table, rack, about, says):
    with pytest.raises(ScoringError, match=says) as refusal:
        best_move(table, rack, Rules(special_jokers=True))
    assert refusal.value.about == about


def test_position_past_the_bound_is_refused_and_never_a_no(monkeypatch):
    monkeypatch.setattr(search, "Work", lambda: Work(1))
    table = " / ".join(f"k{number} b{number} r{number}" for number in range(1, 14))
    with pytest.raises(ScoringError, match="too many ways"):
        best_move(table, "o1 o2", Rules())


@pytest.mark.parametrize("rules", PLAIN_RULES, ids=["standard set", "large set"])
def test_plays_as_many_as_rummikub_solver(rules):
    random = Random(1)
    for _ in range(8):
        position = random_position(rules, random)
        move = best_move(*position)
        assert len(move.tiles) == most_by_peer(position), position
        brute_force.assert_legal_move(move, *position)


@pytest.mark.parametrize("gently", [False, True])
def test_plays_as_many_as_brute_force_under_house_rules(gently):
    for seed in range(80):
        random = Random(seed)
        rules = house_rules(random)
        table, rack = small_position(rules, random, melds=2, rack=random.randint(1, 4))
        move = best_move(table, rack, rules, gently=gently)
        assert len(move.tiles) == brute_force.most_played(table, rack, rules), seed
        brute_force.assert_legal_move(move, table, rack, rules)


def test_opens_with_as_many_as_brute_force_under_house_rules():
    for seed in range(80):
        random = Random(seed)
        rules = house_rules(random)
        _, rack = small_position(rules, random, melds=0, rack=8)
        move = best_move("", rack, rules, opened=False)
        assert len(move.tiles) == brute_force.most_in_opening(rack, rules), seed
        assert not move.tiles or check_melds(move.table, rules, opening=True).legal
        brute_force.assert_legal_move(move, "", rack, rules)


def test_crowded_table_of_the_large_set_is_within_the_bound():
    table = (
        "r5 r6 r7 r8 / b13 r13 k13 o13 / b8 b9 b10 b11 b12 / r5 r6 r7 r8 r9 r10 / b2 r2 o2 / "
        "k10 r10 o10 / b8 b9 b10 / k4 k5 k6 k7 k8 k9 / k3 k4 k5 k6 k7 / k5 k6 k7 k8 / b9 r9 k9 / "
        "k3 r3 b3 / o1 b1 r1 / o11 r11 k11 b11 / k2 J r2 / o8 r8 k8 b8 / r9 r10 r11 / "
        "b13 o13 k13 r13 / b11 r11 k11 o11 / b1 b2 b3 b4 b5 / r2 r3 r4 r5 r6 r7 / o1 r1 k1 J"
    )
    rack = "b4 o13 b12 o4 k12 o9 b5 o8 o7 b5 b4 k12 b13 o7"
    rules = Rules(copies=3, jokers=4, **ANY_WAY)
    move = best_move(table, rack, rules)
    assert move.goes_out
    brute_force.assert_legal_move(move, table, rack, rules)


def test_no_position_comes_near_the_bound_under_house_rules(monkeypatch):
    monkeypatch.setattr(search, "Work", lambda: Work(MOST_STEPS // 10))
    for seed in range(40):
        random = Random(seed)
        position = random_position(house_rules(random), random)
        brute_force.assert_legal_move(best_move(*position, gently=True), *position)


def test_gentle_move_with_enough_tries_changes_as_few_melds_as_brute_force(monkeypatch):
    monkeypatch.setattr(search, "TRIES_TO_KEEP_MELDS", 1000)
    for seed in range(40):
        random = Random(seed)
        rules = house_rules(random)
        table, rack = small_position(rules, random, melds=3, rack=2)
        move = best_move(table, rack, rules, gently=True)
        assert len(move.changed) == brute_force.fewest_changed(table, rack, rules), seed
