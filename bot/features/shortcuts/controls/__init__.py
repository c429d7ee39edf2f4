"""A sheet as its player's control centre."""
