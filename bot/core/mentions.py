"""Characters named in a line, where they would otherwise pass for a comment."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from bot.core.table import Character
from bot.text.line import Line, key
from bot.text.options import with_option
from bot.text.spanish import BINDING
from bot.text.spelling import nearest
from mechanics.refusal import Refusal

_POINTER = r"(?<!\w)((?:a|contra|para|sobre|en)(?: todos los| los| las| el| la)?|al|como) "
_AND = "(?:, ?| [ye] )(?:al? |a l[ao]s? |contra (?:el |la )?)?"
BUT = r"(?:^|,? )(?:menos|excepto|salvo|sin) (?:al? )?(?:el |la )?"
_COPY = r"(?:(?<=[0-9] y )|(?<=[0-9] y al )|(?<=[0-9] y el ))[0-9]+(?=$|[,.]| y | con )"
_LINK = rf"(?:\bsolo )?(?:{_POINTER})?"
# After «a», and with no noun behind it.
ONESELF = "mi"
_SHORTEST = 3
# Someone who is not named, as in `al jefe`. `Al caer` says when, and `al max` how much.
DESCRIBED = re.compile(
    r"\b(?:al|a la|contra (?:el|la)) (?!max|mitad|doble|\w+[aei]r(?:[msl][eoa])?$)([a-z]+)$"
)


@dataclass(frozen=True, slots=True)
class Mention:
    """The names in a line, as they were typed, and the span from the first to the last."""

    listed: str
    start: int
    end: int
    # Whether a word such as «a» or «contra» points at them.
    is_pointed: bool

    def question(self, line: Line, option: str) -> Refusal:
        fixes = [with_option(line.swap(self.start, self.end), option, self.listed)]
        fixes.append(line.commenting(self.start, self.end))
        return Refusal("name-in-line", names=self.listed, option=option, fixes=fixes)


def plurals(name: str) -> list[str]:
    """«Fuegos fatuos», «lobos de ceniza», and «lobos» for short."""
    first, space, rest = name.partition(" ")
    ways = [(first, space + rest), (first, ""), (name, "")]
    each = " ".join(word + ("s" if word[-1] in "aeiou" else "es") for word in name.split())
    return [*dict.fromkeys([each, *(f"{a}{end}{b}" for a, b in ways for end in ("s", "es"))])]


def mention(line: Line, characters: Iterable[Character], *groups: str) -> Mention | None:
    """A name counts whole, or by a word of it that no other has but for its numbered copies."""
    whole = [key(character.name) for character in characters]
    stems = {re.sub(r" [0-9]+$", "", name) for name in whole}
    # «Julián» is Padre Julián, but «ébano» is no Dragón de Ébano.
    words = Counter(word for stem in stems for word in re.split(" del? ", stem)[0].split())
    own = {word for word, times in words.items() if times == 1 and word not in BINDING}
    copies = [each for stem in stems - {*whole} for each in plurals(stem)]
    short = [re.sub(r" .* (?=[0-9]+$)", " ", name) for name in whole]
    called = {*whole, *short, *stems, *copies, *groups, *own}
    present = [name for name in called if len(name) >= _SHORTEST and name in line.body]
    if not present:
        return None
    name = rf"(?<!\w)(?:{'|'.join(map(re.escape, sorted(present, key=len, reverse=True)))})(?!\w)"
    name = rf"(?:{name}|(?<=\ba ){ONESELF}(?= y |,|$))"
    # In `al goblin 1 y al 2`, a number stands for another copy.
    name = rf"(?:{name}|{_COPY})"
    several = rf"{name}(?:{_AND}{name})*"
    lists = [
        *re.finditer(
            f"{_LINK}({several})(?:{BUT}({several}))?|(?:\\btodos)?{BUT}({several})", line.body
        )
    ]
    found = next((each for each in lists if each[1]), lists[0] if lists else None)
    if found is None:
        return None

    def typed(group: int) -> str:
        each_name = re.compile(name).finditer(line.body, *found.span(group)) if found[group] else ()
        return ", ".join(line.typed[slice(*each.span())] for each in each_name)

    spared = typed(3) or typed(4)
    listed = f"{typed(2)} menos {spared}".strip() if spared else typed(2)
    return Mention(listed, *found.span(), is_pointed=bool(found[1]))


def check_slips(line: Line, characters: Iterable[Character]) -> None:
    """In `poción a sabn`, the name must not pass for a comment."""
    names = {key(word): word for each in characters for word in each.name.split()}
    for found in re.finditer(rf"{_POINTER}([a-z]{{3,}})", line.body):
        is_proper = line.typed[found.start(2)].isupper()
        near = nearest(found[2], names) if found[2][3:] else []
        near = near or [each for each in names if is_proper and each.startswith(found[2])]
        if likely := [each for each in near if each != found[2]]:
            fixes = [line.swap(*found.span(2), names[each]) for each in likely]
            fixes.append(line.commenting(found.start(), len(line.body)))
            text = line.typed[slice(*found.span(2))]
            raise Refusal("misspelt", text=text, likely=names[likely[0]], fixes=fixes)
