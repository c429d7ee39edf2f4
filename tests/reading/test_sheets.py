"""The lines of sheets, NPCs, dotes, improvements and settings: what each means, or what it asks."""

from dataclasses import replace

import pytest

from bot.core.games import game_of
from bot.core.settings import Settings
from bot.core.table import Character
from bot.grammar.reader import write
from bot.grammar.terms import Term
from bot.reading import sheets
from bot.reading.npcs import npc_order
from bot.reading.saved import restored, saved
from bot.reading.settings import Choice, read_settings, settings_of
from bot.ui.refusals import refusal_text
from mechanics.d6.feats import Dote, Feat
from mechanics.d6.rules import D6Rules, DamageRule, SaveRule
from mechanics.fantasia.rules import FantasiaRules
from mechanics.pools import HEALTH
from mechanics.refusal import Refusal
from mechanics.states import Scale
from tests.samples import D6_TABLE, FANTASIA_TABLE, d6_sheet, fantasia_sheet

D6, FANTASIA = game_of(D6Rules(personal_technique=True)), game_of(FantasiaRules())


def reading(game, kind, line, sheet=None):
    grammar = getattr(sheets.dialect(game.rules.kind).grammars, kind)
    return sheets.read_sheet(line, grammar, game, sheet)


def npc(game, line):
    return npc_order(reading(game, "npc", line), game)


def edited(game, line):
    sheet = d6_sheet() if game is D6 else fantasia_sheet()
    before = Character(id=1, name="Ada", sheet=sheet, owner=1, notes="viejas")
    return sheets.edited(reading(game, "edit", line, sheet), game, before)


def question(read, *arguments):
    with pytest.raises(Refusal) as refused:
        read(*arguments)
    assert refusal_text(refused.value)
    return refused.value


@pytest.mark.parametrize(
    ("line", "name", "copies"),
    [
        ("Goblin x3", "Goblin", 3),
        ("x3 Goblin pv8", "Goblin", 3),
        ("Goblin pv8 x3", "Goblin", 3),
        ("3 lobos de ceniza de8", "lobos de ceniza", 3),
        ("dos goblins", "goblins", 2),
        ("Dos Caras pv9", "Dos Caras", None),
        ("Un extraño pv4", "Un extraño", None),
        ("Goblin 2 pv8", "Goblin 2", None),
        ("Rey Rata 30 pv fuerza 2", "Rey Rata", None),
        ("Goblin 2 pv 8", "Goblin 2", None),
        ("Sala A pv5", "Sala A", None),
        ("pv8 nombre: Mary Sue", "Mary Sue", None),
        ('"Aliado misterioso" pv9', "Aliado misterioso", None),
        ("Ogro equipo: Poción x2, Cuerda", "Ogro", None),
    ],
)
def test_an_npcs_name_and_copies(line, name, copies):
    order = npc(FANTASIA, line)
    assert (order.description.character.name, order.copies) == (name, copies)


@pytest.mark.parametrize(
    ("line", "affinities"),
    [
        ("Yeti débil al fuego", {"fuego": Scale.DOUBLE}),
        ("Yeti débil: fuego y rayo", {"fuego": Scale.DOUBLE, "rayo": Scale.DOUBLE}),
        ("Yeti débil: fuego débil: rayo", {"fuego": Scale.DOUBLE, "rayo": Scale.DOUBLE}),
        ("Yeti equipo: Garra 1d resiste: físico", {"fisico": Scale.HALF}),
        ("Yeti inmune: luz sagrada pv9", {"luz sagrada": Scale.NONE}),
        ("Yeti débil: el fuego y la sal", {"fuego": Scale.DOUBLE, "sal": Scale.DOUBLE}),
        ("Yeti inmune al fuego y a la sal", {"fuego": Scale.NONE, "sal": Scale.NONE}),
        ("Yeti inmune: nada", {}),
    ],
)
def test_affinities(line, affinities):
    sheet = npc(FANTASIA, line).description.character.sheet
    assert {name: each.scale for name, each in sheet.affinities.items()} == affinities


@pytest.mark.parametrize(
    ("listed", "feats"),
    [
        ("recio remate toma 3", [Feat(Dote.TOUGH), Feat(Dote.FINISHER)]),
        ("recio x2, -recio, iniciativa 3", [Feat(Dote.TOUGH)]),
        ("especialización con", [Feat(Dote.TECHNIQUE, "con")]),
        ("especialización en derribo", [Feat(Dote.HOLD, "derribo")]),
        ("toma llave y evasión", [Feat(Dote.HOLD, "llave"), Feat(Dote.EVASION)]),
        ("luchadora con mente usando rifles", [Feat(Dote.UNCONVENTIONAL, "rifle", "men")]),
        ("Salvación mejorada (Voluntad)", [Feat(Dote.SAVE, "vol")]),
        ("especialización cocina personal: Cocina 2", [Feat(Dote.TECHNIQUE, "Cocina")]),
    ],
)
def test_dotes(listed, feats):
    assert list(npc(D6, f"Bruno dotes: {listed}").description.character.sheet.feats) == feats


@pytest.mark.parametrize(
    ("game", "line", "reason", "fix"),
    [
        (D6, "Bruno fsi2 men1", "unread-sheet", "Bruno fis2 men1"),
        (D6, "Bruno fis men1", "score-needs-number", "Bruno men1 # fis"),
        (D6, "Bruno modo:", "unknown-mode", "Bruno # modo:"),
        (D6, "Bruno dotes: resio", "unknown-feat", "Bruno dotes: recio"),
        (D6, "Monje dotes: recio x2", "copies-or-stack", "Monje x2 dotes: recio"),
        (FANTASIA, "Olga +1", "unread-sheet", '"Olga +1"'),
        (FANTASIA, "Ana tribu: Elfa surte+1", "unread-sheet", "Ana tribu: Elfa suerte+1"),
        (FANTASIA, "Ana tribu: Elfa +1 surte", "unread-sheet", "Ana tribu: Elfa +1 suerte"),
        (FANTASIA, "Ana tribu: Elfo (gris)", "unread-sheet", 'Ana tribu: "Elfo (gris)"'),
        (FANTASIA, "Ogro daño 4", "gear-needs-key", "Ogro # daño 4"),
        (FANTASIA, "Ogro fue3 xp=20", "experience-is-adjusted", "Ogro fue3 # xp=20"),
        (FANTASIA, "Ogro fue3 fue2", "score-twice", "Ogro fue3 # fue2"),
        (
            FANTASIA,
            "Flan resiste: físico absorbe: hielo",
            "unread-sheet",
            "Flan resiste: físico # absorbe: hielo",
        ),
        (
            FANTASIA,
            "Flan débil: fuego resiste: Fuego",
            "affinity-twice",
            "Flan débil: fuego # resiste: Fuego",
        ),
    ],
)
def test_what_is_asked_and_its_first_answer(game, line, reason, fix):
    asked = question(npc, game, line)
    assert (asked.reason, asked.fixes[0]) == (reason, fix)
    npc(game, fix)


@pytest.mark.parametrize(
    ("game", "line", "told"),
    [
        (D6, "Bruno dotes: toma derrivo", "derribo"),
        (D6, "Bruno dote: luchador rifle", "soc"),
        (FANTASIA, "Ogro fue3 garrote 3d", "«equipo:»"),
        (FANTASIA, "Ogro garrote 3d fue3", "«equipo:»"),
        (FANTASIA, "Ana tribu: Hija de la Suerte +1", "«+1»"),
    ],
)
def test_a_refusal_says_what_the_line_lacks(game, line, told):
    assert told in refusal_text(question(npc, game, line))


@pytest.mark.parametrize("line", ["ausente hasta nuevo aviso", "altura: 16", "tiene mucho sueño"])
def test_no_answer_turns_stray_words_into_a_thing(line):
    assert not [fix for fix in question(edited, FANTASIA, line).fixes if "equipo" in fix]


@pytest.mark.parametrize(
    "line", ["fue=2 en secreto", "equipo: Amuleto en secreto", "profesion: Agente secreto"]
)
async def test_an_edit_that_may_ask_for_secrecy_is_not_published(console, line):
    await console.play(FANTASIA_TABLE)
    shown = await console.play(f"ana> /ficha editar {line}")
    assert shown.startswith("🔒")
    assert "La mesa ve los cambios" in shown


def test_an_absence_keeps_its_end_as_a_comment():
    fix = question(edited, FANTASIA, "ausente hasta nuevo aviso").fixes[-1]
    assert fix == "ausente # hasta nuevo aviso"
    assert edited(FANTASIA, fix).is_absent


def test_a_plain_number_for_a_score_that_a_tribe_raises_is_asked_about():
    # Her tribe and her profession each add 1 to her SUE, and nothing to her AGI.
    asked = question(edited, FANTASIA, "Suerte 4 agi 2")
    assert asked.reason == "base-or-total"
    total, base = (edited(FANTASIA, fix).sheet for fix in asked.fixes)
    assert (total.score("sue"), base.score("sue"), base.score("agi")) == (4, 6, 2)


async def test_so_is_one_for_a_technique_with_an_especializacion(console):
    await console.play(f"{D6_TABLE}ana> /ficha editar dote: especializacion com")
    await console.play("ana> /ficha editar combate 6")
    assert "COM 4 → **6**" in await console.play("ana> [combate 6 en total]")


@pytest.mark.parametrize(
    ("line", "notes"),
    [("notas: fis2 # y más", "fis2 # y más"), ("notas: #1 fan", "#1 fan"), ("notas:", "")],
)
def test_notes_run_to_the_end_and_are_never_the_public_comment(line, notes):
    assert edited(D6, line).notes == notes
    assert sheets.comment_of(reading(D6, "edit", line)) == ""


def test_a_signed_number_is_a_change_only_in_an_edit():
    assert edited(D6, "fis+1, +2 a retórica").sheet.scores == d6_sheet().scores | {
        "fis": 3,
        "ret": 3,
    }
    assert edited(D6, "pv máximo +2").sheet.size(HEALTH) == 19
    assert question(edited, D6, "fis-1").fixes == ("fis=1", "fis=-1")
    assert question(edited, D6, "pv 7").fixes == ("pv máximo 7",)


@pytest.mark.parametrize(
    ("game", "line"),
    [
        (D6, "A fis-1 sup2 personal: Juegos de azar 2 dotes: técnica Juegos de azar modo: toma 3"),
        (D6, "A dotes: luchador capoeira men, salvación reflejos personal: tecnología"),
        (FANTASIA, 'A fue1 dpm0 tribu: "Elfo (gris)" agi-1 profesion: Hijo del Azar sue+1 dpv3'),
        (FANTASIA, "A dpv4"),
    ],
)
def test_a_sheet_is_the_same_once_it_is_written_or_stored(game, line):
    dialect, typed = sheets.dialect(game.rules.kind), reading(game, "new", line)
    new = sheets.described(typed, game)
    terms = [Term("name", "new", {"name": "A"}), *dialect.terms(new.character.sheet, game)]
    written = write(dialect.grammars.new, terms, names=sheets.sheet_names(game))
    assert sheets.described(reading(game, "new", written), game) == new
    assert sheets.described(restored(saved(typed.terms), dialect.grammars.new), game) == new


def test_emptied_notes_do_not_take_in_the_profile_that_is_written_with_them():
    terms = [Term("notes", "none", {"blank": ""}), Term("nickname", "new", {"name": "Chispa"})]
    written = write(sheets.dialect("d6").grammars.edit, terms, names=sheets.sheet_names(D6))
    assert written == "apodo: Chispa notas:"


@pytest.mark.parametrize(
    ("line", "upgrade"),
    [
        ("quiero subir combate", "com"),
        ("técnica com a 4", "com"),
        ("com +1", "com"),
        ("dote técnica com", Feat(Dote.TECHNIQUE, "com")),
        ("evasión", Feat(Dote.EVASION)),
    ],
)
def test_an_improvement(line, upgrade):
    assert sheets.improvement_of(line, D6, [d6_sheet()]).upgrade == upgrade


@pytest.mark.parametrize("game", [D6, FANTASIA])
def test_every_value_of_every_setting_has_a_line(game):
    for setting in settings_of(game.rules.kind):
        for value in setting.values.values() if isinstance(setting, Choice) else ():
            after = read_settings(setting.line(value), Settings(game.rules, "A", False))
            assert after == Settings(replace(game.rules, **{setting.field: value}), "A", False)


@pytest.mark.parametrize(
    ("line", "changes"),
    [
        ("daño: 1d6 + arma y salvaciones suma", {"damage": DamageRule.DIE, "saves": SaveRule.ADDS}),
        ("técnicas +alquimia, supervivencia", {"techniques": ("ocu", "Alquimia", "sup")}),
        ("tecnicas -ocultismo +tec", {"techniques": ("tec",)}),
        ("técnicas ninguna", {"techniques": ()}),
        ("vetos huida y desorden sexual", {"vetoes": ("huida", "sexual")}),
    ],
)
def test_settings(line, changes):
    assert read_settings(line, Settings(D6Rules(), "A", False)).rules == D6Rules(**changes)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("empates nivel", "setting-value"),
        ("vetos", "unknown-setting"),
        ("naturales: sí", "unknown-setting"),
        ("daño dado chat sí", "unread-definition"),
    ],
)
def test_a_setting_that_is_asked_about(line, reason):
    assert question(read_settings, line, Settings(D6Rules(), "A", False)).reason == reason
