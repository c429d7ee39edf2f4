"""How the lines of a table's own game are read."""
