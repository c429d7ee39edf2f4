"""Read whom a line or an option names: `a Bruno y Elena`, `a todos menos Bruno`, `al goblin 1`."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from bot.core import groups, names
from bot.core.context import Context
from bot.core.table import Character
from bot.grammar.grammar import Grammar, Slot
from bot.grammar.reader import read
from bot.grammar.terms import Reading
from bot.grammar.tokens import Line
from bot.grammar.vocabulary import Entry, Names, Vocabulary, entries_of
from bot.reading.asking import ask_about
from bot.reading.characters import name_entries, nickname_entries
from bot.reading.name_lists import Listed, OpenListed
from bot.text.line import key
from bot.text.options import with_option
from bot.text.words import codes, phrases, word_set
from mechanics.refusal import Fix, Refusal, rewriting_fixes

LONGEST_LIST = 6000
_OFFERED = 2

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

# The whole of an option that lists characters.
LIST = Grammar(
    "characters",
    [Slot("characters.listed", opens=True), Slot("characters.spared", many=True)],
    holes={"who": TARGET_HOLES["whoever"]},
    joints=("characters.joiners",),
)


# One command may read its line several times, and each of its options too.
@lru_cache(maxsize=1)
def target_names(ctx: Context) -> Names:
    """Return the vocabularies of the target slots: whom the actor may name, and their groups."""
    entries = partial(_target_entries, ctx, entries_of("characters.groups"), None)
    return {"target": Vocabulary(entries, has_plurals=False), **bare_target_names(ctx, None)}


def bare_target_names(ctx: Context, among: Sequence[Character] | None) -> Names:
    """Return the vocabulary of those who are targets by their name alone. None is everyone."""
    every_group = entries_of("characters.groups")
    sides = [(text, code) for text, code in every_group if code in (names.ALLIES, names.ENEMIES)]
    entries = partial(_target_entries, ctx, sides, among)
    return {"bare target": Vocabulary(entries, has_plurals=False)}


def _target_entries(
    ctx: Context, group_entries: Sequence[Entry], among: Sequence[Character] | None
) -> list[Entry]:
    """Return each spelling of a target once, for the first thing that it may stand for.

    A spelling that stands for itself is looked up later, when it may be asked about.
    """
    characters = names.known_characters(ctx) if among is None else among
    ids = {each.id for each in characters}
    entries = [*((each.name, each.name) for each in characters), *group_entries]
    entries += nickname_entries(characters)
    for name, copies in groups.numbered_copies(ctx).items():
        if copies[0].id in ids:
            entries += [(text, text) for text in (name, *groups.plurals(name))]
    for text, played in names.by_player(ctx).items():
        if played.id in ids:
            entries.append((text, played.name if "@" in text else text))
    entries += name_entries(*[each.name for each in characters])
    entries += [(names.NPC + c.name, names.NPC + c.name) for c in characters if c.owner is None]

    first_meanings: dict[str, Entry] = {}
    for entry in entries:
        first_meanings.setdefault(key(entry[0]), entry)
    return list(first_meanings.values())


def read_name_list(
    ctx: Context, option: str | None, aim: groups.Aim | None = None, line: str = ""
) -> list[Character]:
    """Return those that an option lists, less any after «menos». With none, the party that is here.

    `line` is the command's own line, from which a question about an `aim` makes its fixes.
    """
    reading = parse_name_list(ctx, option or "")
    return find_named(ctx, reading, aim, partial(fix_with_target, line, _target_option(aim)))


def parse_name_list(ctx: Context, option: str) -> Reading:
    """Return the reading of an option such as `todos menos Bruno`, with no name looked up yet."""
    with rewriting_fixes(None):
        reading = read(Line.of(option, LONGEST_LIST), LIST, names=target_names(ctx))
    if reading.comment:
        raise Refusal("leftover", text=f"#{reading.comment}")
    return reading


def names_everyone(option: str) -> bool:
    """Return whether an option is just a word for everyone, or for the scene."""
    return codes("characters.groups").get(key(option)) in (names.EVERYONE, names.SCENE)


def targets_of(
    ctx: Context, reading: Reading, option: str | None, aim: groups.Aim | None = None
) -> list[Character]:
    """Return those that a line or its command's option names. It is empty if neither does.

    `aim` is given for an attack or a use, where sides and copies are as its attacker sees them.
    """
    in_option = read_name_list(ctx, option, aim, reading.line.typed) if option else []
    terms = reading.all("target", "bare-target", "spared")
    if not terms:
        return in_option

    rest = reading.line.edited([(term.span, "") for term in terms])
    in_line = find_named(ctx, reading, aim, partial(fix_with_target, rest, _target_option(aim)))
    if in_option and {each.id for each in in_option} != {each.id for each in in_line}:
        raise ask_about(reading, terms[0], "targets-twice")
    return in_line


def find_named(
    ctx: Context, reading: Reading, aim: groups.Aim | None, fix_for: Callable[[str], Fix]
) -> list[Character]:
    """Return those that a reading names. `fix_for` makes the corrected line of another list."""
    named = [name for term in reading.all("listed", "target", "bare-target") for name in term.value]
    spared = [name for term in reading.all("spared") for name in term.value]
    others = [name for name in named if name not in (names.EVERYONE, names.SCENE)]
    if aim and (others != named or not named) and aim.has_sides(ctx):
        sparing = f" {phrases('characters.sparing')[0]} {', '.join(spared)}" if spared else ""
        sides = ([names.ENEMIES], [names.ALLIES], [names.ENEMIES, names.ALLIES])
        raise Refusal("which-side", fixes=[fix_for(", ".join(s + others) + sparing) for s in sides])
    return groups.find_all(ctx, named or [names.SCENE], spared, aim)


def fix_with_target(line: str, option: str, whom: str) -> Fix:
    """Return the corrected line that puts some names in the command's option for its targets."""
    return Fix(with_option(line, option, whom), "at", whom)


def _target_option(aim: groups.Aim | None) -> str:
    return "objetivo" if aim and not aim.is_area else "a"


def check_unaimed(reading: Reading, likely: Sequence[str], option: str) -> None:
    """Ask whom a line with no target is for, if its comment points at someone: `pv -3 al jefe`.

    `likely` are the names to offer, for the command's `option`. `pv -3 al caer` points at nobody.
    """
    if reading.unread is None or not likely:
        return
    line, (start, end) = reading.line, reading.unread
    for at in range(start, end - 1):
        is_verb = line.tokens[at + 1].text.endswith(phrases("characters.infinitives"))
        if line.tokens[at].text in word_set("characters.pointers") and not is_verb:
            commented = line.commenting(start, end)
            fixes = [fix_with_target(commented, option, name) for name in likely[:_OFFERED]]
            fixes.append(Fix(commented, "comment"))
            raise Refusal("unknown-target", text=line.text(at, end), fixes=fixes)
