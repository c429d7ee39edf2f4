"""The rules of a game that a table writes for itself."""
