"""`python -m scripts.fuzz_lines SECONDS [SEED]` throws made-up lines at every reader.

A line must give a card that fits or a refusal that can be worded, and quickly. So must each
corrected line that a refusal offers, and following those must not go round in circles.
"""

import gc
import random
import sys
import time
import traceback
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from bot.core.context import Attempt
from bot.core.dice import Tray
from bot.core.games import game_of
from bot.core.registry import System
from bot.core.settings import Settings
from bot.core.table import Character, Member, Table
from bot.features.adjustments.cog import adjust
from bot.features.attacks import aiming
from bot.features.macros.reading import read_macro
from bot.features.rolls.cards import preview, unstored
from bot.features.rolls.play import throw
from bot.grammar.reader import read
from bot.grammar.spelling import declared_words
from bot.reading import corrections, sheets
from bot.reading.macros import called
from bot.reading.rollers import read_own_roll
from bot.reading.rolls import Setting, roll_grammars
from bot.reading.settings import changed_settings
from bot.ui.card import ROOM
from bot.ui.markup import width
from bot.ui.refusals import MAX_FIXES, refusal_card
from mechanics.d6.rules import D6Rules
from mechanics.dice.limits import MAX_LENGTH
from mechanics.dice.source import FairDice
from mechanics.fantasia.rules import FantasiaRules
from mechanics.refusal import Refusal
from tests.samples import d6_sheet, fantasia_sheet

SLOW_SECONDS = 0.05
LONGEST_TRAIL = 4
DICE = FairDice()
TABLES = [(D6Rules(), d6_sheet()), (FantasiaRules(naturals=True), fantasia_sheet())]
MACROS = {"espada": "1d8+3 # tajo", "trepar": "3d-medio fis atl dif 7", "huir": "agi gd9 sue:1"}
SIGNS = [*"+-*/×÷−–()[]{}<>=!#:;,.|%_~`\\@'\"¡¿🍀⟶²５٣İßǅ\u0301\u200b\n", "[[", "]]", ">=", "//"]
OPERATORS = [*"kdpretfx!<>=", "kh", "kl", "km", "dh", "dl", "ro", "rr", "ie", "mi", "ma", "ro<"]
HABITS = ["/r", "!rr", "/gr", "adv", "wng", "toma", "medio", "dados", "uso", "sue:", "gd", "dif"]


@cache
def playing(game):
    """Return the context of a player who has a sheet and the macros, at one of the tables."""
    rules, sheet = next(each for each in TABLES if each[0].kind == game)
    fighter = Character(id=1, name="A", sheet=sheet, owner=1)
    table = Table(id=1, guild_id=1, name="", rules=rules, characters={1: fighter}, playing={1: 1})
    ctx = Attempt(table=table, actor=Member(1, 1, "a"), id=2, tray=Tray(DICE))
    macros = {name: read_macro(ctx, name, line) for name, line in MACROS.items()}
    return replace(ctx, actor=Member(1, 1, "a", macros))


def roll(command, rules, sheet, text):
    ctx = playing(rules.kind) if rules else None
    typed = read_own_roll(ctx, called(ctx, text).line, command)
    order, planned = typed.order, typed.planned(ctx)
    preview(order, planned)
    told = {"comment": order.comment, "intent": order.intent}
    rolled, _ = throw(planned, order.stake, sheet, DICE, **told)
    assert width(unstored(rolled, command, False, "_" * 32).text) <= ROOM


def adjustment(rules, text):
    adjust(replace(playing(rules.kind), tray=Tray(DICE)), text, None)


def correct(rules, text):
    read(text, corrections.dialect(rules.kind).grammar)


def write_sheet(game, sheet, text):
    grammars = sheets.dialect(game.rules.kind).grammars
    reading = sheets.read_sheet(text, grammars.edit if sheet else grammars.new, game, sheet)
    if sheet:
        sheets.edited(reading, game, Character(id=1, name="A", sheet=sheet, owner=1))
    else:
        list(game.problems(sheets.new_character(reading, game).character.sheet))


def attack(rules, sheet, text):
    fighter = Character(id=1, name="A", sheet=sheet, owner=1)
    table = Table(id=1, guild_id=1, name="", rules=rules, characters={1: fighter})
    ctx = Attempt(table=table, actor=Member(1, 1, "a"), id=2, tray=Tray(DICE))
    aiming.tapped(ctx, fighter, [], text, follows_up=False)


def configure(game, text):
    changed_settings(text, Settings(game.rules, "A", False))


def readers():
    """Each reader, with the commands whose lines in the transcripts it starts from."""
    for rules, sheet in [(None, None), *TABLES]:
        for command in System:
            yield partial(roll, command, rules, sheet), ("/tirar ", "/chequeo ", "/pedir ")
    for rules, sheet in TABLES:
        game = game_of(rules)
        yield partial(adjustment, rules), ("/ajustar ",)
        yield partial(correct, rules), ("/corregir ",)
        for before in (None, sheet):
            yield partial(write_sheet, game, before), ("/ficha crear ", "/ficha editar ")
        yield partial(attack, rules, sheet), ("/atacar ",)
        yield partial(configure, game), ("/mesa ajustes ",)


def typed_after(commands):
    folder = Path(__file__).parent.parent / "tests" / "transcripts"
    lines = "\n".join(path.read_text("utf-8") for path in sorted(folder.glob("*.txt"))).split("\n")
    return [line.partition(each)[2] for line in lines for each in commands if f"> {each}" in line]


def number(rng):
    return str(rng.choice([0, 1, 1, 2, 3, 6, 20, 100, 1000, 10 ** rng.randrange(30)]))


def dice(rng):
    operators = [rng.choice(OPERATORS) + number(rng) for _ in range(rng.choice([0, 0, 1, 2]))]
    return f"{number(rng)}d{rng.choice([number(rng), '6', '', 'f', '%'])}{''.join(operators)}"


def mutant(rng, seeds, words):
    """A real line, or nothing, with pieces put in, taken out and repeated."""
    text = rng.choice(["", *rng.choices(seeds, k=2)])
    for _ in range(rng.choice([1, 1, 2, 3, 5, 12])):
        piece = rng.choice(
            [number(rng), dice(rng), rng.choice(rng.choice(seeds).split() or [""])]
            + [rng.choice(each) for each in (SIGNS, SIGNS, OPERATORS, words, HABITS, [*MACROS])]
        )
        gap = rng.choice([" ", " ", ""])
        at = rng.choice([0, len(text), rng.randint(0, len(text))])
        cut = rng.choice([0, 0, 0, 1, 4])
        times = rng.randrange(150) if rng.random() < 0.02 else 1
        text = text[:at] + (gap + piece) * times + gap + text[at + cut :]
    return text[: MAX_LENGTH + 5]


def follow(read, text, trail=()):
    """Reads a line, and then the corrections that it is offered."""
    start = time.process_time()
    try:
        read(text)
        fixes, reason = [], None
    except Refusal as refusal:
        fixes, reason = refusal.fixes[:MAX_FIXES], refusal.reason
        refusal_card(refusal, text)
    assert time.process_time() - start < SLOW_SECONDS, f"slow: {text!r}"
    trail = (*trail, " ".join(text.split()))
    for fix in fixes:
        assert " ".join(fix.split()) not in trail, f"{reason} goes round: {[*trail, fix]}"
    if fixes and len(trail) < LONGEST_TRAIL:
        for fix in fixes if len(trail) == 1 else fixes[:1]:
            follow(read, fix, trail)


def main(seconds, seed=0):
    grammars = roll_grammars(Setting(System.D6))
    rng, words = random.Random(seed), [word for each in grammars for word in declared_words(each)]
    targets = [(read, typed_after(commands)) for read, commands in readers()]
    refusal_card(Refusal("no-dice"))  # Loads the catalogue before anything is timed.
    for each, _ in targets:
        with suppress(Refusal):
            each("huir un salto")  # And the grammars.
    finds, shortest, lines = Counter(), {}, 0
    # A collection of all that was imported would pass for a slow line.
    gc.freeze()
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        read, seeds = rng.choice(targets)
        text = mutant(rng, seeds, words)
        lines += 1
        try:
            follow(read, text)
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            kind = f"{Path(place.filename).name}:{place.lineno} {str(error).partition(':')[0][:40]}"
            finds[kind] += 1
            report = f"{getattr(read, 'func', read).__name__} {text!r} {error!r}"
            shortest[kind] = min(shortest.get(kind, report), report, key=len)
    for kind, times in finds.items():
        print(f"{times} × {kind}\n    {shortest[kind]}")
    print(f"{lines} lines, {finds.total()} finds")
    return bool(finds)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
