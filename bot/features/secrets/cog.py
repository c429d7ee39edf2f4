"""«Revelar»."""

from bot.features.secrets import play as secrets
from bot.gateway.declaring import amendment
from bot.ui.actions import Reveal

amendment(Reveal, secrets.reveal)
