"""What people bring from other dice bots: a mark for comments, and shorthands that are refused."""

from collections.abc import Iterator

from bot.grammar.tokens import DICE, NUMBER, Line
from bot.grammar.vocabulary import listed_words
from bot.grammar.words import codes
from bot.reading.secrecy import has_cue
from mechanics.refusal import Fix, Refusal


def roll_line(text: str) -> Line:
    """Return a roll's line. After its dice, Dice Maiden's ` ! ` begins a comment as `#` does."""
    before, mark, after = text.partition(" ! ")
    if mark and after[:1].isalnum() and not ({"#", "¡"} & {*before} or has_cue(after)):
        line = Line.of(f"{before} # {after}")
        if any(token.kind == DICE for token in line.tokens):
            return line
    return Line.of(text)


def check_lone_number(line: Line) -> None:
    """Ask about a line that is only a number: a die's sides, or the repeats of `3#1d20`."""
    if [token.kind for token in line.tokens] != [NUMBER]:
        return
    number, after = line.text(0, 1), Line.of(line.comment).tokens
    if after and after[0].kind == DICE:
        raise Refusal("other-repeats", fixes=[f"{number}x {line.comment}"])
    raise Refusal("no-dice", fixes=[line.replacing(0, 1, f"1d{number}")])


def equivalents(line: Line) -> Iterator[Fix]:
    """Yield a refused line as it is written here: `!rr 3 1d20` is `3x 1d20`."""
    texts = [token.text for token in line.tokens]
    if meant := codes("roll.equivalents").get(texts[0]):
        yield Fix(line.replacing(0, 1, meant), "spelling", meant)
    for _, end in listed_words("roll.repeating").find(line.tokens, 0):
        times = f"{line.text(end, min(end + 1, len(texts)))}x"
        yield Fix(line.replacing(0, end + 1, times), "spelling", times)
    for at in range(1, len(texts)):
        digits = codes("common.numbers").get(texts[at])
        if digits and texts[at - 1] in codes("roll.no-number"):
            yield Fix(line.replacing(at, at + 1, digits), "spelling", digits)
