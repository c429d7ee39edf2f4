"""A game whose rules a table writes for itself."""
