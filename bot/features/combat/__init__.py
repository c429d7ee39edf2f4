"""Attacks, fights and recovery."""
