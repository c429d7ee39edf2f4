"""What reading an attack's line has in common in both games."""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import cache

from bot.text.gear import blanked
from bot.text.line import Line, key
from bot.text.phrase import SEPARATOR, Phrase
from bot.text.rolls import read_phrase
from bot.text.spelling import nearest
from bot.text.terms import Kind, Lexicon, Meaning, Term, bounded, recognise, scan
from mechanics.refusal import Refusal

# The role of a term that names something on the sheet. Its code is that thing's slot.
SAVED = "saved"
# The roles of `+2 de daño` and of `+1d de daño`.
MORE_DAMAGE, MORE_DICE = "more damage", "more dice"
# Words that take a number. Until they have one, theirs is −1.
NUMBERED = {
    "defence": Meaning(Kind.DIFFICULTY, "defence", "difficulty", number=-1),
    "cost": Meaning(Kind.OPTION, "cost", "cost", number=-1),
}


# `Golpeo con la lanza` names its weapon, but `golpeo al tipo con la lanza` may not.
_WIELDING = re.compile(r"(?:(?:le|lo|la|les) )?\w+( con (?:el|la|mi) )")
_ADDED = re.compile(
    r"(?<!\S)([+-] ?[0-9]+)(?:(d)6?)? (?:de |al )?dano\b|\bdano ?([+-] ?[0-9]+)(?:(d)6?)?(?!\w)"
)


def attack_phrase(
    text: str, lexicon: Lexicon, saved: Mapping[str, str], unnamed: Collection[str] = ()
) -> Phrase:
    """`saved` has the names on the sheet that the line may call for. `unnamed` shorten none."""
    line = Line.read(text)
    body, named = line.body, []
    # A name may hold anything, such as `AK-47`, so it is taken out before the line is scanned.
    for name, slot in _spellings(saved, unnamed):
        for found in re.finditer(rf"(?<!\w){re.escape(name)}(?!\w)", body):
            named.append(Term(Kind.OPTION, *found.span(), slot, role=SAVED))
            body = blanked(body, [found.span()])
    for found in _ADDED.finditer(body):
        role = MORE_DICE if found[2] or found[4] else MORE_DAMAGE
        named.append(Term(Kind.OPTION, *found.span(), found[0], _amount(found), role=role))
        body = blanked(body, [found.span()])
    terms = sorted([*scan(replace(line, body=body)), *named], key=lambda term: term.start)
    _check_saved(line, terms, saved, lexicon)
    terms = _numbered(line, _affirmed(recognise(terms, lexicon)))
    phrase = read_phrase(line, terms, _standing_alone(lexicon), foreign=Lexicon({}))
    for term in [each for each in phrase.doubtful if each.role in (SAVED, "weapon")]:
        if link := _WIELDING.fullmatch(line.body, 0, term.start):
            said, rest = line.typed[: link.start(1)], line.typed[term.start : len(line.body)]
            plain = line.swap(0, len(line.body), f"{rest} {SEPARATOR} {said}")
            # Unless the sentence goes on after it.
            if len((led := attack_phrase(plain, lexicon, saved, unnamed)).runs()) == 1:
                return led
    return phrase


def without_power(line: Line, current: int) -> tuple[Line, int]:
    """A correction without the `+2 de daño` that it may say, and what stands of that."""
    if bare := re.fullmatch(r"([0-9]+) (?:de )?dano|dano ([0-9]+)", line.body):
        fixes = [f"{sign}{bare[1] or bare[2]} de daño" for sign in "+-"]
        raise Refusal("correct-attack", fixes=fixes)
    found = _ADDED.search(line.body)
    if not found or found[2] or found[4]:
        return line, current
    return Line.read(line.swap(*found.span())), _amount(found)


def _amount(added: re.Match[str]) -> int:
    return bounded(int((added[1] or added[3]).replace(" ", "")))


def added(phrase: Phrase, role: str) -> int:
    return bounded(sum(term.number for term in phrase.answering(role)))


@cache
def _standing_alone(lexicon: Lexicon) -> Lexicon:
    """The words worth suggesting for a slip: those that mean something with no number."""
    return Lexicon({word: m for word, m in lexicon.meanings.items() if m.code not in NUMBERED})


def _check_saved(line: Line, terms: list[Term], saved: Mapping[str, str], lexicon: Lexicon) -> None:
    """With nothing of the sheet named, a word that is nearly such a name is asked about."""
    spelt = dict(_spellings(saved))
    words = [] if any(term.role == SAVED for term in terms) else terms
    for word in [term for term in words if term.kind is Kind.WORD and len(term.code) > 3]:
        if word.code not in lexicon.first_words and (likely := nearest(word.code, spelt)):
            fixes = [line.swap(word.start, word.end, saved[spelt[name]]) for name in likely]
            text = line.typed[word.start : word.end]
            fixes += [line.commenting(word.start, word.end)] if len(terms) > 1 else []
            raise Refusal("misspelt", text=text, likely=saved[spelt[likely[0]]], fixes=fixes)


def _spellings(saved: Mapping[str, str], unnamed: Collection[str] = ()) -> list[tuple[str, str]]:
    """Each whole name, longest first, and then each first word that only one of them has."""
    names = {key(name): slot for slot, name in saved.items()}
    firsts = [name.split()[0] for name in names]
    short = [
        (first, slot)
        for first, slot in zip(firsts, names.values(), strict=True)
        if firsts.count(first) == 1 and len(first) > 3 and first not in ("arma", "magia", *unnamed)
    ]
    return [*sorted(names.items(), key=lambda item: -len(item[0])), *short]


def _affirmed(terms: list[Term]) -> list[Term]:
    """An option after «sin» or «no» is not asked for, and is only a comment."""
    return [
        Term(Kind.WORD, *term[1:4])
        if term.role in ("tactic", "luck") and before and before.code in ("sin", "no")
        else term
        for before, term in zip([None, *terms], terms, strict=False)
    ]


def _numbered(line: Line, terms: list[Term]) -> list[Term]:
    """Joins a word that takes a number, as in `def 5` or `pm3`, with that number."""
    joined: list[Term] = []
    for term in terms:
        waiting = [t for t in joined[-2:] if t.code in NUMBERED and t.number < 0]
        is_next = waiting and (joined[-1] is waiting[0] or joined[-1].code in (":", "="))
        if term.kind is Kind.NUMBER and is_next:
            del joined[joined.index(waiting[0]) :]
            # As in `un salto de 5 metros`.
            loose = line.body[waiting[0].start : term.start] == "de "
            joined.append(waiting[0]._replace(end=term.end, number=term.number, loose=loose))
        else:
            joined.append(term)
    return [
        Term(Kind.WORD, t.start, t.end, line.body[t.start : t.end])
        if t.code in NUMBERED and t.number < 0
        else t
        for t in joined
    ]
