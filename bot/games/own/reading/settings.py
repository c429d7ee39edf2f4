"""The settings of a table that plays its own game."""

from bot.reading.settings import APPLYING, RESALE, TIES

SETTINGS = (TIES, APPLYING, RESALE)
