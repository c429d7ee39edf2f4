"""Render the card of an attack, or of the use of a thing."""

from dataclasses import replace
from functools import partial

from bot.core.combat import Means, Strike
from bot.core.games import game_of
from bot.core.stored import Roll
from bot.core.view import View
from bot.features.combat.attacks.events import Target, Targeted, successful_parry
from bot.features.combat.attacks.follow_ups import follow_up_attacker
from bot.features.combat.attacks.groups import GroupAttacked
from bot.features.combat.attacks.landing import is_waiting_for_luck
from bot.features.combat.attacks.play import Attacked, Used
from bot.features.dice.requests.cards import joined_roll_buttons, roller_and_roll
from bot.features.dice.rolls.boosts import available_stakes, offered_stakes
from bot.features.dice.rolls.cards import steady_stake_buttons
from bot.features.resources.effects.cards import (
    Apply,
    describe_affinity,
    describe_dice,
    describe_drain,
    describe_outcome,
    describe_stock,
)
from bot.features.resources.effects.proposals import Proposal
from bot.ui import throws
from bot.ui.actions import render_event
from bot.ui.card import Button, Card, Style, Tone
from bot.ui.effects import bracketed, describe_effect, describe_uses
from bot.ui.markup import Markup, bold, join, number, signed
from bot.ui.people import some_names
from bot.ui.pools import render_gauge, was_health
from bot.ui.presses import Press
from bot.ui.words import quoted, say, score_label, term


class DamageLuck(Press, code="damage-luck"):
    """«Un dado más de daño»."""

    entry: int
    revision: int


class Amend(Press, code="amend"):
    """«Corregir». As a button it opens the menus, whose values are lines of `/corregir`."""

    entry: int
    menu: str = ""


class Arm(Press, code="arm"):
    """A step of an attack by taps. What is still 0 or empty is asked for next."""

    attacker: int = 0
    target: int = 0
    # Whether it is the free attack that follows bringing a foe down.
    finishes: bool = False
    line: str = ""


class GroupArm(Arm, code="arms"):
    """The same, for the NPC whose turn it is and those of its name that have yet to act."""


def proposal_buttons(
    event: Proposal, view: View, apply: Press | None, *others: Button
) -> list[Button]:
    """Return the buttons of any proposal: «Aplicar» if given, `others`, «Remate» and «Corregir»."""
    buttons = [Button(say("attack-apply"), apply, "danger")] if apply else []
    buttons += others
    if attacker := follow_up_attacker(view, event):
        buttons.append(Button(say("attack-finish"), Arm(attacker.id, finishes=True), "primary"))
    return [*buttons, Button(say("attack-correct"), Amend(view.id))]


@render_event.register
def render_used(event: Used, view: View) -> Card:
    effect = event.harm.effect
    title = say("cast" if event.means.is_spell else "used", name=means_name(event.means))
    corrected = say("corrected") if view.event_before_correction else None
    lines = [
        join(title, describe_effect(effect), _scaling(event, view)),
        join(_sides(event), quoted(event.comment), corrected),
        describe_dice(effect),
        _cost(event),
        *_target_rows(event, view),
    ]
    apply = Apply(view.id, view.revision) if event.pending() else None
    buttons = proposal_buttons(event, view, apply) if effect else []
    return Card(lines, buttons, portrait=view.portrait(event.who), tone=Tone.NEUTRAL)


@render_event.register
def render_attacked(event: Attacked, view: View) -> Card:
    parry = view.joined[0] if view.joined and not view.is_joined else None
    if parry and successful_parry([parry]):
        return render_event(parry.event, parry)

    lines = [
        join(_headline(event), _harm(event), _scaling(event, view)),
        join(_sides(event), means_name(event.means, event.harm.heals), quoted(event.comment)),
        _opportunity(event, parry),
        throws.workings(event.roll),
        _damage_dice(event),
        join(
            render_gauge(event.pool) if event.pool else None,
            _cost(event),
            _before_correction(event, view),
        ),
        *_target_rows(event, view),
        say("attack-waits") if is_waiting_for_luck(view) else None,
    ]
    apply = Apply(view.id, view.revision) if event.pending() else None
    return Card(
        lines,
        proposal_buttons(event, view, apply, *_luck_buttons(event, view)),
        portrait=view.portrait(event.who),
        tone=Tone.of(event.roll.success),
        pictured=partial(throws.pictured, [event.roll, event.damage]),
    )


@render_event.register
def render_group_attacked(event: GroupAttacked, view: View) -> Card:
    attacks = [part.event for part in view.joined if isinstance(part.event, Targeted)]
    rolled = [each for each in attacks if isinstance(each, Attacked)]
    hits = sum(each.roll.success is not False for each in rolled)
    title = join(
        say("group-attack", count=len(event.attackers)),
        means_name(attacks[0].means) if attacks else None,
        say("group-hits", count=hits) if rolled else None,
        *[term(each.harm.scale) for each in attacks[:1] if each.harm.scale],
        say("corrected") if event.corrected else None,
    )
    # A target's last reading is the one that counts.
    outcomes = {each.who: each for attack in attacks for each in attack.applied}
    outcomes |= {each.who: each for each in event.applied}
    lines = [title, quoted(event.comment), *map(_group_row, attacks)]
    for who, applied in outcomes.items():
        outcome = describe_outcome(replace(applied, drainer=None), view)
        lines.append(say("attack-applied", result=join(who.name, outcome)))
    lines += [describe_drain(applied, view) for applied in event.applied]
    if event.spends_turns:
        lines.append(say("group-turns-spent"))

    apply = Apply(view.id, view.revision) if event.pending(view.joined) else None
    buttons = proposal_buttons(event, view, apply)
    dice = [roll for each in rolled for roll in (each.roll, each.damage)]
    tone = Tone.of(hits > 0) if rolled else Tone.NEUTRAL
    return Card(lines, buttons, tone=tone, pictured=partial(throws.pictured, dice))


def _group_row(event: Targeted) -> Markup:
    """Return one attack of a group's, with its dice in small print."""
    if not isinstance(event, Attacked):
        return join(_sides(event), describe_effect(event.harm.effect))
    lone = event.lone_target
    affinity = describe_affinity(lone.taken) if lone else None
    row = join(_sides(event), _headline(event), _harm(event), affinity)
    return say(
        "row-detailed", row=row, details=join(throws.workings(event.roll), _damage_dice(event))
    )


def _luck_buttons(event: Attacked, view: View) -> list[Button]:
    """Return the buttons that add to the attack, to its damage and to the attack it provoked.

    Those that have closed stay, greyed out, so that the buttons beside them do not move.
    """
    buttons = steady_stake_buttons(event, view) if event.gains_from_higher_roll else []
    if event.damage and event.roll.success is not False:
        is_live = bool(available_stakes(view, event.damage))
        if is_live or offered_stakes(replace(event, roll=event.damage, pool=None), view):
            luck = DamageLuck(view.id, view.revision)
            style: Style = "primary" if is_live else "secondary"
            buttons.append(Button(say("attack-damage-luck"), luck, style, not is_live))
    return buttons if view.is_joined else buttons + joined_roll_buttons(view)


def _sides(event: Targeted) -> Markup:
    """Return «Terra → Goblin», or the attacker's name alone if nobody else is a target."""
    targets = None if event.aimed_at in ([], [event.who]) else some_names(event.aimed_at)
    return join(event.who.name if event.who else None, targets, by=" → ")


def _cost(event: Targeted) -> Markup:
    """Return the PM and the things that the attacker has left."""
    return join(render_gauge(event.magic) if event.magic else None, describe_stock(event.stock))


def _scaling(event: Targeted, view: View) -> Markup:
    """Return the GM's «×2» or «½», and the affinity of a lone target."""
    lone = event.lone_target
    return join(
        event.harm.scale and term(event.harm.scale), _affinity(event, lone, view) if lone else None
    )


def _affinity(event: Targeted, target: Target, view: View) -> Markup:
    """Return a target's affinity. A thing shows its damage as it fell, so this adds the total."""
    effect = event.harm.effect
    scales = event.harm.scale, target.scale
    total = None
    health_pool = _health_pool(target, view)
    if isinstance(event, Used) and effect and effect.damage(health_pool) and any(scales):
        total = _damage(effect.damage(health_pool, *scales))
    return join(describe_affinity(target.taken), total)


def _health_pool(target: Target, view: View) -> str | None:
    """Return the pool that was a target's health when it was hit or, until then, that is now."""
    if target.felt is None:
        health_pool: str | None = game_of(view.rules).blank.health_pool
        return health_pool
    gauges = [movement.after for movement in target.felt.movements]
    return next((gauge.reserve for gauge in gauges if was_health(gauge, view.rules)), None)


def _damage(amount: int | None, times: int = 1) -> Markup | None:
    return None if amount is None else say("attack-damage", amount=amount, count=times)


def _damage_to(event: Attacked, target: Target | None, times: int = 1) -> Markup | None:
    """Return «5 de daño (Protección resta 2)» or, if that is secret, «7 de daño (menos su …)»."""
    amount = event.amount(target)
    if not (amount and target and target.armour and target.armour.points != 0):
        return _damage(amount, times)
    score, points = score_label(target.armour.score), target.armour.points
    if points is None:
        note = say("attack-armour-secret", score=score)
    else:
        note = say("attack-armour", score=score, points=points)
    return join(_damage(target.past_armour(amount), times), bracketed(note), by=" ")


def _target_rows(event: Targeted, view: View) -> list[Markup | None]:
    """Return a row for each target of which there is more to tell than its name."""
    if lone := event.lone_target:
        result = join(lone.who.name, _outcome(lone, view))
        return [say("attack-applied", result=result) if lone.felt else None]
    rows: list[Markup | None] = []
    for target in event.targets:
        done = say("attack-done", result=_outcome(target, view)) if target.felt else None
        if news := join(_verdict(event, target), _affinity(event, target, view), done):
            rows.append(join(bold(target.who.name), news))
    return rows


def _outcome(target: Target, view: View) -> Markup:
    if target.felt is None:
        return Markup("")
    outcome = describe_outcome(target.felt, view)
    return outcome if outcome or target.felt.is_veiled else say("felt-nothing")


def _verdict(event: Targeted, target: Target) -> Markup | None:
    """Return whether the roll reached one of several targets' defence, and for how much."""
    if not isinstance(event, Attacked) or event.harm.heals:
        return None
    if target.defence is None or not event.defence:
        return _damage_to(event, target)
    message = "attack-reaches" if event.hits(target) else "attack-reaches-not"
    verdict = say(message, score=score_label(event.defence), value=target.defence)
    return join(_with_guard(verdict, target), _damage_to(event, target))


def _with_guard(defence: Markup, target: Target | None) -> Markup:
    """Return a defence followed by its known parts: «DEF 7 (cobertura +1)»."""
    return join(defence, bracketed(throws.modifiers(target.guard)) if target else None, by=" ")


def _headline(event: Attacked) -> Markup:
    roll = event.roll
    if event.harm.heals:
        return say("attack-heals", amount=event.amount(None))
    if len(event.targets) > 1:
        hits = say("attack-hits", count=sum(map(event.hits, event.targets)), of=len(event.targets))
        result = join(bold(number(roll.total)), hits)
    else:
        result = _with_guard(_total_against(roll, event.defence), event.lone_target)
    verdict = say("attack-hit") if roll.success and not roll.label else throws.verdict(roll)
    return join(verdict, result, throws.natural(roll))


def _total_against(roll: Roll, defence: str) -> Markup:
    """Return «9 contra DEF 7», or else the total with whatever other target it has."""
    if roll.difficulty is None or not defence:
        return join(bold(number(roll.total)), throws.target(roll), by=" ")
    return say(
        "attack-against", total=roll.total, score=score_label(defence), value=roll.difficulty
    )


def _harm(event: Attacked) -> Markup | None:
    """Return the headline's damage and effect. Several targets have their damage in their rows."""
    harm = event.harm
    damage = None
    if len(event.targets) <= 1 and not harm.heals:
        damage = _damage_to(event, event.lone_target, harm.times)
    if harm.effect is None or event.roll.success is False:
        return damage

    effect = describe_effect(harm.effect)
    is_hold = not (harm.moves_health or event.means.is_spell)
    return join(damage, say("attack-leaves", condition=effect) if is_hold else effect)


def _opportunity(event: Attacked, parry: View | None) -> Markup | None:
    """Return the note that ties a hold to its attack of opportunity, for the card of either."""
    if event.foils:
        message = "attack-foils" if event.roll.success else "attack-foils-not"
        return say(message, hold=say(event.foils))
    if parry is None:
        return None
    _, roll = roller_and_roll(parry)
    result = _total_against(roll, event.defence)
    return say("attack-dodged", result=result, dice=throws.workings(roll))


def _damage_dice(event: Attacked) -> Markup | None:
    if event.roll.success is False:
        return None
    harm = event.harm
    damage = None
    if event.damage:
        damage = throws.workings(event.damage)
    elif harm.bonus:
        damage = say("attack-margin", bonus=signed(harm.bonus))
    dice = join(damage, describe_dice(harm.effect))
    return say("attack-damage-dice", dice=dice) if dice and harm.moves_health else dice


def _before_correction(event: Attacked, view: View) -> Markup | None:
    """Return the result, scale and targets that a corrected attack had."""
    was = view.event_before_correction
    if not isinstance(was, Attacked):
        return None
    had_several = len(was.targets) > 1
    result = _total_against(was.roll.untested() if had_several else was.roll, was.defence)
    names = some_names(was.aimed_at) if was.aimed_at != event.aimed_at else None
    scale = was.harm.scale and term(was.harm.scale)
    return say("corrected-from", was=join(result, scale, names, by=", "))


def means_name(means: Means, heals: bool = False) -> Markup:
    """Return what an attack is made with: «Espada (cuerpo a cuerpo)», «escopeta, corta»."""
    sort = say(means.sort) if means.sort else None
    if means.is_spell:
        sort = say("attack-healing" if heals else "attack-spell", cost=means.cost)
    name = sort or means.name
    if sort and means.name:
        name = say("gear-named", name=means.name, type=sort)
    return join(name, *map(say, means.details), describe_uses(means.uses), by=", ")


def preview(strike: Strike) -> Markup:
    """Return what autocomplete shows of an attack: its means, its roll and its harm."""
    harm = strike.harm
    return join(
        means_name(strike.means, harm.heals),
        throws.describe_plan(strike.roll.untested()) if strike.roll else None,
        say("attack-damage-dice", dice=throws.describe_plan(harm.dice)) if harm.dice else None,
        describe_effect(harm.effect),
    )
