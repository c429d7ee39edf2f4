"""`/mesa ver`."""

from bot.features.shortcuts.gm_panel.cards import panel_card
from bot.gateway.declaring import listing
from bot.gateway.syntax import syntaxes

listing("mesa ver", "table", lambda ctx: panel_card(ctx, syntaxes(ctx.table.rules.kind)))
