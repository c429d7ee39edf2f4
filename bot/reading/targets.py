"""Read whom a line or an option names: `a Bruno y Elena`, `a todos menos Bruno`, `al goblin 1`."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from bot.core import groups, names
from bot.core.context import Context
from bot.core.table import Character
from bot.grammar.grammar import Grammar, Slot, Source
from bot.grammar.holes import Choice, Found
from bot.grammar.reader import read
from bot.grammar.spelling import near_spellings
from bot.grammar.terms import Reading
from bot.grammar.tokens import NUMBER, WORD, Line
from bot.grammar.vocabulary import Entry, Names, Vocabulary, entries_of, listed_words
from bot.reading.asking import (
    beside_comment,
    term_or_comment,
)
from bot.reading.characters import name_words
from bot.text.line import key
from bot.text.options import with_option
from bot.text.words import codes, phrases, spellings, word_set
from mechanics.refusal import Fix, Refusal, mending

LONGEST_LIST = 6000
_OFFERED = 2


def _past(words: str, line: Line, at: int) -> int:
    """Return where one of a list's words ends if it starts at a token, or else that token."""
    found = listed_words(words).find(line.tokens, at) if at < len(line.tokens) else []
    return found[0][1] if found else at


@dataclass(frozen=True)
class Listed(Choice):
    """One or more names from a vocabulary. Its value is the list of them."""

    key: str

    def choices(self, names: Names) -> Vocabulary | None:
        return names.get(self.key)

    def write(self, value: object, names: Names, quoted: bool) -> str:
        assert isinstance(value, list)
        return ", ".join(Choice.write(self, name, names, quoted) for name in value)

    def read(self, source: Source, at: int) -> Found:
        listed: list[str] = []
        end = at
        while at < len(source.line.tokens) and (found := self._name_at(source, at, listed)):
            name, end = found
            listed.append(name)
            at = _past("characters.joiners", source.line, end)
            if at == end:
                break
        return [(listed, end)] if listed else ()

    def _name_at(self, source: Source, at: int, before: list[str]) -> tuple[str, int] | None:
        line, vocabulary = source.line, self.choices(source.names)
        start = _past("characters.articles", line, at)
        if vocabulary is None or start == len(line.tokens):
            return None
        # In `al goblin 1 y al 2`, a number stands for another copy.
        if before and line.tokens[start].kind == NUMBER:
            copy = f"{before[-1].rpartition(' ')[0]} {line.tokens[start].text}"
            return (copy, start + 1) if copy in vocabulary.shown else None
        found = vocabulary.find(line.tokens, at) + vocabulary.find(line.tokens, start)
        if not found:
            return None
        name, end = max(found, key=lambda each: each[1])
        # `a mi hermana` is not `a mí`.
        is_cut_short = line.text(start, end).lower() in word_set("common.binding")
        if is_cut_short and end < len(line.tokens) and not _ends_name(source, end):
            return None
        return str(name), end


class OpenListed(Listed):
    """A list that also takes names that are not in the vocabulary, which are looked up later."""

    is_free = True

    def _name_at(self, source: Source, at: int, before: list[str]) -> tuple[str, int] | None:
        known = super()._name_at(source, at, before)
        end = known[1] if known else at
        while end < len(source.line.tokens) and not _ends_name(source, end):
            end += 1
        source.spend(end - at)
        if known and known[1] == end:
            return known
        return (source.line.text(at, end), end) if end > at else None


def _ends_name(source: Source, at: int) -> bool:
    """Say whether what starts at a token is the next name's joiner, or no part of a name."""
    line = source.line
    if line.is_glued(at) and line.tokens[at].kind in (WORD, NUMBER):
        return False
    if line.tokens[at].text == ":":
        return True
    if _past("characters.joiners", line, at) > at or _past("characters.sparing", line, at) > at:
        return True
    is_option = at + 1 < len(line.tokens) and line.tokens[at + 1].text == ":"
    return is_option or any(term.slot not in ("", "bare-target") for term in source.forms_at(at))


TARGET_HOLES = {
    "who": Listed("target"),
    "whoever": OpenListed("target"),
    "bare": Listed("bare target"),
}
TARGET = Slot("characters.target")
SPARED = (Slot("characters.spared"), Slot("characters.unspared", after="target", refused=True))
# A name with no «a» before it. In a grammar with new names, it ends one of those.
BARE_TARGET = Slot("characters.bare-target", rivals=("target",), yields=2)
TARGET_SLOTS = (TARGET, BARE_TARGET, *SPARED)

LIST = Grammar(
    "characters",
    [Slot("characters.listed", opens=True), Slot("characters.spared", many=True)],
    holes={"who": TARGET_HOLES["whoever"]},
    joints=("characters.joiners",),
)


def target_names(ctx: Context, bare: Sequence[Character] | None = None) -> Names:
    """Return the vocabularies of the target slots: whom the actor may name, and their groups.

    If `bare` is given, only those are targets by their name alone.
    """
    every = entries_of("characters.groups")
    sides = [(text, code) for text, code in every if code in (names.ALLIES, names.ENEMIES)]
    return {
        "target": Vocabulary(lambda: _entries(ctx, every), has_plurals=False),
        "bare target": Vocabulary(lambda: _entries(ctx, sides, bare), has_plurals=False),
    }


def _entries(
    ctx: Context, sets: Sequence[Entry], among: Sequence[Character] | None = None
) -> list[Entry]:
    """Return each spelling once, for the first of the things that it may stand for."""
    found: dict[str, Entry] = {}
    for entry in _spellings(ctx, sets, names.known(ctx) if among is None else among):
        found.setdefault(key(entry[0]), entry)
    return list(found.values())


def _spellings(ctx: Context, sets: Sequence[Entry], cast: Sequence[Character]) -> Iterator[Entry]:
    """Yield what some characters answer to. One that may be another's too stands for itself."""
    ids = {each.id for each in cast}
    yield from ((each.name, each.name) for each in cast)
    yield from sets
    for stem, copies in groups.copies(ctx).items():
        if copies[0].id in ids:
            yield from ((each, each) for each in (stem, *groups.plurals(stem)))
            yield from _by_ordinal(stem, copies)
    players = [(text, each.name) for text, each in names.by_player(ctx).items() if each.id in ids]
    # «Lobo 2» is Lobo de ceniza 2.
    short = [(text, each.name) for each in cast for text in names.short_names(each.name)]
    words = [(word, each.name) for each in cast for word in name_words(each.name)]
    times = Counter(spelling for spelling, _ in {*short, *words, *players})
    yield from ((text, name if times[text] == 1 else text) for text, name in (*short, *words))
    yield from ((text, name if "@" in text else text) for text, name in players)
    yield from ((names.NPC + c.name, names.NPC + c.name) for c in cast if c.owner is None)


def _by_ordinal(stem: str, copies: Sequence[Character]) -> Iterator[Entry]:
    """Yield «segundo ahogado» for Ahogado 2."""
    for copy in copies:
        for ordinal in spellings("characters.ordinals").get(copy.name.split()[-1], ()):
            yield f"{ordinal} {stem}", copy.name


def listed(
    ctx: Context, option: str | None, aim: groups.Aim | None = None, line: str = ""
) -> list[Character]:
    """Return those that an option lists, less any after «menos». With none, the party that is here.

    `line` is the command's own line, from which a question about an `aim` makes its fixes.
    """
    with mending(None):
        reading = read(Line.of(option or "", LONGEST_LIST), LIST, names=target_names(ctx))
    if reading.comment:
        raise Refusal("leftover", text=f"#{reading.comment}")
    return named_in(ctx, reading, aim, partial(aimed_at, line, _option(aim)))


def names_everyone(option: str) -> bool:
    """Say whether an option is just a word for everyone, or for the scene."""
    return codes("characters.groups").get(key(option)) in (names.EVERYONE, names.SCENE)


def targets_of(
    ctx: Context, reading: Reading, option: str | None, aim: groups.Aim | None = None
) -> list[Character]:
    """Return those that a line or its command's option names. It is empty if neither does.

    `aim` is given for an attack or a use, where sides and copies are as its attacker sees them.
    """
    terms, line = reading.all("target", "bare-target", "spared"), reading.line
    given = listed(ctx, option, aim, line.typed) if option else []
    if not option:
        _check_edge(reading)
        _check_slip(ctx, reading)
    if not terms:
        return given
    rest = line.edited([(term.span, "") for term in terms])
    named = named_in(ctx, reading, aim, partial(aimed_at, rest, _option(aim)))
    if given and {each.id for each in given} != {each.id for each in named}:
        raise term_or_comment(reading, terms[0], "targets-twice")
    return named


def aimed_at(line: str, option: str, whom: str) -> Fix:
    """Return the corrected line that puts some names in the command's option for its targets."""
    return Fix(with_option(line, option, whom), "at", whom)


def _option(aim: groups.Aim | None) -> str:
    """Return the name of the command's option for its targets."""
    return "objetivo" if aim and not aim.is_area else "a"


def named_in(
    ctx: Context, reading: Reading, aim: groups.Aim | None, fix: Callable[[str], Fix]
) -> list[Character]:
    """Return those that a reading names. `fix` makes the corrected line of another list."""
    named = [name for t in reading.all("listed", "target", "bare-target") for name in t.value]
    spared = [name for term in reading.all("spared") for name in term.value]
    named = list(dict.fromkeys(named)) or [names.SCENE]
    unclear = [name for name in named if name in (names.EVERYONE, names.SCENE)]
    if unclear and aim and aim.has_sides(ctx):
        kept = [name for name in named if name not in unclear]
        but = f" {phrases('characters.sparing')[0]} {', '.join(spared)}" if spared else ""
        meant = ([names.ENEMIES], [names.ALLIES], [names.ENEMIES, names.ALLIES])
        fixes = [fix(", ".join(each + kept) + but) for each in meant]
        raise Refusal("which-side", fixes=fixes)
    return groups.chosen(ctx, named, spared, aim)


def _check_edge(reading: Reading) -> None:
    """Ask about a name that may be part of the comment: `mientras cubro a Elena pistola`."""
    edge = beside_comment(reading)
    if not (reading.unread and edge and edge.slot in ("target", "bare-target", "spared")):
        return
    follows_comment = reading.unread[0] == 0
    between = reading.line.tokens[edge.start - 1 if follows_comment else edge.end].text
    # Only a bare name may open one, as in `pv -3 Goblin me muerde`.
    if (follows_comment or edge.slot == "bare-target") and between not in word_set("common.pauses"):
        question = term_or_comment(reading, edge, "target-or-comment")
        aimed = Fix(reading.line.commenting(*reading.unread), "with", reading.text(edge))
        question.fixes = (aimed, *question.fixes)
        raise question


def _check_slip(ctx: Context, reading: Reading) -> None:
    """Ask about a word of the comment that may be a misspelt name: `a elna`, `y Pepe`."""
    if reading.unread is None:
        return
    line, (start, end) = reading.line, reading.unread
    words = {word: each.name for each in names.known(ctx) for word in name_words(each.name)}
    for at in range(max(start, 1), end):
        word = line.tokens[at].text
        if line.tokens[at - 1].text not in word_set("characters.before-names") or word in words:
            continue
        is_telling = word[3:] and word not in word_set("common.ordinary")
        near = near_spellings(word, words) if is_telling else []
        if near or line.text(at, at + 1).istitle():
            fixes = [Fix(line.replacing(at, at + 1, words[n]), "spelling", words[n]) for n in near]
            fixes.append(Fix(line.commenting(start, end), "comment"))
            raise Refusal("unknown-target", text=line.text(at, at + 1), fixes=fixes)


def check_unaimed(reading: Reading, likely: Sequence[str], option: str) -> None:
    """Ask whom a line with no target is for, if its comment points at someone: `pv -3 al jefe`.

    `likely` are the names to offer, for the command's `option`.
    """
    if reading.unread is None or not likely:
        return
    line, (start, end) = reading.line, reading.unread
    for at in range(start, end - 1):
        is_verb = line.tokens[at + 1].text.endswith(phrases("characters.infinitives"))
        if line.tokens[at].text in word_set("characters.pointers") and not is_verb:
            bare = line.commenting(start, end)
            fixes = [aimed_at(bare, option, name) for name in likely[:_OFFERED]]
            fixes.append(Fix(bare, "comment"))
            raise Refusal("unknown-target", text=line.text(at, end), fixes=fixes)
