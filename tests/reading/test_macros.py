"""What a macro saves, and what its call comes to."""

from dataclasses import replace

import pytest

from bot.core.context import Context
from bot.core.macros import Kind
from bot.core.registry import System
from bot.core.saved import SavedTerm
from bot.core.table import Member, Table
from bot.features.shortcuts.macros.reading import read_macro, read_macro_name
from bot.reading.macros import expand_roll_macro
from bot.reading.rollers import read_in_either_game
from bot.reading.rolls import Setting
from bot.reading.saved_macros import is_sound_macro, upgrade_macro
from mechanics.d6.rules import D6Rules
from mechanics.fantasia.rules import FantasiaRules
from mechanics.refusal import Refusal

LINES = {
    "Espada": "1d8+3",
    "espada larga": "1d10+3 >= 8",
    "trepar": "3d-medio fis atl dif 7",
    "saber": "men con",
    "huir": "agi difícil sue:1",
    "ráfaga": "3x 2d6-1",
    "tajo": "2d+1 # daño",
    "espiar": "men dif 7 secreta:sí",
}
TABLE = """
gm> /mesa crear fantasia nombre:P
gm> /biblioteca guardar tabla Clima: sol; lluvia
ana> /ficha crear Kael fue1 agi1 sue1 equipo: Espada 2d equipo: Poción x2 efecto: pv +1d
beto> /ficha crear Auron fue1 agi1 vit1
"""


def holding(macros, rules=None):
    table = Table(id=1, guild_id=1, name="Mesa", rules=rules or D6Rules())
    return Context(table=table, actor=Member(1, 1, "ana", macros))


def saved():
    return holding({name: read_macro(holding({}), name, line) for name, line in LINES.items()})


def order_of(ctx, line):
    order = read_in_either_game(ctx, expand_roll_macro(ctx, line).line).order
    intent = replace(order.intent, notation=order.intent.notation.replace(" ", ""))
    return intent, order.stake, order.is_secret


@pytest.mark.parametrize("is_older", [False, True])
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
        ("1d trepar", "1d fis atl dif 7"),
        ("saber cosas viejas", "men+con"),
        ("huir facil", "agi gd5 sue:1"),
        ("huir gd 11 sue:2", "agi gd11 sue:2"),
        ("huir sue:0", "agi gd9"),
        ("huir por el tejado", "agi gd9 sue:1"),
        ("tajo # al orco", "2d+1 daño"),
        ("espiar +1", "men +1 dif 7 en secreto"),
        ("trepar en secreto", "3d-medio fis atl dif 7 en secreto"),
        ("1d20 espada", "1d20"),
        ("3d espada", "3d"),
        ("soc dif 5 quiero saber más", "soc dif 5"),
        ("1d6[espada]", "1d6[espada]"),
    ],
)
def test_what_is_typed_with_a_macro_adds_to_it_or_replaces_its_part(typed, meant, is_older):
    ctx = holding(LINES) if is_older else saved()
    assert order_of(ctx, typed) == order_of(holding({}), meant)


@pytest.mark.parametrize(
    "typed",
    ["2*espada", "1d20 + espada", "espada + tajo", "trepar*2", "espada x2", "espada 2"],
)
def test_what_does_not_compose_is_refused(typed):
    with pytest.raises(Refusal):
        order_of(saved(), typed)


@pytest.mark.parametrize(
    "name", ["fis", "Agilidad", "muy difícil", "d20", "df", "kh", "horror", "pilotar", "a:b", ""]
)
def test_a_name_that_a_roll_could_be_taken_for_is_refused(name):
    with pytest.raises(Refusal, match="macro-name"):
        read_macro_name(name, Setting(System.D6, System.D6, ("pilotar",)))


def test_a_macro_is_its_terms_and_its_line_is_never_read_again():
    macro = saved().actor.macros["espiar"]
    assert macro.terms == (
        SavedTerm("attribute", "men", {}),
        SavedTerm("difficulty", "number", {"target": 7}),
        SavedTerm("secret", "yes", {}),
    )
    ctx = holding({"espiar": replace(macro, line="2d6")})
    assert order_of(ctx, "espiar") == order_of(ctx, "men dif 7 en secreto")


@pytest.mark.parametrize(
    "change",
    [{"grammar": "none"}, {"terms": (SavedTerm("attribute", "none", {}),)}, {"comment": "x" * 999}],
)
def test_a_macro_from_a_file_must_be_one_that_can_be_called(change):
    macro = saved().actor.macros["trepar"]
    assert is_sound_macro(macro)
    assert not is_sound_macro(replace(macro, **change))


@pytest.mark.parametrize(
    "line",
    [
        "agi gd9 menos uno por la lluvia",
        "agi gd9 menos uno",
        "men oculta",
        "magia 2d",
        "espada +1",
        "menos 1d20",
        "2d6 fácil",
    ],
)
def test_an_upgrade_keeps_as_typed_what_it_could_read_in_another_way(line):
    assert upgrade_macro("mía", line, FantasiaRules()) == line


def test_an_old_macro_of_the_other_game_is_asked_about():
    # It was MEN + CON of Sistema D6, and the same line is now a check of MEN.
    macros = {"saber": upgrade_macro("saber", "men con dif 7", FantasiaRules())}
    with pytest.raises(Refusal, match="macro-unread"):
        expand_roll_macro(holding(macros, FantasiaRules()), "saber")


def test_an_upgrade_keeps_a_plain_rolls_secrecy_and_comment():
    macro = upgrade_macro("espiar", "men gd7 secreta:sí # la carta", FantasiaRules())
    assert (macro.kind, macro.comment, macro.terms[-1].slot) == (Kind.ROLL, "la carta", "secret")


async def test_a_macro_may_use_a_thing_from_any_command(console):
    await console.play(f"{TABLE}ana> /macro guardar trago tirada:usar poción")
    assert "Poción ×1" in await console.play("dice> 3\nana> /tirar trago")
    assert "**Poción** · PV +4" in await console.play("dice> 4\nana> @Cubilete trago")


async def test_a_macro_of_an_attack_takes_another_target_and_a_bonus(console):
    await console.play(f"{TABLE}ana> /macro guardar tajo tirada:espada +1 a Kael")
    # 3 + 4, AT 1 and the two bonuses.
    shown = await console.play("dice> 3 4 1 1\nana> /atacar tajo +2 a Auron")
    assert "**11** contra DE 8" in shown
    assert "Kael → Auron" in shown


async def test_a_macro_of_a_table_keeps_its_secrecy_in_the_panel(console):
    await console.play(f"{TABLE}gm> /macro guardar cielo tirada:tabla clima en secreto\ngm> /panel")
    assert "**lluvia**" in await console.play("dice> 2\ngm> [cielo]")
    assert "lluvia" not in str(console.discord.seen_by("ana"))


async def test_a_question_about_a_line_to_save_has_buttons_that_save_it(console):
    await console.play(f"{TABLE}ana> /macro guardar salto tirada:agi gd9 salto 3 metros")
    assert "agi gd9 # salto 3 metros" in await console.play("ana> [Es un comentario]")
    assert "«salto 3 metros»" in await console.play("dice> 1 1\nana> /tirar salto")
