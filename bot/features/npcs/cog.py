"""`/pnj`."""

from bot.features.npcs import play as npcs
from bot.features.npcs.cards import npcs_card
from bot.gateway import suggestions
from bot.gateway.declaring import action, listing

action("pnj crear", npcs.create, "datos")
listing("pnj lista", "npcs", lambda ctx: npcs_card(npcs.listed(ctx), ctx.table.rules))
action("pnj quitar", npcs.remove, "personaje", suggest={"personaje": suggestions.several})
