"""Find what asks for secrecy in a text that no grammar reads, such as a post or a comment."""

from bot.grammar.tokens import WORD, Line
from bot.grammar.vocabulary import listed_words, secrecy_cues
from bot.text.line import PREVIEW_MARK, fold
from bot.text.words import codes, word_set
from mechanics.dice.limits import MAX_LENGTH

_MARKS = ".,;!?()[]|*_"


def prose_line(text: str) -> Line:
    """Return as much of any text as a line may hold, to look for words in it."""
    return Line.of(text[:MAX_LENGTH].replace(PREVIEW_MARK, " "), 4 * MAX_LENGTH)


def has_secrecy_cue(text: str) -> bool:
    """Return whether a line has, before its `#`, a word that may ask for secrecy."""
    return secrecy_cues().search(prose_line(text).tokens) is not None


def secrecy_option_in(text: str) -> str:
    """Return the first word of a text that is like `secreto:sí`, or an empty one."""
    if ":" not in text:
        return ""
    for word in text.replace("]]", " ").replace("#", " ").split():
        if fold(word).strip(_MARKS) in word_set("post.secrecy-options"):
            return word.strip(_MARKS)
    return ""


def readers_option_in(text: str) -> str:
    """Return the first word of a text that is like `para:Ana`, or an empty one."""
    for word in text.split():
        label, colon, name = fold(word).partition(":")
        if label + colon in word_set("post.readers-option") and name[:1] not in ("", "/"):
            return word
    return ""


def asks_for_secret_rolls(post: str) -> bool:
    """Return whether a post asks for secrecy as an option, or in words after its last `[[roll]]`.

    Earlier words, as in `le paso la nota en secreto [[agi]]`, are part of the story.
    """
    _, brackets, after = post.rpartition("]]")
    tokens = prose_line(after).tokens if brackets else []
    words = " ".join(token.text for token in tokens if token.kind == WORD)
    is_asked = words in codes("common.secret") or listed_words("post.secrecy").search(tokens)
    return bool(is_asked or secrecy_option_in(post))
