"""Macros, panels and forms, which stand in for typed lines."""
