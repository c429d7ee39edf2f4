import pytest

from bot.core.registry import System
from bot.features.dice.rolls.cards import preview
from bot.reading.rollers import read_own_roll
from bot.ui.markup import unescape
from mechanics.refusal import Refusal


def read(line):
    roll = read_own_roll(None, line, System.D6)
    return unescape(preview(roll.order, roll.planned(None)))


@pytest.mark.parametrize(
    ("line", "reading"),
    [
        ("/r 1d20+5", "1d20+5"),
        ("!R 1d20+5 sigilo", "1d20+5 · «sigilo»"),
        ("/roll 2d6", "2d6"),
        ("1d20+5 ! golpe +2 fuerte", "1d20+5 · «golpe +2 fuerte»"),
        ("2d6 ! 2 golpes", "2d6 · «2 golpes»"),
        ("2d6! golpe", "2d6! · «golpe»"),
        ("[[1d20+5]]", "1d20+5"),
        ("Ataque [[2d6[fuego]]]", "2d6[fuego] · «Ataque»"),
        ("2d6[fuego, luz] + 1d4", "2d6[fuego, luz] + 1d4"),
        ("1d20 # adv", "1d20 · «adv»"),
        ("2d20 kl1 +2", "2d20 kl1 +2"),
        ("3d6 [fuego] + 1d4 [frío]", "3d6 [fuego] + 1d4 [frío]"),
        ("1d20+5 [en voz baja] me escondo", "1d20+5 · «[en voz baja] me escondo»"),
        ("1d20 e intento huir", "1d20 · «e intento huir»"),
    ],
)
def test_a_habit_with_one_meaning_is_understood(line, reading):
    assert read(line) == reading


@pytest.mark.parametrize(
    ("line", "reason", "fixes"),
    [
        ("1d20+5 adv", "advantage-word", ["2d20kh1 +5 # adv", "1d20+5 # adv"]),
        ("DIS d20 huir", "advantage-word", ["2d20kl1 huir # DIS", "d20 huir # DIS"]),
        ("/gmroll 1d20", "secret-or-comment", ["1d20 en secreto # /gmroll", "1d20 # /gmroll"]),
        ("p 1d20", "secret-or-comment", ["1d20 en secreto # p", "1d20 # p"]),
        ("!rr 3 1d20+5", "other-repeats", ["3x 1d20+5"]),
        ("wng 4d6", "other-shorthand", ["4d6 # wng"]),
        ("dndstats", "other-shorthand", ["# dndstats"]),
        ("attack +5", "other-shorthand", ["# attack +5"]),
        ("6#4d6", "other-repeats", ["6x 4d6"]),
        ("3d6>5", "dice-glued-comparison", ["3d6t5", "3d6 >= 6"]),
        ("1d8 + 1d10 k1", "dice-loose-operator", ["{1d8, 1d10}k1"]),
        ("4d6--2", "dice-doubled-sign", ["4d6 - 8", "4d6 - 2"]),
        ("4d6 b", "dice-other-count", []),
    ],
)
def test_any_other_is_refused_by_name_with_lines_that_roll(line, reason, fixes):
    with pytest.raises(Refusal) as refused:
        read(line)
    assert (refused.value.reason, list(refused.value.fixes)) == (reason, fixes)
    assert all(read(fix) for fix in fixes if not fix.startswith("#"))


@pytest.mark.parametrize(
    ("line", "faces", "told"),
    [
        ("4d6 k3", "5 5 3 2", "k: los más altos"),
        ("1d6e6", "6 2", "e: explota en cadena"),
        ("1d6/2*2", "5", "÷ redondea hacia abajo"),
        ("d%", "40", "d%: de 1 a 100"),
        ("d66", "1 5", "15 · d66: decenas y unidades"),
        ("1d6ro<3", "3", "ro≤2"),
        ("2d8>=5", "2 3", "total"),
    ],
)
async def test_where_bots_disagree_the_card_says_its_reading(console, line, faces, told):
    assert told in await console.play(f"dice> {faces}\nana> /tirar {line}")


@pytest.mark.random_dice
@pytest.mark.parametrize("dice", ["1000d10000", "100x 10d10000*9999999 >= 5", "50x 9d9999!kh8*99"])
async def test_the_largest_roll_fits_with_the_longest_comment_and_name(console, dice):
    await console.play(f"gm> /mesa crear d6 nombre:M\nana> /ficha crear igualmente «{'_a' * 16}»")
    said = await console.play(f"ana> /tirar {f'{dice} # '.ljust(300, '_')}")
    assert (said.count("🎲"), said.count("\\_") > 280, "Página" in said) == (2, True, False)
