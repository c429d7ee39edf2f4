"""Read a line of `/pedir`, with whom it asks and what it hides: `men gd9 a Inés a ciegas`."""

from dataclasses import replace

from bot.core.context import Attempt, Context, Result
from bot.core.table import Character
from bot.features.dice.requests import play as requests
from bot.features.dice.requests.play import Hidden
from bot.grammar.grammar import Slot
from bot.grammar.reader import best_match
from bot.grammar.terms import Reading
from bot.reading.macros import called
from bot.reading.rollers import ReadRoll, check_single, read_others_roll
from bot.reading.rolls import Setting, roll_grammars
from bot.reading.targets import BARE_TARGET, TARGET_SLOTS, listed, target_names, targets_of
from bot.text.options import with_option
from mechanics.refusal import Fix, Refusal

# What a request's line may say besides its roll.
SLOTS = (
    Slot("request.hiding", name="secret", also=("common.secret",)),
    *(slot for slot in TARGET_SLOTS if slot.name not in ("bare-target", "spared")),
    replace(BARE_TARGET, also=("request.bare-target",)),
    Slot("characters.spared", also=("request.spared",)),
)
_TARGETS = ("target", "bare-target")


def request(ctx: Attempt, text: str, targets: str | None, hidden: Hidden | None) -> Result:
    """Ask for the roll that a line says. `targets` and `hidden` are the command's options."""
    ctx.require_gm()
    line = called(ctx, text).line
    given = [*(_TARGETS if targets else ()), *(["secret"] if hidden else [])]
    roll = read_request(ctx, line, _only_one(ctx, line, targets), given)
    characters = targets_of(ctx, roll.reading, targets)
    if not characters:
        characters = listed(ctx, None)
    hidden = _hidden(roll, hidden)
    return requests.request(ctx, roll.order, roll.planned(ctx), characters, hidden)


def read_request(
    ctx: Context, line: str, roller: Character | None, given: list[str] | None = None
) -> ReadRoll:
    roll = read_others_roll(ctx, line, roller, SLOTS, target_names(ctx), given or ())
    return check_single(roll)


def _only_one(ctx: Context, line: str, targets: str | None) -> Character | None:
    """Return who is asked, if that is one character: the line may then name its own scores."""
    grammars = roll_grammars(Setting.at(ctx.table.rules), SLOTS)
    match = best_match(line, *grammars, names=target_names(ctx))
    terms = [*match.terms, *(term for other in match.others for term in other.coverings[0])]
    named = [name for term in Reading(terms).all(*_TARGETS) for name in term.value]
    characters = listed(ctx, targets or ", ".join(named))
    return characters[0] if len(characters) == 1 else None


def _hidden(roll: ReadRoll, option: Hidden | None) -> Hidden | None:
    """Return what a request hides, or ask if its line only says that it is secret."""
    term = roll.reading.one("secret")
    if term is None:
        return option
    if term.code != "yes":
        if option not in (None, term.code):
            raise Refusal("option-twice", option="oculta")
        return Hidden(term.code)
    if option or roll.order.intent.difficulty is None:
        return option or Hidden.RESULT
    line = roll.reading.line.typed
    fixes = [Fix(with_option(line, "oculta", each), f"hide-{each}") for each in Hidden]
    raise Refusal("hide-what", fixes=fixes)
