"""What the lines of every game may hold, and the typed values that each is read as."""
