"""Reading a D6 test: `3d-medio fis atl dif 7`."""

import re

from bot.games.d6.lines.words import WEAPONS
from bot.text.phrase import Phrase
from bot.text.rolls import Reading
from bot.text.sums import read_sum, without_prose_scores
from bot.text.terms import Kind, Term
from mechanics.d6.modes import Mode
from mechanics.d6.scores import ATTACK, ATTRIBUTES, OPTIONAL_TECHNIQUES, SAVES, TECHNIQUES
from mechanics.pools import Reserve
from mechanics.refusal import Refusal
from mechanics.rolls import Intent, Stake
from mechanics.sheet import Score

# Words that begin what another command does.
_COMMANDS = {
    "locura": "locura tirar",
    "horror": "horror",
    "comprar": "comprar",
    "compro": "comprar",
}
_MODES = {
    "median": Mode.MEDIAN,
    "3d": Mode.MEDIAN,
    "take": Mode.TAKE,
    "1d": Mode.ONE,
    "1d6": Mode.ONE,
    "d6": Mode.ONE,
}


def refuse_luck(phrase: Phrase) -> None:
    if luck := phrase.of(Kind.LUCK):
        raise Refusal("no-luck-in-d6", fixes=[phrase.without(luck[0])])


def read_order(phrase: Phrase, at_table: bool) -> Reading:
    refuse_luck(phrase)
    phrase = settle_words(phrase)
    dice = phrase.of(Kind.DICE)
    is_test_die = len(dice) == 1 and dice[0].code in _MODES
    is_test = [term for term in phrase.of(Kind.SCORE, Kind.OPTION) if term.role != "unrolled"]
    if dice and not phrase.of(Kind.MODE) and not (is_test_die and is_test):
        return _sum(phrase, at_table, is_test_die and at_table)

    if phrase.line.body.isdigit():
        raise Refusal("no-dice", fixes=[f"1d{phrase.line.body}", f"{phrase.line.body}d"])
    mode, scores = read_mode(phrase), read_scores(phrase)
    if set(scores) & set(SAVES) and not phrase.of(Kind.DIFFICULTY):
        # The book writes a save as «REF 6».
        for number in phrase.bare_numbers()[:1]:
            dif = number._replace(kind=Kind.DIFFICULTY, role="difficulty")
            phrase = phrase.with_term(number, dif)
    _check_no_weapon(phrase, scores)
    bonus, difficulty = phrase.bonus(), read_difficulty(phrase)
    if not mode and not scores:
        if command := _COMMANDS.get(phrase.terms[0].code):
            raise Refusal("another-command", command=command)
        # A word such as «percepción» stands for a score, which a bare die would leave out.
        missing = ATTRIBUTES if at_table and phrase.runs() else ("1d", "3d-medio")
        fixes = [phrase.line.swap(0, 0, f"{each} ") for each in missing]
        raise Refusal("no-dice", fixes=fixes)
    intent = Intent(game="d6", scores=scores, mode=mode or "", bonus=bonus, difficulty=difficulty)
    return phrase, intent, read_fortune(phrase)


def _check_no_weapon(phrase: Phrase, scores: tuple[str, ...]) -> None:
    """A weapon beside COM would be a comment, and its bonus would be missed."""
    for run in phrase.runs() if {"com", ATTACK} & set(scores) else []:
        if " ".join(word.code for word in run if word.code not in ("con", "la", "el")) in WEAPONS:
            fixes = [phrase.line.commenting(run[0].start, run[-1].end)]
            raise Refusal("weapon-in-test", fixes=fixes)


def _sum(phrase: Phrase, at_table: bool, is_test_die: bool) -> Reading:
    phrase = without_prose_scores(phrase)
    phrase.ask_about_doubts(Kind.NUMBER, Kind.SCORE if is_test_die else Kind.NUMBER)
    dice, *more = phrase.of(Kind.DICE)
    if at_table and dice.code == "3d" and not more and phrase.of(Kind.DIFFICULTY):
        fixes = [phrase.swap(dice, "3d-medio"), phrase.swap(dice, "3d6")]
        raise Refusal("median-or-sum", fixes=fixes)
    if at_table and not more:
        _check_summed(phrase, dice)
    _refuse_unrolled(phrase)
    return phrase, read_sum(phrase, "d6"), read_fortune(phrase)


def _check_summed(phrase: Phrase, dice: Term) -> None:
    """Beside a test's scores, `3d6` may be its three dice, and `d8` its difficulty."""
    apart = [term for term in phrase.answering("attribute") if not phrase.follows(term, "+")]
    if apart and dice.code == "3d6":
        fixes = [phrase.swap(dice, "3d-medio"), phrase.swap(apart[0], f"+{apart[0].code}")]
        raise Refusal("median-or-sum", fixes=fixes)
    is_last = apart and apart[0].start < dice.start and not phrase.follows(dice, "+", "-")
    if is_last and re.fullmatch("d(?!6$)[0-9]+", dice.code) and not phrase.of(Kind.DIFFICULTY):
        meant = f"dif {dice.code[1:]}"
        fixes = [phrase.swap(dice, meant), phrase.swap(dice, f"1{dice.code}")]
        raise Refusal("misspelt", text=phrase.text(dice), likely=meant, fixes=fixes)


def settle_words(phrase: Phrase) -> Phrase:
    """Decides what «con» and «medio» are where they stand among terms."""
    _check_technique(phrase)
    if [score.code for score in phrase.of(Kind.SCORE)] != ["men"]:
        # `men con cuidado` may name Conocimiento, but nobody means it by `fis con cuidado`.
        phrase = phrase.settling("con")
    for term in phrase.terms:
        if term.loose and term.code == "con" and not phrase.follows(term, "+"):
            phrase = _settle_con(phrase, term)
        elif term.loose and term.code == "medio":
            if not any(dice.code == "3d" for dice in phrase.of(Kind.DICE)):
                raise _median_refusal(phrase, term)
            phrase = phrase.with_term(term, term._replace(code="median"))
    return phrase


def _check_technique(phrase: Phrase) -> None:
    """In `fis con atletismo para saltar`, the sentence has taken the technique with it."""
    terms = () if phrase.answering("technique") else phrase.terms
    for score, con, word in zip(terms, terms[1:], terms[2:], strict=False):
        is_technique = word.code in (*TECHNIQUES, *OPTIONAL_TECHNIQUES) and word.code != "con"
        if score.role == "attribute" and con.code == "con" and is_technique:
            start, end = phrase.run_around(word)
            text, line = phrase.text(word), phrase.line
            fixes = [line.commenting(start, end, each) for each in (word.code, "")]
            raise Refusal("term-or-comment", text=text, fixes=fixes)


def _con_refusal(phrase: Phrase, con: Term) -> Refusal:
    return Refusal("con-or-with", fixes=[phrase.swap(con, "conocimiento"), phrase.swap(con, "")])


def _median_refusal(phrase: Phrase, word: Term) -> Refusal:
    dice = [term for term in phrase.of(Kind.DICE) if phrase.after(term) is word]
    fix = phrase.line.swap((dice or [word])[0].start, word.end, "3d-medio")
    return Refusal("misspelt", text=phrase.text(word), likely="3d-medio", fixes=[fix])


def _settle_con(phrase: Phrase, con: Term) -> Phrase:
    others = [term for term in phrase.of(Kind.SCORE) if term is not con]
    after = phrase.after(con)
    is_answered = any(term.code not in ATTRIBUTES for term in others)
    has_own_dice = not others and phrase.of(Kind.DICE, Kind.MODE)
    if is_answered or has_own_dice:
        return phrase.with_term(con, con._replace(kind=Kind.FILLER, role=""))
    # Among words that are spelt out, as in `físico con dificultad 6`, it reads as «with».
    beside = [each for each in (phrase.before(con), after) if each and each.kind is not Kind.WORD]
    is_prose = any(re.match("[a-z]{4}|un", phrase.line.body[t.start : t.end]) for t in beside)
    # Conocimiento seldom goes with FIS or SOC, so there it does in `fis con -1` too.
    is_prose = is_prose or any(term.code in ("fis", "soc") for term in others)
    is_prose = is_prose and phrase.text(con) != "CON" and after is not None
    if is_prose or (after and after.kind in (Kind.SCORE, Kind.OPTION)):
        raise _con_refusal(phrase, con)
    return phrase


def read_mode(phrase: Phrase) -> Mode | None:
    terms = phrase.of(Kind.DICE, Kind.MODE)
    for term in terms:
        if term is not terms[0] and not _is_same_mode(term, terms[0]):
            raise phrase.clash(terms[0], term)
    if terms and terms[0].code not in _MODES:
        fixes = [phrase.swap(terms[0], mode) for mode in ("1d", "3d-medio", "toma 3")]
        raise Refusal("not-a-mode", text=phrase.text(terms[0]), fixes=fixes)
    return _MODES[terms[0].code] if terms else None


def _is_same_mode(one: Term, other: Term) -> bool:
    return one.kind is not other.kind and _MODES.get(one.code) is _MODES.get(other.code)


def read_scores(phrase: Phrase) -> tuple[str, ...]:
    _refuse_unrolled(phrase)
    # Even the same one twice, as in `men con o men ocu`, offers two tests.
    if (attributes := phrase.answering("attribute"))[1:]:
        raise phrase.clash(*attributes[:2])
    attribute, technique = phrase.one("attribute"), phrase.one("technique")
    if technique and not attribute:
        fixes = [phrase.swap(technique, f"{code} {phrase.text(technique)}") for code in ATTRIBUTES]
        raise Refusal("which-attribute", score=Score(technique.code), fixes=fixes)
    if attribute and technique and attribute.code not in ATTRIBUTES:
        raise phrase.clash(attribute, technique)
    return tuple([term.code for term in (attribute, technique) if term])


def _refuse_unrolled(phrase: Phrase) -> None:
    if term := phrase.one("unrolled"):
        fixes = [phrase.swap(term, save) for save in ("fortaleza", "reflejos", "voluntad")]
        raise Refusal("not-rolled-d6", score=Score(term.code), fixes=fixes)


def read_difficulty(phrase: Phrase) -> int | None:
    if grade := phrase.one("grade"):
        raise phrase.unwanted(grade, "numeric-difficulty")
    difficulty = phrase.one("difficulty")
    for number in phrase.bare_numbers():
        fixes = [phrase.swap(number, f" +{number.code}")]
        fixes += [] if difficulty else [phrase.swap(number, f" dif {number.code}")]
        fixes.append(phrase.without(number))
        raise Refusal("bonus-or-difficulty", text=number.code, fixes=fixes)
    phrase.ask_about_doubts()
    return difficulty.number if difficulty else None


def read_fortune(phrase: Phrase) -> Stake | None:
    return Stake(Reserve.FORTUNE, 1) if phrase.one("luck") else None
