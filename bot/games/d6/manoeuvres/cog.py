"""`/maniobra`."""

from bot.core.context import Attempt, Result
from bot.features.combat.attacks import fighters
from bot.games.d6.manoeuvres import play as manoeuvres
from bot.games.d6.manoeuvres.cards import Perform
from bot.gateway.declaring import action_command, action_press


def perform(ctx: Attempt, press: Perform) -> Result:
    return manoeuvres.manoeuvre(ctx, fighters.acting_from_board(ctx), press.manoeuvre)


action_command("maniobra", manoeuvres.manoeuvre_by_name, "accion", "como")
action_press(Perform, perform)
