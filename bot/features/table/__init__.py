"""Setting a table up, and its scenes."""
