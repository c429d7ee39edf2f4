"""What a use case is given, and what it gives back.

A use case is a function from an `Attempt` to a `Result`. It stores and sends nothing: it returns
the new table and an event, or raises a `Refusal`. A `Context` is enough to look at a table.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Self, TypeVar

from propcache.api import cached_property

from bot.core.dice import Replay, Tray
from bot.core.events import Event, Secrecy
from bot.core.games import AnyGame, game_of
from bot.core.journal import Action, Child, Entry, Story
from bot.core.library import ShownLibrary
from bot.core.secrets import secrecy_of_roll
from bot.core.table import PURSE, Character, Member, Table, Who, voice_key
from bot.core.timeline import Timeline
from mechanics.dice.source import Dice, FairDice
from mechanics.frozen import frozen
from mechanics.initiative import Fight
from mechanics.refusal import Refusal
from mechanics.sheet import BaseRules

RulesT = TypeVar("RulesT", bound=BaseRules)


# It is compared by identity, so that it can be the key of a cache.
@frozen(kw_only=True, eq=False)
class Context:
    """A table as one person finds it, with the entry that their command or tap is about."""

    table: Table
    actor: Member
    # The story of that entry, and the entry's id. None if there is no such entry.
    about: tuple[Story, int] | None = None
    # The channel or the thread that they are in.
    place: int = 0
    # When they ask, in Unix seconds.
    at: int = 0

    @cached_property
    def _characters_here(self) -> list[Character]:
        characters = self.table.characters.values()
        return [each for each in characters if self.place in each.scenes and not each.is_retired]

    @cached_property
    def scene(self) -> int:
        """The place, if it is a scene. Otherwise 0, which stands for all that is in no scene."""
        return self.place if self.place in self.table.fights or self._characters_here else 0

    @property
    def party(self) -> list[Character]:
        """The players' characters that are in the scene, and neither absent nor dead."""
        if not self.scene:
            return [each for each in self.table.party if not each.scenes]
        present = self.table.in_scene(self.scene)
        return [each for each in present if each.owner is not None and each.takes_part]

    @property
    def fight(self) -> Fight | None:
        """The scene's fight or else, if someone here is in it, the one that began in no scene."""
        if fight := self.table.fight_in(self.scene):
            return fight
        fight = self.table.fight_in(0)
        if fight and any(each.id in fight.seats for each in self.table.in_scene(self.scene)):
            return fight
        return None

    @property
    def active_character(self) -> Character | None:
        """The character that the actor plays here. Refuses if that could be one of several."""
        played = self.played_by(self.actor)
        if len(played) > 1:
            raise Refusal("several-in-scene", names=[each.name for each in played])
        return played[0] if played else None

    def played_by(self, member: Member) -> list[Character]:
        """Return a member's active character or, if it is elsewhere, any of theirs that is here."""
        active = self.table.characters.get(self.table.playing.get(member.id, 0))
        if active is None:
            return []
        if self.place in active.scenes:
            return [active]
        return [each for each in self._characters_here if each.owner == member.id] or [active]

    @property
    def voice(self) -> Character | None:
        """The character as whom the actor has chosen to write everything here, if any."""
        chosen = self.table.voices.get(voice_key(self.place, self.actor), 0)
        character = self.table.characters.get(chosen) if self.table.has_voices else None
        return character if character and self.can_voice(character) else None

    def can_voice(self, character: Character) -> bool:
        """Return whether a character in play is the actor's own or, for a GM, an NPC."""
        is_own = self.is_gm if character.owner is None else character.owner == self.actor.id
        return is_own and not character.is_retired

    @property
    def is_gm(self) -> bool:
        return self.table.is_gm(self.actor)

    @cached_property
    def game(self) -> AnyGame:
        """Return the table's game, whose library has hidden entries only for the GM."""
        library = self.table.library
        return game_of(self.table.rules, library if self.is_gm else ShownLibrary(library))

    @cached_property
    def story(self) -> Story:
        assert self.about is not None
        return self.about[0]

    @cached_property
    def entry(self) -> Entry:
        assert self.about is not None
        return self.story.entry(self.about[1])

    @cached_property
    def action(self) -> Action:
        assert self.about is not None
        return self.story.action(self.about[1])

    @property
    def is_card_elsewhere(self) -> bool:
        """Whether the card belongs to another channel or thread, where it is to stay."""
        root = self.story.entries[0]
        if root.is_aside:
            return root.place != self.place
        location = self.story.location
        return location is not None and location.channel != self.place

    def action_at(self, revision: int) -> Action:
        """Return the action behind a button. Refuse if it has been amended since it was drawn."""
        if self.action.revision != revision:
            raise Refusal("button-stale")
        return self.action

    def dry_run(self) -> "Attempt":
        """Return an attempt for a use case whose result is only looked at, and never stored."""
        return Attempt(
            table=self.table, actor=self.actor, place=self.place, id=0, tray=Tray(FairDice())
        )

    def require_gm(self) -> None:
        if not self.is_gm:
            raise Refusal("gm-only", game=self.table.rules.kind)

    def rules_of(self, kind: type[RulesT]) -> RulesT:
        """Return the table's rules. Refuse if they are another game's."""
        if not isinstance(self.table.rules, kind):
            raise Refusal("not-in-this-game", game=self.table.rules.kind)
        return self.table.rules

    def controls(self, character: Character | Who) -> bool:
        """Return whether the actor is a character's player, or a GM. Any player has the purse."""
        if character.owner == PURSE and self.actor.id in self.table.playing:
            return True
        return self.is_gm or character.owner == self.actor.id

    def require_control(self, character: Character | Who) -> None:
        if not self.controls(character):
            raise Refusal("not-yours", name=character.name, game=self.table.rules.kind)

    def existing_character(self, who: Who) -> Character:
        """Return a character of the journal as it is now. Refuse if it no longer exists."""
        if who.id not in self.table.characters:
            raise Refusal("character-gone", name=who.name)
        return self.table.characters[who.id]

    def controlled_character(self, who: Who) -> Character:
        """Return `character_in_play`, but refuse anyone other than its player or a GM."""
        self.require_control(who)
        return self.character_in_play(who)

    def character_in_play(self, who: Who) -> Character:
        """Return `existing_character`, but refuse one that is retired."""
        character = self.existing_character(who)
        if character.is_retired:
            raise Refusal("character-retired", name=who.name)
        return character


@frozen(slots=True)
class Result:
    """What a use case did: the new table, what happened, and who may see it."""

    table: Table
    event: Event
    # Whatever amends or joins an action has that action's secrecy instead.
    secrecy: Secrecy = Secrecy.OPEN
    # The action that this changes, as luck changes a roll.
    amends: Action | None = None
    # The action on whose card this is shown, as an answer is on its request's.
    joins: Action | None = None
    children: tuple[Child, ...] = ()
    # Use cases to run next, each as an entry of its own. All are stored, or none.
    then: tuple["UseCase", ...] = ()

    def with_event_kind(self, kind: type[Event], **details: Any) -> Self:
        """Return the result with its event turned into a subclass, which adds these fields."""
        return replace(self, event=kind(**vars(self.event), **details))


@frozen(kw_only=True, eq=False)
class Attempt(Context):
    """A context in which a use case may act."""

    # The id that its entry will have.
    id: int
    tray: Tray
    # In a correction, the dice that fell the first time.
    replay: Replay | None = None
    # Only an undo or a correction is given this.
    timeline: Timeline | None = None
    # Whether the actor has Discord's right to manage the server.
    manages: bool = False
    # Whether it comes from a message in the chat, where no answer is private.
    in_chat: bool = False
    # Whether its place is a private thread.
    is_aside: bool = False
    # The channel that holds its place, if that is a thread.
    parent: int | None = None

    @property
    def dice(self) -> Dice:
        return self.replay or self.tray

    def with_table(self, table: Table) -> Self:
        return replace(self, table=table)

    def with_spare_dice(self) -> Self:
        """Return the attempt with dice that do not count, to find out what a use case would do."""
        return replace(self, tray=Tray(FairDice()))

    def roll_secrecy(self, is_secret: bool) -> Secrecy:
        """Return the secrecy of the actor's roll. It may refuse, so call it before rolling."""
        if is_secret and self.in_chat:
            raise Refusal("secret-in-chat")
        return secrecy_of_roll(self.table, self.actor, is_secret)

    def roll_child(self, use_case: "UseCase") -> Child:
        """Make a roll that this action calls for. Its dice are new, even in a correction."""
        tray = Tray(self.tray.source)
        return Child(use_case(replace(self, tray=tray, replay=None)).event, tray.drawn)

    def entry_for(self, result: Result, at: int = 0) -> Entry:
        """Return the entry for a result, as yet without its changes."""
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
