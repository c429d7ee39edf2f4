"""Read a line of `/atacar` or `/usar` as an order, with its attacker and its targets."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from bot.core import names
from bot.core.combat import Strike
from bot.core.context import Context
from bot.core.game_parts import require_attacks
from bot.core.groups import Aim
from bot.core.library import Shelf, shelved
from bot.core.orders import AttackOrder
from bot.core.table import Character
from bot.features.combat.attacks import strikes
from bot.features.combat.attacks.fighters import acting_character
from bot.features.resources.effects import stacks
from bot.grammar.reader import find_terms
from bot.grammar.spelling import near_spellings
from bot.grammar.terms import Reading
from bot.grammar.tokens import Line
from bot.reading import attacks, targets
from bot.reading.attacks import dialect
from bot.reading.characters import read_actor
from bot.text.line import key
from bot.text.words import word_set
from mechanics.refusal import Fix, Refusal

TARGET_OPTION = "objetivo"


@dataclass(frozen=True, slots=True)
class TypedAttack:
    """A line that has been read: its terms, who attacks, and the order."""

    reading: Reading
    attacker: Character
    order: AttackOrder

    @property
    def names_means(self) -> bool:
        """Return whether the line says what it is made with, and so is plainly no roll."""
        return bool(self.reading.all("thing", *dialect(self.attacker.sheet.kind).means))

    def strike(self, ctx: Context, targets: Sequence[Character] = ()) -> Strike:
        """Return what it would be against some targets. Nothing is rolled."""
        if self.order.is_area:
            raise Refusal("explosive-is-area")
        return strikes.plan_strike(ctx.dry_run(), self.attacker, targets, self.order.intent)


def read_attack(
    ctx: Context,
    text: str,
    listed: str | None = None,
    actor: str | None = None,
    is_use: bool = False,
) -> TypedAttack:
    """Return what a line orders. `listed` and `actor` are the options `objetivo` and `como`."""
    line = Line.of(text)
    attacker = acting_character(ctx, actor_of(ctx, line, actor))
    reading, order = read_order(ctx, attacker, line, is_use, has_targets=bool(listed))
    aimed = targets.targets_of(ctx, reading, listed, Aim(attacker))
    return TypedAttack(reading, attacker, replace(order, targets=aimed))


def actor_of(ctx: Context, line: Line, option: str | None) -> str | None:
    """Return whom a line or its option says to act as. The rest is read with that one's sheet."""
    grammar = dialect(ctx.table.rules.kind).grammar
    terms = find_terms(line, grammar, names=attacks.attack_names(ctx, None))
    return read_actor(Reading(terms, line=line), option)


def read_order(
    ctx: Context,
    attacker: Character | None,
    line: Line,
    is_use: bool = False,
    has_targets: bool = False,
    is_area: bool = False,
) -> tuple[Reading, AttackOrder]:
    """Return a line's reading, and its order as yet with no targets."""
    reading = attacks.attack_reading(ctx, attacker, line, is_use, has_targets)
    if secret := reading.one("unsecret"):
        raise Refusal("cannot-be-secret", text=reading.text(secret))
    things = attacks.usable_things(ctx, attacker, is_use)
    _check_longer_name(ctx, reading, things)

    if "thing" in reading:
        if is_area:
            raise Refusal("not-an-area")
        order = attacks.use_order(reading, things)
    elif attacker and is_use and not _is_held(ctx, attacker, reading):
        raise stacks.not_held_refusal(attacker, ctx.game.belongings(attacker.sheet))
    else:
        require_attacks(ctx.game)
        order = dialect(ctx.table.rules.kind).order(reading, attacker, is_area)
    intent = replace(order.intent, element=reading.value("element"))
    return reading, replace(order, intent=intent, comment=reading.comment)


def _is_held(ctx: Context, owner: Character, reading: Reading) -> bool:
    """Return whether a line names a weapon of the sheet, or describes a spell."""
    kinds = {alias for each in ctx.game.belongings(owner.sheet) for alias in each.aliases}
    return bool(reading.all("arm", "cost")) or any(term.code in kinds for term in reading.terms)


def _check_longer_name(ctx: Context, reading: Reading, held: Iterable[str]) -> None:
    """Ask before spending a `Poción` on `poción grande`, if that is nearly another thing's name."""
    for term in reading.all("arm", "thing"):
        if reading.unread and reading.unread[0] >= term.end:
            line = reading.line
            typed = key(line.text(term.start, reading.unread[1]))
            longer = shelved(ctx.game.library, Shelf.THING, f"{key(term.value)} ")
            known = {key(name): name for name in (*held, *(entry.name for entry in longer))}
            near = [known[each] for each in near_spellings(typed, known)]
            # `poción de maná` is another potion, even if the table has never heard of it.
            is_kind = term.slot == "thing" and line.tokens[term.end].text in word_set("library.of")
            if near or typed in known or is_kind:
                span = term.start, reading.unread[1]
                fixes = [Fix(line.replacing(*span, name), "spelling", name) for name in near]
                fixes.append(Fix(line.commenting(*reading.unread), "comment"))
                raise Refusal("name-or-comment", text=line.text(*span), fixes=fixes)


def check_aim(ctx: Context, typed: TypedAttack) -> None:
    """Ask about an attack whose targets are not plain from its line."""
    reading, attacker, order = typed.reading, typed.attacker, typed.order
    if order.is_area and order.targets:
        return
    strike = typed.strike(ctx, order.targets)
    if order.targets:
        is_hostile = strike.roll and not strike.is_friendly
        if is_hostile and attacker in order.targets and len(order.targets) > 1:
            raise Refusal("against-oneself")
        return

    foes = [each.name for each in names.sides(ctx, attacker)[names.ENEMIES]]
    if strike.is_friendly:
        targets.check_unaimed(reading, [attacker.name, names.ALLIES], TARGET_OPTION)
    elif strike.roll is None:
        likely = [*foes[:2], attacker.name]
        fixes = [
            targets.fix_with_target(reading.line.typed, TARGET_OPTION, name) for name in likely
        ]
        raise Refusal("use-on-whom", fixes=fixes)
    elif order.intent.difficulty is None:
        targets.check_unaimed(reading, foes, TARGET_OPTION)
