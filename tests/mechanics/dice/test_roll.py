import pytest
from pydantic import TypeAdapter

from mechanics.dice.notation import parse
from mechanics.dice.roll import Outcome, Throw, roll
from mechanics.dice.source import ScriptedDice
from mechanics.dice.tree import Die
from mechanics.refusal import Refusal


def rolled(text, faces):
    dice = ScriptedDice(faces)
    outcomes = roll(parse(text), dice)
    assert not dice.coming, "faces were left over"
    return outcomes


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("d20", [17], 17),
        ("3d", [1, 2, 6], 9),
        ("3d-1", [1, 2, 6], 8),
        ("d%", [100], 100),
        ("1d10000", [10000], 10000),
        ("4df", [1, 2, 3, 3], 1),
        ("3dfkh2", [1, 2, 3], 1),
        ("1d + -1", [1], 0),
        ("1d6 - -2", [1], 3),
        ("-1d6", [4], -4),
        ("--1d6", [4], 4),
        ("+1d20", [4], 4),
        ("10 - 1d4 - 1", [3], 6),
        ("2d6 + 3 * 2", [3, 2], 11),
        ("(2d6 + 3) * 2", [3, 2], 16),
        ("1d6 × 4 ÷ 3", [2], 2),
        ("1d6 / 2", [5], 2),
        ("1d6 // 2", [5], 2),
        ("1d6 / 2 * 2", [5], 4),
        ("-1d6 / 2", [5], -3),
        ("12 / 1d4", [3], 4),
        ("12 / (2d6kh1 - 7)", [1, 3], -3),
        ("2d6[Fuego] + 1d8 [frío 1d4]", [3, 2, 8], 13),
        ("7", [], 7),
        ("999999999999", [], 999_999_999_999),
        # Keeping and dropping
        ("4d6kh3", [4, 2, 6, 2], 12),
        ("4d6k3", [4, 2, 6, 1], 12),
        ("4d6d1", [4, 2, 6, 1], 12),
        ("4d6dl1", [4, 2, 6, 1], 12),
        ("4d6pl1", [4, 2, 6, 1], 12),
        ("4d6dh1", [4, 2, 6, 1], 7),
        ("4d6ph1", [4, 2, 6, 1], 7),
        ("2d20kh", [3, 17], 17),
        ("2d20kl1", [3, 17], 3),
        ("3dkm1", [6, 2, 4], 4),
        ("4d6km2", [4, 2, 6, 1], 6),
        ("4d6dh1dl1", [4, 2, 6, 1], 6),
        ("4d6dh1k2", [4, 2, 6, 1], 6),
        ("2d6kh5", [4, 2], 6),
        # Explosions and rerolls: the pool first, then die by die
        ("2d6!", [6, 3, 6, 1], 16),
        ("2d6e6", [6, 3, 6, 1], 16),
        ("d10!>=5", [5, 7, 4], 16),
        ("2d10 ie8", [8, 2, 9, 1], 20),
        ("2d6 ir2", [2, 4, 1, 3], 7),
        ("1d6e=5", [5, 6], 11),
        ("1d6e>4", [5, 6, 4], 15),
        ("1d6e=1e6", [1, 6, 2], 9),
        ("2d6!kh2", [6, 3, 5], 11),
        ("2d6ro1", [1, 4, 1], 5),
        ("2d6rr1", [1, 4, 1, 2], 6),
        ("3d6ro<3", [1, 2, 3, 5, 6], 14),
        ("2d6ro<=2", [2, 3, 5], 8),
        ("2d6rr>4", [5, 4, 6, 1], 5),
        ("2d6ro1ro2", [1, 2, 2, 1], 3),
        ("1d1ro1", [1, 1], 1),
        ("1d6ro1e6", [1, 6, 1], 7),
        ("3d6ro1kl2", [1, 3, 4, 6], 7),
        # Other bots' ways
        ("4d6 k3", [4, 2, 6, 1], 12),
        ("3d10 d1", [4, 2, 6], 10),
        ("3d6 e6 k2 +4", [6, 1, 2, 3], 13),
        ("2d6x3", [1, 2], 9),
        ("2d6 x 10", [1, 2], 30),
        ("d66", [1, 5], 15),
        ("2d66kh1", [1, 5, 6, 1], 61),
        ("ceil(4d10/3)", [1, 2, 3, 4], 4),
        ("floor(1d6/2*2)", [5], 5),
        ("round(1d6/2)", [5], 3),
        ("round(-1d6/2)", [5], -3),
        ("round(1d6/4)", [5], 1),
        ("abs(1d6-4)", [1], 3),
        ("max(1d6, 4)", [2], 4),
        ("{1d8, 1d10}kh1", [7, 3], 7),
        ("(1d4 + 1, 3, 2d6kl1)kh1", [1, 5, 6], 5),
        ("{1d6, 1d6, 1d6}dl1", [2, 2, 5], 7),
        ("4d6min3", [1, 2, 3, 6], 15),
        ("4d6max3", [1, 2, 4, 6], 9),
        # Clamping and counting
        ("3d6mi2", [1, 2, 6], 10),
        ("3d6ma5", [1, 5, 6], 11),
        ("3d6kh2mi3ma5", [1, 2, 6], 8),
        ("4d6t5", [4, 5, 6, 1], 2),
        ("2d10t8e10", [10, 3, 8], 2),
        ("3d6kl2t5 + 1", [5, 6, 1], 2),
    ],
)
def test_totals(text, faces, total):
    assert [outcome.total for outcome in rolled(text, faces)] == [total]


@pytest.mark.parametrize("text", ["3x 2d6+1", "3x2d6+1", "3 x 2d6 + 1"])
def test_each_repeat_has_its_own_dice(text):
    assert [outcome.total for outcome in rolled(text, [1, 2, 3, 4, 5, 6])] == [4, 8, 12]


def test_an_outcome_records_what_befell_each_face():
    (outcome,) = rolled("2d6ro1!kh2", [1, 2, 6, 4])
    assert outcome.throws == (
        Throw(Die(6), (1, 6, 4, 2), rerolled=(0,), exploded=(1,), dropped=(3,)),
    )


def test_statistics_see_every_raw_face():
    (outcome,) = rolled("2d6ro1mi3kh1 + 1df", [1, 2, 5, 1])
    assert list(outcome.faces()) == [(6, 1), (6, 5), (6, 2), (3, 1)]


def test_exactly_a_thousand_dice_may_be_rolled():
    (outcome,) = rolled("999d6!", [6] + [1] * 999)
    assert outcome.total == 1005


@pytest.mark.parametrize(("text", "face"), [("1d6!", 6), ("1d6rr1", 1), ("100x 6d6ro1", 1)])
def test_the_thousand_and_first_die_is_never_drawn(text, face):
    dice = ScriptedDice([face] * 1001)
    with pytest.raises(Refusal) as caught:
        roll(parse(text), dice)
    assert caught.value.reason == "dice-ran-away"
    assert dice.coming


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("(1+" * 20 + "1d6" + ")" * 20, [4], 24),
        ("1+" * 149 + "11", [], 160),
        (" + ".join(["1"] * 150), [], 150),
        ("-" * 298 + "1d", [4], 4),
    ],
    ids=["deep", "long", "spaced", "signs"],
)
def test_the_largest_lines_roll_and_can_be_stored(text, faces, total):
    (outcome,) = rolled(text, faces)
    adapter = TypeAdapter(Outcome)
    assert outcome.total == total
    assert adapter.validate_json(adapter.dump_json(outcome)) == outcome
