"""Render the private steps that make an attack, use a thing or correct either, by taps."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from bot.core import names
from bot.core.context import Context
from bot.core.names import ALLIES, ENEMIES
from bot.core.table import Character
from bot.features.combat.attacks import aiming, fighters, strikes
from bot.features.combat.attacks.cards import Amend, Arm, GroupArm, means_name
from bot.ui.card import MENU_ROOM, Button, Card, Menu, Option, Style
from bot.ui.markup import Markup, escape, join, signed
from bot.ui.words import say
from mechanics.pools import MAGIC_POINTS
from mechanics.refusal import Refusal

_MOST_BUTTONS = 17
# The values of `Arm.target` that are no character.
NO_TARGET = -1
_ALL_ENEMIES = -2
_ALL_ALLIES = -3
SIDES = {_ALL_ENEMIES: ENEMIES, _ALL_ALLIES: ALLIES}


def _asking(step: Arm, message: str) -> str:
    """Return the message that asks a question of one attacker or, for a group, of them all."""
    return f"group-{message}" if isinstance(step, GroupArm) else message


def _needs_own_card(ctx: Context, attacker: Character, line: str) -> bool:
    """Return whether an attack is on an area or is a hold, which no group can make together."""
    with suppress(Refusal):
        attack = aiming.read_button(ctx, attacker, line)
        # Any target that can strike back shows whether it provokes an attack of opportunity.
        return attack.order.is_area or attack.strike(ctx, [attacker]).provoked is not None
    return False


def weapons_card(ctx: Context, attacker: Character, step: Arm) -> Card:
    """Return the step that asks what an attack is made with."""
    usual = list(strikes.usual_attacks(ctx, attacker))
    if isinstance(step, GroupArm):
        usual = [(means, line) for means, line in usual if not _needs_own_card(ctx, attacker, line)]
    buttons = [
        Button(
            means_name(means) or escape(line),
            replace(step, attacker=attacker.id, line=line),
            is_disabled=not strikes.can_pay(attacker, means),
        )
        for means, line in usual
        if replace(step, attacker=attacker.id, target=attacker.id, line=line).fits
    ]
    lines = [say(_asking(step, "attack-with-what"), name=attacker.name), say("attack-typed")]
    if not all(strikes.can_pay(attacker, replace(means, uses=None)) for means, _ in usual):
        lines.insert(1, say("attack-unpaid", left=attacker.sheet.left(MAGIC_POINTS)))
    return Card(lines, buttons[:_MOST_BUTTONS])


def _look(target: Character, attacker: Character) -> Style:
    """Return green for an ally, red for a foe, and grey for the fallen."""
    if target.sheet.is_down:
        return "secondary"
    return "success" if target.sides_with(attacker) else "danger"


def targets_card(ctx: Context, attacker: Character, step: Arm) -> Card:
    """Return the step that asks whom an attack is for."""
    # An attack on an area has no strike. What stops any other is said once its target is picked.
    strike = None
    with suppress(Refusal):
        strike = aiming.read_button(ctx, attacker, step.line).strike(ctx)
    is_friendly = strike is not None and strike.is_friendly
    targets = fighters.targets_to_offer(ctx, attacker, is_friendly)
    buttons = [
        Button(target_name(each, attacker), replace(step, target=each.id), _look(each, attacker))
        for each in targets[:_MOST_BUTTONS]
    ]

    code = _ALL_ALLIES if is_friendly else _ALL_ENEMIES
    is_group = isinstance(step, GroupArm)
    reaches_many = is_group or strike is None or strike.means.is_spell or strike.means.uses
    if reaches_many and len(names.sides(ctx, attacker)[SIDES[code]]) > 1:
        look: Style = "success" if is_friendly else "danger"
        label = say("group-spread" if is_group else f"attack-{SIDES[code]}")
        buttons.append(Button(label, replace(step, target=code), look))
    if strike and strike.roll and not (is_friendly or is_group):
        buttons.append(Button(say("attack-nobody"), replace(step, target=NO_TARGET)))

    others = [Option(target_name(each, attacker), str(each.id)) for each in targets[_MOST_BUTTONS:]]
    question = say(
        _asking(step, "attack-for-whom" if is_friendly else "attack-whom"), name=attacker.name
    )
    return Card(
        [question, say("attack-typed") if len(others) > MENU_ROOM else None],
        buttons,
        [Menu(say("attack-others"), step, others)] if others else [],
    )


def target_name(target: Character, attacker: Character, name: str = "") -> Markup:
    """Return a target's name, marked if it is an ally's or has fallen: «🤝 Sabin», «💀 Goblin»."""
    ally = say("target-ally") if target.sides_with(attacker) else None
    fallen = say("target-fallen") if target.sheet.is_down else None
    return join(ally, fallen, name or target.name, by=" ")


def amend_card(entry: int, targets: Mapping[str, Markup], has_roll: bool) -> Card:
    """Return the private menus of «Corregir». `targets` has a label for each name to type."""
    menus = []
    if has_roll:
        bonuses = [Option(signed(bonus), f"{bonus:+}") for bonus in range(4, -5, -1)]
        menus.append(Menu(say("attack-bonus"), Amend(entry, "bonus"), bonuses))
    scales = [Option(say(f"amend-{text}"), text) for text in ("x2", "mitad", "x1")]
    menus.append(Menu(say("attack-scale"), Amend(entry, "scale"), scales))
    if targets:
        names = [Option(label, f"a: {name}") for name, label in targets.items()]
        menus.append(Menu(say("attack-target"), Amend(entry, "target"), names))
    return Card([say("attack-amend")], menus=menus)
