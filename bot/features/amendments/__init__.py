"""Changes to what has already happened."""
