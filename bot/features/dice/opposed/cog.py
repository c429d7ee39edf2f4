"""`/opuesto`."""

from functools import partial

from bot.features.dice.opposed import play as opposed
from bot.features.dice.opposed import reading
from bot.features.dice.opposed.cards import BreakTie
from bot.features.dice.rolls.cog import suggest_roll
from bot.gateway.declaring import action, amendment

_OPTIONS = "tirada", "contra", "su_tirada", "tipo", "como"
action("opuesto", reading.challenge, *_OPTIONS, suggest={"tirada": partial(suggest_roll, None)})
amendment(BreakTie, opposed.break_tie)
