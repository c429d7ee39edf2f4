"""The card of an attack, and the private steps that make one with taps."""

from collections.abc import Sequence
from dataclasses import replace

from bot.core.combat import Means, Strike
from bot.core.stored import Roll
from bot.core.table import Character
from bot.core.view import View
from bot.features.attacks import play as attacks
from bot.features.attacks.play import Attacked
from bot.features.requests.cards import part_buttons, rolled_in
from bot.features.rolls.cards import quoted, stake_buttons
from bot.features.rolls.play import offers
from bot.ui import throws
from bot.ui.actions import draw_event
from bot.ui.card import MENU_ROOM, Button, Card, Menu, Option
from bot.ui.markup import Markup, bold, escape, join, number, signed
from bot.ui.pools import reading, state
from bot.ui.presses import Press
from bot.ui.words import say, score_label

_MOST_BUTTONS = 19
NO_TARGET = -1


class Apply(Press, code="apply"):
    entry: int
    revision: int


class DamageLuck(Press, code="damage-luck"):
    entry: int
    revision: int


class Amend(Press, code="amend"):
    """As a button it opens the menus, whose values are corrections."""

    entry: int
    menu: str = ""


class Arm(Press, code="arm"):
    """A step of an attack by taps. What is still 0 or empty is asked for next."""

    attacker: int = 0
    target: int = 0
    finishes: bool = False
    line: str = ""


@draw_event.register
def _(event: Attacked, view: View) -> Card:
    parry = None if view.is_part else next(iter(view.joined), None)
    if parry and attacks.foiling([parry]):
        return draw_event(parry.event, parry)
    sides = join(*[who.name for who in event.subjects], by=" → ")
    applied = event.applied and join(
        event.applied.who.name, event.harm.condition or state(event.applied.after, view.rules.kind)
    )
    lines = [
        join(_headline(event), _effect(event)),
        join(sides, means_name(event.means, event.harm.heals), quoted(event.comment)),
        _opportunity(event, parry),
        throws.workings(event.roll),
        _damage(event),
        join(*[reading(pool) for pool in (event.pool, event.magic) if pool], _before(event, view)),
        say("attack-applied", result=applied) if applied else None,
    ]
    return Card(lines, _buttons(event, view))


def _before(event: Attacked, view: View) -> Markup | None:
    if not isinstance(was := view.was, Attacked):
        return None
    former = was.target.name if was.target and was.target != event.target else None
    return say("corrected-from", was=join(against(was.roll, was.defence), former, by=", "))


def _headline(event: Attacked) -> Markup:
    roll = event.roll
    if event.harm.heals:
        return say("attack-heals", amount=event.amount)
    verdict = say("attack-hit") if roll.success else throws.outcome(roll.success)
    return join(verdict, against(roll, event.defence), throws.natural(roll))


def against(roll: Roll, defence: str) -> Markup:
    if roll.difficulty is None:
        return bold(number(roll.total))
    return say(
        "attack-against", total=roll.total, score=score_label(defence), value=roll.difficulty
    )


def _effect(event: Attacked) -> Markup | None:
    if event.harm.condition and event.roll.success:
        return say("attack-leaves", condition=event.harm.condition)
    if event.amount is None or event.harm.heals:
        return None
    return say("attack-damage", amount=event.amount, count=event.harm.times)


def _opportunity(event: Attacked, parry: View | None) -> Markup | None:
    if event.foils:
        message = "attack-foils" if event.roll.success else "attack-foils-not"
        return say(message, hold=say(event.foils))
    if parry is None:
        return None
    _, roll = rolled_in(parry)
    return say("attack-dodged", result=against(roll, event.defence), dice=throws.workings(roll))


def _damage(event: Attacked) -> Markup | None:
    if event.damage is None or event.amount is None:
        return None
    return say("attack-damage-dice", dice=throws.workings(event.damage))


def means_name(means: Means, heals: bool = False) -> Markup:
    sort = say(means.sort) if means.sort else None
    if means.cost is not None:
        sort = say("attack-healing" if heals else "attack-spell", cost=means.cost)
    name = say("gear-named", name=means.name, type=sort) if means.name and sort else sort
    return join(name, *map(say, means.details), by=", ")


def _buttons(event: Attacked, view: View) -> list[Button]:
    buttons = []
    if event.is_proposed:
        buttons.append(Button(say("attack-apply"), Apply(view.id, view.revision), "danger"))
    # Once an attack has hit, more on it is worth something only where the margin is the damage.
    if not (event.roll.success and (event.harm.dice or event.harm.condition)):
        buttons += stake_buttons(view)
    if event.damage and event.amount is not None and offers(view, event.damage):
        luck = DamageLuck(view.id, view.revision)
        buttons.append(Button(say("attack-damage-luck"), luck, "primary"))
    if event.who and attacks.may_follow_up(view):
        buttons.append(Button(say("attack-finish"), Arm(event.who.id, finishes=True), "primary"))
    parries = [] if view.is_part else part_buttons(view)
    return [*buttons, *parries, Button(say("attack-correct"), Amend(view.id))]


def weapons_card(attacker: Character, step: Arm, usual: Sequence[tuple[Means, str]]) -> Card:
    buttons = [
        Button(means_name(means) or escape(line), Arm(attacker.id, 0, step.finishes, line))
        for means, line in usual
        if Arm(attacker.id, attacker.id, step.finishes, line).fits
    ]
    lines = [say("attack-with-what", name=attacker.name), say("attack-typed")]
    return Card(lines, buttons[:_MOST_BUTTONS])


def targets_card(attacker: Character, step: Arm, targets: Sequence[Character]) -> Card:
    buttons = [
        Button(escape(each.name), replace(step, target=each.id), "danger")
        for each in targets[:_MOST_BUTTONS]
    ]
    buttons.append(Button(say("attack-nobody"), replace(step, target=NO_TARGET)))
    others = [Option(escape(each.name), str(each.id)) for each in targets[_MOST_BUTTONS:]]
    is_cut = len(others) > MENU_ROOM
    return Card(
        [say("attack-whom", name=attacker.name), say("attack-typed") if is_cut else None],
        buttons,
        [Menu(say("attack-others"), step, others)] if others else [],
    )


def amend_card(entry: int, targets: Sequence[str]) -> Card:
    bonuses = [Option(signed(bonus), f"{bonus:+}") for bonus in range(4, -5, -1)]
    names = [Option(escape(name), f"a: {name}") for name in targets]
    menus = [Menu(say("attack-bonus"), Amend(entry, "bonus"), bonuses)]
    menus += [Menu(say("attack-target"), Amend(entry, "target"), names)] if names else []
    return Card([say("attack-amend")], menus=menus)


def preview(strike: Strike) -> Markup:
    return join(means_name(strike.means, strike.harm.heals), throws.planned(strike.roll.untested()))
