"""What 0.2.0 made of an entry's line, as far as an upgrade must know so as not to change it."""

import re
from collections.abc import Iterator
from itertools import pairwise

from bot.core.games import AnyGame
from bot.core.library import Definition
from bot.core.random_tables import Rows
from bot.grammar.covering import Scan
from bot.grammar.grammar import JOINT
from bot.grammar.terms import Reading, Term
from bot.grammar.tokens import Line
from bot.reading import sheets, things
from bot.reading.entries import entry_meaning
from bot.reading.random_tables import read_row
from bot.reading.shelves import meaning_of, own_grammar
from bot.text.line import fold
from bot.text.words import word_set
from mechanics.random_tables import Band, RandomTable
from mechanics.refusal import Refusal

# How 0.2.0 told a row's numbers.
_RANGE = re.compile(r"([0-9]{1,4})(?:(?: ?- ?| a )([0-9]{1,4}))?(?:( ?[:=)] ?|\. | - )| )(?=\S)")
_QUOTES = '"«“'
_AFFINITIES = ("weak", "resists", "immune")
# In 0.2.0, the value of each of these ran on to the next key.
_OPEN_ENDED = ("element", "ammo", "effect", *_AFFINITIES)


def released_table(wording: str) -> Rows:
    """Return the table that 0.2.0 made of some rows."""
    rows = wording.split("; ")
    found = [each for row in rows if (each := _RANGE.match(fold(row)))]
    if len(found) < len(rows):
        if len(rows) < 2 or any(each[2] or each[3] for each in found):
            raise Refusal("table-form")
        return RandomTable.listing([read_row(row) for row in rows])
    bands = []
    for row, each in zip(rows, found, strict=True):
        low, high = (100 if end == "00" else int(end) for end in (each[1], each[2] or each[1]))
        bands.append(Band(low, high, read_row(row[each.end() :])))
    return RandomTable.of(bands)


def may_differ(game: AnyGame, entry: Definition, wording: str) -> bool:
    """Say whether 0.2.0 may have made something else of a line that now gives this entry.

    A word that only one of the two versions knows changes the entry's name, which the caller
    compares. What is left is where each part of the line ends.
    """
    reading = sheets.read_sheet(wording, own_grammar(game.rules.kind, entry.shelf), game)
    listed = [term.slot for term in reading.all(*_AFFINITIES)]
    return (
        len(set(listed)) < len(listed)
        # A state in quotes was only a label, even if the library had one of its name.
        or any(mark in wording for mark in _QUOTES)
        or any(_runs_on(reading.line, term) for term in reading.every_term())
        or any(_has_unclear_state(reading.line, term) for term in reading.every_term())
        or any(_is_unclear_gear(game, reading, term) for term in reading.all("gear"))
        or meaning_of(game, entry.shelf, reading) != entry_meaning(game, entry)
    )


def _runs_on(line: Line, term: Term) -> bool:
    """Say whether 0.2.0 would have taken more words into a term, or has read it with no key."""
    if term.slot not in _OPEN_ENDED:
        return False
    own = [token.text for token in line.tokens[term.start : term.end]]
    rest = [token.text for token in line.tokens[term.end :]]
    is_closed = not rest or rest[1:2] == [":"] or rest[:3:2] == [",", ":"]
    is_joined = term.slot == "ammo" and not word_set("sheet.joints").isdisjoint(own)
    has_article = term.slot in _AFFINITIES and not word_set("characters.articles").isdisjoint(own)
    return ":" not in own[:3] or is_joined or has_article or not is_closed


def _has_unclear_state(line: Line, term: Term) -> bool:
    """Say whether 0.2.0 may have taken the next word into the name of a state of an effect."""
    if term.slot == "gain":
        after_name = [line.tokens[each.start].text for each in term.value.terms[1:2]]
        return not word_set("sheet.joints").isdisjoint(after_name)
    changes = [change for part in term.parts() for change in part.terms if term.slot == "effect"]
    return any(
        before.slot in ("gain", "lift") and line.text(before.end, change.start) != ","
        for before, change in pairwise(changes)
    )


def _is_unclear_gear(game: AnyGame, reading: Reading, gear: Term) -> bool:
    """Say whether 0.2.0 may have cut a list of things elsewhere. It only knew commas for sure."""
    line, listed = reading.line, list(gear.parts())
    scan = Scan(things.dialect(game.rules.kind).grammar, line, sheets.sheet_names(game))
    for before, thing in pairwise(listed):
        first, start = before.terms[0].start, thing.terms[0].start
        if line.text(before.terms[-1].end, start) != "," or "effect" in before:
            return True
        # In `Balas x6, armadura ligera`, it took the second for the type of the first.
        described = {*_describing(scan, first), *(term.slot for term in before.terms)}
        if set(_describing(scan, start)) - described:
            return True
        # Where things have types, it gave the sheet the modifiers of all but the first,
        # and a count did not end a thing.
        if "type" in scan.grammar.by_name and ("modifier" in thing or "count" in before):
            return True
    types = [term for thing in listed for term in thing.all("type")]
    if any("," in line.text(*t.span) for t in types):
        return True
    following = [token.text for token in line.tokens[gear.end : gear.end + 2]]
    return not word_set("sheet.joints").isdisjoint(following) or any(
        "role" in each for each in listed
    )


def _describing(scan: Scan, at: int) -> Iterator[str]:
    """Yield the slots that could describe a thing, of the forms that start at a token."""
    for term in scan.terms_at(at, takes_new_names=False):
        if term.slot != JOINT and scan.grammar.by_name[term.slot].after:
            yield term.slot
