"""What must hold after every step of any game."""

import re
from dataclasses import fields, replace

from bot.core.events import Undone
from bot.core.view import View
from bot.demo.posts import nested
from bot.demo.server import PRIVATE
from bot.features.amendments.undo.play import undo_notice
from bot.features.characters.sheet_files.format import write_character
from bot.features.combat.fights.cards import board_card
from bot.features.combat.fights.lineup import public_lineup
from bot.features.data.campaigns.play import LOCAL_FIELDS
from bot.store import journal, pictures
from bot.store.batch import Job, Origin
from bot.ui.actions import render_action
from bot.ui.words import say
from mechanics.own.formulas import name_key
from mechanics.pools import HEALTH
from tests.properties.playing import table_of
from tests.properties.random_play.pools import expected_pools
from tests.properties.random_play.private_copies import PrivateCopies
from tests.properties.random_play.rule_changes import RuleChanges

ID = re.compile(r"\b\d{11,}\b")
# Their buttons name an entry, but these messages are not its card.
NOT_CARDS = ("redo", "pass-post", "turn", "arm", "arrange")


class Watch:
    """Follows one table: its journal, and what was posted at each step."""

    def __init__(self, console):
        self.console, self.table = console, None
        self.stories, self.posts, self.copies = {}, {}, {}
        self.new_entries, self.new_posts, self.edits = [], [], []
        self.private_copies = PrivateCopies(self)
        self.rule_changes = RuleChanges(self)
        self._requests, self._ids, self._names = 0, {}, {}

    async def catch_up(self):
        store, discord = self.console.store, self.console.discord
        known = self.table or replace(await table_of(self.console), sequence=0)
        origin = Origin(known.guild_id, 0, None, 1, "nadie", at=0)
        self.before, self.table = known, (await store.submit(Job(origin, table_id=known.id))).table
        search = journal.Search(
            known.id, with_amendments=True, oldest_first=True, after=known.sequence
        )
        self.new_entries = []
        if self.table.sequence > known.sequence:
            self.new_entries = [each async for each in journal.read(store.database, search)]
        earlier, self.posts = self.posts, {post.id: post for post in discord.posts()}
        self.new_posts = [post for id_, post in self.posts.items() if post != earlier.get(id_)]
        requests, self._requests = discord.requests[self._requests :], len(discord.requests)
        self.edits = [r.path for r in requests if r.method == "PATCH" and "/channels/" in r.path]
        touched = {story.root.id for _, story in self.new_entries}
        touched |= {card for post in self.new_posts for card in self._cards_in(post)}
        for card in touched | {fight.id for fight in self.table.fights.values()}:
            self.stories[card] = (await store.submit(Job(origin, entry_id=card))).story

    def _cards_in(self, post):
        """The cards whose buttons a public message has."""
        ids = [each.get("custom_id", "") for each in nested(post.components)]
        numbers = {
            int(n) for id_ in ids if not id_.startswith(NOT_CARDS) for n in ID.findall(id_)[:1]
        }
        stories = [] if post.only_for else self.stories.values()
        return {story.root.id for story in stories if any(map(story.has, numbers))}

    def check(self):
        self.rule_changes.check()
        self.messages_agree_with_cards()
        self.private_copies.check()
        self.pools_are_as_if_played_straight()
        self.players_see_their_changes()

    def messages_agree_with_cards(self):
        for post in self.new_posts:
            for card in self._cards_in(post):
                self.copies.setdefault(card, set()).add(post.id)
        for card, story in self.stories.items():
            copies = self.copies.setdefault(card, set())
            copies |= {story.location.message} if story.location else set()
            live = [self.posts[each] for each in copies if "⤵️" not in self.posts[each].text]
            assert len(live) <= 1, f"a card has several live messages: {live}"
            if live and self.new_entries:
                # A message that calls the table by the name that it had then is not false.
                then = replace(self.table, name=self._names.setdefault(card, self.table.name))
                views = [
                    View.at(table, story, card, None)
                    for table in {then.name: then, self.table.name: self.table}.values()
                ]
                _same(live[0], *map(render_action, views))
        for scene, fight in self.table.fights.items():
            board = self.stories[fight.id].board
            _same(self.posts[board.message], board_card(public_lineup(self.table, scene)))
            boards = [
                p
                for p in self.posts.values()
                if f":{fight.id}:" in str(p.components) and "'turn:" in str(p.components)
            ]
            assert len(boards) <= 1, "a fight has several boards"

    def pools_are_as_if_played_straight(self):
        if not self.new_entries:
            return
        health = self.rule_changes.health_pool or HEALTH
        for (id_, reserve), left in expected_pools(self.stories.values(), health).items():
            character = self.table.characters.get(id_)
            is_settled = (id_, name_key(reserve)) not in self.rule_changes.unsettled
            if character and is_settled and reserve in character.sheet.pool_specs:
                found = character.sheet.left(reserve)
                assert found == left, f"{character.name} has {found} of {reserve}, and not {left}"

    def players_see_their_changes(self):
        for entry, story in self.new_entries:
            changed = {int(c.key[1]) for c in entry.changes if _is_felt(c)}
            for id_ in changed:
                who = (self.table.characters.get(id_) or self.before.characters[id_]).who
                player = self.table.member(who.owner)
                if player is None or self._is_reported_as_quiet(player.name):
                    continue
                view = View.at(self.table, story, entry.id, player)
                is_told = render_action(view) and (
                    view.can_see_share(who) or view.is_joined or view.joined
                )
                if isinstance(entry.event, Undone):
                    is_told = undo_notice(self.table, story, entry, player)
                # A secret that is moved to another character, or back, is told by direct message.
                is_told = is_told or any(
                    post.only_for == player.name and "cambió algo tuyo" in post.text
                    for post in self.new_posts
                )
                assert is_told, f"{player.name} cannot see what changed in {who.name}"
                is_sent = any(post.only_for in (None, player.name) for post in self.new_posts)
                assert is_sent, f"{player.name} was sent nothing of a change in {who.name}"

    def _is_reported_as_quiet(self, name):
        """Whether the last step said that it could not tell one who turned off direct messages."""
        notice = rf"No pude avisar a [^:]*\b{name}\b[^:]*: apag"
        return any(re.search(notice, post.text) for post in self.new_posts)

    def _new_posts_in_the_open(self):
        return [post for post in self.new_posts if PRIVATE not in post.channel]

    def sent_to(self, name):
        """All that the last step sent to one who is in no private thread, and how many edits."""
        posts = [post for post in self._new_posts_in_the_open() if post.only_for in (None, name)]
        text = repr([(post.lines(), post.components, post.pings) for post in posts])
        # Random ids differ between any two games. Where each comes back must not.
        text = ID.sub(lambda id_: f"#{self._ids.setdefault(id_[0], len(self._ids))}", text)
        return text, len(self.edits)

    def has_told_secrets(self):
        """Whether play has rightly let out something that differs between twins."""
        has_appeared = any(
            c.name == "Tapado" and not c.is_hidden for c in self.table.all_characters
        )
        shown = [post.text for post in self._new_posts_in_the_open() if post.only_for is None]
        # The GM may show any NPC's sheet, with the affinity in which twins differ.
        told = r"\*\*Reserva\*\* ·|Reserva · 🎲|^\*\*[^\n]*\*\* · PNJ\n.*: hielo"
        is_shown = any(re.search(told, each, re.DOTALL) for each in shown)
        return (
            has_appeared
            or is_shown
            or any(_springs_secret_trap(*each) for each in self.new_entries)
            or any(entry.event.kind == "revealed" for entry, _ in self.new_entries)
        )


def _springs_secret_trap(entry, story):
    """Whether an entry lands the trap in which twins differ."""
    request = story.root.event
    return entry.event.kind == "applied" and request.kind == "trapped" and "foso" in repr(request)


def _is_felt(change):
    """Whether it is a change to a sheet, and not just to points that did not fit in a pool."""
    is_pool = change.pool is not None
    return change.key[0] == "characters" and not (
        is_pool and change.before["used"] == change.after["used"]
    )


def _same(post, *cards):
    shown = "\n".join(line for line in post.text.split("\n") if not line.startswith("<@"))
    texts = [card.page().text if card else say("card-withdrawn") for card in cards]
    assert shown in texts, f"a message is stale:\n{shown}\n\n{texts[-1]}"


def look_alike(one, other):
    """While twins do the same, an outsider is sent the same. Returns for how many steps."""
    for step, ((done, sent, told), (same, also_sent, _)) in enumerate(
        zip(one, other, strict=False)
    ):
        if done != same:
            return step
        assert sent == also_sent, f"a secret shows:\n{told}\n{sent}\n{also_sent}"
    return min(len(one), len(other))


def _contents(character):
    """Return a character's file, and its numbers with any that the rules keep out of sight."""
    sheet = character.sheet
    return write_character(character), sheet.scores, sheet.fixed, sheet.pools


def _state_of(table):
    """Yield what a campaign keeps, as text. An import changes ids, so each is numbered."""
    ids = {}
    left_out = ("id", "guild_id", "characters", "library", *LOCAL_FIELDS)
    names = [each.name for each in fields(table) if each.compare and each.name not in left_out]
    cast = sorted(table.characters.values(), key=lambda each: (each.joined, each.name))
    for name, value in [
        *(("characters", each) for each in cast),
        *(("library", each) for each in sorted(table.library.items())),
        *((name, getattr(table, name)) for name in names),
    ]:
        yield name, ID.sub(lambda id_: f"#{ids.setdefault(id_[0], len(ids))}", repr(value))


async def comes_back_whole(console):
    """An import checks every state that the journal went through, so one at the end covers all."""
    await console.play("carlos> /datos borrar\ncarlos> [Borrar]")
    exported = await console.play("gm> /mesa exportar")
    assert "📎" in exported, f"there is no export:\n{exported}"
    original = await table_of(console)
    arrival = await console.play(f"channel> otro\ngm> /mesa importar {exported.split('📎 ')[1]}")
    assert "Llega la campaña" in arrival, f"an export does not come back:\n{arrival}"
    copy = await table_of(console, "otro")
    assert copy.rules == original.rules, "an export comes back with other rules"
    sheets = [[*map(_contents, each.all_characters)] for each in (original, copy)]
    assert sheets[0] == sheets[1], "an export comes back with other sheets"
    for (name, sent), (_, arrived) in zip(_state_of(original), _state_of(copy), strict=True):
        assert sent == arrived, f"an export comes back with other {name}:\n{sent}\n{arrived}"
    shown = [
        {content async for content in pictures.load_wanted(console.database, each)}
        for each in (original, copy)
    ]
    assert shown[0] == shown[1], "an export comes back with other pictures"
