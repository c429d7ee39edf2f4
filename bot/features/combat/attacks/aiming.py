"""Read an attack's line, typed or from a button, and carry it out."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from bot.core import groups, names
from bot.core.context import Attempt, Context, Result
from bot.core.groups import Aim
from bot.core.macros import Kind
from bot.core.table import Character
from bot.features.combat.attacks.fighters import (
    acting_character,
    can_act,
    namesakes_to_act,
    require_standing,
)
from bot.features.combat.attacks.groups import attack_together
from bot.features.combat.attacks.play import perform
from bot.features.combat.attacks.reading import (
    TypedAttack,
    actor_of,
    check_aim,
    read_attack,
    read_order,
)
from bot.features.combat.attacks.strikes import usual_attacks
from bot.grammar.tokens import Line
from bot.reading.macros import Expanded, expand_attack_macro
from bot.reading.rollers import stake_fixes
from bot.reading.targets import read_name_list, targets_of
from bot.text.line import key
from mechanics.refusal import Refusal


def attack_from_line(
    ctx: Attempt, text: str, listed: str | None, acting_as: str | None, is_use: bool = False
) -> Result:
    """Carry out a line. Its targets may be among its words, as in `espada contra Sabin`."""
    if ctx.is_gm and (group := acting_group(ctx, actor_of(ctx, Line.of(text), acting_as))):
        return _attack_as_group(ctx, group, text, listed, is_use)

    attacker = None
    with suppress(Refusal):
        # A macro may say who acts, so there need be nobody as yet.
        attacker = acting_character(ctx, acting_as)
    line, kind = expand_macro(ctx, attacker, text)
    return _performed(ctx, read_attack(ctx, line, listed, acting_as, is_use or kind is Kind.USE))


def acting_group(ctx: Context, name: str | None) -> list[Character]:
    """Return the NPCs that can act, of those that the GM's `como:Goblins` names. Otherwise, none.

    Those in the fight leave out the rest. A bare «Goblin» may mean only one, and so is no group.
    """
    if not (name and ctx.is_gm) or key(name) in groups.numbered_copies(ctx):
        return []
    with suppress(Refusal):
        if key(names.find(ctx, name).name) == key(name):
            return []
    try:
        named = read_name_list(ctx, name)
    except Refusal:
        return []
    if len(named) < 2 or any(each.owner is not None for each in named):
        return []
    fighting = [each for each in named if ctx.fight and each.id in ctx.fight.seats]
    able = list(filter(can_act, fighting or named))
    if not able:
        raise Refusal("group-cannot-act")
    return able


def _attack_as_group(
    ctx: Attempt, group: Sequence[Character], text: str, listed: str | None, is_use: bool
) -> Result:
    leader = group[0]
    line, kind = expand_macro(ctx, leader, text)
    is_use = is_use or kind is Kind.USE
    read = [read_order(ctx, each, Line.of(line), is_use, bool(listed)) for each in group]
    targets = targets_of(ctx, read[0][0], listed, Aim(leader))
    orders = [(each, order) for each, (_, order) in zip(group, read, strict=True)]
    return attack_together(ctx, orders, targets)


def group_attack_from_button(
    ctx: Attempt, leader: Character, targets: Sequence[Character], text: str
) -> Result:
    """Carry out the line of a button, for each NPC of the leader's name that has yet to act."""
    group = namesakes_to_act(ctx.table, leader)
    if not (group and ctx.table.is_on_turn(leader.id)):
        raise Refusal("turn-moved")
    orders = [(each, read_button(ctx, each, text).order) for each in group]
    return attack_together(ctx, orders, targets)


def expand_macro(ctx: Context, attacker: Character | None, text: str) -> Expanded:
    """Return a line with the macro that it calls written out. A sheet's own names go first."""
    own = (
        [line for _, line in usual_attacks(ctx, attacker)] if attacker and ctx.actor.macros else []
    )
    return expand_attack_macro(ctx, text, attacker, own)


def read_button(ctx: Context, attacker: Character, text: str) -> TypedAttack:
    """Return what the line of a button orders, as yet with no targets."""
    line, kind = expand_macro(ctx, attacker, text)
    reading, order = read_order(ctx, attacker, Line.of(line), kind is Kind.USE, has_targets=True)
    return TypedAttack(reading, attacker, order)


def attack_from_button(
    ctx: Attempt, attacker: Character, targets: Sequence[Character], text: str, follows_up: bool
) -> Result:
    """Carry out the line of a button, on the targets that were picked."""
    attack = read_button(ctx, attacker, text)
    intent = replace(attack.order.intent, is_follow_up=follows_up)
    order = replace(attack.order, intent=intent, targets=targets)
    return _performed(ctx, replace(attack, order=order))


def _performed(ctx: Attempt, attack: TypedAttack) -> Result:
    require_standing(attack.attacker)
    check_aim(ctx, attack)
    with stake_fixes(attack.reading):
        return perform(ctx, attack.attacker, attack.order)
