"""Reading a sum of dice, to which a game's scores may be added."""

import re

from bot.text.line import fold
from bot.text.phrase import Phrase
from bot.text.terms import Kind, Term
from mechanics.dice.notation import parse
from mechanics.refusal import Refusal
from mechanics.rolls import Intent

_NOTATION = (Kind.REPEAT, Kind.DICE, Kind.NUMBER, Kind.SIGN, Kind.BRACKET, Kind.SYMBOL, Kind.LABEL)
_DAMAGE = re.compile(r"\bdanos?\b")


def without_prose_scores(phrase: Phrase) -> Phrase:
    """Beside plain dice, a score counts if it is added or abbreviated: `1d20 fuerza` only says
    what the roll is for. So does any other word of a game."""
    for term in phrase.of(Kind.SCORE, Kind.OPTION, Kind.DIFFICULTY):
        is_abbreviated = fold(phrase.text(term)) == term.code and not term.loose
        is_firm = term.kind is Kind.SCORE and is_abbreviated and term.role != "unrolled"
        is_number = term.kind is Kind.DIFFICULTY and term.code[-1].isdigit()
        if not (is_firm or is_number or phrase.follows(term, "+", "-") or term.role == "luck"):
            phrase = phrase.as_comment(term)
    return phrase


def says_damage(phrase: Phrase) -> bool:
    return bool(_DAMAGE.search(fold(phrase.line.typed)))


def read_sum(phrase: Phrase, game: str = "") -> Intent:
    scores = phrase.of(Kind.SCORE)
    if scores:
        # A score is added at the end, which is only right among other additions.
        phrase.with_term(scores[0], scores[0], *_subtracted_dice(phrase)).bonus()
    notation = _notation(phrase)
    repeats = parse_in(phrase, notation)
    difficulty = phrase.one("difficulty")
    return Intent(
        game=game,
        notation=notation,
        scores=tuple([score.code for score in scores]),
        difficulty=difficulty.number if difficulty else None,
        is_damage=repeats == 1 and says_damage(phrase),
    )


def _subtracted_dice(phrase: Phrase) -> list[Term]:
    signs = [phrase.before(dice) for dice in phrase.of(Kind.DICE) if phrase.follows(dice, "-")]
    return [sign for sign in signs if sign] + phrase.of(Kind.REPEAT)


def _notation(phrase: Phrase) -> str:
    pieces: list[str] = []
    end = 0
    for term in phrase.terms:
        if term.kind not in _NOTATION:
            continue
        if term.code == "+":
            after = phrase.after(term)
            if (not pieces and term.start) or (after and after.kind not in _NOTATION):
                continue
        pieces += [
            " " * (term.start > end),
            phrase.text(term) if term.kind is Kind.LABEL else term.code,
        ]
        end = term.end
    return "".join(pieces).strip()


def parse_in(phrase: Phrase, notation: str) -> int:
    """How many times the notation repeats. Its corrections keep the rest of the line."""
    try:
        return parse(notation).repeats
    except Refusal as refusal:
        kept = [f"+{phrase.text(term)}" for term in phrase.of(Kind.SCORE)]
        kept += [phrase.text(term) for term in phrase.of(Kind.DIFFICULTY, Kind.LUCK)]
        kept += [f"# {phrase.comment}"] if phrase.comment else []
        refusal.fixes = tuple(" ".join([fix, *kept]) for fix in refusal.fixes)
        for number in phrase.bare_numbers():
            if phrase.run_around(number) != (number.start, number.end):
                refusal.fixes += (phrase.without(number),)
        raise
