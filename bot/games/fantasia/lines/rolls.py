"""Reading a Fantasía check: `agi gd9 sue:2`."""

import re

from bot.games.fantasia.lines.words import IMPOSSIBLE
from bot.text.phrase import Phrase
from bot.text.rolls import Reading
from bot.text.sums import read_sum, says_damage, without_prose_scores
from bot.text.terms import Kind, Term
from mechanics.dice.limits import MAX_DICE
from mechanics.fantasia.checks import BASE_DICE, Grade
from mechanics.fantasia.scores import LUCK, MAGIC_DEFENCE
from mechanics.pools import Reserve
from mechanics.refusal import Refusal
from mechanics.rolls import Intent, Stake
from mechanics.sheet import Score

MAX_LUCK = MAX_DICE - BASE_DICE
_SPENDING = re.compile(r"\bgast(?:o|ando) (?:mi |la )?suerte\b")
_SIX_SIDED = re.compile(r"([0-9]+)d6?")


def read_order(phrase: Phrase, is_check: bool) -> Reading:
    """`is_check` says that the command itself asks for a check, whatever the line names."""
    if mode := phrase.of(Kind.MODE):
        raise phrase.unwanted(mode[0], "other-game")
    phrase = settle_words(phrase)
    if _is_sum(phrase, is_check):
        phrase = without_prose_scores(phrase)
        phrase.ask_about_doubts(Kind.NUMBER, Kind.LUCK)
        _refuse_unrolled(phrase)
        return phrase, read_sum(phrase, "fantasia"), read_luck(phrase)

    has_dice = read_base_dice(phrase)
    score, bonus = read_score(phrase), phrase.bonus()
    difficulty = read_difficulty(phrase)
    if not (score or has_dice or bonus):
        likely = ("ev", "agi") if "esquiv" in phrase.line.body else ("fue", "agi", "men")
        fixes = [phrase.line.swap(0, 0, f"{code} ") for code in likely]
        raise Refusal("which-check", fixes=fixes)
    intent = Intent(
        game="fantasia",
        scores=(score,) if score else (),
        bonus=bonus,
        difficulty=difficulty,
        ignores_naturals=phrase.one(IMPOSSIBLE) is not None,
    )
    return phrase, intent, read_luck(phrase)


def _is_sum(phrase: Phrase, is_check: bool) -> bool:
    dice = phrase.of(Kind.DICE)
    if not dice:
        return False
    is_named = any(term.role == "attribute" for term in phrase.terms)
    if len(dice) > 1 or not _SIX_SIDED.fullmatch(dice[0].code) or phrase.of(Kind.REPEAT):
        return not (is_check and is_named)
    code = dice[0].code
    if _is_damage(phrase):
        return True
    if is_check:
        return code in ("1d", "1d6") and not is_named
    if code.endswith("d") and code != "1d":
        return not (is_named or (code == "2d" and phrase.of(Kind.DIFFICULTY)))
    return not (code == "2d6" and is_named)


def _is_damage(phrase: Phrase) -> bool:
    is_aimless = bool(phrase.of(Kind.DICE)) and not phrase.of(Kind.DIFFICULTY)
    return is_aimless and says_damage(phrase)


def settle_words(phrase: Phrase, has_score: bool = False) -> Phrase:
    """Decides whether `sue` is the check or luck that is spent on it, and what «de» is."""
    scores = phrase.of(Kind.SCORE)
    named = [term for term in scores if not (term.loose and term.code == "de")]
    checked = next((term for term in named if term.code != LUCK), named[0] if named else None)
    for term in scores:
        if term not in named and (named or has_score or phrase.of(Kind.DICE)):
            phrase = phrase.with_term(term, term._replace(kind=Kind.FILLER, role=""))
        elif term.code == LUCK and (term is not checked or has_score or _is_damage(phrase)):
            phrase = _settle_luck(phrase, term)
    return phrase


def _settle_luck(phrase: Phrase, word: Term) -> Phrase:
    before, after = phrase.before(word), phrase.after(word)
    if after and after.kind is Kind.NUMBER:
        luck = Term(Kind.LUCK, word.start, after.end, LUCK, after.number, role="luck")
        return phrase.with_term(word, luck, after)
    # `suerte`, `2 suerte` and `sue+2` all smell of spending, and none is sure to be.
    start, end, points = word.start, word.end, 1
    added = phrase.after(after) if after and after.code == "+" else None
    if before and before.kind is Kind.NUMBER and before.number < Grade.EASY:
        start, points = before.start, before.number
    elif added and added.kind is Kind.NUMBER:
        end, points = added.end, added.number
    fixes = [phrase.line.swap(start, end, f" sue:{points} "), phrase.without(word)]
    raise Refusal("luck-or-check", fixes=fixes)


def read_luck(phrase: Phrase) -> Stake | None:
    luck = phrase.one("luck")
    if luck is None and (said := _SPENDING.search(phrase.line.body)):
        fixes = [phrase.line.swap(*said.span(), "sue:1"), phrase.line.commenting(*said.span())]
        raise Refusal("luck-or-check", fixes=fixes)
    if luck is None or luck.number == 0:
        return None
    if not 0 < luck.number <= MAX_LUCK:
        raise Refusal("luck-points", limit=MAX_LUCK, fixes=[phrase.without(luck)])
    before = phrase.before(luck)
    if luck.loose and before and before.kind is Kind.SIGN:
        spending = phrase.line.swap(before.start, luck.end, f" sue:{luck.number} ")
        raise Refusal("luck-or-check", fixes=[spending, phrase.without(luck)])
    return Stake(Reserve.LUCK, luck.number)


def read_base_dice(phrase: Phrase) -> bool:
    """Whether the line names the base pair, which is all the dice that a check may name."""
    terms = phrase.of(Kind.DICE)
    for term in terms:
        found = _SIX_SIDED.fullmatch(term.code)
        count = int(found[1]) if found else 0
        if count == BASE_DICE and term is terms[0]:
            continue
        extra = count - BASE_DICE if term is terms[0] and not phrase.follows(term, "+") else count
        fixes = [phrase.swap(term, f"sue:{extra}")] if 0 < extra <= MAX_LUCK else []
        raise Refusal("dice-beyond-pair", text=term.code, fixes=[*fixes, phrase.without(term)])
    return bool(terms)


def read_score(phrase: Phrase) -> str | None:
    _refuse_unrolled(phrase)
    score = phrase.one("attribute")
    return score.code if score else None


def _refuse_unrolled(phrase: Phrase) -> None:
    if term := phrase.one("unrolled"):
        instead = {"de": ["evasion"], MAGIC_DEFENCE: ["bloqueo magico"]}.get(term.code, [])
        if phrase.one("attribute") or phrase.of(Kind.DICE):
            fixes = [phrase.without(term)]
        else:
            fixes = [phrase.swap(term, name) for name in instead]
        raise Refusal("not-rolled-fantasia", score=Score(term.code), fixes=fixes)


def read_difficulty(phrase: Phrase) -> int | None:
    phrase.ask_about_doubts()
    if grade := phrase.one("grade"):
        fixes = [phrase.swap(grade, name) for name in ("facil", "normal", "dificil")]
        raise Refusal("unknown-grade", text=phrase.text(grade), fixes=fixes)
    for number in phrase.bare_numbers():
        if number.number < Grade.EASY or phrase.of(Kind.DIFFICULTY):
            raise _number_refusal(phrase, number)
        gd = number._replace(kind=Kind.DIFFICULTY, role="difficulty")
        phrase = phrase.with_term(number, gd)
    difficulty = phrase.one("difficulty")
    return difficulty.number if difficulty else None


def _number_refusal(phrase: Phrase, number: Term) -> Refusal:
    fixes = [phrase.swap(number, f" +{number.code}")]
    if not phrase.of(Kind.DIFFICULTY):
        fixes.append(phrase.swap(number, f" gd {number.code}"))
    if phrase.run_around(number) != (number.start, number.end):
        fixes.append(phrase.without(number))
    elif 0 < number.number < Grade.EASY:
        fixes.append(phrase.swap(number, f" sue:{number.code}"))
    return Refusal("bonus-or-difficulty", text=number.code, fixes=fixes)
