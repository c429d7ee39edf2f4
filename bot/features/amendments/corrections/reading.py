"""Read a line of `/corregir` as a correction of the action that the context is about."""

from dataclasses import replace

from bot.core.context import Context
from bot.core.corrections import Correction, Rescale
from bot.core.groups import Aim
from bot.core.registry import System
from bot.core.table import Who, sheet_of
from bot.features.dice.requests.play import Requested
from bot.features.dice.rolls.play import Rolled
from bot.features.resources.adjustments import reading as adjustments
from bot.features.resources.adjustments.play import Adjusted
from bot.features.resources.effects.proposals import Proposal
from bot.grammar.reader import best_match, read, reading_of
from bot.grammar.terms import Reading
from bot.grammar.tokens import WORD, Line, Span
from bot.reading import targets
from bot.reading.asking import ask_about
from bot.reading.attacks import power_of
from bot.reading.corrections import WHOM, dialect
from bot.reading.rolls import Setting, bonus_of
from bot.text.words import phrases, word_set
from mechanics.refusal import Fix, Refusal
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
_RESCALES = {"x1": Rescale(None), **{scale.value: Rescale(scale) for scale in Scale}}


def read_correction(ctx: Context, text: str) -> Correction:
    """Return what a line such as `era dif 8` or `-4 a Elena` changes in the context's action."""
    event, line = ctx.action.event, Line.of(text, targets.LONGEST_LIST)
    if isinstance(event, Adjusted):
        names = adjustments.names_of(ctx, ctx.table.existing_characters(event.subjects))
        match = best_match(line, _WITHOUT_STACKS, names=names)
        if all(_gives_reason(line, run) for run in match.unread):
            reading = reading_of(match)
        else:
            reading = read(line, _OF_ADJUSTMENT, names=names)
        correction = adjustments.correction_of(ctx, event, reading)
    else:
        reading, correction = _read_for_roll(ctx, line)

    if not reading.terms:
        raise Refusal("correct-what")
    return replace(correction, targets=_read_targets(ctx, reading))


def _read_for_roll(ctx: Context, line: Line) -> tuple[Reading, Correction]:
    """Read a correction of anything but an adjustment, in the game that its roll was made in."""
    event = ctx.action.event
    intent = event.intent if isinstance(event, Rolled | Requested) else None
    game = System(intent.game if intent else ctx.table.rules.kind)
    sheet = sheet_of(ctx.table.characters.get(event.roller.id)) if event.roller else None
    names = {**Setting.of(game, ctx.table.rules, sheet).names, **targets.target_names(ctx)}
    reading = read(line, dialect(game).grammar, names=names)
    # No card shows a correction's comment, so words that may ask for more cannot pass for one.
    if (run := reading.unread) and not _gives_reason(line, run):
        fixes = [Fix(line.commenting(*run), "comment")]
        raise Refusal("correct-keeps-dice", text=line.text(*run), fixes=fixes)

    bonus = bonus_of(reading) if "bonus" in reading else reading.value("modifier")
    if number := reading.one("number"):
        # Only a horror has no other number than its modifier.
        if intent or isinstance(event, Proposal) or bonus is not None:
            meant = [sense.format(number.value) for sense in phrases("correction.senses")]
            raise ask_about(reading, number, "bonus-or-difficulty", meant, or_comment=False)
        bonus = number.value

    difficulty, scale = reading.value("difficulty"), reading.value("scale")
    grade = reading.value("grade")
    if grade and (target := dialect(game).target_named(ctx.table.rules, grade)) is not None:
        difficulty, grade = target, None
    return reading, Correction(
        bonus=bonus,
        difficulty=None if difficulty is None else int(difficulty),
        grade=grade,
        scores=dialect(game).read_scores(reading, intent.scores if intent else ()) or None,
        power=power_of(reading) if "power" in reading else None,
        rescale=_RESCALES.get(scale),
    )


def _gives_reason(line: Line, run: Span) -> bool:
    """Return whether some unread words give the reason for a correction, as `por la luz` does."""
    words = [token.text for token in line.tokens[slice(*run)] if token.kind == WORD]
    return bool(words) and words[0] in word_set("correction.reasons")


def _read_targets(ctx: Context, reading: Reading) -> list[Who] | None:
    """Return those that a correction names. In an attack, the sides are its attacker's."""
    terms, event = reading.all("target", "bare-target", "spared"), ctx.action.event
    if not terms:
        return None
    names_roller = type(event) is Rolled
    if terms[0].code == ("aimed" if names_roller else "actor"):
        raise Refusal("correct-no-target" if names_roller else "correct-actor")
    aim = None
    if isinstance(event, Proposal):
        aim = Aim(ctx.existing_character(event.attacker) if event.attacker else None, event.is_area)

    def fix_for(whom: str) -> Fix:
        changes = [(term.span, f"a: {whom}" if term is terms[0] else "") for term in terms]
        return Fix(reading.line.edited(changes), "at", whom)

    return [character.who for character in targets.find_named(ctx, reading, aim, fix_for)]
