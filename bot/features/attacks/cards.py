"""The card of an attack, and the private steps that make one with taps."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.core.combat import Means, Strike
from bot.core.table import Character
from bot.features.adjustments.play import Movement
from bot.features.attacks import play as attacks
from bot.features.attacks.play import Attacked
from bot.features.rolls.cards import quoted, stake_buttons
from bot.games.d6.arms import may_finish
from bot.text.rolls import Roll
from bot.ui import throws
from bot.ui.actions import View, draw_event
from bot.ui.card import MENU_ROOM, Button, Card, Menu, Option
from bot.ui.markup import Markup, bold, escape, join, number, signed
from bot.ui.pools import consequence, health_word, reading
from bot.ui.presses import Press
from bot.ui.words import say, score_label, term

_MOST_BUTTONS = 19
NO_TARGET = -1


@dataclass(frozen=True)
class Apply(Press, code="apply"):
    entry: int
    revision: int


@dataclass(frozen=True)
class DamageLuck(Press, code="damage-luck"):
    entry: int
    revision: int


@dataclass(frozen=True)
class Amend(Press, code="amend"):
    """As a button it opens the menus, whose values are corrections."""

    entry: int
    menu: str = ""


@dataclass(frozen=True)
class Arm(Press, code="arm"):
    """A step of an attack by taps. What is still 0 or empty is asked for next."""

    attacker: int = 0
    target: int = 0
    finishes: bool = False
    line: str = ""


@draw_event.register
def _(event: Attacked, view: View) -> Card:
    assert event.who is not None
    sides = join(*[who.name for who in event.subjects], by=" → ")
    before = join(
        against(event.was, event.defence) if event.was else None,
        event.former.name if event.former else None,
        by=", ",
    )
    was = say("corrected-from", was=before) if before else None
    pools = [reading(pool) for pool in (event.pool, event.magic) if pool and event.who.owner]
    lines = [
        join(_headline(event), _effect(event)),
        join(sides, means_name(event.means, event.harm.heals), quoted(event.comment)),
        _opportunity(event),
        throws.workings(event.roll),
        _damage(event),
        join(*pools, was),
        say(
            "attack-applied",
            result=join(event.applied.who.name, event.harm.condition or hurt(event.applied, view)),
        )
        if event.applied
        else None,
    ]
    return Card(lines, _buttons(event, view))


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


def _opportunity(event: Attacked) -> Markup | None:
    if event.foils:
        return say("attack-foils" if event.roll.success else "attack-foils-not", hold=event.foils)
    if event.dodged is None:
        return None
    result = against(event.dodged, event.defence)
    return say("attack-dodged", result=result, dice=throws.workings(event.dodged))


def _damage(event: Attacked) -> Markup | None:
    if event.damage is None or event.amount is None:
        return None
    return say("attack-damage-dice", dice=throws.workings(event.damage))


def means_name(means: Means, heals: bool = False) -> Markup:
    kinds = [term(each) for each in (means.weapon, means.hold, means.reach) if each]
    if means.cost is not None:
        kinds = [say("attack-healing" if heals else "attack-spell", cost=means.cost)]
    name = say("gear-named", name=means.name, type=kinds[0]) if means.name and kinds else None
    details = [term(each) for each in (means.range, *means.tactics) if each]
    return join(name or join(*kinds), *details, by=", ")


def hurt(movement: Movement, view: View) -> Markup:
    """How a target is left: in numbers, or an NPC in words."""
    after, game = movement.after, view.table.rules.kind
    if movement.who.owner is None and not view.table.is_gm(view.viewer):
        return health_word(after, game)
    return join(reading(after), consequence(after, game))


def _buttons(event: Attacked, view: View) -> list[Button]:
    action, table = view.action, view.table
    buttons = []
    if event.is_proposed:
        buttons.append(Button(say("attack-apply"), Apply(action.id, action.revision), "danger"))
    # Once an attack has hit, more on it is worth something only where the margin is the damage.
    if not (event.roll.success and (event.harm.dice or event.harm.condition)):
        buttons += stake_buttons(view)
    if attacks.takes_damage_luck(table, action):
        luck = DamageLuck(action.id, action.revision)
        buttons.append(Button(say("attack-damage-luck"), luck, "primary"))
    attacker = table.characters.get(event.who.id) if event.who else None
    has_downed = event.applied and event.applied.after.left == 0 < event.applied.before
    # The button would give an NPC's dote away.
    if attacker and attacker.owner and has_downed and may_finish(table, attacker):
        buttons.append(Button(say("attack-finish"), Arm(attacker.id, finishes=True), "primary"))
    return [*buttons, Button(say("attack-correct"), Amend(action.id))]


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
    roll = strike.order.roll
    return join(means_name(strike.means, strike.harm.heals), throws.planned(roll.untested()))
