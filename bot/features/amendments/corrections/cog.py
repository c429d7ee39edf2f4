"""`/corregir`."""

from dataclasses import replace
from functools import partial

from bot.core.context import Attempt, Context, Result
from bot.core.journal import Entry, Story
from bot.core.view import View
from bot.features.amendments.corrections import play as corrections
from bot.features.amendments.corrections.reading import read_correction
from bot.features.amendments.undo.cog import OFFERED, offer, rewind
from bot.features.inventory.gear.play import Kept
from bot.features.inventory.gear.reading import bought
from bot.gateway import journal
from bot.gateway.asking import load_context
from bot.gateway.registry import command, on_press, selected_values
from bot.gateway.sending import Interaction
from bot.gateway.showing import show_outcome
from bot.ui.actions import summary
from bot.ui.card import Menu, Option
from bot.ui.presses import Press
from bot.ui.words import say
from mechanics.refusal import Refusal


class Correct(Press, code="correct"):
    """A menu whose values are entries."""

    change: str


def _is_correctable(entry: Entry, story: Story) -> bool:
    action = story.action(entry.id)
    return entry is action.entry and not action.is_undone and action.event.can_be_corrected()


@command("corregir", suggest={"accion": partial(offer, _is_correctable)})
async def corregir(interaction: Interaction, cambio: str, accion: str | None = None) -> None:
    ctx = await load_context(interaction)
    if accion:
        entry_id = await journal.pick_entry(
            interaction, ctx, _is_correctable, accion, Correct(cambio)
        )
    else:
        entry_id = await _latest(interaction, ctx, cambio)
    await correct_by(interaction, ctx, entry_id, cambio)


async def _latest(interaction: Interaction, ctx: Context, change: str) -> int:
    """The last thing that the actor did or, for the GM, that anyone did. Never one before it."""
    is_recent = partial(corrections.is_at_hand, ctx)
    press = Correct(change)
    latest = await load_context(
        interaction, await journal.pick_entry(interaction, ctx, is_recent, None, press)
    )
    action = corrections.meant(latest)
    if action.event.can_be_corrected():
        return action.id

    def is_offered(entry: Entry, story: Story) -> bool:
        return is_recent(entry, story) and _is_correctable(entry, story)

    found = await journal.find_recent(interaction, ctx, is_offered, "", OFFERED)
    options = [Option(each.name, str(each.entry)) for each in found]
    menus = [Menu(say("correct-another"), press, options)] if options and press.fits else []
    raise Refusal("correct-latest", action=summary(View.of(latest, ctx.actor)), menus=menus)


@on_press(Correct)
async def correct_chosen(interaction: Interaction, press: Correct) -> None:
    entry_id = int(selected_values(interaction)[0])
    await correct_by(interaction, await load_context(interaction, entry_id), entry_id, press.change)


async def correct_by(interaction: Interaction, here: Context, entry_id: int, text: str) -> None:
    def correct(ctx: Attempt) -> Result:
        corrections.check_correctable(ctx)
        correction = read_correction(ctx, text)
        if any(isinstance(each.event, Kept) for each in ctx.action.effective_entries):
            correction = replace(correction, bought=bought(ctx))
        return corrections.correct(ctx, correction)

    await show_outcome(interaction, await rewind(interaction, here, entry_id, correct))
