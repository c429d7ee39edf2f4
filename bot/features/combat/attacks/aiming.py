"""Read an attack's line, typed or from a button, and carry it out."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from bot.core.context import Attempt, Context, Result
from bot.core.macros import Kind
from bot.core.table import Character
from bot.features.combat.attacks.fighters import acting_character, require_standing
from bot.features.combat.attacks.play import perform
from bot.features.combat.attacks.reading import TypedAttack, check_aim, read_attack, read_order
from bot.features.combat.attacks.strikes import usual_attacks
from bot.grammar.tokens import Line
from bot.reading.macros import Expanded, expand_attack_macro
from bot.reading.rollers import stake_fixes
from mechanics.refusal import Refusal


def attack_from_line(
    ctx: Attempt, text: str, listed: str | None, acting_as: str | None, is_use: bool = False
) -> Result:
    """Carry out a line. Its targets may be among its words, as in `espada contra Sabin`."""
    attacker = None
    with suppress(Refusal):
        # A macro may say who acts, so there need be nobody as yet.
        attacker = acting_character(ctx, acting_as)
    line, kind = expand_macro(ctx, attacker, text)
    return _performed(ctx, read_attack(ctx, line, listed, acting_as, is_use or kind is Kind.USE))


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
