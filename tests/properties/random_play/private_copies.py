"""The one-live-card oracle for private messages, which it knows by what they show."""

import re
from datetime import timedelta

from discord.utils import snowflake_time

from bot.core.view import View
from bot.demo.posts import nested
from bot.ui.actions import render_action
from bot.ui.card import Card
from bot.ui.words import say

ENTRY_ID = re.compile(r"\b\d{11,}\b")
# A token lasts 15 minutes from its interaction, which comes a little before its message.
SURELY_EDITABLE = timedelta(minutes=14)


class PrivateCopies:
    def __init__(self, watch):
        self.watch = watch
        # The message that the last step pressed, as it was before.
        self.tapped = None
        # By message id: its card and its action.
        self.copies, self._seen = {}, set()

    def check(self):
        watch, tapped, self.tapped = self.watch, self.tapped, None
        changed_cards = {story.root.id for _, story in watch.new_entries}
        for post in watch.new_posts:
            # A tap may turn a copy into another card, or another card into a copy.
            if post.ephemeral and (post.id not in self._seen or (tapped and tapped.id == post.id)):
                self._seen.add(post.id)
                self._identify(post, changed_cards)
        for message_id, (card, action) in self.copies.items():
            post = watch.posts[message_id]
            is_editable = watch.console.discord.now() - snowflake_time(post.id) < SURELY_EDITABLE
            if (card in changed_cards and is_editable) or post == tapped:
                # A tapped copy is redrawn first, before «Repetir» closes its roll.
                table = watch.table if card in changed_cards else watch.before
                pages = self._pages(table, post.only_for, card, action)
                assert _shown(post) in pages, f"a private copy is stale:\n{_shown(post)}\n{pages}"

    def _identify(self, post, changed_cards):
        """Record which action a message shows, if any."""
        self.copies.pop(post.id, None)
        named = [int(each) for each in ENTRY_ID.findall(str(post.components))]
        for card, story in self.watch.stories.items():
            if card in changed_cards or any(map(story.has, named)):
                for action in story.actions:
                    if _shown(post) in self._pages(self.watch.table, post.only_for, card, action):
                        self.copies[post.id] = card, action
                        return

    def _pages(self, table, name, card, action):
        """Return the text and the button ids of each page of an action, as someone sees it now."""
        user = self.watch.console.discord.member(name)
        view = View.at(table, self.watch.stories[card], action, table.members.get(user.id))
        drawn = render_action(view.whole) or Card([say("copy-withdrawn")])
        pages = [drawn.page(number) for number in range(len(drawn.pages()))]
        return [(p.text, {each.press.id for each in [*p.buttons, *p.menus]}) for p in pages]


def _shown(post):
    return post.text, {each["custom_id"] for each in nested(post.components) if "custom_id" in each}
