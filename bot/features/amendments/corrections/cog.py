"""`/corregir`."""

from dataclasses import replace
from functools import partial

from bot.core.context import Attempt, Context, Result
from bot.core.corrections import Correctable
from bot.core.events import kinds_of
from bot.core.journal import Entry, Story
from bot.core.view import View
from bot.features.amendments.corrections import play as corrections
from bot.features.amendments.corrections.reading import read_correction
from bot.features.amendments.undo.cog import MOST_OFFERED, rewind, suggest_actions
from bot.features.amendments.undo.finding import find_latest, find_recent, pick_entry
from bot.features.inventory.gear.play import Kept
from bot.features.inventory.gear.reading import bought
from bot.gateway.asking import load_context
from bot.gateway.registry import command, on_press
from bot.gateway.sending import Interaction
from bot.gateway.showing import show_outcome
from bot.gateway.suggestions import Suggestion, Typing, suggest_nothing
from bot.gateway.syntax import Syntax
from bot.reading.corrections import dialect
from bot.ui.actions import summary
from bot.ui.card import Menu
from bot.ui.presses import Press
from bot.ui.words import say
from mechanics.refusal import Refusal


class Correct(Press, code="correct"):
    """A menu whose values are entries."""

    change: str


def _is_correctable(entry: Entry, story: Story) -> bool:
    action = story.action(entry.id)
    return entry is action.entry and not action.is_undone and isinstance(action.event, Correctable)


async def _suggest_correctable(typing: Typing) -> list[Suggestion]:
    return await suggest_actions(_is_correctable, typing, kinds_of(Correctable))


@command(
    "corregir",
    suggest={"cambio": suggest_nothing, "accion": _suggest_correctable},
    syntax=lambda game: [Syntax([dialect(game).grammar])],
)
async def correct(interaction: Interaction, cambio: str, accion: str | None = None) -> None:
    ctx = await load_context(interaction)
    if accion:
        entry_id = await pick_entry(interaction, ctx, _is_correctable, accion, Correct(cambio))
    else:
        entry_id = await _latest_action(interaction, ctx, Correct(cambio))
    await correct_by(interaction, ctx, entry_id, cambio)


@on_press(Correct)
async def correct_chosen(interaction: Interaction, press: Correct) -> None:
    entry_id = int(press.value)
    await correct_by(interaction, await load_context(interaction, entry_id), entry_id, press.change)


async def _latest_action(interaction: Interaction, ctx: Context, press: Correct) -> int:
    """Return the id of the actor's last action or, for the GM, of anyone's.

    If that cannot be corrected, refuse with a menu of the earlier ones that can.
    """
    is_at_hand = partial(corrections.could_be_latest, ctx)
    last = await find_latest(interaction, ctx, is_at_hand, "", press)
    latest = replace(ctx, about=(last.story, last.entry.id))
    action = corrections.action_to_correct(latest)
    if isinstance(action.event, Correctable):
        return action.id

    def is_offered(entry: Entry, story: Story) -> bool:
        return is_at_hand(entry, story) and _is_correctable(entry, story)

    found = await find_recent(interaction, ctx, is_offered, "", MOST_OFFERED)
    menu = Menu(say("correct-another"), press, [match.option for match in found])
    menus = [menu] if found and press.fits else []
    raise Refusal("correct-latest", action=summary(View.of(latest, ctx.actor)), menus=menus)


async def correct_by(interaction: Interaction, here: Context, entry_id: int, text: str) -> None:
    """Correct an entry as a line says, and show the outcome."""

    def use_case(ctx: Attempt) -> Result:
        corrections.check_correctable(ctx)
        correction = read_correction(ctx, text)
        if any(isinstance(entry.event, Kept) for entry in ctx.action.effective_entries):
            correction = replace(correction, bought=bought(ctx))
        return corrections.correct(ctx, correction)

    await show_outcome(interaction, await rewind(interaction, here, entry_id, use_case))
