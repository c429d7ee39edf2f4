"""Typed Spanish in: a line becomes an intent, a sheet or a setting."""
