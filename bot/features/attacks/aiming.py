"""From a typed attack to its attacker and its targets, which may be named among its words."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.core import names
from bot.core.context import Attempt, Context, Result
from bot.core.mentions import DESCRIBED, Mention, mention
from bot.core.table import Character
from bot.features.attacks import orders
from bot.features.attacks.play import attack
from bot.features.fights.fighters import fighter, require_standing
from bot.features.rolls import play as rolls
from bot.text.gear import blanked
from bot.text.line import Line
from bot.text.modifiers import check_elements
from bot.text.options import check_public, with_option
from bot.text.phrase import Phrase
from bot.text.spanish import ELEMENTS
from bot.text.terms import Kind
from mechanics.refusal import Refusal, mending
from mechanics.rolls import pay
from mechanics.sums import Sum

# What is done to damage once it has fallen.
_FOR_DAMAGE = re.compile(
    r"(?:suerte|sue(?:rte)?:? ?[0-9]+) (?:al|para el|en el) dano|(?<!de )dano (?:sue|doble|x ?2)"
    r"|(?:doble|mitad) (?:del? )?dano"
)
# But for `para curarme`, which says why.
_POINTED = re.compile(r"\b(?:al?|para) (?!mi$|\w+r(?:me)?\b)")


def typed(
    ctx: Attempt, text: str, listed: str | None, acting_as: str | None, is_use: bool = False
) -> Result:
    """The targets may also be in the line, as in `espada contra Sabin`."""
    caller: Context = ctx
    with suppress(Refusal):
        caller = orders.unshadowed(ctx, fighter(ctx, acting_as))
    text, options = caller.called(text, objetivo=listed, como=acting_as)
    attacker, listed, line = fighter(ctx, options["como"]), options["objetivo"], Line.read(text)
    others = [each for each in names.known(ctx) if each.id != attacker.id]
    groups = (names.EVERYONE, names.ALLIES, names.ENEMIES)
    if (named := None if listed else names.in_line(ctx, line, others, *groups)) is None:
        targets = _targets(ctx, attacker, listed, text) if listed else []
        return from_line(ctx, attacker, targets, text, is_use)
    text, listed = line.swap(named.start, named.end), named.listed
    _check_sole(line, named, others)
    if not named.is_pointed or _ends_prose(ctx, attacker, text, named.start):
        raise named.question(line, "objetivo")
    with mending(lambda fix: with_option(fix, "objetivo", listed)):
        return from_line(ctx, attacker, _targets(ctx, attacker, listed, text), text, is_use)


def _targets(ctx: Context, attacker: Character, listed: str, text: str) -> list[Character]:
    return names.targets(ctx, listed, attacker, partial(with_option, text, "objetivo"))


def _check_sole(line: Line, named: Mention, others: list[Character]) -> None:
    """Another name in the line may be the real target."""
    other = mention(replace(line, body=blanked(line.body, [(named.start, named.end)])), others)
    if other and other.is_pointed:
        bare = line.commenting(min(named.start, other.start), len(line.body))
        fixes = [with_option(bare, "objetivo", each.listed) for each in (named, other)]
        raise Refusal("which-target", fixes=fixes)


def _check_untargeted(ctx: Attempt, attacker: Character, phrase: Phrase) -> None:
    """With foes in sight, `al jefe` may be one of them."""
    line = phrase.line
    found = DESCRIBED.search(line.body)
    if not (found and phrase.terms[-1].kind is Kind.WORD):
        return
    if foes := names.sides(ctx, attacker)[names.ENEMIES]:
        bare = line.commenting(*found.span())
        fixes = [with_option(bare, "objetivo", each.name) for each in foes[:3]]
        raise Refusal("which-target", fixes=[*fixes, bare])


def _ends_prose(ctx: Attempt, attacker: Character, text: str, at: int) -> bool:
    """As in `pistola mientras cubro a Elena`, where she is no target."""
    with suppress(Refusal):
        phrase = orders.read(ctx, attacker, text).phrase
        return bool(phrase.comment) and any(run[-1].end + 1 == at for run in phrase.runs())
    return False


def from_line(
    ctx: Attempt,
    attacker: Character,
    targets: Sequence[Character],
    text: str,
    is_use: bool = False,
    follows_up: bool = False,
) -> Result:
    require_standing(attacker)
    text = orders.unshadowed(ctx, attacker).expanded(text)
    if result := ctx.game.area(ctx, attacker, targets, text, follows_up):
        return result
    order = orders.read(ctx, attacker, text, is_use)
    check_public(order.phrase)
    intent = replace(order.intent, is_follow_up=True) if follows_up else order.intent
    strike = orders.ready(ctx, attacker, targets, intent)
    if not (targets or strike.roll or strike.is_friendly):
        likely = [*names.sides(ctx, attacker)[names.ENEMIES][:2], attacker]
        raise Refusal("use-on-whom", fixes=[with_option(text, "objetivo", c.name) for c in likely])
    if not targets and strike.is_friendly and _POINTED.search(order.phrase.line.body):
        # As in `poción al enano`, which is not for oneself.
        whom = (attacker.name, names.ALLIES)
        raise Refusal("which-target", fixes=[with_option(text, "objetivo", each) for each in whom])
    if attacker in targets and targets[1:] and strike.roll and not strike.is_friendly:
        raise Refusal("against-oneself", fixes=[with_option(text, "objetivo", names.ENEMIES)])
    if not (targets or strike.is_friendly) and intent.difficulty is None:
        _check_untargeted(ctx, attacker, order.phrase)
    if later := _FOR_DAMAGE.search((line := order.phrase.line).body):
        fix = order.phrase.restaked() if order.stake else line.swap(*later.span())
        raise Refusal("luck-for-damage", fixes=[fix])
    if targets and strike.harm.dice and not (strike.means.name or strike.harm.element):
        # What is not on a sheet has no type but the one that its line gives.
        check_elements(line, ELEMENTS, [(r[0].start, r[-1].end) for r in order.phrase.runs()])
    if order.stake:
        # It must be refused before anyone's dice are drawn.
        with rolls.stake_fixes(order.phrase, order.stake):
            pay(strike.roll or Sum(notation=""), order.stake, attacker.sheet)
    targets = targets or [attacker] * (
        strike.is_friendly and bool(strike.roll or strike.harm.effect)
    )
    return attack(ctx, attacker, targets, intent, order.stake, comment=order.phrase.comment)
