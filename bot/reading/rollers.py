"""Read a roll's line at a table, where it may say which character rolls it."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from bot.core import names
from bot.core.context import Context
from bot.core.games import game_for
from bot.core.orders import RollOrder
from bot.core.registry import PUBLISHED, System
from bot.core.stored import Roll
from bot.core.table import Character, sheet_of
from bot.grammar.grammar import Slot
from bot.grammar.reader import NO_NAMES, find_terms
from bot.grammar.terms import Reading
from bot.grammar.vocabulary import Names, Vocabulary
from bot.reading.characters import other_own_characters, read_actor
from bot.reading.roll_orders import read_roll
from bot.reading.rolls import Setting, roll_grammars
from bot.text.words import phrases
from mechanics.dice.notation import parse
from mechanics.refusal import Fix, Refusal

_ACTOR_OPTION = "como"


class ReadRoll(NamedTuple):
    """A roll's line once it is read, and the character who makes it, if any."""

    reading: Reading
    order: RollOrder
    roller: Character | None

    def planned(self, ctx: Context | None) -> Roll:
        """Return the roll with every modifier that its roller gives it, not yet thrown."""
        game = game_for(self.order.intent, ctx.table.rules if ctx else None)
        return game.plan(self.order.intent, sheet_of(self.roller))


def read_own_roll(
    ctx: Context | None,
    text: str,
    command: System,
    option: str | None = None,
    is_secret: bool = False,
    character: Character | None = None,
) -> ReadRoll:
    """Return a roll that the actor makes.

    It is made as whom the line or the command's `option` names, or else as `character`, or else
    as the active one.
    """
    given = ["secret"] if is_secret else []
    if ctx is None:
        roller = None
        reading, order = read_roll(text, Setting(command), given=given)
        if "actor" in reading:
            raise Refusal("no-table")
    else:
        name = option or named_roller(ctx, text)
        roller = names.find_own(ctx, name) if name else character or ctx.active_character
        setting = Setting.of(command, ctx.table.rules, sheet_of(roller))
        own = {"own": other_own_characters(ctx)}
        reading, order = read_roll(text, setting, own, [*given, "bystander"] if name else given)
        read_actor(reading, option)
    return ReadRoll(reading, replace(order, is_secret=True) if is_secret else order, roller)


def named_roller(ctx: Context, text: str) -> str | None:
    """Return whom a line says to act as. That sheet's own scores are needed to read the rest."""
    if _ACTOR_OPTION not in text.lower():
        return None
    grammars = roll_grammars(Setting.at(ctx.table.rules))
    terms = find_terms(text, *grammars, names={"own": other_own_characters(ctx)})
    name: str | None = Reading(terms).value("actor")
    return name


def read_in_either_game(
    ctx: Context | None, text: str, option: str | None = None, character: Character | None = None
) -> ReadRoll:
    """Return a line as `/tirar` reads it or, if that cannot, as `/chequeo` does."""
    refusals = {}
    for command in PUBLISHED:
        try:
            roll = read_own_roll(ctx, text, command, option, character=character)
            if roll.order.stake:
                with stake_fixes(roll.reading):
                    roll.planned(ctx).admit(roll.order.stake)
        except Refusal as refusal:
            refusals[command] = refusal
        else:
            return roll

    if ctx:
        raise refusals.get(System(ctx.table.rules.kind), refusals[System.D6])
    # With no table, a line that spends luck is taken to be of the game that has it.
    has_luck = refusals[System.D6].reason == "no-luck-in-d6"
    raise refusals[System.FANTASIA if has_luck else System.D6]


def read_others_roll(
    ctx: Context,
    text: str,
    roller: Character | None,
    more: tuple[Slot, ...] = (),
    known: Names = NO_NAMES,
    given: Collection[str] = (),
) -> ReadRoll:
    """Return a roll that somebody else will make, in the table's own game."""
    setting = Setting.at(ctx.table.rules, sheet_of(roller))
    reading, order = read_roll(text, setting, {"own": Vocabulary.of(()), **known}, given, more)
    if "actor" in reading:
        raise Refusal("unknown-option", text=_ACTOR_OPTION)
    if order.stake:
        with stake_fixes(reading):
            raise Refusal("stake-for-another")
    return ReadRoll(reading, order, roller)


def check_single(roll: ReadRoll) -> ReadRoll:
    """Return a roll for a card that takes one of each character, or refuse repeats: `3x 2d6`."""
    if roll.order.intent.notation and parse(roll.order.intent.notation).repeats > 1:
        raise Refusal("request-repeats")
    return roll


@contextmanager
def stake_fixes(reading: Reading) -> Iterator[None]:
    """Add to a refusal raised within it the same line without its stake, as a fix."""
    try:
        yield
    except Refusal as refusal:
        if (luck := reading.one("luck")) and not refusal.fixes:
            # The comment says that it was left out, or the card would seem to have spent it.
            text = reading.text(luck)
            unspent = reading.line.edited([(luck.span, "")], f"{phrases('roll.without')[0]} {text}")
            refusal.fixes = (Fix(unspent, "without", text),)
        raise
