"""A table, its journal and its secrets: what every feature stands on."""
