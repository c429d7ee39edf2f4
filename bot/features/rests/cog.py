"""`/avanzar descanso`."""

from bot.features.rests.play import rest
from bot.gateway.declaring import action

action("avanzar descanso", rest)
