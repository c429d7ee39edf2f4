"""Read a line of `/atacar` or `/usar` as an order, with its attacker and its targets."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.core import names
from bot.core.combat import Strike
from bot.core.context import Context
from bot.core.groups import Aim
from bot.core.library import Shelf, shelved
from bot.core.orders import AttackOrder
from bot.core.table import Character
from bot.features.attacks import strikes
from bot.features.effects import stacks
from bot.features.fights.fighters import fighter
from bot.grammar.covering import Scan
from bot.grammar.spelling import near_spellings
from bot.grammar.terms import Reading
from bot.grammar.tokens import Line
from bot.grammar.words import word_set
from bot.reading import attacks, targets
from bot.reading.attacks import dialect, telling_words
from bot.reading.characters import acting_as
from bot.text.line import key
from mechanics.refusal import Fix, Refusal
from mechanics.things import Thing

TARGET_OPTION = "objetivo"


@dataclass(frozen=True, slots=True)
class TypedAttack:
    """A line that has been read: its terms, who attacks, and the order."""

    reading: Reading
    attacker: Character
    order: AttackOrder

    @property
    def names_means(self) -> bool:
        """Say whether the line says what it is made with, and so is plainly no roll."""
        return bool(self.reading.all("thing", *dialect(self.attacker.sheet.kind).means))

    def strike(self, ctx: Context, targets: Sequence[Character] = ()) -> Strike:
        """Return what it would be against some targets. Nothing is rolled."""
        if self.order.is_area:
            raise Refusal("explosive-is-area")
        return strikes.ready(ctx.trial(), self.attacker, targets, self.order.intent)


def read_attack(
    ctx: Context,
    text: str,
    listed: str | None = None,
    actor: str | None = None,
    is_use: bool = False,
) -> TypedAttack:
    """Return what a line orders. `listed` and `actor` are the options `objetivo` and `como`."""
    line = Line.of(text)
    attacker = fighter(ctx, actor_of(ctx, line, actor))
    reading, order = read_order(ctx, attacker, line, is_use, has_targets=bool(listed))
    aimed = targets.targets_of(ctx, reading, listed, Aim(attacker))
    return TypedAttack(reading, attacker, replace(order, targets=aimed))


def actor_of(ctx: Context, line: Line, option: str | None) -> str | None:
    """Return whom a line or its option says to act as. The rest is read with that one's sheet."""
    scan = Scan(dialect(ctx.table.rules.kind).grammar, line, attacks.attack_names(ctx, None))
    terms = [term for stretch in scan.stretches() for term in stretch.coverings[0]]
    return acting_as(scan.reading(terms), option)


def read_order(
    ctx: Context,
    attacker: Character | None,
    line: Line,
    is_use: bool = False,
    has_targets: bool = False,
    is_area: bool = False,
) -> tuple[Reading, AttackOrder]:
    """Return a line's reading, and its order as yet with no targets."""
    game, things = dialect(ctx.table.rules.kind), attacks.usable_things(ctx, attacker, is_use)
    reading = attacks.attack_reading(ctx, attacker, line, is_use, has_targets)
    if secret := reading.one("unsecret"):
        raise Refusal("cannot-be-secret", text=reading.text(secret))
    if attacker:
        _check_whole_name(ctx, attacker, reading, things)
    if "thing" in reading and is_area:
        raise Refusal("not-an-area")
    if "thing" in reading:
        order = attacks.use_order(reading, things)
    elif attacker and is_use and not _is_held(ctx, attacker, reading):
        raise stacks.not_held(attacker, ctx.game.belongings(attacker.sheet))
    else:
        order = game.order(reading, attacker, is_area)
    intent = replace(order.intent, element=reading.value("element"))
    return reading, replace(order, intent=intent, comment=reading.comment)


def _is_held(ctx: Context, owner: Character, reading: Reading) -> bool:
    """Say whether a line names a weapon of the sheet, or describes a spell."""
    kinds = {alias for each in ctx.game.belongings(owner.sheet) for alias in each.aliases}
    return bool(reading.all("arm", "cost")) or any(term.code in kinds for term in reading.terms)


def _check_whole_name(
    ctx: Context, owner: Character, reading: Reading, things: dict[str, Thing]
) -> None:
    """Ask about a comment that may be the rest of another thing's name: `poción grande`."""
    line, named = reading.line, reading.all("arm", "thing")
    if not (reading.unread and named and named[-1].end == reading.unread[0]):
        return
    term, rest = named[-1], line.text(*reading.unread)
    begun, following = f"{key(term.value)} ", line.tokens[term.end].text
    in_library = [each.name for each in shelved(ctx.table.library, Shelf.THING, begun)]
    longer = [name for name in (*things, *in_library) if key(name).startswith(begun)]
    fixes = [Fix(line.commenting(*reading.unread), "comment")]
    for name in longer:
        wanted = key(name).removeprefix(begun)
        if name not in things and f"{key(rest)} ".startswith(f"{wanted} "):
            raise stacks.short(owner, name, 0)
        words = wanted.split()
        if name in things and (following in words or near_spellings(following, words)):
            fixes.insert(
                0, Fix(line.replacing(term.start, reading.unread[1], name), "spelling", name)
            )
    is_apart = following in word_set("common.pauses") | word_set("characters.pointers")
    if fixes[1:] or (term.slot == "thing" and len(telling_words(rest)) == 1 and not is_apart):
        raise Refusal("name-or-comment", text=rest, fixes=fixes)


def check_aim(ctx: Context, typed: TypedAttack) -> None:
    """Ask about an attack whose targets, or whose type of damage, are not plain from its line."""
    reading, attacker, order = typed.reading, typed.attacker, typed.order
    if order.is_area and order.targets:
        return
    strike, line = typed.strike(ctx, order.targets), reading.line.typed
    if order.targets:
        if (
            attacker in order.targets
            and order.targets[1:]
            and strike.roll
            and not strike.is_friendly
        ):
            rest = reading.line.edited([(t.span, "") for t in reading.all("target", "bare-target")])
            fix = targets.aimed_at(rest, TARGET_OPTION, names.ENEMIES)
            raise Refusal("against-oneself", fixes=[fix])
        if strike.harm.dice and not (strike.means.name or strike.harm.element):
            # What is not on a sheet has no type but the one that its line gives.
            elements = {word: f"tipo: {word}" for word in word_set("attack.elements")}
            attacks.check_comment(reading, elements, "element-or-comment")
        return
    foes = [each.name for each in names.sides(ctx, attacker)[names.ENEMIES]]
    if strike.is_friendly:
        targets.check_unaimed(reading, [attacker.name, names.ALLIES], TARGET_OPTION)
    elif strike.roll is None:
        fixes = [targets.aimed_at(line, TARGET_OPTION, name) for name in (*foes[:2], attacker.name)]
        raise Refusal("use-on-whom", fixes=fixes)
    elif order.intent.difficulty is None:
        targets.check_unaimed(reading, foes, TARGET_OPTION)
