"""Read what people bring from other dice bots: a mark for comments, and ways to repeat a roll."""

from bot.grammar.terms import Reading
from bot.grammar.tokens import NUMBER, Line, has_dice
from bot.grammar.vocabulary import listed_words
from bot.reading.secrecy import has_secrecy_cue
from bot.text.words import codes
from mechanics.refusal import Fix, Refusal


def roll_line(text: str) -> Line:
    """Return a roll's line. Dice Maiden's `1d20+5 ! golpe` is read as `1d20+5 # golpe`."""
    before, mark, after = text.partition(" ! ")
    follows_dice = mark and has_dice(before) and not {"#", "¡"}.intersection(before)
    if follows_dice and after[:1].isalnum() and not has_secrecy_cue(after):
        return Line.of(f"{before} # {after}")
    return Line.of(text)


def check_advantage(reading: Reading) -> None:
    """Refuse `1d20+5 adv`, and offer `2d20kh1 +5` in its place."""
    word, dice, line = reading.one("advantage"), reading.one("dice"), reading.line
    if word is None or dice is None or line.tokens[dice.start].text not in ("d20", "1d20"):
        return
    text = reading.text(word)
    fixes = [Fix(line.commenting(*word.span), "comment")]
    if notation := codes("roll.two-d20").get(line.tokens[word.end - 1].text):
        changes = [((dice.start, dice.start + 1), notation), (word.span, "")]
        fixes.insert(0, Fix(line.edited(changes, text), "with", notation))
    raise Refusal(word.code, text=text, fixes=fixes)


def check_shorthand(line: Line) -> None:
    """Refuse `20`, `3#1d20` and `!rr 3 1d20`, and offer `1d20` or `3x 1d20` in their place."""
    if [token.kind for token in line.tokens] == [NUMBER]:
        number = line.text(0, 1)
        if has_dice(line.comment):
            raise Refusal("other-repeats", fixes=[f"{number}x {line.comment}"])
        raise Refusal("no-dice", fixes=[line.replacing(0, 1, f"1d{number}")])

    for _, end in listed_words("roll.repeating").find(line.tokens, 0):
        times = line.text(end, min(end + 1, len(line.tokens)))
        raise Refusal("other-repeats", fixes=[line.replacing(0, end + 1, f"{times}x")])
