"""Whom a line or an option names."""

import pytest

from bot.core.context import Context
from bot.core.groups import Aim
from bot.core.table import Character, Member, Table
from bot.grammar.grammar import Grammar, Slot
from bot.grammar.holes import HOLES
from bot.grammar.reader import read, write
from bot.reading import targets
from mechanics.d6.rules import D6Rules
from mechanics.refusal import Refusal
from tests.samples import d6_sheet

GM, ANA, BEA = Member(1, 101, "Gema"), Member(2, 102, "Ana"), Member(3, 103, "Bea")
NPCS = ["Goblin 1", "Goblin 2", "Lobo de ceniza 1", "Lobo de ceniza 2", "Hombre sin Rostro"]
NPCS += ["Padre Julián", "Sal y Pimienta", "Daño"]
LINE = Grammar(
    "aimed",
    [Slot("roll.dice", subject=True), Slot("roll.damage"), *targets.TARGET_SLOTS],
    holes=HOLES | targets.TARGET_HOLES,
    is_action=True,
)


def context(actor=GM):
    sheet = d6_sheet()
    cast = [Character(id=10, name="Bruno", sheet=sheet, owner=ANA.id)]
    cast += [Character(id=11, name="Elena", sheet=sheet, owner=BEA.id)]
    cast += [Character(id=20 + at, name=name, sheet=sheet) for at, name in enumerate(NPCS)]
    cast += [Character(id=50, name="Espía", sheet=sheet, is_hidden=True)]
    table = Table(
        id=1,
        guild_id=1,
        name="La casa",
        rules=D6Rules(),
        gms=(GM.id,),
        playing={ANA.id: 10, BEA.id: 11},
        characters={each.id: each for each in cast},
        members={each.user_id: each for each in (GM, ANA, BEA)},
    )
    return Context(table=table, actor=actor)


def named(line, option=None, actor=GM, aim=None):
    ctx = context(actor)
    reading = read(line, LINE, names=targets.target_names(ctx), given=["target"] * bool(option))
    return ", ".join(each.name for each in targets.targets_of(ctx, reading, option, aim))


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("2d6", ""),
        ("2d6 daño", ""),
        ("2d6 a Daño", "Daño"),
        ("2d6 a Bruno y Elena", "Bruno, Elena"),
        ("a bruno, a elena 2d6", "Bruno, Elena"),
        ("2d6 a todos menos Bruno", "Elena"),
        ("2d6 menos Bruno", "Elena"),
        ("2d6 al goblin 1 y al goblin 2", "Goblin 1, Goblin 2"),
        ("2d6 contra todos los goblins", "Goblin 1, Goblin 2"),
        ("2d6 a los lobos salvo el lobo 1", "Lobo de ceniza 2"),
        ("2d6 lobo 1", "Lobo de ceniza 1"),
        ("2d6 al hombre sin rostro", "Hombre sin Rostro"),
        ("2d6 a Julián sin piedad", "Padre Julián"),
        ("2d6 a Bea", "Elena"),
        ("2d6 a <@102>", "Bruno"),
        ("objetivo:Bru, goblin2 2d6", "Bruno, Goblin 2"),
        ("2d6 a mi hermana", ""),
        ("2d6 al goblin 1 y al 2", "Goblin 1, Goblin 2"),
        ("2d6 al goblin 1 y al 2 por la espalda", "Goblin 1, Goblin 2"),
        ("2d6 al lobo 2 y 1", "Lobo de ceniza 2, Lobo de ceniza 1"),
        ("2d6 al segundo goblin", "Goblin 2"),
        ("2d6 contra el primer goblin y Bruno", "Goblin 1, Bruno"),
        ("2d6 lobo 1 por la espalda", "Lobo de ceniza 1"),
        ("2d6 a Bruno y luego huyo", "Bruno"),
        ("2d6 a Bruno. Qué susto", "Bruno"),
        ("2d6 a oscuras", ""),
        ("2d6 contra el veneno", ""),
        ("2d6 para ver a Marcus", ""),
    ],
)
def test_a_line_names_its_targets(line, expected):
    assert named(line) == expected


@pytest.mark.parametrize(
    ("option", "expected"),
    [
        (None, "Bruno, Elena"),
        ("Ele,bru", "Elena, Bruno"),
        ("Sal y Pimienta y Padre Jul", "Sal y Pimienta, Padre Julián"),
        ("goblin, Hombre sin Rostro menos goblin 2", "Goblin 1, Hombre sin Rostro"),
        ("todos menos Bruno, sin Goblin 1", "Elena"),
        ("@Ana", "Bruno"),
    ],
)
def test_an_option_lists_characters(option, expected):
    assert ", ".join(each.name for each in targets.read_name_list(context(), option)) == expected


@pytest.mark.parametrize(
    ("line", "option", "reason"),
    [
        ("2d6 al goblin 1 y al 3", None, "number-or-comment"),
        ("2d6 al goblin 1 y 2 guardias huyen", None, "number-or-comment"),
        ("2d6 a elna", None, "unknown-target"),
        ("2d6 por la caída a elna", None, "unknown-target"),
        ("2d6 a pepe", None, "unknown-target"),
        ("2d6 a Bruno y Pepe", None, "unknown-target"),
        ("2d6 bruno y elna", None, "unknown-target"),
        ("2d6 Bruno me empuja", None, "target-or-comment"),
        ("mientras cubro a Elena 2d6", None, "target-or-comment"),
        ("2d6 a todos menos el jefe", None, "spared-unknown"),
        ("2d6 mientras cubro a Elena", None, "term-or-comment"),
        ("2d6 a Elena", "Bruno", "targets-twice"),
    ],
)
def test_a_doubtful_target_is_asked_about(line, option, reason):
    with pytest.raises(Refusal) as refused:
        named(line, option)
    assert refused.value.reason == reason


@pytest.mark.parametrize(
    ("line", "expected"),
    [("2d6 a elna", "Elena"), ("2d6 a Bruno y julain", "Bruno, Padre Julián")],
)
def test_a_misspelt_name_is_offered_as_the_table_spells_it(line, expected):
    with pytest.raises(Refusal) as refused:
        named(line)
    assert named(refused.value.fixes[0]) == expected


def test_a_hidden_npc_is_no_name_to_a_player():
    assert named("2d6 al espaí", actor=ANA) == ""
    assert named("2d6 al espía") == "Espía"
    assert named("2d6 al espía", actor=ANA) == ""


def test_an_attack_asks_which_copy_and_which_side():
    aim = Aim(context().table.characters[10])
    for line, reason in ("2d6 al goblin", "which-character"), ("2d6 a todos", "which-side"):
        with pytest.raises(Refusal, match=reason):
            named(line, aim=aim)


def test_targets_are_written_as_they_are_read():
    names = targets.target_names(context())
    reading = read("2d6 a los goblins y a Bea salvo el goblin 2", LINE, names=names)
    assert read(write(LINE, reading.terms, names=names), LINE, names=names) == reading
