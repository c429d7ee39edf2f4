import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.core.games import game_for
from bot.core.registry import System
from bot.features.dice.rolls.cards import preview, unstored_roll_card
from bot.features.dice.rolls.play import throw
from bot.reading.roll_orders import read_roll
from bot.reading.rollers import stake_fixes
from bot.reading.rolls import Setting
from bot.ui.markup import unescape, width
from bot.ui.refusals import refusal_card
from mechanics.d6.rules import D6Rules
from mechanics.dice.source import FairDice, ScriptedDice
from mechanics.fantasia.rules import FantasiaRules
from mechanics.pools import LUCK_POINTS
from mechanics.refusal import Refusal
from tests.samples import d6_sheet, fantasia_sheet

D6 = (System.D6, D6Rules(), d6_sheet())
FANTASIA = (System.FANTASIA, FantasiaRules(), fantasia_sheet().moved(LUCK_POINTS, -1))
TIRAR_IN_FANTASIA = (System.D6, *FANTASIA[1:])
CHEQUEO_IN_D6 = (System.FANTASIA, *D6[1:])
TIRAR_ALONE = (System.D6, None, None)
CHEQUEO_ALONE = (System.FANTASIA, None, None)

READINGS = {
    "d6": (
        D6,
        [
            ("3D medio + 2", "3d-medio · mod. +2"),
            ("3d – medio fis atl dif7", "3d-medio · FIS +2 · ATL +3 · contra Dif. 7"),
            ("3dmedio", "3d-medio"),
            ("3d-1", "3d-1"),
            ("3d fis atl", "3d-medio · FIS +2 · ATL +3"),
            ("3d6 +fis atl", "3d6 · FIS +2 · ATL +3"),
            ("3d6 dif 10", "3d6 · contra 10 (cuenta el total)"),
            ("Físico + Atléticas Dif. 8", "1d · FIS +2 · ATL +3 · contra Dif. 8"),
            ("dif:8 ATL, FIS.", "1d · FIS +2 · ATL +3 · contra Dif. 8"),
            ("fis con atl vs 6", "1d · FIS +2 · ATL +3 · contra Dif. 6"),
            ("fis y atl >=6", "1d · FIS +2 · ATL +3 · contra Dif. 6"),
            ("men+con dif 7", "1d · MEN +1 · CON +0 · contra Dif. 7"),
            ("men con dif 7", "1d · MEN +1 · CON +0 · contra Dif. 7"),
            ("men con", "1d · MEN +1 · CON +0"),
            ("fis atletismo salto el foso", "1d · FIS +2 · ATL +3 · «salto el foso»"),
            ("tomo 3 soc+ret", "toma 3 · SOC +0 · RET +1"),
            ("fis menos 1 dif 7", "1d · FIS +2 · mod. −1 · contra Dif. 7"),
            ("2d6 más 3", "2d6 +3"),
            ("tres dados fis", "3d-medio · FIS +2"),
            ("sin tirar fis", "toma 3 · FIS +2"),
            ("REF 6", "1d · SUB +1 · MEN +1 · contra Dif. 6"),
            ("tiro fis con", "1d · FIS +2 · CON +0"),
            ("1d6 −2", "1d6 -2"),
            ("1d + -1", "1d + -1"),
            ("2d daño", "2d · «daño»"),
            ("2d esquivar", "2d · «esquivar»"),
            ("2 dados +1", "2d +1"),
            (
                "fis com +1 # le pego con 2 sillas",
                "1d · FIS +2 · COM +3 · mod. +1 · «le pego con 2 sillas»",
            ),
            ("fis sube la cuerda", "1d · FIS +2 · «sube la cuerda»"),
            ("reflejos dif 6", "1d · SUB +1 · MEN +1 · contra Dif. 6"),
            ("soc rec dif 4", "1d · SOC +0 · REC +1 · contra Dif. 4"),
            ("men ocultismo afortunado", "1d · MEN +1 · OCU +0 · con Afortunado"),
            ("(fis+atl) dif 7", "1d · FIS +2 · ATL +3 · contra Dif. 7"),
            ("fis\u00a0atl\u200b  dif 7", "1d · FIS +2 · ATL +3 · contra Dif. 7"),
            ("1d20+5 (ataque)", "1d20+5 · «(ataque)»"),
            ("ataque - 1d20+5", "1d20+5 · «ataque»"),
            ("2d6[Fuego] + 1", "2d6[Fuego] + 1"),
            ("2d6 combate", "2d6 · «combate»"),
            ("2d6 @everyone <@&1> **Ana_", "2d6 · «@everyone <@&1> **Ana_»"),
            ("2d6 [x](http://a.b)", "2d6 · «[x](http://a.b)»"),
            ("fis atl df 7", "1d · FIS +2 · ATL +3 · contra Dif. 7"),
            ("3d6 medio", "3d-medio"),
            ("fis combate de ayer", "1d · FIS +2 · COM +3 · «de ayer»"),
            ("fis com escopeta", "1d · FIS +2 · COM +3 · «escopeta»"),
        ],
    ),
    "fantasia": (
        FANTASIA,
        [
            ("Agilidad gd 9", "2d · AGI +1 · contra GD 9 (Difícil)"),
            ("agi dificil", "2d · AGI +1 · contra GD 9 (Difícil)"),
            ("agi 9", "2d · AGI +1 · contra GD 9 (Difícil)"),
            ("agi gd difícil 🙏", "2d · AGI +1 · contra GD 9 (Difícil) · «🙏»"),
            ("fuerza MUY  difícil.", "2d · FUE +1 · contra GD 11 (Muy difícil)"),
            ("fue normal", "2d · FUE +1 · contra GD 7 (Normal)"),
            ("agi facil salto", "2d · AGI +1 · contra GD 5 (Fácil) · «salto»"),
            ("2D+agi −1 vs 9", "2d · AGI +1 · mod. −1 · contra GD 9 (Difícil)"),
            (
                "agi GD: 11 +2 licencia",
                "2d · AGI +1 · mod. +2 · contra GD 11 (Muy difícil) · «licencia»",
            ),
            ("salto el foso agi gd8", "2d · AGI +1 · contra GD 8 · «salto el foso»"),
            ("men gd8 con 1 de suerte", "2d · MEN +0 · contra GD 8 · 🍀 1 dado de Suerte"),
            ("men gd8 🍀", "2d · MEN +0 · contra GD 8 · 🍀 1 dado de Suerte"),
            ("men 🍀🍀 gd8", "2d · MEN +0 · contra GD 8 · 🍀 2 dados de Suerte"),
            ("sue 2 men gd8", "2d · MEN +0 · contra GD 8 · 🍀 2 dados de Suerte"),
            ("men gd8 sue:0", "2d · MEN +0 · contra GD 8"),
            ("men gd8 deséenme suerte", "2d · MEN +0 · contra GD 8 · «deséenme suerte»"),
            ("suerte gd 8", "2d · SUE +3 · contra GD 8"),
            ("sue 8", "2d · SUE +3 · contra GD 8"),
            ("evasión gd -1", "2d · EV +4 · contra GD −1"),
            ("bloqueo magico sue 2", "2d · BM +3 · 🍀 2 dados de Suerte"),
            ("ataque mágico gd8", "2d · MA +0 · contra GD 8"),
            ("agi gd8 salto con fuerza", "2d · AGI +1 · contra GD 8 · «salto con fuerza»"),
            ("tirada de fuerza para empujar", "2d · FUE +1 · «para empujar»"),
            ("ma 8", "2d · MA +0 · contra GD 8"),
            ("at", "2d · AT +1"),
            ("2d+3 gd8", "2d · mod. +3 · contra GD 8"),
            ("4d6kh3", "4d6kh3"),
            ("salto con fuerza gd9", "2d · FUE +1 · contra GD 9 (Difícil) · «salto»"),
        ],
    ),
    "tirar in fantasia": (
        TIRAR_IN_FANTASIA,
        [
            ("men dif 8", "2d · MEN +0 · contra GD 8"),
            ("3d-medio", "3d-medio"),
            ("3d", "3d"),
            ("3d6+fue", "3d6 · FUE +1"),
            ("2d+fue daño sue:1", "2d · FUE +1 · 🍀 1 dado de Suerte · «daño»"),
            ("1d20+5 fuerza", "1d20+5 · «fuerza»"),
            ("1d6 pv", "1d6 · «pv»"),
        ],
    ),
    "chequeo in d6": (
        CHEQUEO_IN_D6,
        [
            ("men dif 8", "1d · MEN +1 · contra Dif. 8"),
            ("agi+2 gd8", "2d · AGI +0 · mod. +2 · contra GD 8"),
        ],
    ),
    "tirar alone": (
        TIRAR_ALONE,
        [
            ("3d dif 7", "3d · contra 7 (cuenta el total)"),
            ("fis+2 atl+3", "1d · FIS +0 · ATL +0 · mod. +5"),
            ("agi gd8", "2d · AGI +0 · contra GD 8"),
            ("1d20+5 ataque", "1d20+5 · «ataque»"),
            ("1d20 + 3 iniciativa", "1d20 + 3 · «iniciativa»"),
            ("2d6 de daño", "2d6 · «de daño»"),
            ("d20 tirada normal", "d20 · «tirada normal»"),
            ("6x 4d6kh3", "6x 4d6kh3"),
        ],
    ),
    "chequeo alone": (
        CHEQUEO_ALONE,
        [
            ("3d-medio", "3d-medio"),
            ("men 8", "2d · MEN +0 · contra GD 8"),
        ],
    ),
}

ASKS = {
    "d6": (
        D6,
        [
            ("fis con cuidado dif 7", "term-or-comment", "fis dif 7 # con cuidado"),
            ("men con busco el libro", "term-or-comment", "men con # busco el libro"),
            ("fis com le pego con 2 sillas", "number-or-comment", "fis com # le pego con 2 sillas"),
            (
                "soc recuerdo el combate de ayer",
                "term-or-comment",
                "soc combate # recuerdo el combate de ayer",
            ),
            ("corro fis y salto", "unread-words", "fis # corro … y salto"),
            (
                "2d6 por lo menos 3 heridos",
                "term-or-comment",
                "2d6 menos 3 # por lo menos 3 heridos",
            ),
            (
                "fis atl dif 7 un salto dificil de 3 metros",
                "number-or-comment",
                "fis atl dif 7 # un salto dificil de 3 metros",
            ),
            ("1d20 *ataco* +5", "term-or-comment", "1d20 +5 # *ataco*"),
            ("sub dif 6", "goes-with-more", "fis sub dif 6"),
            ("fis atl dificil", "numeric-difficulty", "fis atl # dificil"),
            ("fis+atl 2", "number-or-comment", "fis+atl +2"),
            ("gis atl dif 7", "near-word", "fis atl dif 7"),
            ("fis alt dif 7", "term-or-comment", "fis atl dif 7"),
            ("fis atl dfi7", "near-word", "fis atl dif7"),
            ("3d-meido", "near-word", "3d-medio"),
            ("3d meido", "near-word", "3d medio"),
            ("3d dif 7", "median-or-sum", "3d-medio dif 7"),
            ("fis men", "second-answer", "men # fis"),
            ("fis atl com", "second-answer", "fis com # atl"),
            ("fis dif 5 dif 6", "second-answer", "fis dif 6 # dif 5"),
            ("1d toma 3 fis", "second-answer", "1d fis # toma 3"),
            ("reflejos atl", "second-answer", "reflejos # atl"),
            ("men con cuidado dif 7", "term-or-comment", "men dif 7 # con cuidado"),
            ("fis atl quien:Elena", "unknown-option", "fis atl # quien:Elena"),
            ("fis-atl", "term-or-comment", "fis atl"),
            ("fis atl > 7", "unread-words", "fis atl # > 7"),
            ("fis atl *2", "number-or-comment", "fis atl # *2"),
            ("fis atl dif-7", "several-readings", "fis atl dif 7"),
            ("fis sala-3", "term-or-comment", "fis -3 # sala"),
            ("fis atl +", "unread-words", "fis atl # +"),
            ("men con afortunado", "several-readings", "men afortunado"),
            ("men con para leer", "term-or-comment", "men con # para leer"),
            ("men dif siete", "difficulty-needs-number", None),
            ("fis sue:1", "no-luck-in-d6", "fis # sue:1"),
            ("toma 3 fis afortunado", "fortune-on-take", "toma 3 fis # sin afortunado"),
            ("fis afortunado", "pool-short", "fis # sin afortunado"),
            ("20", "no-dice", "1d20"),
            ("dif 7", "no-dice", "fis dif 7"),
            ("# solo un comentario", "nothing-to-roll", None),
            ("fis ⟶ 1d · FIS +2 dif 7", "line-has-preview", "fis"),
            ("x" * 301, "line-too-long", None),
            ("999999999d", "dice-too-many", None),
            ("1d/0", "dice-zero-divisor", None),
            ("4d6 + 1 k3 # atributo", "dice-loose-operator", "4d6k3 + 1 # atributo"),
            ("1d20 ataque 5", "number-or-comment", "1d20 # ataque 5"),
        ],
    ),
    "fantasia": (
        FANTASIA,
        [
            ("agi dificil gd9", "second-answer", "agi gd9 # dificil"),
            (
                "espiritu 7 convenzo al guardia de que fue facil",
                "term-or-comment",
                "espiritu 7 # convenzo al guardia de que fue facil",
            ),
            ("agi salto 6 metros", "number-or-comment", "agi # salto 6 metros"),
            ("agi salto 6 metros sue:1", "number-or-comment", "agi sue:1 # salto 6 metros"),
            ("agi salto sue:1 y caigo", "term-or-comment", "agi sue:1 # salto sue:1 y caigo"),
            ("agi 8 tengo 2 de suerte", "number-or-comment", "agi 8 # tengo 2 de suerte"),
            ("sue gd9 sue:1", "luck-on-luck", "sue gd9 # sin sue:1"),
            ("sue gd9 sue 1", "luck-on-luck", "sue gd9 # sin sue 1"),
            ("suerte gd9 🍀", "luck-on-luck", "suerte gd9 # sin 🍀"),
            ("bloqueo magico extremo sue 3", "pool-short", "bloqueo magico extremo # sin sue 3"),
            ("agi facil gd 9", "second-answer", "agi gd 9 # facil"),
            ("agi 2", "number-or-comment", "agi +2"),
            ("agi gd9 7", "number-or-comment", "agi gd9 +7"),
            ("agi subo al piso 7", "number-or-comment", "agi # subo al piso 7"),
            ("4d agi", "dice-beyond-pair", None),
            ("agi +1d gd9", "dice-beyond-pair", None),
            ("agi gd9 con suerte", "luck-or-check", "agi gd9 sue:1"),
            ("agi gd9 sue+2", "luck-or-check", "agi gd9 sue:2"),
            ("fue un salto gd9", "term-or-comment", "fue gd9 # un salto"),
            ("agi salto facil", "term-or-comment", "agi facil # salto"),
            ("agi gd9 2 salto el foso", "number-or-comment", "agi gd9 +2 salto el foso"),
            ("agi medio", "unknown-grade", "agi # medio"),
            ("agilidda gd9", "near-word", "agilidad gd9"),
            ("agi dificl", "near-word", "agi dificil"),
            ("agi dg 9", "number-or-comment", "agi gd 9"),
            ("agi gd9 seu:2", "near-word", "agi gd9 sue:2"),
            ("men atl", "other-game", "men # atl"),
            ("gd9", "which-check", "fue gd9"),
        ],
    ),
    "tirar in fantasia": (
        TIRAR_IN_FANTASIA,
        [
            ("2d6 sue:1", "luck-on-plain-dice", "2d6 # sin sue:1"),
        ],
    ),
}


def cases(groups):
    return [
        pytest.param(place, *row, id=f"{name}: {row[0][:40]}")
        for name, (place, rows) in groups.items()
        for row in rows
    ]


def planned(line, place):
    reading, order = read_roll(line, Setting.of(*place))
    return reading, order, game_for(order.intent, place[1]).plan(order.intent, place[2])


def roll(line, place, dice):
    reading, order, plan = planned(line, place)
    with stake_fixes(reading):
        return throw(plan, order.stake, place[2], dice, comment=order.comment)[0]


@pytest.mark.parametrize(("place", "line", "reading"), cases(READINGS))
def test_a_line_is_read_as_it_was_meant(place, line, reading):
    assert unescape(preview(*planned(line, place)[1:])) == reading


@pytest.mark.parametrize(("place", "line", "reason", "way_on"), cases(ASKS))
def test_a_doubtful_line_asks_and_draws_no_die(place, line, reason, way_on):
    with pytest.raises(Refusal) as asked:
        roll(line, place, ScriptedDice())
    assert asked.value.reason == reason
    if way_on:
        assert way_on in asked.value.fixes
        # It raises no other question.
        planned(way_on, place)


PIECES = """fis atl con men agi fue sue suerte de dif gd vs facil medio dificil 3d 2d 1d6 4d6kh3
    3d-medio toma 3 2 9 0 1000 + - * / ( ) [ ] # : = >= > ! . , 🍀 sue:1 afortunado daño salto x
    6x reflejos def pv @everyone ` \\ _ İ ß"""
LINES = st.lists(
    st.tuples(
        st.sampled_from(PIECES.split()) | st.text(max_size=3), st.sampled_from([" ", " ", ""])
    ),
    max_size=7,
).map(lambda pieces: "".join(piece + gap for piece, gap in pieces))
PLACES = [D6, FANTASIA, TIRAR_IN_FANTASIA, CHEQUEO_IN_D6, TIRAR_ALONE, CHEQUEO_ALONE]


@settings(max_examples=600, derandomize=True, deadline=None, database=None)
@given(LINES, st.sampled_from(PLACES))
def test_any_line_gives_a_card_that_fits_or_a_known_refusal(line, place):
    try:
        card = unstored_roll_card(roll(line, place, FairDice()), place[0], secret=False)
    except Refusal as refusal:
        card = refusal_card(refusal, line)
    assert 0 < width(card.text) <= 2000


@pytest.mark.parametrize(
    ("line", "comment", "notation", "again"),
    [
        ("2d+1 # salto", "salto", "", "2d+1 # salto"),
        ("2d+1 sue:1 # me escondo", "me escondo", "", "2d+1 # me escondo"),
        ("2d+1 # daño", "daño", "2d+1", "2d+1 # daño"),
        ("2d+1 salto el foso # de noche", "salto el foso · de noche", "", None),
    ],
)
def test_a_roll_that_was_read_before_takes_its_new_comment(line, comment, notation, again):
    setting = Setting(System.FANTASIA, System.FANTASIA)
    read_roll(f"{line.partition(' # ')[0]} # otra cosa", setting)
    _, order = read_roll(line, setting)
    assert (order.comment, order.intent.notation, order.line) == (comment, notation, again or line)
