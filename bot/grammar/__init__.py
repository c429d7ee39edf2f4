"""Reads and writes lines against declared grammars. It knows no game and no language."""
