"""What is suggested for a half-typed line."""

import pytest

from bot.core.games import default_game
from bot.grammar.completing import completions
from bot.grammar.vocabulary import Vocabulary
from bot.reading import sheets
from bot.reading.effects import EFFECT
from tests.samples import FANTASIA_TABLE

NAMES = {
    **sheets.sheet_names(default_game("fantasia")),
    "state.name": Vocabulary.of(["veneno"]),
    "thing.name": Vocabulary.of(["Daga", "Poción de curación"]),
    "fantasia-sheet.tribe": Vocabulary.of(["Moguri"]),
}
NPC = sheets.dialect("fantasia").grammars.npc


def lines(text, grammar):
    return [each.line for each in completions(text, [grammar], NAMES)]


@pytest.mark.parametrize(
    ("typed", "grammar", "meant"),
    [
        ("estado +ve", EFFECT, "estado +veneno"),
        ("pv -3, estado +prisa hasta el de", EFFECT, "pv -3, estado +prisa hasta el descanso"),
        ("estado +veneno pv -2 ", EFFECT, "estado +veneno pv -2 por turno"),
        ("Ogro equ", NPC, "Ogro equipo:"),
        ("Ogro tribu:", NPC, "Ogro tribu: Moguri"),
        ("Ogro equipo: Daga 1d, 2 pocion de cu", NPC, "Ogro equipo: Daga 1d, 2 Poción de curación"),
        ("Ogro equipo: cura", NPC, "Ogro equipo: Poción de curación"),
        (
            "Ogro equipo: Aguijón efecto: estado +v",
            NPC,
            "Ogro equipo: Aguijón efecto: estado +veneno",
        ),
    ],
)
def test_it_finishes_words_and_names_at_any_depth(typed, grammar, meant):
    assert meant in lines(typed, grammar)


def test_a_slot_that_is_filled_or_only_asks_is_not_suggested():
    assert "Ogro nivel" in lines("Ogro niv", NPC)
    assert lines("Ogro nivel 2 niv", NPC) == []
    assert lines("pv -3 que", EFFECT) == []


def test_nothing_is_suggested_in_a_comment():
    assert lines("pv -3 # est", EFFECT) == []


async def test_a_player_is_never_suggested_the_gms_names(console):
    await console.play(FANTASIA_TABLE)
    await console.play("gm> /biblioteca guardar pnj Traidor pv8\ngm> /pnj crear Tramposo pv8")
    await console.play("gm> /biblioteca guardar tabla Trampas: foso; red")
    for typed, name in [
        ("/pnj crear Tra", "Traidor"),
        ("/tirar tabla Tra", "Trampas"),
        ("/ajustar pv -3 a Tra", "Tramposo"),
    ]:
        assert name in await console.play(f"gm> ?{typed}")
        assert name not in await console.play(f"ana> ?{typed}")
