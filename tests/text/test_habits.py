import pytest

from bot.core.games import read_roll
from bot.core.registry import System
from bot.features.rolls.cards import preview
from bot.ui.markup import unescape
from mechanics.refusal import Refusal


def read(line):
    return unescape(preview(read_roll(line, System.D6, None, None)))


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
        ("2d20kh1 con ventaja", "2d20kh1 · «con ventaja»"),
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
        ("1d20+5 adv", "advantage-word", ["2d20kh1+5 # adv", "1d20+5 # adv"]),
        ("DIS d20 huir", "advantage-word", ["2d20kl1 huir # DIS", "d20 huir # DIS"]),
        ("1d20+5; 2d6+3", "several-rolls", ["1d20+5", "2d6+3"]),
        ("1d20, -1d4", "several-rolls", ["1d20", "-1d4"]),
        ("Ataque [[1d20]] daño [[2d6]]", "several-rolls", ["1d20", "2d6"]),
        ("[[1d20]]+3", "inline-roll", ["1d20+3", "1d20"]),
        ("/gmroll 1d20", "whispered-roll", []),
        ("p 1d20", "whispered-roll", []),
        ("!rrr 3 1d20+5 15", "other-repeats", ["3x 1d20+5 >= 15"]),
        ("6#4d6", "other-repeats", ["6x 4d6"]),
        ("wng 4d6", "other-shorthand", []),
        ("dndstats", "other-shorthand", ["6x 4d6kh3"]),
        ("attack +5", "other-shorthand", ["1d20 +5"]),
        ("3d6>5", "dice-glued-comparison", ["3d6t5", "3d6 >= 6"]),
        ("p (Secreta) 1d20+5", "whispered-roll", []),
        ("p fis atl", "whispered-roll", []),
        ("s 4d6 k3", "dice-display-only", ["4d6 k3"]),
        ("1d20 ! ataque; 1d8 ! daño", "several-rolls", ["1d20 ! ataque", "1d8 ! daño"]),
        ("1d8 + 1d10 k1", "dice-loose-operator", ["{1d8, 1d10}k1"]),
        ("4d6--2", "dice-doubled-sign", ["4d6 - 8", "4d6 - 2"]),
        ("4d6 b", "dice-other-count", []),
        ("sw8", "other-shorthand", []),
    ],
)
def test_any_other_is_refused_by_name_with_lines_that_roll(line, reason, fixes):
    with pytest.raises(Refusal) as refused:
        read(line)
    assert (refused.value.reason, list(refused.value.fixes)) == (reason, fixes)
    assert all(map(read, fixes))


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


def test_two_words_of_a_game_are_not_offered_for_each_other_without_end():
    with pytest.raises(Refusal) as refused:
        read_roll("33d-medio e", System.FANTASIA, None, None)
    assert refused.value.reason == "dangling-sign"


@pytest.mark.random_dice
@pytest.mark.parametrize("dice", ["1000d10000", "100x 10d10000*9999999 >= 5", "50x 9d9999!kh8*99"])
async def test_the_largest_roll_fits_with_the_longest_comment_and_name(console, dice):
    await console.play(f"gm> /mesa crear d6 nombre:M\nana> /ficha crear igualmente {'_a' * 16}")
    said = await console.play(f"ana> /tirar {f'{dice} # '.ljust(300, '_')}")
    assert (said.count("🎲"), said.count("\\_") > 280, "Página" in said) == (2, True, False)
