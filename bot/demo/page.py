"""simcord's Discord-like page, made fit to play in: it takes whole typed lines, and time passes."""

import re
import time
from collections.abc import Awaitable, Callable, Mapping, Sequence
from copy import deepcopy
from functools import partial
from typing import Any, Self

from cachetools import LRUCache, cached
from simcord import InteractionResult, SetupError
from simcord.backend.access import can_access_message
from simcord.preview import Preview, _component_projection, _markdown, _messages, _snapshot
from simcord.preview._actions import _Action
from simcord.preview._markdown import _markdown_parser, markdown_tokens
from simcord.preview._pages import _Page

from bot.demo.commands import read_command
from bot.demo.posts import File
from bot.demo.simulation import Simulation
from bot.ops.terminal import Problem
from bot.ui.words import say, say_plain

# Discord ends a quote or a list with its line. simcord follows CommonMark, which runs it on.
_RUN_ON = re.compile(r"^(?:> .*\n(?!> )|(?:-|\d+\.) .*\n(?!(?:-|\d+\.) ))", re.MULTILINE)

Receipt = dict[str, Any]
Plan = Callable[[_Action, int], Awaitable[Receipt]]


class Page(Preview):
    """Serves one channel on 127.0.0.1, to whoever has its `url`, as any of the people named."""

    # A browser stops polling from a tab left in the background, which must still work later.
    _PAGE_LEASE_SECONDS = 24 * 3600.0

    def __init__(self, discord: Simulation, place: str, names: Sequence[str], port: int) -> None:
        super().__init__(
            discord.env,
            discord.channel(place),
            tuple(map(discord.member, names)),
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale="es-ES",
            timezone="UTC",
            presentation_time=None,
            assets=None,
            port=port,
        )
        self._discord = discord
        self._place = place
        self._last_action_at = time.perf_counter()

    async def __aenter__(self) -> Self:
        try:
            await super().__aenter__()
        except SetupError as error:
            if isinstance(error.__cause__, OSError):
                raise Problem("demo-port-taken") from None
            raise
        return self

    def _open_page(self, viewer_id: Any = None, target_id: Any = None) -> _Page:
        """Open a tab at the newest message, so that one reloaded in mid-game is up to date."""
        newest = None if viewer_id else self._initial_target(self.viewers[0], self.channel.id)
        return super()._open_page(viewer_id, target_id or newest)

    def _initial_target(self, viewer: Any, channel_id: int) -> int | None:
        """Return the newest message of anyone's, since the page follows only from its end."""
        messages = self.env.backend.messages.get(channel_id, {}).values()
        may_see = partial(can_access_message, self.env, channel_id, viewer=viewer, history=True)
        return max((message.id for message in messages if may_see(message)), default=None)

    def _prepare_action(self, page: _Page, kind: str, body: Mapping[str, Any]) -> Plan:
        """Return simcord's plan for an action, made to take real time and scroll to its end."""
        if kind == "send_message":
            body = {**body, "content": self._discord.with_mention(body["content"])}
        plan: Plan = super()._prepare_action(page, kind, body)
        if kind == "send_message" and (line := body["content"].strip()).startswith("/"):
            plan = self._as_command(page, line)

        async def in_real_time(action: _Action, cursor: int) -> Receipt:
            # On simcord's stopped clock, every second press of a button would be a double tap.
            before, self._last_action_at = self._last_action_at, time.perf_counter()
            await self._discord.wait(self._last_action_at - before)
            receipt = await plan(action, cursor)
            # By itself the page follows only from its very end, where a tall card never leaves it.
            if (newest := self._initial_target(page.viewer, self.channel.id)) != page.target_id:
                page.target_id, page.window_end_id = newest, None
                self._publish_message_pages()
            return receipt

        return in_real_time

    def _as_command(self, page: _Page, line: str) -> Plan:
        """Return a plan that runs a typed command. The page itself would post it as chat."""

        async def run(action: _Action, cursor: int) -> Receipt:
            try:
                return await self._run_interaction_action(
                    page, action, cursor, self._command(page.viewer.name, line)
                )
            except Problem as problem:
                await tell(self._discord, self._place, say("demo-problem", cause=str(problem)))
                receipt = self._finish_action(page, action, "settled", cursor)
                self._publish_message_pages()
                return receipt

        return run

    async def _command(self, name: str, line: str) -> InteractionResult:
        command = read_command(line, self._discord.commands(name, self._place))
        values = command.values(_refuse_file)
        return (await self._discord.command(name, self._place, command.path, values)).result

    async def _run_interaction_action(self, *arguments: Any, **_: Any) -> Receipt:
        # With a tab for each player, a press in one must show in the others.
        return await super()._run_interaction_action(*arguments, republish_all=True)


async def tell(discord: Simulation, place: str, text: str) -> None:
    """Post a message as the demo's guide, so that nobody takes it for the bot's."""
    await discord.member(say_plain("demo-guide")).send(discord.channel(place), text)


def _tokens_as_in_discord(text: str | None, *arguments: Any, **options: Any) -> Any:
    return markdown_tokens(text and _RUN_ON.sub("\\g<0>\n", text), *arguments, **options)


@cached(LRUCache(128), key=lambda *settings: repr(settings))
def _cached_parser(*settings: Any) -> Any:
    """Return a Markdown parser. simcord would build one for each text, at every update."""
    return _markdown_parser(*deepcopy(settings))


# The cards count on small print inside an embed, which simcord leaves as a bare `-#`.
vars(_markdown)["_FIELD_POLICIES"]["embed_description"]["subtext"] = True
vars(_markdown)["_markdown_parser"] = _cached_parser
for _module in (_messages, _component_projection, _snapshot):
    vars(_module)["markdown_tokens"] = _tokens_as_in_discord


def _refuse_file(_: str) -> File:
    raise Problem("demo-no-file")
