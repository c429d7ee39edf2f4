"""Read a line of `/opuesto`, which may say what both sides roll: `agi contra su mente`."""

from dataclasses import replace

from bot.core import names
from bot.core.context import Attempt, Result
from bot.core.registry import System
from bot.core.table import Character
from bot.features.dice.opposed import play as opposed
from bot.grammar.reader import best_match
from bot.grammar.tokens import DICE, Line
from bot.grammar.vocabulary import listed_words
from bot.reading.macros import called
from bot.reading.rollers import ReadRoll, check_single, read_others_roll, read_own_roll, stake_fixes
from bot.reading.rolls import SCORE_SLOTS, Setting, roll_grammars
from bot.text.options import split_option, with_option
from mechanics.opposed import Contest
from mechanics.refusal import Fix, Refusal, mending
from mechanics.rolls import Intent

_THEIRS = "su_tirada"


def challenge(
    ctx: Attempt,
    text: str,
    against: str,
    their_text: str | None = None,
    contest: Contest = Contest.STRUGGLE,
    acting_as: str | None = None,
) -> Result:
    """Begin the opposed roll that a line and the command's other options say."""
    rival = names.find(ctx, against)
    text = called(ctx, text).line
    text, in_line = _both_sides(ctx, Line.of(text)) if their_text is None else (text, None)

    def keeping_theirs(fix: str) -> str:
        return with_option(fix, _THEIRS, in_line) if in_line else fix

    with mending(keeping_theirs):
        own = check_single(read_own_roll(ctx, text, System(ctx.table.rules.kind), acting_as))
        _check_public(own)
    character, comment = own.roller or names.own(ctx), own.order.comment
    theirs = _same_roll(own)
    if other := their_text or in_line:
        with mending(lambda fix: with_option(text, _THEIRS, split_option(fix)[0])):
            their_roll = _their_roll(ctx, other, rival)
        theirs = their_roll.order.intent
        comment = " · ".join(filter(None, [comment, in_line and their_roll.order.comment]))
    order = replace(own.order, comment=comment)
    with mending(keeping_theirs), stake_fixes(own.reading):
        return opposed.challenge(ctx, character, order, rival, theirs, contest)


def _their_roll(ctx: Attempt, text: str, rival: Character) -> ReadRoll:
    roll = check_single(read_others_roll(ctx, called(ctx, text).line, rival))
    _check_public(roll)
    return roll


def _both_sides(ctx: Attempt, line: Line) -> tuple[str, str | None]:
    """Return each side's line. In `fis lo subo contra su voluntad`, it is all one sentence."""
    last, grammars = len(line.tokens), roll_grammars(Setting.at(ctx.table.rules))
    for at in range(1, last):
        for _, end in listed_words("request.versus").find(line.tokens, at):
            own, theirs = best_match(line.text(0, at), *grammars), line.text(end, last)
            opens_with_score = any(
                term.start == 0 and term.slot in SCORE_SLOTS
                for term in best_match(theirs, *grammars).terms
            )
            if own.stretch.end == at and opens_with_score:
                return line.replacing(at, last), theirs
    return line.typed, None


def _same_roll(own: ReadRoll) -> Intent:
    """Return what a rival rolls unless told otherwise: the same scores and dice, and no bonus."""
    intent = own.order.intent
    dice = [token.text for token in Line.of(intent.notation).tokens if token.kind == DICE]
    mode = "" if intent.scores else intent.mode
    return Intent(game=intent.game, notation=" + ".join(dice), scores=intent.scores, mode=mode)


def _check_public(roll: ReadRoll) -> None:
    """Refuse secrecy, since the rival must see the card to answer it."""
    if term := roll.reading.one("secret"):
        fixes = [Fix(roll.reading.line.commenting(*term.span), "publish")]
        raise Refusal("cannot-be-secret", text=roll.reading.text(term), fixes=fixes)
