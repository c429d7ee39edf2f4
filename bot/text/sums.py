"""Reading a sum of dice, to which a game's scores may be added."""

import re

from bot.text.line import fold
from bot.text.phrase import Phrase
from bot.text.terms import Kind, Term
from mechanics.dice.notation import can_roll, parse
from mechanics.refusal import Refusal
from mechanics.rolls import Intent

_NOTATION = (Kind.REPEAT, Kind.DICE, Kind.NUMBER, Kind.SIGN, Kind.BRACKET, Kind.SYMBOL, Kind.LABEL)
# Before a number, these say that it was not meant to be added.
_NOT_ADDING = frozenset({"por", "entre", "x", "min", "max", "k", "d", "e", "r", "ro", "t"})
_SIX_SIDED = re.compile("[0-9]*d6?(?![0-9%f])")
# What a comment is about, and not a word in a sentence such as «no quiero hacerle daño».
_DAMAGE = re.compile(
    r"(?:^|[·…\[] ?)\W*(?:(?:tir\w+ )?(?:de |el )?danos?\b(?! ya\b)|\w+ danos?\W*$)"
)


def without_prose_scores(phrase: Phrase) -> Phrase:
    """Beside plain dice, scores count if one is added or abbreviated: `1d20 fuerza` only says
    what the roll is for. So does any other word of a game."""
    scores = [term for term in phrase.of(Kind.SCORE) if term.role != "unrolled"]
    is_firm = any(fold(phrase.text(term)) == term.code and not term.loose for term in scores)
    loose = [] if is_firm else [term for term in scores if not phrase.follows(term, "+", "-")]
    is_six_sided = all(_SIX_SIDED.match(dice.code) for dice in phrase.of(Kind.DICE))
    if loose and is_six_sided and (scores[1:] or phrase.of(Kind.DIFFICULTY)):
        added = phrase.swap(loose[0], loose[0].code)
        fixes = [added, phrase.line.commenting(loose[0].start, loose[-1].end)]
        raise Refusal("term-or-comment", text=phrase.text(loose[0]), fixes=fixes)
    for term in phrase.of(Kind.SCORE, Kind.OPTION, Kind.DIFFICULTY):
        is_number = term.kind is Kind.DIFFICULTY and term.code[-1].isdigit()
        is_added = phrase.follows(term, "+", "-") or (is_firm and term in scores)
        if not (is_added or is_number or term.role == "luck"):
            phrase = phrase.as_comment(term)
    return phrase


def says_damage(phrase: Phrase) -> bool:
    if phrase.of(Kind.LUCK):
        return "dano" in fold(phrase.line.typed)
    labels = "".join(term.code for term in phrase.of(Kind.LABEL))
    return bool(_DAMAGE.search(fold(phrase.comment)) or _DAMAGE.search(labels))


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
    end, follows_dice = 0, False
    for term in phrase.terms:
        if term.kind not in _NOTATION:
            continue
        if term.code == "+":
            after = phrase.after(term)
            if (not pieces and term.start) or (after and after.kind not in _NOTATION):
                continue
        # Two spaces keep the `t2` of `2d6 sala t2` from being read as the die's.
        is_apart = follows_dice and term.start > end + 1 and term.code[0].isalpha()
        pieces += [
            " " * ((term.start > end) + (is_apart and term.kind is not Kind.SIGN)),
            phrase.text(term) if term.kind is Kind.LABEL else term.code,
        ]
        end, follows_dice = term.end, term.kind is Kind.DICE
    return "".join(pieces).strip()


def parse_in(phrase: Phrase, notation: str) -> int:
    """How many times the notation repeats. Its corrections keep the rest of the line."""
    try:
        return parse(notation).repeats
    except Refusal as refusal:
        kept = [f"+{phrase.text(term)}" for term in phrase.of(Kind.SCORE)]
        kept += [phrase.text(term) for term in phrase.of(Kind.DIFFICULTY, Kind.LUCK)]
        kept += [f"# {phrase.comment}"] if phrase.comment else []
        fixes = [fix for fix in refusal.fixes if can_roll(fix.partition(" >= ")[0])]
        numbers = phrase.bare_numbers()
        if any(word and word.code in _NOT_ADDING for word in map(phrase.before, numbers)):
            fixes = []
        refusal.fixes = tuple(" ".join([*fix.split(), *kept]) for fix in fixes)
        for number in numbers if refusal.reason == "dice-missing-sign" else ():
            if phrase.run_around(number) != (number.start, number.end):
                refusal.fixes += (phrase.without(number),)
        raise
