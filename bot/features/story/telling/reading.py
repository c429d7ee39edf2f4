"""Read a line of `/tirar`, `/chequeo` or `/decir`, which may hold several rolls, and make them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from bot.core import names
from bot.core.context import Attempt, Context, Result
from bot.core.dice import Tray
from bot.core.registry import System
from bot.features.dice.rolls import play as rolls
from bot.features.dice.rolls.play import Rolled
from bot.features.story.telling import play
from bot.features.story.telling.dispatch import RollOptions, run_attack, run_roll
from bot.grammar.tokens import Span
from bot.reading import posts
from bot.reading.chat import blank_citations
from bot.reading.finding_rolls import (
    ATTACKS,
    MAX_ROLLS,
    MAX_TEXT,
    Likeness,
    RollFinder,
    split_command,
)
from bot.reading.rollers import read_own_roll, stake_fixes
from bot.reading.secrecy import asks_for_secret_rolls, readers_option_in, secrecy_option_in
from bot.text.options import COMMAND, YES, split_option, with_option, written_in
from bot.text.prose import MAX_PROSE, checked_prose
from mechanics.dice.source import Dice, FairDice
from mechanics.refusal import Fix, Refusal, reworded

_GAMES = {"tirar": System.D6, "chequeo": System.FANTASIA}


def roll_finder(ctx: Context | None) -> RollFinder:
    """Return what tells the actor's rolls from prose."""
    return RollFinder(ctx.actor.macros, ctx.table.rules) if ctx else RollFinder()


def game_of_command(command: str | None, usual: System) -> System:
    """Return the game of a roll, which may begin with the name of a command of its own."""
    return _GAMES.get(command or "", usual)


def run_rolls(
    ctx: Attempt, text: str, game: System, is_secret: bool, acting_as: str | None
) -> Result:
    """Do what a line of `/tirar` or `/chequeo` says."""
    spans = roll_finder(ctx).spans(text)
    if not spans:
        return run_roll(ctx, text, RollOptions(game, is_secret, acting_as))

    is_secret = _check_post(ctx, text, spans, is_secret)
    prose = "" if ctx.in_chat else posts.prose_of(text)
    if "[[" in text:
        names_roller = posts.speaker_label(text) or posts.order_to_others(text, spans[0])
        if prose and len(spans) == 1 and not names_roller:
            # `Ataque [[2d6]]` is one roll, with a comment that the grammar can ask about.
            return run_roll(ctx, text, RollOptions(game, is_secret, acting_as))
        acting_as = acting_as or posts.find_roller(ctx, text, spans)

    options = RollOptions(game, is_secret, acting_as)
    steps = [partial(_run_part, text, span, options) for span in spans]
    with _offering_secrecy(text):
        return play.roll_together(ctx, steps, prose)


def run_speech(ctx: Attempt, text: str, acting_as: str | None) -> Result:
    """Say some words as a character, and make the rolls that they have in brackets."""
    post = checked_prose(text, MAX_TEXT)
    spans = roll_finder(ctx).inline(post)
    if spans and _check_post(ctx, post, spans, is_secret=False, separator="·"):
        raise Refusal("secret-among-public")
    if option := secrecy_option_in(post) or readers_option_in(post):
        raise Refusal("speech-is-public", text=option[:40])
    voice = None if acting_as else posts.find_voice(ctx, post)
    if spans:
        acting_as = acting_as or posts.find_roller(ctx, post, spans)
    return _speak(ctx, post, spans, voice, acting_as)


def run_voiced_message(ctx: Attempt, text: str, has_files: bool) -> Result:
    """Say a chat message as the character in whose voice it is, with its layout untouched."""
    post = text.replace("\r", "").replace("\0", "").strip()[:MAX_PROSE]
    voice = posts.find_voice(ctx, post, has_files)
    if voice is None or not ctx.table.has_voices:
        raise Refusal("not-voiced")
    spans = roll_finder(ctx).inline(blank_citations(post))
    if spans and _check_post(ctx, post, spans, is_secret=False, separator="·"):
        raise Refusal("secret-among-public")
    # The name is already public, even a hidden NPC's, so only an order to others is asked about.
    label = posts.speaker_label(post) if voice.is_named else ""
    posts.find_roller(ctx, " " * len(label) + post.removeprefix(label), spans)
    return _speak(ctx, post, spans, voice, None)


def run_edit(ctx: Attempt, text: str) -> Result:
    """Change the words of the post at hand. Refuse new rolls, which would pass for made."""
    prose = checked_prose(text)
    if spans := roll_finder(ctx).inline(blank_citations(prose)):
        raise Refusal("edit-rolls", text=prose[slice(*spans[0])][:40])
    return play.edit_post(ctx, prose)


def _speak(
    ctx: Attempt, post: str, spans: Sequence[Span], voice: posts.Voice | None, acting_as: str | None
) -> Result:
    starts = [0, *(end + len("]]") for _, end in spans)]
    ends = [*(start - len("[[") for start, _ in spans), len(post)]
    prose = [post[start:end] for start, end in zip(starts, ends, strict=True)]
    if voice:
        acting_as = names.unique_name(ctx, voice.character)
        if voice.is_named:
            prose[0] = posts.without_label(prose[0])
    options = RollOptions(System.D6, acting_as=acting_as)
    steps = [partial(_run_part, post, span, options) for span in spans]
    return play.say_as(ctx, rolls.find_roller(ctx, acting_as), prose, steps)


def roll_without_table(
    text: str, game: System, is_secret: bool, dice: Dice, in_chat: bool
) -> tuple[list[Rolled], bool]:
    """Return the rolls of a line where there is no table, and whether they are secret."""
    spans = RollFinder().spans(text)
    is_secret = _check_post(None, text, spans, is_secret)
    if len(spans) < 2 and not (spans and in_chat):
        spans = [(0, len(text))]

    # Dice that do not count go first, so that a fault in the last roll leaves the first unrolled.
    orders, trial = [], Tray(FairDice())
    for span in spans:
        command, line = split_command(text[slice(*span)])
        if command in ATTACKS:
            raise Refusal("no-table")
        with _reading_part(text, span):
            roll = read_own_roll(None, line, game_of_command(command, game), None, is_secret)
            with stake_fixes(roll.reading):
                rolls.roll_alone(roll.order, trial)
        trial.check_limit()
        orders.append(roll.order)

    is_secret = orders[0].is_secret
    with _offering_secrecy(text):
        if any(order.is_secret != is_secret for order in orders):
            raise Refusal("secret-among-public")
    if is_secret and in_chat:
        raise Refusal("secret-in-chat")
    return [rolls.roll_alone(order, dice) for order in orders], is_secret


def _check_post(
    ctx: Context | None, text: str, spans: Sequence[Span], is_secret: bool, separator: str = "#"
) -> bool:
    """Ask about what surrounds a text's rolls. Return whether they are to be secret."""
    if len(spans) > MAX_ROLLS:
        raise Refusal("rolls-limit", limit=MAX_ROLLS)
    if not (spans and "[[" in text):
        return is_secret

    posts.check_trailing_terms(text, spans, separator)
    is_secret = is_secret or asks_for_secret_rolls(text)
    if not is_secret and roll_finder(ctx).covers_roll(text):
        raise Refusal("secret-among-public")
    return is_secret


def _run_part(text: str, span: Span, options: RollOptions, ctx: Attempt) -> Result:
    """Make one of several rolls, which may name its own command and its own character."""
    part = text[slice(*span)]
    command, line = split_command(part)
    acting_as = None if "como:" in line.lower() else options.acting_as
    options = RollOptions(game_of_command(command, options.game), options.is_secret, acting_as)
    with _reading_part(text, span):
        if roll_finder(ctx).likeness(part) is Likeness.DEED:
            raise Refusal("deed-unread")
        if command in ATTACKS:
            return run_attack(ctx, line, options, is_use=command == "usar")
        return run_roll(ctx, line, options)


@contextmanager
def _reading_part(text: str, span: Span) -> Iterator[None]:
    """Make a refusal say which of several rolls it is about, and its fixes keep the others."""
    try:
        yield
    except Refusal as refusal:
        if span == (0, len(text)):
            raise
        part = text[slice(*span)].rstrip()
        before = text[: span[0]] + part.removesuffix(split_command(part)[1])
        fixes = [
            fix
            if COMMAND in split_option(fix)[1]
            else reworded(fix, before + written_in(fix) + text[span[1] :])
            for fix in refusal.fixes
        ]
        raise Refusal("in-one-roll", text=part.strip(), problem=refusal, fixes=fixes) from None


@contextmanager
def _offering_secrecy(text: str) -> Iterator[None]:
    """Offer to make all of a text's rolls secret, if they are refused because only some are."""
    try:
        yield
    except Refusal as refusal:
        if refusal.reason == "secret-among-public":
            refusal.fixes = (Fix(with_option(text, "secreta", YES), "secret"),)
        raise
