"""Sheets, and the ways to make them."""
