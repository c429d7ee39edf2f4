"""`/mesa ver`."""

from bot.features.shortcuts.gm_panel.cards import panel_card
from bot.gateway.declaring import list_command
from bot.gateway.syntax import syntaxes

list_command("mesa ver", lambda ctx: panel_card(ctx, syntaxes(ctx.table.rules.kind)), code="table")
