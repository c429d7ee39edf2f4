"""Loot: things on a card that one character picks up, or that the party shares, only once."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice
from typing import Any, Self, cast

from pydantic_core import to_json

from bot.core import names
from bot.core.context import Attempt, Context, Result
from bot.core.events import CharacterEvent, Event
from bot.core.games import game_of
from bot.core.library_copies import find_thing
from bot.core.purse import purse_of
from bot.core.secrets import is_public
from bot.core.stored import adapter
from bot.core.table import Character, Table, Who
from bot.core.table_rolls import Find
from bot.core.things import Belonging
from bot.core.view import Redactable, View
from bot.features.resources.effects import gifts, stacks
from bot.text.line import key
from bot.text.names import MAX_NAME, without_number
from bot.text.words import phrases, word_set
from mechanics.refusal import Refusal
from mechanics.things import Thing

# The kinds of thing that a fight's end offers, which is as many as a menu holds.
MAX_FINDS = 25


@dataclass(frozen=True, slots=True)
class Haul:
    """One character's part of some loot."""

    who: Who
    finds: tuple[Find, ...]


class HasLoot(Redactable):
    """An event whose card holds loot."""

    has_gm_buttons = True

    loot: tuple[Find, ...] = ()
    # Whether only the GM sees it, until she offers it or hands it out.
    is_withheld: bool = False
    # What is loot only if she picks it: natural attacks and secret things.
    doubtful: tuple[Find, ...] = ()
    # Who has taken what, once it is picked up or shared.
    hauls: tuple[Haul, ...] = ()
    # Who picked it all up, if it was not shared.
    taken_by: Who | None = None

    def redacted_for(self, view: View) -> Self:
        if view.is_gm:
            return self
        loot = () if self.is_withheld else self.loot
        return replace(self, loot=loot, doubtful=(), is_withheld=False)


class LootOffered(Event, kind="loot-offered"):
    """The GM shows the table what it may take."""

    loot: tuple[Find, ...]

    def apply_to(self, event: HasLoot) -> Event:
        return replace(event, loot=self.loot, is_withheld=False)


class Looted(CharacterEvent, kind="looted"):
    """A character picked up a card's loot."""

    is_own_move = True
    # What was still there. Versions 0.1.0 and 0.2.0 did not store it.
    loot: tuple[Find, ...] = ()

    def apply_to(self, event: HasLoot) -> Event:
        haul = Haul(self.who, self.loot or event.loot)
        return replace(event, hauls=(haul,), taken_by=self.who, is_withheld=False)


class LootShared(Event, kind="loot-shared"):
    """A card's loot was dealt among the party."""

    hauls: tuple[Haul, ...]

    @property
    def subjects(self) -> tuple[Who, ...]:
        return tuple(haul.who for haul in self.hauls)

    def apply_to(self, event: HasLoot) -> Event:
        return replace(event, hauls=self.hauls, is_withheld=False)


def with_loot_of(ctx: Context, event: HasLoot, fallen: Iterable[Character]) -> HasLoot:
    """Return an event that offers the GM what some NPCs carry, with equal things added up."""
    kinds: dict[tuple[str, bool], Find] = {}
    has_more_than_claws = False
    for body in fallen:
        for held in ctx.game.belongings(body.sheet):
            thing = held.thing
            if not (thing.is_carried and thing.count):
                continue
            is_natural = _is_natural(held)
            has_more_than_claws |= not is_natural
            built = to_json(replace(thing, count=1)).decode()
            kind = built, is_natural or body.has_secret_thing(held.name)
            find = kinds.get(kind, Find(held.name, 0, built, without_number(body.name)))
            carried = {**find.carried, body.id: thing.count}
            kinds[kind] = replace(find, count=find.count + thing.count, carried=carried)
    if not has_more_than_claws:
        return event

    loot = [find for (_, is_doubtful), find in kinds.items() if not is_doubtful][:MAX_FINDS]
    doubtful = [find for (_, is_doubtful), find in kinds.items() if is_doubtful]
    room = MAX_FINDS - len(loot)
    return replace(event, loot=tuple(loot), doubtful=tuple(doubtful[:room]), is_withheld=True)


def _is_natural(held: Belonging) -> bool:
    """Return whether a thing seems part of its owner: claws, a hide, or a power with uses."""
    first_word = key(held.name).partition(" ")[0]
    if held.thing.is_weapon:
        return first_word in word_set("loot.natural")
    if held.thing.is_worn:
        return first_word in word_set("loot.hide")
    return held.thing.uses is not None


def offer(ctx: Attempt, picked: Collection[str]) -> Result:
    """Show the table the loot or, if the GM has picked some finds by their places, only those."""
    ctx.require_gm()
    event = untaken_loot(ctx)
    everything = enumerate(event.loot + event.doubtful)
    loot = tuple(find for at, find in everything if str(at) in picked) or event.loot
    if not (event.is_withheld and loot):
        raise Refusal("button-stale")
    return Result(ctx.table, LootOffered(loot=loot), amends=ctx.action)


def untaken_loot(ctx: Context) -> HasLoot:
    """Return the card at hand. Refuse if its loot is gone, or the actor is not to know of it."""
    event = ctx.action.event_as(HasLoot)
    if not is_public(ctx.action.secrecy) or (event.is_withheld and not ctx.is_gm):
        raise Refusal("secret")
    if event.taken_by:
        raise Refusal("loot-taken", name=event.taken_by.name)
    if event.hauls:
        raise Refusal("loot-shared")
    return event


def takers(ctx: Context, picked: Sequence[str]) -> list[Character]:
    """Return who may take the loot: a player's character or, for the GM, any or the purse."""
    if not ctx.is_gm:
        return [names.find_own(ctx)]
    return [each for each in (*_party(ctx), purse_of(ctx)) if not picked or str(each.id) in picked]


def _party(ctx: Context) -> list[Character]:
    party = ctx.party or ctx.table.party
    if not party:
        raise Refusal("nobody-here")
    return party


def pick_up(ctx: Attempt, taker: Character) -> Result:
    """Give all of a card's loot to one character."""
    table, loot = _take_from_bodies(ctx, untaken_loot(ctx).loot)
    ctx.require_control(taker)
    table = table.with_characters(_with_finds(ctx, taker, loot))
    return Result(table, Looted(who=taker.who, loot=loot), amends=ctx.action)


def share(ctx: Attempt) -> Result:
    """Deal a card's loot evenly among the party. What is left over goes round, one at a time."""
    table, loot = _take_from_bodies(ctx, untaken_loot(ctx).loot)
    party = _party(ctx)
    if not any(map(ctx.controls, party)):
        raise Refusal("loot-not-yours")

    dealt: dict[int, list[Find]] = {character.id: [] for character in party}
    next_in_line = cycle(dealt)
    for find in loot:
        even, left_over = divmod(find.count, len(party))
        lucky = list(islice(next_in_line, left_over))
        for id_, finds in dealt.items():
            if count := even + lucky.count(id_):
                finds.append(replace(find, count=count))

    table = table.with_characters(*[_with_finds(ctx, each, dealt[each.id]) for each in party])
    hauls = [Haul(each.who, tuple(dealt[each.id])) for each in party if dealt[each.id]]
    return Result(table, LootShared(hauls=tuple(hauls)), amends=ctx.action)


def _take_from_bodies(ctx: Attempt, loot: Iterable[Find]) -> tuple[Table, tuple[Find, ...]]:
    """Return the table with the fallen stripped, and the loot less what has left them since."""
    table, taken = ctx.table, []
    for find in loot:
        missing = 0
        for id_ in find.carried.keys() & table.characters.keys():
            body = table.characters[id_]
            held = stacks.find(ctx.game, body.sheet, find.name)
            count = min(held.thing.count if held else 0, find.carried[id_])
            missing += find.carried[id_] - count
            if held and count:
                table = table.with_characters(gifts.part_with(ctx, body, held, count))
        if find.count > missing:
            taken.append(replace(find, count=find.count - missing, carried={}))
    if not taken:
        raise Refusal("loot-gone")
    return table, tuple(taken)


def _with_finds(ctx: Attempt, taker: Character, finds: Iterable[Find]) -> Character:
    for find in finds:
        if find.built:
            taker = _with_thing(ctx, taker, find)
        else:
            # The GM has shown it, so it is copied even if the library hides it from the taker.
            copy = find_thing(game_of(ctx.table.rules, ctx.table.library), find.name)
            sheet = stacks.add_things(ctx.game, taker.sheet, find.name, find.count, copy)
            taker = stacks.receive_things(ctx.game, taker, sheet)
    return taker


def _with_thing(ctx: Attempt, taker: Character, find: Find) -> Character:
    """Return the taker with a body's thing: «Daga de Goblin», if they have another «Daga»."""
    one: Thing = adapter(ctx.game.thing_type).validate_json(find.built)
    thing = replace(one, count=find.count)
    try:
        return gifts.receive(ctx, taker, thing)
    except Refusal:
        name = f"{thing.label} {phrases('library.of')[0]} {find.source}"[:MAX_NAME].rstrip()
        return gifts.receive(ctx, taker, replace(cast(Any, thing), name=name))
