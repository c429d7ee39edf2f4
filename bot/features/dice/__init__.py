"""Rolls, alone or in answer to a card."""
