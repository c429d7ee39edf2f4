"""Sentences beside valid lines. Both sets are model-written, the second without the first."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from bot.core.context import Attempt
from bot.core.dice import Tray
from bot.core.registry import System
from bot.features.combat.attacks import aiming
from bot.features.dice.opposed.reading import challenge
from bot.features.dice.requests.reading import request
from bot.features.inventory.shop.cog import buy
from bot.features.resources.adjustments.cog import adjust
from bot.features.story.telling import reading as rolls
from bot.games.d6.areas.cog import strike
from mechanics.dice.source import ScriptedDice
from mechanics.refusal import Refusal
from tests.properties.playing import table_of

TABLES = {
    "d6": """
        gm> /mesa crear d6 nombre:Casa
        dice> 3
        gm> /ficha crear igualmente Bruno fis2 men1 com3 atl4 con5 rec2 dotes: afortunado, sorpresa, remate, ofensivo equipo: pistola equipo: escopeta
        gm> /pnj crear Quasimodo pv9
        gm> /macro guardar trepada tirada:fis atl dif 7
        """,  # noqa: E501
    "fantasia": """
        gm> /mesa crear fantasia nombre:Cristales
        gm> /ficha crear igualmente Zeldarina fue2 agi1 men3 sue4 equipo: Espada 2d equipo: Piro magia 2d pm3
        gm> /pnj crear Quasimodo pv9
        """,  # noqa: E501
}
COMMANDS = {
    "tirar": lambda ctx, line: rolls.run_rolls(ctx, line, System.D6, False, None),
    "chequeo": lambda ctx, line: rolls.run_rolls(ctx, line, System.FANTASIA, False, None),
    "pedir": lambda ctx, line: request(ctx, line, None, None),
    "opuesto": lambda ctx, line: challenge(ctx, line, "Quasimodo"),
    "atacar": lambda ctx, line: aiming.attack_from_line(ctx, line, "Quasimodo", None),
    "area": lambda ctx, line: strike(ctx, line, "Quasimodo", None),
    "comprar": lambda ctx, line: buy(ctx, line, None),
    "ajustar": lambda ctx, line: adjust(ctx, line, None),
}
LINES = {
    "d6": """tirar fis atl dif 7; tirar soc; tirar 3d-medio; tirar reflejos dif 6; tirar 1d20+5
        tirar trepada; pedir men sub dif 5; opuesto fis; atacar pistola; atacar escopeta corta
        atacar pistola cobertura +1; area granada; comprar dif 6; ajustar pv -3
        ajustar cordura -1d""",
    "fantasia": """chequeo agi gd9; chequeo AGI GD9 sue:2; chequeo men; chequeo fuerza difícil
        tirar 2d+1; pedir esp gd7; opuesto fue; atacar espada; atacar piro sue:1
        atacar magia 2d pm3; ajustar pm -2""",
}
# Right after a roll's terms, these are more of them.
READ_IN_PART = ("en secreto ", "fácil, ", "facil, ", "Difícil que", "Con extremo ", "SORPRESA, ")


def outcome(ctx, command, line):
    """All that a line does, and its comment apart."""
    result = COMMANDS[command](replace(ctx, tray=Tray(ScriptedDice([3] * 20))), line)
    facts = dict(vars(result.event), line="")
    comment = facts.pop("reason" if command == "ajustar" else "comment")
    return (facts, result.table, result.secrecy), comment


def trials(ctx, game, sentences):
    for typed in LINES[game].replace("\n", ";").split(";"):
        command, line = typed.split(maxsplit=1)
        meant, _ = outcome(ctx, command, line)
        for sentence in sentences:
            for whole in (f"{line} {sentence}", f"{sentence} {line}"):
                try:
                    done, comment = outcome(ctx, command, whole)
                except Refusal as refusal:
                    yield "asked", f"/{command} {whole} ({refusal.reason})"
                else:
                    # A purchase takes its thing's name out of the sentence.
                    is_whole = sentence.removeprefix("—") in comment or command == "comprar"
                    fate = "changed" if done != meant else "meant" if is_whole else "cut"
                    yield fate, f"/{command} {whole} «{comment}»"


@pytest.mark.parametrize("game", TABLES)
@pytest.mark.parametrize("name", ["first", "second"])
async def test_prose_changes_no_roll_and_most_of_it_is_not_asked_about(console, game, name):
    await console.play(TABLES[game].replace("\n        ", "\n"))
    table = await table_of(console)
    ctx = Attempt(table=table, actor=table.member(table.gms[0]), id=1, tray=None)
    sentences = (Path(__file__).parent / "prose" / f"{name}.txt").read_text("utf-8").splitlines()
    sentences = [each for each in sentences if not each.startswith(READ_IN_PART)]
    fates = list(trials(ctx, game, sentences))
    assert [line for fate, line in fates if fate in ("changed", "cut")] == []
    assert Counter(fate for fate, _ in fates)["meant"] > len(fates) / 2
