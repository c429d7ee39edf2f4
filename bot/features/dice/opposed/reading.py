"""Read the lines of `/opuesto`: what the actor rolls and, if it differs, what her rival does."""

from dataclasses import replace

from bot.core import names
from bot.core.context import Attempt, Result
from bot.core.registry import System
from bot.features.dice.opposed import play as opposed
from bot.grammar.reader import best_match
from bot.grammar.tokens import DICE, Line
from bot.grammar.vocabulary import listed_words
from bot.reading.macros import expand_roll_macro
from bot.reading.rollers import ReadRoll, check_single, read_others_roll, read_own_roll, stake_fixes
from bot.reading.rolls import SCORE_SLOTS, Setting, roll_grammars
from bot.text.options import split_option, with_option
from mechanics.opposed import Contest
from mechanics.refusal import Fix, Refusal, rewriting_fixes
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
    line = expand_roll_macro(ctx, text).line
    if their_text is None:
        line, their_text = _split_sides(ctx, Line.of(line))

    their_roll = None
    if their_text:
        with rewriting_fixes(lambda fix: with_option(line, _THEIRS, split_option(fix)[0])):
            their_roll = read_others_roll(ctx, expand_roll_macro(ctx, their_text).line, rival)
            _check_single_and_public(their_roll)

    with rewriting_fixes(lambda fix: with_option(fix, _THEIRS, their_text) if their_text else fix):
        own = read_own_roll(ctx, line, System(ctx.table.rules.kind), acting_as)
        _check_single_and_public(own)
        order, their_intent = own.order, _same_roll(own)
        if their_roll:
            comments = [order.comment, their_roll.order.comment]
            order = replace(order, comment=" · ".join(filter(None, comments)))
            their_intent = their_roll.order.intent
        character = own.roller or names.find_own(ctx)
        with stake_fixes(own.reading):
            return opposed.challenge(ctx, character, order, rival, their_intent, contest)


def _split_sides(ctx: Attempt, line: Line) -> tuple[str, str | None]:
    """Return each side's line: `fue` and `mente` for `fue contra su mente`.

    `fis lo subo contra su voluntad` is all one sentence, and says nothing of the rival.
    """
    found = listed_words("request.versus").search(line.tokens)
    if found:
        (start, end), last = found[1], len(line.tokens)
        setting = Setting.at(ctx.table.rules)
        grammars = roll_grammars(setting)
        own = best_match(line.text(0, start), *grammars, names=setting.names)
        theirs = best_match(line.text(end, last), *grammars, names=setting.names)
        if own.end == start and any(t.start == 0 and t.slot in SCORE_SLOTS for t in theirs.terms):
            return line.replacing(start, last), line.text(end, last)
    return line.typed, None


def _same_roll(own: ReadRoll) -> Intent:
    """Return what a rival rolls unless told otherwise: the same scores and dice, and no bonus."""
    intent = own.order.intent
    dice = [token.text for token in Line.of(intent.notation).tokens if token.kind == DICE]
    mode = "" if intent.scores else intent.mode
    return Intent(game=intent.game, notation=" + ".join(dice), scores=intent.scores, mode=mode)


def _check_single_and_public(roll: ReadRoll) -> None:
    """Refuse repeats, and refuse secrecy since the rival must see the card to answer it."""
    check_single(roll)
    if term := roll.reading.one("secret"):
        fixes = [Fix(roll.reading.line.commenting(*term.span), "publish")]
        raise Refusal("cannot-be-secret", text=roll.reading.text(term), fixes=fixes)
