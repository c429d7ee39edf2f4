"""Read a line of `/pedir`, with whom it asks and what it hides: `men gd9 a Inés a ciegas`."""

from collections.abc import Collection
from dataclasses import replace

from bot.core.context import Attempt, Context, Result
from bot.core.table import Character
from bot.features.dice.requests import play as requests
from bot.features.dice.requests.play import Hidden
from bot.grammar.grammar import Slot
from bot.reading.macros import expand_roll_macro
from bot.reading.rollers import ReadRoll, check_single, read_others_roll
from bot.reading.targets import BARE_TARGET, TARGET_SLOTS, read_name_list, target_names, targets_of
from bot.reading.things import names_for
from bot.reading.traps import TRAP_SLOTS, trap_of
from bot.text.options import with_option
from mechanics.refusal import Fix, Refusal

# What a request's line may say besides its roll.
SLOTS = (
    Slot("request.hiding", name="secret", also=("common.secret",)),
    *(slot for slot in TARGET_SLOTS if slot.name not in ("bare-target", "spared")),
    replace(BARE_TARGET, also=("request.bare-target",)),
    Slot("characters.spared", also=("request.spared",)),
    *TRAP_SLOTS,
)


def request(ctx: Attempt, text: str, targets: str | None, hidden: Hidden | None) -> Result:
    """Ask for the roll that a line says. `targets` and `hidden` are the command's options."""
    ctx.require_gm()
    given = ["secret"] if hidden else []
    roller = None
    if targets:
        given += ["target", "bare-target"]
        # If it asks one character, the line may name that one's own scores.
        asked = read_name_list(ctx, targets)
        roller = asked[0] if len(asked) == 1 else None

    roll = read_request(ctx, expand_roll_macro(ctx, text).line, roller, given)
    asked = targets_of(ctx, roll.reading, targets) or read_name_list(ctx, None)
    trap = trap_of(roll.reading, ctx.game, names_for(ctx.game))
    hidden = read_hidden(roll, hidden)
    return requests.request(ctx, roll.order, roll.planned(ctx), asked, hidden, trap)


def read_request(
    ctx: Context, line: str, roller: Character | None, given: Collection[str] = ()
) -> ReadRoll:
    """Return the roll that a request's line asks for. `given` are the slots that options fill."""
    known = {**names_for(ctx.game), **target_names(ctx)}
    return check_single(read_others_roll(ctx, line, roller, SLOTS, known, given))


def read_hidden(roll: ReadRoll, option: Hidden | None) -> Hidden | None:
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
