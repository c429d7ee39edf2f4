"""Find what asks for secrecy in a text that no grammar reads, such as a post or a comment."""

from bot.grammar.tokens import Line
from bot.grammar.vocabulary import secrecy_cues
from mechanics.dice.limits import MAX_LENGTH


def has_cue(text: str) -> bool:
    """Say whether a line has, before its `#`, a word that may ask for secrecy."""
    tokens = Line.of(text[:MAX_LENGTH]).tokens
    return any(secrecy_cues().find(tokens, at) for at in range(len(tokens)))
