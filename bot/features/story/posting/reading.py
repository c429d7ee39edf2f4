"""Read the line of `/escena orden`."""

from contextlib import suppress

from bot.core import groups, names
from bot.core.context import Attempt, Result
from bot.core.table import Character
from bot.features.story.posting import play as posting
from bot.grammar.grammar import Grammar, Slot
from bot.grammar.reader import read
from bot.grammar.terms import Reading
from bot.grammar.tokens import Line
from bot.reading.targets import LONGEST_LIST, TARGET_HOLES, parse_name_list, target_names
from bot.text.line import key
from bot.text.words import codes
from mechanics.refusal import Refusal
from mechanics.sheet import without

# Known names, with or without anything between them: `Aria > Sabin`, `aria sabin y luego el gm`.
SEATS = Grammar(
    "seats",
    [Slot("characters.listed", many=True), Slot("posting.narrator", many=True, yields=1)],
    holes=TARGET_HOLES,
    joints=("characters.joiners", "posting.joints"),
)


def set_order(ctx: Attempt, text: str) -> Result:
    """Carry out `Aria, Sabin`, `libre`, `libre: Aria, Sabin` or `fin`."""
    ctx.require_gm()
    words = codes("posting.words")
    if words.get(key(text).rstrip(".")) == "end":
        return posting.end_order(ctx, ctx.place)

    first, _, rest = text.strip().partition(" ")
    if words.get(key(first).rstrip(".:")) == "free":
        return posting.set_order(ctx, _read_seats(ctx, rest) if rest else [], is_free=True)
    return posting.set_order(ctx, _read_seats(ctx, text), is_free=False)


def _parse_seats(ctx: Attempt, text: str) -> Reading:
    with suppress(Refusal):
        reading = read(Line.of(text, LONGEST_LIST), SEATS, names=target_names(ctx))
        if not reading.comment:
            return reading
    # The usual list takes «menos», and says which word it does not know.
    return parse_name_list(ctx, text)


def _read_seats(ctx: Attempt, text: str) -> list[Character]:
    """Return those that a list names, in its order, with the GM's seat where it names her."""
    reading = _parse_seats(ctx, text)
    named: list[str] = []
    for term in reading.all("listed", "narrator"):
        named += term.value if term.slot == "listed" else [reading.line.text(*term.span)]
    seats = {each.id: each for name in named or [names.SCENE] for each in _find_seats(ctx, name)}
    for term in reading.all("spared"):
        seats = without(seats, *(each.id for each in groups.find_all(ctx, term.value)))
    if not seats:
        raise names.nobody_here(ctx)
    return list(seats.values())


def _find_seats(ctx: Attempt, name: str) -> list[Character]:
    """Return whom one name stands for. A character comes first, even one called «Narrador»."""
    try:
        return groups.find_all(ctx, [name])
    except Refusal:
        if key(name) not in codes("posting.narrator"):
            raise
        return [posting.gm_seat(ctx.table)]
