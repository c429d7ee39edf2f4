"""Describe what an entry of the library does, in full or on one line."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.core.adventures import Step, StepKind, steps_of
from bot.core.games import AnyGame
from bot.core.library import Definition, Price, Shelf, find
from bot.features.characters.npcs.cards import npc_lines
from bot.features.dice.random_tables.cards import table_gist, table_lines
from bot.features.inventory.library.scenes import line_of
from bot.features.resources.effects.stacks import is_money
from bot.reading.encounters import encounter_members
from bot.reading.entries import entry_meaning
from bot.ui.effects import describe_stack
from bot.ui.facts import Fact
from bot.ui.layout import render_fact
from bot.ui.markup import Markup, bold, excerpt, flatten, join, quote
from bot.ui.style import sheet_facts
from bot.ui.words import say
from mechanics.refusal import Refusal

_GIST_ROOM = 70
_OUTLINE_ROOM = 45
_ORIGINS = (Shelf.TRIBE, Shelf.PROFESSION)
# The parts of a sheet that an entry may fill. The rest only follow from those.
_OWN_SECTIONS = ("conditions", "origin", "feats", "abilities", "gear", "spells", "level")


def meaning_lines(entry: Definition, game: AnyGame) -> Sequence[Markup | None]:
    """Return all that an entry does."""
    if entry.shelf.has_steps:
        return [line for step in steps_of(entry) for line in step_text(game, step)]
    if entry.shelf is Shelf.TABLE:
        return table_lines(entry.table, game.library)
    note = _undefined_note(entry, game) if entry.shelf in _ORIGINS else None
    return [*_describe(entry, game, render_fact), note]


def summary(entry: Definition, game: AnyGame) -> Markup:
    """Return what an entry does, on one line and without its name."""
    if entry.is_kept:
        return say("library-in-doubt")
    if entry.shelf.has_steps:
        return say("adventure-steps", count=len(steps_of(entry)))
    if entry.shelf is Shelf.TABLE:
        return table_gist(entry.table)
    try:
        return join(*_describe(entry, game, _render_without_name))
    except Refusal:
        # Its own card says why.
        return Markup()


def gist(entry: Definition, game: AnyGame) -> Markup:
    """Return an entry's price and the start of what it does or, failing that, of its notes."""
    text = flatten(summary(entry, game)) or entry.notes
    return join(describe_price(entry.price), excerpt(text, _GIST_ROOM))


def step_label(step: Step, is_done: bool = False) -> Markup:
    """Return what a scene's step is called, after its sign or, if it is done, a tick."""
    sign = "✅" if is_done else say(f"scene-step-{step.kind}")
    if step.kind is StepKind.WAY and not step.label:
        return join(sign, step.text, by=" ")
    return join(sign, step.label or say(f"scene-step-{step.kind}.label"), by=" ")


def step_text(game: AnyGame, step: Step, is_done: bool = False) -> list[Markup]:
    """Return the lines that tell the GM all that a scene's step is."""
    if step.kind is StepKind.NOTE:
        label = bold(step.label) if step.label else None
        return [join(say("scene-step-note"), label, step.text, by=" ")]
    heading = Markup(f"**{step_label(step, is_done)}**")
    if step.kind is StepKind.WAY and not step.label:
        return [heading]
    if step.kind is StepKind.READ:
        return [heading, *quote(step.text)]
    return [join(heading, line_of(game, step))]


def step_outline(game: AnyGame, step: Step, is_done: bool) -> list[Markup]:
    """Return a note whole, or the start of a step that is to come. A way has only its button."""
    if step.kind is StepKind.NOTE:
        return step_text(game, step)
    if step.kind is StepKind.WAY:
        return []
    if is_done:
        return [step_label(step, is_done)]
    uncommented = replace(step, text="") if step.terms else step
    start = excerpt(line_of(game, uncommented), _OUTLINE_ROOM)
    return [join(Markup(f"**{step_label(step)}**"), start)]


def describe_price(price: Price | None) -> Markup | None:
    """Return `50 gil` or `Dif. 6`, or None for what has no price."""
    if price is None:
        return None
    message = "price-money" if price.money else "price-roll"
    return say(message, points=price.points, money=price.money)


def _describe(entry: Definition, game: AnyGame, render: Callable[[Fact], Markup]) -> list[Markup]:
    if entry.shelf is Shelf.ENCOUNTER:
        members = encounter_members(entry, game)
        counted = [describe_stack(m.description.character.name, m.copies or 1) for m in members]
        return [join(*counted, by=", ")]
    meaning = entry_meaning(game, entry)
    if meaning.dice:
        return [say("library-horror", dice=meaning.dice)]
    if entry.shelf is Shelf.NPC:
        return npc_lines(meaning.sheet, game.rules)

    lines = []
    had = list(sheet_facts(game.blank, game.rules))
    for level, sheet in {1: meaning.sheet, **meaning.later}.items():
        facts = list(sheet_facts(sheet, game.rules))
        added = [fact for fact in facts if fact not in had and fact.section in _OWN_SECTIONS]
        # What an origin brings goes by its own name.
        is_origin = entry.shelf in _ORIGINS
        text = join(*[render_fact(f) if is_origin and f.total else render(f) for f in added])
        lines.append(text if level == 1 else say("library-at-level", level=level, brought=text))
        had = facts
    return lines


def _undefined_note(entry: Definition, game: AnyGame) -> Markup | None:
    """Return a warning about the things of an origin that are only a name, as a spell is not."""
    meaning = entry_meaning(game, entry)
    last = [meaning.sheet, *meaning.later.values()][-1]
    names = [
        held.name
        for held in game.belongings(last)
        if replace(held.thing, count=1) == game.plain_thing(held.name)
        and not (is_money(held.name) or find(game.library, Shelf.THING, held.name))
    ]
    return say("library-only-names", names=names) if names else None


def _render_without_name(fact: Fact) -> Markup:
    """Return `cuerpo a cuerpo 2d` for `Espada (cuerpo a cuerpo 2d)`."""
    if fact.section == "level":
        return render_fact(fact)
    if fact.section == "origin":
        return Markup(fact.value.partition(" · ")[2])
    text = join(fact.value, fact.detail, by=" ")
    if text.startswith(("+", "−")):
        # Without its name, a weapon's number would not say what it is.
        return say("library-bonus", bonus=text)
    is_one_bracket = text.startswith("(") and text.endswith(")") and ") " not in text
    return Markup(text[1:-1]) if is_one_bracket else text
