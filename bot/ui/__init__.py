"""Cards, and the words and pieces that every feature draws with."""
