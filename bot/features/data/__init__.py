"""Exporting, importing and erasing."""
