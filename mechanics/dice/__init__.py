"""Parse, roll and work out the odds of dice notation, for any game."""
