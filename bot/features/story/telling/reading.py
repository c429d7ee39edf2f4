"""Read a line of `/tirar`, `/chequeo` or `/decir`, which may hold several rolls, and make them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import pairwise

from bot.core.context import Attempt, Context, Result, UseCase
from bot.core.dice import Tray
from bot.core.macros import Kind
from bot.core.registry import System
from bot.features.combat.attacks import aiming
from bot.features.dice.random_tables import reading as random_tables
from bot.features.dice.rolls import play as rolls
from bot.features.dice.rolls.play import Rolled
from bot.features.story.telling import play as telling
from bot.grammar.tokens import Span, has_dice
from bot.reading import posts
from bot.reading.macros import called
from bot.reading.rollers import read_own_roll, stake_fixes
from bot.reading.secrecy import asks_for_secret_rolls, readers_option_in, secrecy_option_in
from bot.reading.several import ATTACKS, MAX_ROLLS, MAX_TEXT, RollFinder, split_command
from bot.reading.table_rolls import starts_table, unknown_table
from bot.text.options import COMMAND, YES, split_option, with_option, written_in
from bot.text.prose import checked_prose
from mechanics.dice.source import Dice, FairDice
from mechanics.refusal import Fix, Refusal, mending, reworded
from mechanics.sheet import without

_SYSTEMS = {"tirar": System.D6, "chequeo": System.FANTASIA}


def finder(ctx: Context | None) -> RollFinder:
    return RollFinder(ctx.actor.macros if ctx else ())


def system_of(word: str | None, command: System) -> System:
    """Return the game of a roll that may begin with the name of a command of its own."""
    return _SYSTEMS.get(word or "", command)


def typed(ctx: Attempt, text: str, command: System, secret: bool, acting_as: str | None) -> Result:
    """Do what a line of `/tirar` or `/chequeo` says."""
    spans = finder(ctx).spans(text)
    if not spans:
        return one(ctx, text, command, secret, acting_as)
    secret = _checked(ctx, text, spans, secret)
    prose = "" if ctx.in_chat else posts.prose_of(text)
    if "[[" in text:
        is_post = posts.speaker_label(text) or posts.order_to_others(text, spans[0])
        if prose and not (is_post or spans[1:]):
            return one(ctx, text, command, secret, acting_as)
        posts.check_own(ctx, text, spans)
        acting_as = posts.speaker(ctx, text, spans[0], acting_as)
    try:
        return telling.tell(ctx, _steps(text, spans, command, secret, acting_as), prose)
    except Refusal as refusal:
        if refusal.reason == "secret-among-public":
            raise _partly_secret(text) from None
        raise


def one(ctx: Attempt, text: str, command: System, secret: bool, acting_as: str | None) -> Result:
    """Do one roll, or whatever the macro that it calls does."""
    line, kind = called(ctx, text)
    if kind in (Kind.ATTACK, Kind.USE):
        return _attack(ctx, line, secret, acting_as, kind is Kind.USE)
    if result := random_tables.typed(ctx, line, secret):
        return result
    try:
        roll = read_own_roll(ctx, line, command, acting_as, secret)
    except Refusal:
        if starts_table(line) and not has_dice(line):
            raise unknown_table(ctx, line) from None
        raise
    with stake_fixes(roll.reading):
        return rolls.roll_order(ctx, roll.roller, roll.order)


def spoken(ctx: Attempt, text: str, acting_as: str | None) -> Result:
    """Say some words as a character, and make the rolls that they have in brackets."""
    prose = checked_prose(text, MAX_TEXT)
    spans = finder(ctx).inline(prose)
    if _checked(ctx, prose, spans, False, mark="·"):
        raise Refusal("secret-among-public")
    if option := secrecy_option_in(prose) or readers_option_in(prose):
        raise Refusal("speech-is-public", text=option[:40])
    if spans:
        posts.check_own(ctx, prose, spans)
        acting_as = posts.speaker(ctx, prose, spans[0], acting_as)
    edges = [(0, -2), *spans, (len(prose) + 2, 0)]
    around = [prose[end + 2 : start - 2] for (_, end), (start, _) in pairwise(edges)]
    steps = _steps(prose, spans, System.D6, False, acting_as)
    return telling.say_as(ctx, rolls.roller(ctx, acting_as), around, steps)


def alone(
    text: str, command: System, secret: bool, dice: Dice, in_chat: bool
) -> tuple[list[Rolled], bool]:
    """Return the rolls of a line where there is no table, and whether it is secret."""
    spans = finder(None).spans(text)
    secret = _checked(None, text, spans, secret)
    if not (spans[1:] or in_chat):
        spans = []
    orders, trial = [], Tray(FairDice())
    for span in spans or [(0, len(text))]:
        word, line = split_command(text[slice(*span)]) if spans else (None, text)
        if spans and (word in ATTACKS or finder(None).is_deed(line)):
            raise Refusal("no-table")
        with _within(text, span):
            reading, order, _ = read_own_roll(None, line, system_of(word, command), None, secret)
            with stake_fixes(reading):
                rolls.roll_alone(order, trial)
        trial.check_limit()
        orders.append(order)
    if len({order.is_secret for order in orders}) > 1:
        raise _partly_secret(text)
    if orders[0].is_secret and in_chat:
        raise Refusal("secret-in-chat")
    return [rolls.roll_alone(order, dice) for order in orders], orders[0].is_secret


def _partly_secret(text: str) -> Refusal:
    """Return the refusal of rolls that are not all secret, and offer to make them so."""
    return Refusal("secret-among-public", fixes=[Fix(with_option(text, "secreta", YES), "secret")])


def _checked(
    ctx: Context | None, text: str, spans: Sequence[Span], secret: bool, mark: str = "#"
) -> bool:
    """Ask about what surrounds a text's rolls. Return whether they are to be secret."""
    if len(spans) > MAX_ROLLS:
        raise Refusal("rolls-limit", limit=MAX_ROLLS)
    if not (spans and "[[" in text):
        return secret
    posts.check_trailing(text, spans, mark)
    secret = secret or asks_for_secret_rolls(text)
    if not secret and finder(ctx).covers_roll(text):
        raise Refusal("secret-among-public")
    return secret


def _steps(
    text: str, spans: Sequence[Span], command: System, secret: bool, acting_as: str | None
) -> list[UseCase]:
    return [partial(_step, text, span, command, secret, acting_as) for span in spans]


def _step(
    text: str, span: Span, command: System, secret: bool, acting_as: str | None, ctx: Attempt
) -> Result:
    """Do one of several rolls, which may name its own command and its own character."""
    own = text[slice(*span)]
    with _within(text, span):
        if finder(ctx).is_deed(own):
            raise Refusal("deed-unread")
        word, line = split_command(own)
        acting_as = None if "como:" in line.lower() else acting_as
        if word in ATTACKS:
            return _attack(ctx, line, secret, acting_as, word == "usar")
        return one(ctx, line, system_of(word, command), secret, acting_as)


def _attack(ctx: Attempt, line: str, secret: bool, acting_as: str | None, is_use: bool) -> Result:
    if secret:
        raise Refusal("secret-among-public")
    with mending(written_in):
        return aiming.typed(ctx, line, None, acting_as, is_use)


@contextmanager
def _within(text: str, span: Span) -> Iterator[None]:
    """Make a refusal say which of several rolls it is about, and its fixes keep the others."""
    try:
        yield
    except Refusal as refusal:
        if span == (0, len(text)):
            raise
        fixes = [_in_place(text, span, fix) for fix in refusal.fixes]
        part = text[slice(*span)].strip()
        raise Refusal("in-one-roll", text=part, problem=refusal, fixes=fixes) from None


def _in_place(text: str, span: Span, fix: str) -> str:
    """Return a whole text with one of its rolls corrected."""
    line, filled = split_option(fix)
    if COMMAND in filled:
        return fix
    for option, value in without(filled, "secreta").items():
        line = with_option(line, option, value)
    own = text[slice(*span)].rstrip()
    word = own.removesuffix(split_command(own)[1])
    whole = reworded(fix, f"{text[: span[0]]}{word}{written_in(line)}{text[span[1] :]}")
    return with_option(whole, "secreta", YES) if "secreta" in filled else whole
