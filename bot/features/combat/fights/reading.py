"""Read who enters a fight: `Emboscada`, `Goblin x3, Ogro menos Sabin`, `Terra, Sabin, lobos`."""

from contextlib import suppress

from bot.core import groups
from bot.core.context import Attempt
from bot.core.descriptions import NpcOrder
from bot.core.library import Shelf, find
from bot.features.combat.fights.encounters import Entrants, free_party
from bot.grammar.reader import read
from bot.grammar.tokens import Line
from bot.grammar.vocabulary import Vocabulary
from bot.reading.encounters import MEMBERS, encounter_members, members_of
from bot.reading.near_entries import resembling
from bot.reading.sheets import sheet_names
from bot.reading.targets import LIST, LONGEST_LIST, read_name_list, target_names
from mechanics.refusal import Refusal, rewriting_fixes


def read_entrants(ctx: Attempt, text: str, begins: bool) -> Entrants:
    """Return whom an option lists. The party joins a new fight with the library's NPCs unasked.

    It does not if the list names a player's character, since it then says who fights.
    """
    ctx.require_gm()
    stored = [(name, name) for name in ctx.game.entry_names[Shelf.ENCOUNTER]]
    known = Vocabulary(lambda: [*stored, *target_names(ctx)["target"].entries], has_plurals=False)
    with rewriting_fixes(None):
        reading = read(Line.of(text, LONGEST_LIST), LIST, names={"target": known})

    named = []
    summoned: list[NpcOrder] = []
    is_encounter = False
    for name in reading.value("listed", []):
        if encounter := find(ctx.table.library, Shelf.ENCOUNTER, name):
            summoned += encounter_members(encounter, ctx.game)
            is_encounter = True
        elif orders := _library_npcs(ctx, name):
            summoned += orders
        else:
            _check_not_misspelt(ctx, text, name)
            named.append(name)
    if not summoned or reading.comment:
        return Entrants(read_name_list(ctx, text))

    present = groups.find_all(ctx, named) if named else []
    if begins and not any(each.owner for each in present):
        present = free_party(ctx) + present
    spared = [name for term in reading.all("spared") for name in term.value]
    left_out = groups.find_all(ctx, spared) if spared else []
    return Entrants([each for each in present if each not in left_out], summoned, is_encounter)


def _library_npcs(ctx: Attempt, text: str) -> list[NpcOrder]:
    """Return the new NPCs that one name of a list asks for, if it is of the library's.

    With no count, it means those of that name who are in play and could enter, if there are any.
    """
    try:
        reading = read(text, MEMBERS, names=sheet_names(ctx.game))
    except Refusal:
        return []
    if reading.terms[0].code == "one":
        with suppress(Refusal):
            namesakes = groups.find_all(ctx, [text])
            if any(not (c.sheet.is_down or ctx.table.fight_of(c.id)) for c in namesakes):
                return []
    return members_of(reading, ctx.game)


def _check_not_misspelt(ctx: Attempt, text: str, name: str) -> None:
    """Offer the library's name for one that is nearly it, and that nobody in play has."""
    try:
        groups.find_all(ctx, [name])
    except Refusal:
        word = name.partition(" x")[0]
        if near := resembling(ctx.table.library, [Shelf.ENCOUNTER, Shelf.NPC], word):
            fixes = [text.replace(word, each) for each in near]
            raise Refusal("no-such-definition", text=word, fixes=fixes) from None
