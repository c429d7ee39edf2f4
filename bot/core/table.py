"""The state of one campaign: its members, characters, fights and settings."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import field, replace
from operator import attrgetter
from typing import Annotated, Any, Self

from propcache.api import cached_property
from pydantic import AliasChoices, BeforeValidator, Field

from bot.core.library import Library
from bot.core.macros import Macro
from bot.core.stored import Rules, Sheet
from bot.text.line import key
from mechanics.frozen import frozen
from mechanics.initiative import Fight
from mechanics.sheet import ALLY, DEAD

MAX_TABLE_NAME = 80
# The id of the party's purse among the characters, and of its owner, who is no member.
PURSE = 1


@frozen(slots=True)
class Member:
    """A person at one table. Everything else refers to them by `id`, which is anonymous."""

    id: int
    # Discord's id.
    user_id: int
    name: str
    # By their names as typed. A text is one that an earlier version saved, and is kept as typed.
    macros: Mapping[str, Macro | str] = field(default_factory=dict)


@frozen(slots=True)
class Who:
    """A character as the journal remembers it, whatever becomes of it later."""

    id: int
    name: str
    owner: int | None
    is_hidden: bool = field(default=False, compare=False)

    @property
    def who(self) -> Self:
        """Itself, so that a bare `Who` can be one of a `SharedEvent`'s shares."""
        return self

    @property
    def all_names(self) -> tuple[str, ...]:
        return (self.name,)


@frozen(slots=True)
class Mark:
    """Something that a character did in a round of a fight or, with 0 for both, outside any."""

    what: str
    fight: int = 0
    round: int = 0


@frozen(kw_only=True)
class Character:
    """A player's character, or an NPC."""

    id: int
    name: str
    sheet: Sheet
    # The table's sequence when it was made, which is the order of every list.
    joined: int = 0
    # The id of its player. An NPC has none.
    owner: int | None = None
    # An NPC is hidden until it is first named in public. No undo hides it again.
    is_hidden: bool = field(default=False, compare=False)
    is_absent: bool = False
    # When its absence ends by itself, in Unix seconds.
    absent_until: int | None = None
    is_retired: bool = False
    notes: str = ""
    # A link, or the key of a picture that was uploaded.
    portrait: str = ""
    # Its public profile.
    nickname: str | None = None
    age: str | None = None
    appearance: str | None = None
    backstory: str | None = None
    marks: Mapping[str, Mark] = field(default_factory=dict)
    # The channels and threads that it is in. A mapping, since changes go key by key.
    scenes: Mapping[int, bool] = field(default_factory=dict)
    # The keys of the things that it was given in secret.
    secret_things: Mapping[str, bool] = field(default_factory=dict)

    @property
    def all_names(self) -> tuple[str, ...]:
        """Its name and, if it has one, its nickname."""
        return (self.name, self.nickname) if self.nickname else (self.name,)

    @property
    def takes_part(self) -> bool:
        return not self.is_absent and DEAD not in self.sheet.conditions

    @property
    def is_with_players(self) -> bool:
        return self.owner is not None or ALLY in self.sheet.conditions

    def sides_with(self, other: "Character | None") -> bool:
        """Return whether it is on another's side or, with None, on the players'."""
        return self.is_with_players == (other is None or other.is_with_players)

    def with_secret_things(self, *things: str) -> Self:
        added = {key(name): True for name in things}
        return replace(self, secret_things={**self.secret_things, **added})

    def has_secret_thing(self, *things: str) -> bool:
        return any(key(each) in self.secret_things for each in things)

    def with_scene(self, scene: int) -> Self:
        return replace(self, scenes={**self.scenes, scene: True})

    @property
    def who(self) -> Who:
        return Who(self.id, self.name, self.owner, self.is_hidden)


@frozen(slots=True)
class Post:
    """A character's latest post, or its latest pass, in a posting order."""

    round: int
    at: int
    # The characters that were absent or dead just then, and so were skipped.
    skipped: tuple[int, ...] = ()


@frozen(kw_only=True)
class PostingOrder:
    """Who is to post in a channel or a thread, and in which order."""

    # The table's channel that it is in, or under.
    channel: int
    # The ids of its characters. With none, it has whichever of the party are there.
    seats: tuple[int, ...]
    # Whether they may post in any order, once each in a round.
    is_free: bool
    # Rounds are numbered on from any earlier order's, so that its posts do not count for this one.
    first_round: int
    # By character.
    passes: Mapping[int, Post] = field(default_factory=dict)


@frozen(slots=True)
class Bookmark:
    """Where the GM is in an adventure: the library's slots of its cover and of a scene."""

    cover: str
    scene: str


def voice_key(place: int, member: Member) -> str:
    return f"{place}:{member.id}"


def sheet_of(character: Character | None) -> Sheet | None:
    return character.sheet if character else None


def _earliest(stored: Any) -> Any:
    """Return the first of the sequences that version 0.2.0 stored, one for each hidden total."""
    if isinstance(stored, dict) and all(isinstance(each, int) for each in stored.values()):
        return min(stored.values(), default=None)
    return stored


_HiddenSince = Annotated[
    int | None,
    BeforeValidator(_earliest),
    Field(validation_alias=AliasChoices("totals_hidden_since", "veils")),
]


@frozen(kw_only=True)
class Table:
    """One campaign. No entry records a change to a field that is not compared, nor undoes one."""

    id: int
    guild_id: int
    name: str
    rules: Rules
    channels: tuple[int, ...] = ()
    gms: tuple[int, ...] = ()
    session: int = 1
    # Rolls up to this sequence take no more luck.
    closed_through: int = 0
    # Each member's active character.
    playing: Mapping[int, int] = field(default_factory=dict)
    # By scene.
    fights: Mapping[int, Fight] = field(default_factory=dict)
    # Whether a message that does not mention the bot may roll.
    reads_chat: bool = False
    # Whether a message may be posted again as a character's.
    has_voices: bool = False
    # The character as whom a member writes everything in a channel, by `voice_key`.
    voices: Mapping[str, int] = field(default_factory=dict)
    # By channel or thread.
    orders: Mapping[int, PostingOrder] = field(default_factory=dict)
    # After how many seconds whoever is late is reminded. With 0, nobody is.
    reminds_after: int = 0
    characters: Mapping[int, Character] = field(default_factory=dict)
    library: Library = field(default_factory=dict)
    bookmark: Bookmark | None = None
    # The marks of the scenes' steps that have been taken.
    steps_done: Mapping[str, bool] = field(default_factory=dict)

    # The number of its latest entry.
    sequence: int = field(default=0, compare=False)
    # By user id.
    members: Mapping[int, Member] = field(default_factory=dict, compare=False)
    # The entry of each character's latest roll.
    last_rolls: Mapping[int, int] = field(default_factory=dict, compare=False)
    # The entries of the rolls that each character last made at once, on several cards.
    rolled_together: Mapping[int, tuple[int, ...]] = field(default_factory=dict, compare=False)
    # From this sequence on, public cards leave out what is left of stacks and discreet pools.
    # The GM may set it, and the first secret change does. With None, they show it.
    totals_hidden_since: _HiddenSince = field(default=None, compare=False)

    # What follows changes with the chat and the clock, and so with no entry at all.
    # How many times it has.
    updates: int = field(default=0, compare=False)
    # The latest post that counted in each posting order, by place and then by character.
    posts: Mapping[int, Mapping[int, Post]] = field(default_factory=dict, compare=False)
    # By the key of each thing that is owed: when its wait began, and when each reminder was sent.
    owed_since: Mapping[str, int] = field(default_factory=dict, compare=False)
    reminded: Mapping[str, tuple[int, ...]] = field(default_factory=dict, compare=False)
    # The time of the reminders that some process has yet to finish sending, if any.
    reminding_since: int | None = field(default=None, compare=False)
    # No reminder is due, and no absence ends, before this time.
    alarm: int | None = field(default=None, compare=False)

    @property
    def version(self) -> int:
        """A number that grows with every write."""
        return self.sequence + self.updates

    @property
    def shows_totals(self) -> bool:
        return self.totals_hidden_since is None

    @cached_property
    def all_characters(self) -> Sequence[Character]:
        """Every character, retired ones too, oldest first."""
        characters = [each for each in self.characters.values() if each.id != PURSE]
        return sorted(characters, key=attrgetter("joined", "id"))

    @property
    def party(self) -> list[Character]:
        """The player characters that are active or in a scene, and neither absent nor dead."""
        active = set(self.playing.values())
        playing = [c for c in self.all_characters if c.id in active or (c.owner and c.scenes)]
        return [each for each in playing if each.takes_part and not each.is_retired]

    def existing_characters(self, named: Iterable[Who]) -> list[Character]:
        """Return characters of the journal as they are now, leaving out any that was removed."""
        return [self.characters[who.id] for who in named if who.id in self.characters]

    def still_in_play(self, named: Iterable[Who]) -> list[Who]:
        """Return those characters of the journal that have been neither removed nor retired."""
        return [who for who in named if self.is_in_play(who.id)]

    def is_in_play(self, character_id: int) -> bool:
        """Return whether a character exists, and is not retired."""
        return character_id in self.characters and not self.characters[character_id].is_retired

    def open_rolls(self, character_id: int) -> tuple[int, ...]:
        """Return the entries of a character's latest roll, and of any made at once with it."""
        latest = self.last_rolls.get(character_id)
        if latest is None:
            return ()
        together = self.rolled_together.get(character_id, ())
        return together if latest in together else (latest,)

    def combatants(self, fight: Fight) -> list[Character]:
        """Return the characters in play that are in a fight, in their order."""
        return [self.characters[id_] for id_ in fight.order if self.is_in_play(id_)]

    def able_combatant_ids(self, fight: Fight) -> set[int]:
        """Return the combatants that get a turn: those not down, or all if everyone is."""
        present = self.combatants(fight)
        return {c.id for c in present if not c.sheet.is_down} or {c.id for c in present}

    def fight_in(self, scene: int) -> Fight | None:
        """Return a scene's fight, moved on to the next turn if the current combatant has left."""
        fight = self.fights.get(scene)
        if fight is None or self.is_in_play(fight.turn) or not self.combatants(fight):
            return fight
        return fight.stepped(1, self.able_combatant_ids(fight))

    def fight_of(self, character_id: int) -> Fight | None:
        """Return the fight that a character is in, if any."""
        for scene, fight in self.fights.items():
            if character_id in fight.seats:
                return self.fight_in(scene)
        return None

    def is_on_turn(self, character_id: int) -> bool:
        fight = self.fight_of(character_id)
        return fight is not None and fight.turn == character_id

    def with_fight(self, fight: Fight) -> Self:
        return replace(self, fights={**self.fights, fight.scene: fight})

    def in_scene(self, scene: int) -> list[Character]:
        """Return the characters in play that are in a scene or, for 0, in none."""
        present = [each for each in self.all_characters if not each.is_retired]
        return [c for c in present if (scene in c.scenes if scene else not c.scenes)]

    def is_gm(self, member: Member | None) -> bool:
        return member is not None and member.id in self.gms

    def member(self, member_id: int | None) -> Member | None:
        return self._members_by_id.get(member_id)

    @cached_property
    def _members_by_id(self) -> Mapping[int | None, Member]:
        return {each.id: each for each in self.members.values()}

    def with_characters(self, *characters: Character) -> Self:
        return replace(self, characters={**self.characters, **{c.id: c for c in characters}})

    def with_sheet(self, character: Character, sheet: Sheet) -> Self:
        if sheet is character.sheet:
            return self
        return self.with_characters(replace(character, sheet=sheet))

    def with_member(self, user_id: int, name: str, new_id: int) -> tuple[Self, Member]:
        """Return the table with this person at it under their current name, and their member."""
        known = self.members.get(user_id)
        if known and known.name == name:
            return self, known
        member = replace(known, name=name) if known else Member(new_id, user_id, name)
        return replace(self, members={**self.members, user_id: member}), member
