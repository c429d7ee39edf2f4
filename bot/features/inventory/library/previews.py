"""Show what a file or a pasted text holds, and import it at a tap. Until then it is in memory."""

from dataclasses import dataclass, replace
from functools import lru_cache, partial

import discord
from cachetools import TTLCache

from bot.core.context import Context
from bot.features.inventory.library import play as library
from bot.features.inventory.library.preview_cards import PreviewStep, Step, preview_card
from bot.features.inventory.library.published import Material, Source, Switch, read_material
from bot.gateway.asking import load_context, run_once_per_message, run_use_case
from bot.gateway.registry import on_press
from bot.gateway.sending import Interaction, update_message
from bot.gateway.showing import own_card
from bot.ui.card import Card
from bot.workers import IMPORTER
from mechanics.refusal import Refusal

_AN_HOUR = 3600
# The characters of all the texts that are kept, and the least that each counts for.
_ROOM = 10_000_000
_LEAST_SIZE = 20_000


@dataclass(frozen=True)
class Preview:
    id: int
    source: Source
    material: Material
    proposed: library.Proposed

    @property
    def card(self) -> Card:
        return preview_card(self.id, self.source, self.material, self.proposed)


@lru_cache(maxsize=1)
def _previews(client: discord.Client) -> TTLCache[tuple[int, int, int], Preview]:
    """Return a client's previews, by their table, their author and their id."""
    return TTLCache(_ROOM, _AN_HOUR, getsizeof=lambda kept: max(len(kept.source.text), _LEAST_SIZE))


async def preview_source(
    interaction: Interaction, ctx: Context, source: Source, id_: int | None = None
) -> Card:
    """Read a source, off the event loop, and return its preview. `id_` is the one to replace."""
    material = await IMPORTER.run(interaction.user.id, partial(read_material, ctx.game, source))
    return preview_material(interaction, ctx, source, material, id_)


def preview_material(
    interaction: Interaction,
    ctx: Context,
    source: Source,
    material: Material,
    id_: int | None = None,
) -> Card:
    """Keep what a source was understood to hold, and return its preview."""
    proposed = library.changes_by(ctx, material.entries)
    preview = Preview(id_ or interaction.id, source, material, proposed)
    _previews(interaction.client)[ctx.table.id, interaction.user.id, preview.id] = preview
    return preview.card


@on_press(PreviewStep)
async def take_step(interaction: Interaction, press: PreviewStep) -> Card | None:
    ctx = await load_context(interaction)
    ctx.require_gm()
    key = ctx.table.id, interaction.user.id, press.preview
    if (preview := _previews(interaction.client).get(key)) is None:
        raise Refusal("preview-expired")
    if press.step is Step.SHOW:
        return preview.card
    if press.step is not Step.ACCEPT:
        return await preview_source(interaction, ctx, _chosen(preview, press), preview.id)

    run_once_per_message(interaction)
    done = await run_use_case(interaction, lambda ctx: library.accept(ctx, preview.proposed))
    await update_message(interaction, own_card(done))
    return None


def _chosen(preview: Preview, press: PreviewStep) -> Source:
    """Return a preview's source, with what a tap chooses about it."""
    source = preview.source
    if press.step is Step.SWITCH:
        return replace(source, switches=source.switches ^ {Switch(press.switch)})
    options = dict(enumerate(preview.material.options.get(press.step, [])))
    return replace(source, chosen={**source.chosen, press.step: options.get(int(press.value), "")})
