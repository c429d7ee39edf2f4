"""Decide who acts in combat when nobody is named, and which targets to offer them."""

from dataclasses import replace

from bot.core import names
from bot.core.context import Attempt, Context
from bot.core.table import Character, Mark, Table
from bot.text.line import key
from bot.text.names import without_number
from mechanics.initiative import Fight
from mechanics.refusal import Refusal
from mechanics.sheet import DEAD

_SPENT = "turno gastado"


def current_combatant(table: Table, fight: Fight | None) -> Character | None:
    """Return the combatant whose turn it is, unless they have left play."""
    character = table.characters.get(fight.turn) if fight else None
    return None if character is None or character.is_retired else character


def acting_character(ctx: Context, name: str | None) -> Character:
    """Return the one named, the actor's own combatant on its turn, or their active character."""
    current = current_combatant(ctx.table, ctx.fight) if name is None else None
    if current and (current.owner == ctx.actor.id or (current.owner is None and ctx.is_gm)):
        return current
    return names.find_own(ctx, name)


def acting_from_board(ctx: Context) -> Character:
    """Return whom a button of the board acts for. For the GM, that is whoever has the turn."""
    current = current_combatant(ctx.table, ctx.fight)
    return current if current and ctx.controls(current) else names.find_own(ctx)


def namesakes_to_act(table: Table, leader: Character) -> list[Character]:
    """Return the NPCs of a combatant's name and side that have yet to act in this round."""
    fight = table.fight_of(leader.id)
    if fight is None or leader.owner is not None:
        return []
    places = list(fight.places)
    to_come = set(map(abs, places[places.index(fight.place) :]))
    name = key(without_number(leader.name))
    return [
        each
        for each in table.combatants(fight)
        if each.owner is None and key(without_number(each.name)) == name and each.sides_with(leader)
        if each.id in to_come and can_act(each) and not has_spent_turn(each, fight)
    ]


def can_act(character: Character) -> bool:
    """Return whether a character is standing, and under no state that costs it its turn."""
    is_stunned = any(state.loses_turn for state in character.sheet.conditions.values())
    return character.takes_part and not (character.sheet.is_down or is_stunned)


def has_spent_turn(character: Character, fight: Fight) -> bool:
    """Return whether a combatant has acted with its group, ahead of its turn of this round."""
    return Mark(_SPENT, fight.id, fight.round) in character.marks.values()


def with_turn_spent(ctx: Attempt, character: Character) -> Character:
    """Return a combatant whose turn of this round will begin and end without waiting for it."""
    fight = ctx.table.fight_of(character.id)
    if fight is None:
        return character
    marks = {slot: mark for slot, mark in character.marks.items() if mark.what != _SPENT}
    # Each entry has a slot of its own, so that it can be undone apart from the others.
    marks[f"{ctx.id} {_SPENT}"] = Mark(_SPENT, fight.id, fight.round)
    return replace(character, marks=marks)


def require_standing(character: Character) -> None:
    """Refuse an action of someone who is dead or down."""
    if DEAD in character.sheet.conditions:
        raise Refusal("is-dead", name=character.name, game=character.sheet.kind)
    if character.sheet.is_down:
        raise Refusal("is-down", name=character.name, game=character.sheet.kind)


def targets_to_offer(
    ctx: Context, attacker: Character, is_friendly: bool = False
) -> list[Character]:
    """Return whom to offer: foes first for an attack, the fallen after the rest; else friends."""
    fighting = ctx.table.combatants(ctx.fight) if ctx.fight else []
    candidates = fighting or [
        each
        for each in names.known_characters(ctx)
        if not each.is_absent and (not ctx.scene or ctx.scene in each.scenes or each.is_hidden)
    ]
    return sorted(
        [character for character in candidates if is_friendly or character.id != attacker.id],
        key=lambda c: (
            c.sides_with(attacker) != is_friendly,
            c.sheet.is_down and not is_friendly,
        ),
    )
