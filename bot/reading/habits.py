"""What people bring from other dice bots: a mark for comments, and their ways to repeat."""

from bot.grammar.tokens import NUMBER, Line, has_dice
from bot.grammar.vocabulary import listed_words
from bot.reading.secrecy import has_cue
from mechanics.refusal import Refusal


def roll_line(text: str) -> Line:
    """Return a roll's line. After its dice, Dice Maiden's ` ! ` begins a comment as `#` does."""
    before, mark, after = text.partition(" ! ")
    follows_dice = mark and has_dice(before) and not {"#", "¡"} & {*before}
    if follows_dice and after[:1].isalnum() and not has_cue(after):
        return Line.of(f"{before} # {after}")
    return Line.of(text)


def check_repeats(line: Line) -> None:
    """Refuse another bot's way to repeat a roll, `3#1d20` or `!rr 3 1d20`, and offer this one's."""
    is_number = [token.kind for token in line.tokens] == [NUMBER]
    if is_number and has_dice(line.comment):
        raise Refusal("other-repeats", fixes=[f"{line.text(0, 1)}x {line.comment}"])
    for _, end in listed_words("roll.repeating").find(line.tokens, 0):
        times = line.text(end, min(end + 1, len(line.tokens)))
        raise Refusal("other-repeats", fixes=[line.replacing(0, end + 1, f"{times}x")])
