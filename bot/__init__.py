"""Cubilete on Discord: commands, cards, play and storage."""

import gc

# Importing makes no garbage, and a command's objects are freed with no collection.
gc.set_threshold(20_000)
