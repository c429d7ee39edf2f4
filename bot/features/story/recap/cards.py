"""A recap: the beats of a stretch of the journal, put into sentences scene by scene."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from bot.core.journal import Entry, Location, Story
from bot.core.secrets import can_find_card
from bot.core.table import Member, Table, Who
from bot.core.view import View
from bot.features.story.notes.cards import open_quests_button
from bot.features.story.notes.play import Noted
from bot.features.story.recap.beats import POST, beats_of, learned_at
from bot.text.line import fold
from bot.text.names import without_number
from bot.ui.beats import Beat
from bot.ui.card import Button, Card
from bot.ui.effects import describe_stack
from bot.ui.markup import Markup, channel_link, join
from bot.ui.presses import Press
from bot.ui.words import say

# How many names, or things, one sentence lists.
_IN_A_SENTENCE = 8


class RecapPage(Press, code="recap"):
    """A page of one game session's recap or, with 0, of all that follows the entry `after`."""

    session: int
    after: int = 0
    # Whether it is the recap that the whole table reads.
    is_public: bool = False
    page: int = 0


@dataclass
class Sentence:
    """Beats with one message: several characters and one thing, or one and several things."""

    message: str
    characters: list[Who | None]
    things: list[str]
    # Whether the reader knows it, and the table does not.
    is_secret: bool

    def merge(self, beat: Beat, is_secret: bool) -> bool:
        """Take in a beat if it fits in this sentence, and return whether it did."""
        if (beat.message, is_secret) != (self.message, self.is_secret):
            return False
        if beat.who and self.things == [beat.what] and beat.who not in self.characters:
            self.characters.append(beat.who)
        elif beat.what and self.characters == [beat.who] and len(self.things) < _IN_A_SENTENCE:
            self.things.append(beat.what)
        else:
            return not beat.what and beat.who in self.characters
        return True

    def render(self) -> Markup:
        characters = list(filter(None, self.characters))
        text = say(
            f"recap-{self.message}",
            names=_list_characters(characters),
            count=len(characters) or len(self.things),
            what=_in_words(self.things),
        )
        return join(text, "🔒" if self.is_secret else None, by=" ")


@dataclass
class Scene:
    """What happened in one channel or thread, during one game session."""

    sentences: list[Sentence] = field(default_factory=list)
    posts_by_speaker: Counter[str] = field(default_factory=Counter)
    first_post: Location | None = None

    def add(self, beat: Beat, is_secret: bool, location: Location | None) -> None:
        if beat.message == POST:
            self.posts_by_speaker[beat.what] += 1
            self.first_post = self.first_post or location
        elif not (self.sentences and self.sentences[-1].merge(beat, is_secret)):
            self.sentences.append(Sentence(beat.message, [beat.who], [beat.what], is_secret))

    def render(self, guild_id: int) -> list[Markup]:
        lines = [sentence.render() for sentence in self.sentences]
        if speakers := self.posts_by_speaker:
            posts = say("recap-post", count=speakers.total(), names=_in_words(speakers))
            link = None
            if self.first_post:
                channel, message = self.first_post
                link = say("recap-read", guild=guild_id, channel=channel, post=message)
            lines.append(join(posts, link))
        return lines


class Recap:
    """Gathers what a viewer who is in `place` may know of some entries, given oldest first."""

    def __init__(self, table: Table, viewer: Member | None, place: int = 0) -> None:
        self._table = table
        self._viewer = viewer
        self._place = place
        # By game session, and then by channel.
        self._scenes: dict[int, dict[int, Scene]] = defaultdict(lambda: defaultdict(Scene))
        self._has_quests = False

    @property
    def is_empty(self) -> bool:
        return not self._scenes

    def add_entry(self, story: Story, entry: Entry) -> None:
        root = story.entries[0]
        is_near = can_find_card(self._table, story, self._viewer, self._place)
        # A note names its own readers, wherever it was written.
        if not (is_near or (self._viewer and isinstance(root.event, Noted))):
            return
        channel = entry.place
        if entry.is_aside:
            channel = root.place if is_near else 0

        # A post under a character's name has its words in a message of their own.
        location = story.board or story.location
        # A reveal shows every action on its card.
        for action_id in story.actions if entry.event.new_secrecy else [entry.id]:
            view = View.at(self._table, story, action_id, self._viewer)
            beats = learned_at(self._table, story, entry, view)
            public = beats_of(view.public) if beats and not view.is_public else beats
            for beat in beats:
                is_secret = root.is_aside or beat not in public
                self._scenes[entry.session][channel].add(beat, is_secret, location)
                self._has_quests |= beat.message == "quest-open"

    def card(self, title: Markup, press: RecapPage) -> Card:
        """Return the recap under a title. `press` turns its pages."""
        lines = [title]
        for session, scenes in self._scenes.items():
            if len(self._scenes) > 1:
                lines.append(say("recap-session", number=session))
            # What happened in no known place goes last.
            for channel, scene in sorted(scenes.items(), key=lambda item: not item[0]):
                if channel:
                    lines.append(say("recap-scene", place=channel_link(channel)))
                elif len(scenes) > 1:
                    lines.append(say("recap-elsewhere"))
                lines += scene.render(self._table.guild_id)
        if self.is_empty:
            lines.append(say("recap-empty"))

        buttons = [open_quests_button()] if self._has_quests else []
        if press.after:
            number = self._table.session
            buttons.append(Button(say("recap-whole", number=number), RecapPage(number)))
        return Card(lines, buttons, turn_to=lambda page: replace(press, page=page))


def _list_characters(characters: Iterable[Who]) -> Markup:
    """Return «Aria, Goblin ×3 y Ogro»: the numbered copies of an NPC are counted."""
    copies: dict[str, list[str]] = defaultdict(list)
    for who in characters:
        copies[who.name if who.owner else without_number(who.name)].append(who.name)
    return _in_words(
        describe_stack(stem, len(names)) if len(names) > 1 else names[0]
        for stem, names in copies.items()
    )


def _in_words(items: Iterable[str]) -> Markup:
    """Return «a, b y c», or the first few items and how many more there are."""
    listed = list(items)
    if (more := len(listed) - _IN_A_SENTENCE) > 0:
        return join(join(*listed[:_IN_A_SENTENCE], by=", "), say("and-more", count=more), by=" ")
    if len(listed) < 2:
        return join(*listed)
    *first, last = listed
    return say("recap-and", first=join(*first, by=", "), last=last, initial=fold(last)[:1])
