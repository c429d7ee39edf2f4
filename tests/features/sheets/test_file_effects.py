"""Effects and states in a sheet's file: as values, and as the lines of versions 1 and 2."""

import json

import pytest

from bot.features.characters.sheet_files.format import write_character
from mechanics.effects import Effect, Restock, Shift
from mechanics.pools import HEALTH
from mechanics.states import End, State
from mechanics.sums import Sum
from tests.features.sheets.test_files import changed, read, refusal


def with_effect(effect):
    thing = {"tipo": "objeto", "nombre": "Frasco", "efecto": effect}
    return changed("fantasia", rasgos=[thing], en_la_mano=None)


def giving(name, **terms):
    return Effect(gains={name.lower(): State(name, **terms)})


def health(notation, is_target=False):
    amount = Sum(notation=notation) if notation else None
    return Effect(shifts=(Shift(reserve=HEALTH, amount=amount, is_target=is_target),))


@pytest.mark.parametrize(
    ("line", "effect"),
    [
        ("pv -(1d+2)", health("-(1d+2)")),
        ("pv =5", health("5", is_target=True)),
        ("pv max", health(None, is_target=True)),
        ("gana oro -2", Effect(restocks=(Restock(name="gana oro", amount=Sum(notation="-2")),))),
        ('estado -"sordo y mudo"', Effect(lifts={"sordo y mudo": "sordo y mudo"})),
        ("estado -fase 2 (final)", Effect(lifts={"fase 2 (final)": "fase 2 (final)"})),
        ("estado +protegido hasta el alba", giving("protegido hasta el alba")),
        ("estado +sordo y at-1", giving("sordo y", modifiers={"at": -1})),
        ("estado +ciego 1d4 turnos at-2", giving("ciego 1d4 turnos", modifiers={"at": -2})),
        (
            "estado +T-800 (roto) pv -1d por turno pierde el turno hasta el descanso",
            giving("T-800 (roto)", each_turn={HEALTH: "-1d"}, loses_turn=True, ends=End.REST),
        ),
        # As a person may have edited it.
        ("Vida: +2d", health("2d")),
        (
            "estado +prisa, agilidad +2 por tres turnos",
            giving("prisa", modifiers={"agi": 2}, ends=End.TURNS, turns=3),
        ),
    ],
)
def test_a_line_keeps_its_meaning_and_so_do_the_values_written_for_it(line, effect):
    character = read("fantasia", with_effect(line))
    assert character.sheet.traits["objeto frasco"].effect == effect
    assert read("fantasia", write_character(character)) == character


def test_a_states_line_becomes_its_values():
    state = {"nombre": "prisa 3 turnos", "efecto": "agi+2 pm +1 por turno 1 turnos"}
    written = json.loads(write_character(read("fantasia", changed("fantasia", estados=[state]))))
    values = {"modificadores": {"agi": 2}, "por_turno": {"pm": "+1"}, "turnos": 1}
    assert written["estados"] == [{"nombre": "prisa 3 turnos", **values}]


@pytest.mark.parametrize(
    ("effect", "path", "reason"),
    [
        ("estado +prisa agu+2", "", "unread-definition"),
        ("pv +1, pv +2", "", "adjust-twice"),
        ({"reservas": {"pv": "2d"}}, " › reservas › pv", "file-wants-amount"),
        ({"reservas": {"pv": "+9999*999"}}, " › reservas › pv", "number-too-big"),
        ({"objetos": {"gil": "max"}}, " › objetos › gil", "file-wants-amount"),
        ({"quita": [*"abcde"], "da": [*"fghi"]}, "", "effect-limit"),
        (
            {"da": [{"nombre": "a", "turnos": 2, "hasta": "combate"}]},
            " › da › 1",
            "file-state-twice",
        ),
    ],
)
def test_a_bad_effect_is_named(effect, path, reason):
    facts = refusal("fantasia", with_effect(effect)).facts
    assert (facts["field"], facts["problems"][0].reason) == (f"rasgos › 1 › efecto{path}", reason)
