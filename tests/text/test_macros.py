import pytest

from bot.core.games import every_word, read_roll
from bot.core.registry import System
from bot.games.d6.lines.words import lexicon
from bot.text.macros import checked_macro_name, expand
from mechanics.refusal import Refusal

MACROS = {
    "Espada": "1d8+3",
    "espada larga": "1d10+3 >= 8",
    "trepar": "3d-medio fis atl dif 7",
    "saber": "men con",
    "huir": "agi difícil sue:1",
    "ráfaga": "3x 2d6-1",
    "tajo": "2d+1 # daño",
}


def planned(line):
    order = read_roll(line, System.D6, None, None)
    notation = getattr(order.roll, "notation", "").replace(" ", "")
    return vars(order.roll) | {"notation": notation, "stake": order.stake}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("ESPADA", "1d8+3"),
        ("/r espada -1 +1d4", "1d8+3-1+1d4"),
        ("+2 espada", "1d8+3+2"),
        ("espada*2", "(1d8+3)*2"),
        ("espada larga / 2", "(1d10+3)/2 >= 8"),
        ("espada larga vs 10", "1d10+3 >= 10"),
        ("2x espada", "2x 1d8+3"),
        ("rafaga * 2", "3x (2d6-1)*2"),
        ("5x rafaga", "5x 2d6-1"),
        ("trepar +1 dif 9", "3d-medio fis atl +1 dif 9"),
        ("toma 3 trepar", "toma 3 fis atl dif 7"),
        ("trepar 1d afortunado", "1d fis atl dif 7 afortunado"),
        ("saber cosas viejas", "men+con"),
        ("huir facil", "agi gd5 sue:1"),
        ("huir gd 11 sue:2", "agi gd11 sue:2"),
        ("huir sue:0", "agi gd9"),
        ("huir no es facil", "agi gd9 sue:1"),
        ("tajo # al orco", "2d+1 daño"),
        ("1d20 espada", "1d20"),
        ("3d espada", "3d"),
        ("1d6[espada]", "1d6[espada]"),
    ],
)
def test_what_is_typed_with_a_macro_adds_to_it_or_replaces_its_part(typed, meant):
    assert planned(expand(typed, MACROS, every_word())) == planned(meant)


@pytest.mark.parametrize(
    "typed",
    ["2*espada", "1d20 - espada", "espada + tajo", "trepar*2", "espada x2", "espada 2", "*huir"],
)
def test_what_does_not_compose_is_refused(typed):
    with pytest.raises(Refusal):
        planned(expand(typed, MACROS, every_word()))


@pytest.mark.parametrize(
    "name", ["fis", "Agilidad", "muy difícil", "d20", "df", "kh", "horror", "pilotar", "a:b", ""]
)
def test_a_name_that_a_roll_could_be_taken_for_is_refused(name):
    with pytest.raises(Refusal, match="macro-name"):
        checked_macro_name(name, lexicon(("pilotar",)), every_word())
