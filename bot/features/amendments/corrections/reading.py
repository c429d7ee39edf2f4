"""Read a line of `/corregir` as a correction of the action that the context is about."""

from dataclasses import replace

from bot.core.context import Context
from bot.core.corrections import Correction, Rescale
from bot.core.groups import Aim
from bot.core.registry import System
from bot.core.table import Who, sheet_of
from bot.features.dice.rolls.play import Rolled
from bot.features.resources.adjustments import reading as adjustments
from bot.features.resources.adjustments.play import Adjusted
from bot.grammar.reader import best_match, read
from bot.grammar.terms import Reading
from bot.grammar.tokens import Line
from bot.reading import targets
from bot.reading.asking import (
    about_term,
)
from bot.reading.attacks import power_of
from bot.reading.corrections import WHOM, dialect
from bot.reading.rolls import Setting, bonus_of
from bot.text.words import phrases, word_set
from mechanics.refusal import Fix, Refusal
from mechanics.rolls import Intent
from mechanics.states import Scale

_OF_ADJUSTMENT = replace(
    adjustments.CORRECTION, joints=(*adjustments.CORRECTION.joints, "correction.joints")
).with_slots(*WHOM)
# In `era -4` and `-4 por la armadura`, the words name no stack.
_WITHOUT_STACKS = replace(
    _OF_ADJUSTMENT,
    name="adjustment.amount",
    slots=[slot for slot in _OF_ADJUSTMENT.slots if slot.name != "stock"],
)


def read_correction(ctx: Context, text: str) -> Correction:
    """Return what a line changes in the context's action."""
    event, line = ctx.action.event, Line.of(text, targets.LONGEST_LIST)
    if isinstance(event, Adjusted):
        vocabularies = adjustments.names_of(ctx, ctx.table.existing_characters(event.subjects))
        match = best_match(line, _WITHOUT_STACKS, names=vocabularies)
        end = match.stretch.end
        is_whole = match.stretch.start == 0 and (end == len(line.tokens) or _is_reason(line, end))
        reading = read(line, _WITHOUT_STACKS if is_whole else _OF_ADJUSTMENT, names=vocabularies)
        correction = adjustments.correction_of(ctx, event, reading)
    else:
        reading, correction = _numbers(ctx, line)
    if not reading.terms:
        raise Refusal("correct-what")
    return replace(correction, targets=_whom(ctx, reading))


def _numbers(ctx: Context, line: Line) -> tuple[Reading, Correction]:
    """Read a correction of anything but an adjustment, in the game that its roll was made in."""
    event = ctx.action.event
    intent: Intent | None = getattr(event, "intent", None)
    game = System(intent.game if intent else ctx.table.rules.kind)
    sheet = sheet_of(ctx.table.characters.get(event.roller.id)) if event.roller else None
    names = {**Setting.of(game, ctx.table.rules, sheet).names, **targets.target_names(ctx)}
    reading = read(line, dialect(game).grammar, names=names)
    _check_reason(reading)
    difficulty, scale = reading.value("difficulty"), reading.value("scale")
    bonus = bonus_of(reading) if "bonus" in reading else reading.value("modifier")
    if number := reading.one("number"):
        # A horror has no other number than its modifier.
        if intent or event.blow or bonus is not None:
            meant = [
                each.replace("<n>", str(number.value)) for each in phrases("correction.senses")
            ]
            raise about_term(reading, number, "bonus-or-difficulty", meant)
        bonus = number.value
    return reading, Correction(
        bonus=bonus,
        difficulty=None if difficulty is None else int(difficulty),
        scores=dialect(game).scores(reading, intent.scores if intent else ()),
        power=power_of(reading) if "power" in reading else None,
        rescale=Rescale(None if scale == "x1" else Scale(scale)) if scale else None,
    )


def _check_reason(reading: Reading) -> None:
    """Ask about unread words that give no reason, and so may ask for what cannot be changed."""
    if reading.unread and not _is_reason(reading.line, reading.unread[0]):
        line, (start, end) = reading.line, reading.unread
        fixes = [Fix(line.commenting(start, end), "comment")]
        raise Refusal("correct-keeps-dice", text=line.text(start, end), fixes=fixes)


def _is_reason(line: Line, at: int) -> bool:
    """Say whether the words from a token on give a reason, as `por la luz` does."""
    words = [
        token.text for token in line.tokens[at:] if token.text not in word_set("common.pauses")
    ]
    return bool(words) and words[0] in word_set("correction.reasons")


def _whom(ctx: Context, reading: Reading) -> list[Who] | None:
    """Return those that a correction names. In an attack, the sides are its attacker's."""
    terms, event = reading.all("target", "bare-target", "spared"), ctx.action.event
    if not terms:
        return None
    names_roller = type(event) is Rolled
    if terms[0].code == ("aimed" if names_roller else "actor"):
        raise Refusal("correct-no-target" if names_roller else "correct-actor")
    aim = None
    if blow := event.blow:
        aim = Aim(ctx.existing_character(blow.attacker) if blow.attacker else None, blow.is_area)

    def fix(whom: str) -> Fix:
        changes = [(term.span, f"a: {whom}" if term is terms[0] else "") for term in terms]
        return Fix(reading.line.edited(changes), "at", whom)

    return [each.who for each in targets.named_in(ctx, reading, aim, fix)]
