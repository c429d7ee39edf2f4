"""What a use case is given, and what it gives back."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self, TypeVar

from bot.core.dice import Replay, Tray
from bot.core.events import Event, Secrecy
from bot.core.games import AnyGame, game_of
from bot.core.journal import Action, Child, Entry, Story
from bot.core.library import Definition, Shelf, find
from bot.core.secrets import secrecy_asked
from bot.core.table import Character, Member, Table, Who
from bot.core.timeline import Timeline
from mechanics.dice.source import Dice, FairDice
from mechanics.initiative import Fight
from mechanics.refusal import Refusal
from mechanics.sheet import BaseRules
from mechanics.things import Thing

RulesT = TypeVar("RulesT", bound=BaseRules)


@dataclass(frozen=True, kw_only=True)
class Context:
    """A table as one person finds it, and the entry that they came about, if any."""

    table: Table
    actor: Member
    # The story of that entry, and its id.
    about: tuple[Story, int] | None = None
    # The channel or the thread that they are in.
    place: int = 0

    @cached_property
    def scene(self) -> int:
        """The place, if it is one. Otherwise 0, which stands for all that is in no scene."""
        return self.place if self.place in self.table.fights or self._here else 0

    @property
    def party(self) -> list[Character]:
        """The players' characters that are here, and neither absent nor dead."""
        if not self.scene:
            return [each for each in self.table.party if not each.scenes]
        return [c for c in self.table.in_scene(self.scene) if c.owner is not None and c.takes_part]

    @property
    def fight(self) -> Fight | None:
        """The scene's own or, if someone here is in it, the one that began in no scene."""
        table = self.table
        if own := table.fight_in(self.scene):
            return own
        wide = table.fight_in(0)
        return (
            wide if wide and any(c.id in wide.seats for c in table.in_scene(self.scene)) else None
        )

    @property
    def active_character(self) -> Character | None:
        """The actor's active character or, where that is not in the scene, their one that is."""
        played = self.played_by(self.actor)
        if played[1:]:
            raise Refusal("several-in-scene", names=[each.name for each in played])
        return played[0] if played else None

    def played_by(self, member: Member) -> list[Character]:
        chosen = self.table.characters.get(self.table.playing.get(member.id, 0))
        if chosen is None or self.place in chosen.scenes:
            return [chosen] if chosen else []
        return [each for each in self._here if each.owner == member.id] or [chosen]

    @cached_property
    def _here(self) -> list[Character]:
        cast = self.table.characters.values()
        return [each for each in cast if self.place in each.scenes and not each.is_retired]

    @property
    def is_gm(self) -> bool:
        return self.table.is_gm(self.actor)

    @property
    def game(self) -> AnyGame:
        return game_of(self.table.rules, self.table.library)

    @property
    def story(self) -> Story:
        assert self.about is not None
        return self.about[0]

    @property
    def entry(self) -> Entry:
        assert self.about is not None
        return self.story.entry(self.about[1])

    @property
    def action(self) -> Action:
        assert self.about is not None
        return self.story.action(self.about[1])

    @property
    def is_card_elsewhere(self) -> bool:
        """Whether the card belongs to another channel or thread, where it is to stay."""
        root, shown = self.story.entries[0], self.story.location
        home = root.place if root.is_aside else shown.channel if shown else self.place
        return home != self.place

    def action_at(self, revision: int) -> Action:
        """The action behind a button, unless it has moved on: so a double tap counts once."""
        if self.action.revision != revision:
            raise Refusal("button-stale")
        return self.action

    def dry_run(self) -> "Attempt":
        """For a use case whose result is only looked at."""
        return Attempt(
            table=self.table, actor=self.actor, place=self.place, id=0, tray=Tray(FairDice())
        )

    def require_gm(self) -> None:
        if not self.is_gm:
            raise Refusal("gm-only", game=self.table.rules.kind)

    def rules_of(self, kind: type[RulesT]) -> RulesT:
        """The table's settings, for a command that only one game has."""
        if not isinstance(self.table.rules, kind):
            raise Refusal("not-in-this-game", game=self.table.rules.kind)
        return self.table.rules

    def controls(self, character: Character | Who) -> bool:
        return self.is_gm or character.owner == self.actor.id

    def require_control(self, character: Character | Who) -> None:
        if not self.controls(character):
            raise Refusal("not-yours", name=character.name, game=self.table.rules.kind)

    def existing_character(self, who: Who) -> Character:
        """A character of the journal, unless it was removed or its creation undone."""
        if who.id not in self.table.characters:
            raise Refusal("character-gone", name=who.name)
        return self.table.characters[who.id]

    def controlled_character(self, who: Who) -> Character:
        """A character of the journal as it is now, for its owner or the GM."""
        self.require_control(who)
        return self.character_in_play(who)

    def character_in_play(self, who: Who) -> Character:
        if (character := self.existing_character(who)).is_retired:
            raise Refusal("character-retired", name=who.name)
        return character


@dataclass(frozen=True, slots=True)
class Result:
    table: Table
    event: Event
    secrecy: Secrecy = Secrecy.OPEN
    # An action on the same card that this amends, or that it only joins.
    amends: Action | None = None
    joins: Action | None = None
    children: tuple[Child, ...] = ()
    # What is done next, about this, and stored with it or not at all.
    then: tuple["UseCase", ...] = ()

    def with_event_kind(self, kind: type[Event], **details: Any) -> Self:
        """The result with its event as a more particular kind of itself."""
        return replace(self, event=kind(**vars(self.event), **details))


@dataclass(frozen=True, kw_only=True)
class Attempt(Context):
    """A context in which something may be done, by an entry that will have this `id`."""

    id: int
    tray: Tray
    # In a correction, the dice that fell the first time.
    replay: Replay | None = None
    # For an undo or a correction.
    timeline: Timeline | None = None
    # Whether the actor has Discord's right to manage the server.
    manages: bool = False
    # Whether a message of a server's chat asks for it, where nothing is private.
    in_chat: bool = False
    is_aside: bool = False
    # Builds the thing of an entry of the library. Which one is needed may only be known in play,
    # as when a corrected attack lands again. A trial hands nothing out, and so has none.
    build_thing: Callable[[Definition, AnyGame], Thing] | None = None

    @property
    def dice(self) -> Dice:
        return self.replay or self.tray

    def with_table(self, table: Table) -> Self:
        return replace(self, table=table)

    def library_thing(self, name: str) -> Thing | None:
        """Return a copy of the library's thing of that name, or None if it has none."""
        assert self.build_thing is not None
        entry = find(self.table.library, Shelf.THING, name)
        return self.build_thing(entry, self.game) if entry else None

    def roll_secrecy(self, is_secret: bool) -> Secrecy:
        """Of a roll. It is to be asked for before any die is drawn."""
        if is_secret and self.in_chat:
            raise Refusal("secret-in-chat")
        return secrecy_asked(self.table, self.actor, is_secret)

    def roll_child(self, use_case: "UseCase") -> Child:
        """A roll that this action calls for. Its dice are its own, and new even in a correction."""
        tray = Tray(self.tray.source)
        return Child(use_case(replace(self, tray=tray, replay=None)).event, tray.drawn)

    def entry_for(self, result: Result, at: int = 0) -> Entry:
        """The entry of a result, before its changes are known."""
        shown_on = result.amends or result.joins
        return Entry(
            id=self.id,
            sequence=self.table.sequence + 1,
            session=result.table.session,
            at=at,
            actor=self.actor.id,
            event=result.event,
            secrecy=result.secrecy,
            dice=self.tray.drawn,
            children=result.children,
            card=(shown_on.entry.card or shown_on.id) if shown_on else None,
            amends=result.amends.id if result.amends else None,
            place=self.place,
            is_aside=self.is_aside,
        )


UseCase = Callable[[Attempt], Result]
