"""The card of an attack, or of the use of a thing."""

from collections.abc import Iterator, Sequence
from functools import partial

from bot.core.combat import Means, Strike
from bot.core.stored import Roll
from bot.core.view import View
from bot.features.combat.attacks import follow_ups
from bot.features.combat.attacks.events import Aimed, Target
from bot.features.combat.attacks.play import Attacked, Used
from bot.features.dice.requests.cards import part_buttons, rolled_in
from bot.features.dice.rolls.boosts import offers
from bot.features.dice.rolls.cards import stake_buttons
from bot.features.resources.effects import cards as effects
from bot.ui import throws
from bot.ui.actions import render_event
from bot.ui.card import Button, Card, Menu, Option, Tone
from bot.ui.effects import bracketed, described
from bot.ui.markup import Markup, bold, escape, join, number, signed
from bot.ui.people import some_names
from bot.ui.pools import reading
from bot.ui.presses import Press
from bot.ui.words import quoted, say, score_label, term
from mechanics.pools import Gauge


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


@render_event.register
def render_used(event: Used, view: View) -> Card:
    effect = event.harm.effect
    title = say("used" if event.means.cost is None else "cast", name=means_name(event.means))
    lines = [
        join(title, described(effect), _scale(event)),
        join(
            _sides(event),
            quoted(event.comment),
            say("corrected") if view.event_before_correction else None,
        ),
        effects.dice(effect),
        *_results(event, view),
    ]
    buttons = [*_apply(event, view), *follow_up_buttons(view), *([_amend(view)] if effect else [])]
    return Card(lines, buttons, portrait=view.portrait(event.who), tone=Tone.NEUTRAL)


@render_event.register
def render_attacked(event: Attacked, view: View) -> Card:
    parry = None if view.is_joined else next(iter(view.joined), None)
    if parry and event.foiled_by([parry]):
        return render_event(parry.event, parry)
    lines = [
        join(_headline(event), _harm(event), _scale(event)),
        join(_sides(event), means_name(event.means, event.harm.heals), quoted(event.comment)),
        _opportunity(event, parry),
        throws.workings(event.roll),
        _damage(event),
        *_results(event, view, event.pool, _before(event, view)),
    ]
    return Card(
        lines,
        _buttons(event, view),
        portrait=view.portrait(event.who),
        tone=Tone.of(event.roll.success),
        pictured=partial(throws.pictured, [event.roll, event.damage]),
    )


def _sides(event: Aimed) -> Markup:
    is_own = [each.who for each in event.targets] in ([], [event.who])
    targets = None if is_own else some_names([each.who for each in event.targets])
    return join(event.who.name if event.who else None, targets, by=" → ")


def _only(event: Aimed) -> Target | None:
    return event.targets[0] if len(event.targets) == 1 else None


def _scale(event: Aimed) -> Markup:
    only = _only(event)
    return join(event.harm.scale and term(event.harm.scale), _taken(event, only) if only else None)


def _taken(event: Aimed, target: Target) -> Markup:
    """An attack's card has its damage scaled already, but a thing's has it as it fell."""
    effect, scales = event.harm.effect, (event.harm.scale, target.scale)
    total = None
    if isinstance(event, Used) and effect and effect.damage() and any(scales):
        total = say("attack-damage", amount=effect.damage(*scales), count=1)
    return join(effects.taken(target.taken), total)


def _results(
    event: Aimed, view: View, pool: Gauge | None = None, before: Markup | None = None
) -> Iterator[Markup | None]:
    """What it cost, and what it has come to for each target."""
    stock = effects.left(event.stock)
    yield join(*[reading(each) for each in (pool, event.magic) if each], stock, before)
    for target in event.targets:
        felt = effects.outcome(target.felt, view.rules.kind) if target.felt else None
        if target.felt and not (felt or target.felt.is_veiled):
            felt = say("felt-nothing")
        if target is _only(event):
            yield say("attack-applied", result=join(target.who.name, felt)) if target.felt else None
        else:
            done = say("attack-done", result=felt or "") if target.felt else None
            yield join(
                bold(target.who.name),
                _verdict(event, target),
                _taken(event, target),
                done,
            )


def _verdict(event: Aimed, target: Target) -> Markup | None:
    if not isinstance(event, Attacked) or target.defence is None:
        return None
    message = "attack-reaches" if event.hits(target) else "attack-reaches-not"
    verdict = say(message, score=score_label(event.defence), value=target.defence)
    amount = event.amount(target)
    damage = None if amount is None else say("attack-damage", amount=amount, count=1)
    return join(join(verdict, bracketed(throws.modifiers(target.guard)), by=" "), damage)


def _before(event: Attacked, view: View) -> Markup | None:
    if not isinstance(was := view.event_before_correction, Attacked):
        return None
    former = [each.who for each in was.targets]
    names = some_names(former) if former != [each.who for each in event.targets] else None
    result = bold(number(was.roll.total)) if former[1:] else against(was.roll, was.defence)
    scale = was.harm.scale and term(was.harm.scale)
    return say("corrected-from", was=join(result, scale, names, by=", "))


def _headline(event: Attacked) -> Markup:
    roll, only = event.roll, _only(event)
    if event.harm.heals:
        return say("attack-heals", amount=event.amount(None))
    verdict = say("attack-hit") if roll.success else throws.outcome(roll.success)
    if event.targets[1:]:
        hit = say("attack-hits", count=sum(map(event.hits, event.targets)), of=len(event.targets))
        return join(verdict, bold(number(roll.total)), hit, throws.natural(roll))
    guard = bracketed(throws.modifiers(only.guard)) if only else None
    return join(verdict, join(against(roll, event.defence), guard, by=" "), throws.natural(roll))


def against(roll: Roll, defence: str) -> Markup:
    if roll.difficulty is None:
        return bold(number(roll.total))
    return say(
        "attack-against", total=roll.total, score=score_label(defence), value=roll.difficulty
    )


def _harm(event: Attacked) -> Markup | None:
    effect, amount = event.harm.effect, None if event.targets[1:] else event.amount(_only(event))
    damage = None
    if amount is not None and not event.harm.heals:
        damage = say("attack-damage", amount=amount, count=event.harm.times)
    if effect is None or event.roll.success is False:
        return damage
    is_hold = not event.harm.moves_health and event.means.cost is None
    return join(
        damage, say("attack-leaves", condition=described(effect)) if is_hold else described(effect)
    )


def _opportunity(event: Attacked, parry: View | None) -> Markup | None:
    if event.foils:
        message = "attack-foils" if event.roll.success else "attack-foils-not"
        return say(message, hold=say(event.foils))
    if parry is None:
        return None
    _, roll = rolled_in(parry)
    return say("attack-dodged", result=against(roll, event.defence), dice=throws.workings(roll))


def _damage(event: Attacked) -> Markup | None:
    if event.roll.success is False:
        return None
    dice = join(
        throws.workings(event.damage) if event.damage else None, effects.dice(event.harm.effect)
    )
    if event.harm.bonus and not event.damage:
        dice = join(say("attack-margin", bonus=signed(event.harm.bonus)), dice)
    return say("attack-damage-dice", dice=dice) if dice and event.harm.moves_health else dice


def means_name(means: Means, heals: bool = False) -> Markup:
    sort = say(means.sort) if means.sort else None
    if means.cost is not None:
        sort = say("attack-healing" if heals else "attack-spell", cost=means.cost)
    name = (
        say("gear-named", name=means.name, type=sort) if means.name and sort else sort or means.name
    )
    return join(name, *map(say, means.details), by=", ")


def _apply(event: Aimed, view: View) -> list[Button]:
    button = Button(say("attack-apply"), Apply(view.id, view.revision), "danger")
    return [button] if event.proposed else []


def follow_up_buttons(view: View) -> list[Button]:
    if who := follow_ups.offered_to(view):
        return [Button(say("attack-finish"), Arm(who.id, finishes=True), "primary")]
    return []


def _amend(view: View) -> Button:
    return Button(say("attack-correct"), Amend(view.id))


def _buttons(event: Attacked, view: View) -> list[Button]:
    buttons = _apply(event, view)
    if event.gains_by_more:
        buttons += stake_buttons(view)
    if event.damage and event.roll.success is not False and offers(view, event.damage):
        luck = DamageLuck(view.id, view.revision)
        buttons.append(Button(say("attack-damage-luck"), luck, "primary"))
    buttons += follow_up_buttons(view)
    return [*buttons, *([] if view.is_joined else part_buttons(view)), _amend(view)]


def amend_card(entry: int, targets: Sequence[str], has_roll: bool) -> Card:
    bonuses = [Option(signed(bonus), f"{bonus:+}") for bonus in range(4, -5, -1)]
    names = [Option(escape(name), f"a: {name}") for name in targets]
    menus = [Menu(say("attack-bonus"), Amend(entry, "bonus"), bonuses)] if has_roll else []
    scales = [Option(say(f"amend-{text}"), text) for text in ("x2", "mitad", "x1")]
    menus += [Menu(say("attack-scale"), Amend(entry, "scale"), scales)]
    menus += [Menu(say("attack-target"), Amend(entry, "target"), names)] if names else []
    return Card([say("attack-amend")], menus=menus)


def preview(strike: Strike) -> Markup:
    roll, harm = strike.roll, strike.harm
    dice = say("attack-damage-dice", dice=throws.planned(harm.dice)) if harm.dice else None
    planned = throws.planned(roll) if roll else None
    return join(means_name(strike.means, harm.heals), planned, dice, described(harm.effect))
