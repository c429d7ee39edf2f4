"""The spellings that the locale declares."""

from bot.text.words import codes, phrases, spellings, word_set

__all__ = ["codes", "phrases", "spellings", "word_set"]
