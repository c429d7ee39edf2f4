"""The console: one typed line in, what the bot showed out."""

import re
import unicodedata
from contextlib import AsyncExitStack
from datetime import datetime
from itertools import islice
from pathlib import Path
from typing import Self

from bot.demo.commands import Client, read_command
from bot.demo.controls import chosen_value, fill_form, find_menu, find_post, matching_buttons
from bot.demo.posts import File, Post, form_lines
from bot.demo.server import DIRECT, EXTRA_PERMISSIONS, FORUM
from bot.demo.simulation import Answer, Simulation
from bot.features.story.pending.reminders import ring_alarms
from bot.gateway.client import Cubilete
from bot.ops.terminal import Problem
from bot.store.alarms import due_tables
from bot.store.database import open_database
from bot.store.tables import Store
from bot.ui.words import say_plain
from mechanics.dice.source import ScriptedDice

INDENT = "  "
BETWEEN_MESSAGES = "───"
# Two presses on consecutive lines are meant, so they must not look like a double tap.
SECONDS_PER_LINE = 5

LINE = re.compile(r"(?P<name>[^\s>/?\[{(<][^\s>]*)\s*>(?P<action>.*)")
PRESS = re.compile(r"\[(?P<text>.+)\]\s*(?P<nth>[1-9]\d{0,3})?")
PLACE = re.compile(rf"(?!{DIRECT}/)[^/:]+(/[^/]+)?|{FORUM}[^/]+/[^/]+")
_SECONDS_IN = {"": 60, "m": 60, "min": 60, "h": 3600, "d": 86_400}
_SWITCH = [{"label": "sí", "value": True}, {"label": "no", "value": False}]
_CLIENTS = [{"label": client, "value": client} for client in Client]
_EXTRAS = [{"label": name, "value": name} for name in EXTRA_PERMISSIONS]


class Console:
    """The real bot on a simulated server, played by the lines of docs/console.md."""

    def __init__(
        self, database_url: str, dice: ScriptedDice, files: Path, start: datetime | None = None
    ) -> None:
        self.dice = dice
        self._database_url = database_url
        self._files = files
        self._start = start
        self._storage = AsyncExitStack()
        self._place = "general"
        self._speaker = "ana"
        self._client = Client.FAITHFUL
        # The bot's messages as they were after the last line, by id.
        self._shown: dict[int, Post] = {}
        # By person, the form that they have open, and in which channel.
        self._forms: dict[str, tuple[str, Answer]] = {}

    async def __aenter__(self) -> Self:
        try:
            self.discord = Simulation(await self._new_bot(), self._start)
            await self.discord.open()
        except BaseException:
            await self._storage.aclose()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        async with self._storage:
            await self.discord.close()

    async def enter(self, line: str) -> list[str]:
        """Carry out a line, and return the indented lines that answer it."""
        try:
            notes = await self._carry_out(unicodedata.normalize("NFC", line.strip()))
        except Problem as problem:
            notes = [f"⚠ {problem}"]
        removed = self.discord.take_removed_authors()
        notes = [*(say_plain("demo-removed", name=name) for name in removed), *notes]
        blocks = [block for block in (*self._changed_posts(), notes) if block]
        # Each block gets a separator before it, which the first does not need.
        lines = [text for block in blocks for text in (BETWEEN_MESSAGES, *block)][1:]
        return [INDENT + self.discord.with_names(text) for text in lines]

    def script_dice(self, faces: list[int]) -> None:
        """Replace the faces that the next dice will show."""
        self.dice.coming.clear()
        self.dice.coming.extend(faces)

    async def _new_bot(self) -> Cubilete:
        """Return a bot on a newly opened database, after closing that of the last one."""
        await self._storage.aclose()
        self.database = await self._storage.enter_async_context(open_database(self._database_url))
        self.store = await self._storage.enter_async_context(Store(self.database, self.dice))
        self.bot = Cubilete(self.store)
        return self.bot

    async def _carry_out(self, line: str) -> list[str]:
        """Do what a line says, and return what there is to show of it besides messages."""
        if not line or line.startswith("#"):
            return []
        parts = LINE.fullmatch(line)
        name, action = (parts["name"], parts["action"].strip()) if parts else (self._speaker, line)
        await self.discord.wait(SECONDS_PER_LINE)
        match name:
            case "dice":
                self.script_dice(_parse_faces(action))
            case "channel":
                self._move_to(action.removeprefix("#").casefold())
            case "client":
                self._client = Client(chosen_value(action, _CLIENTS))
            case "content":
                is_on = chosen_value(action, _SWITCH)
                await self.discord.replace_bot(await self._new_bot(), is_on)
            case "permissions":
                await self.discord.grant(*(chosen_value(word, _EXTRAS) for word in action.split()))
            case "tupper":
                await self.discord.repost(action)
            case "wait" | "clock":
                await self._let_time_pass(_parse_span(action))
            case "restart":
                await self.discord.replace_bot(await self._new_bot())
            case _:
                return await self._act(name, action)
        return []

    async def _act(self, name: str, action: str) -> list[str]:
        name = self._speaker = self.discord.member(name).name
        if _is_chat(action):
            return await self._chat(name, action)
        return self._describe_answer(name, await self._interact(name, action))

    async def _let_time_pass(self, seconds: int) -> None:
        """Move the clock, stopping at each alarm on the way as a running bot would."""
        now = int(self.discord.env.now().timestamp())
        end = now + seconds
        while True:
            await ring_alarms(self.bot, now)
            if now == end:
                return
            alarms = (await due_tables(self.database, end)).values()
            stop = min((alarm for alarm in alarms if alarm > now), default=end)
            await self.discord.wait(stop - now)
            now = stop

    def _move_to(self, place: str) -> None:
        if not PLACE.fullmatch(place):
            raise Problem("terminal-channel")
        self._place = place

    async def _chat(self, name: str, text: str) -> list[str]:
        """Send a chat message. A leading backslash sends what would be a command or a press."""
        text, is_reply, quoted = text.removeprefix("\\").partition(" responde:")
        text, *paths = f" {text}".split(" adjunto:")
        files = [self._read_file(path.strip()) for path in paths]
        reply_to = find_post(quoted, self.discord.history(name, self._place)) if is_reply else None

        asked = len(self.discord.requests)
        await self.discord.chat(name, self._place, text[1:].replace("\\n", "\n"), files, reply_to)
        return [] if len(self.discord.requests) > asked else [say_plain("terminal-silence")]

    async def _interact(self, name: str, action: str) -> Answer:
        if action.startswith(("/", "?/")):
            return await self._type_command(name, action)
        if press := PRESS.fullmatch(action):
            return await self._press(name, press["text"], int(press["nth"] or 1))
        if action.startswith("{") and action.endswith("}"):
            if not (menu := find_menu(action[1:-1], self._visible_posts(name))):
                raise Problem("terminal-menu-unknown", name=name)
            return await self.discord.choose(name, *menu)
        if action.startswith("(") and action.endswith(")"):
            return await self._submit_form(name, action[1:-1])
        if action.startswith("<"):
            return await self._use_message_menu(name, action[1:-1])
        raise Problem("terminal-action-unknown")

    async def _use_message_menu(self, name: str, typed: str) -> Answer:
        """Carry out `Editar: salto`, on the newest message that says «salto»."""
        label, _, text = typed.partition(":")
        entries = self.discord.message_menu(name, self._place)
        entry = chosen_value(label, [{"label": entry, "value": entry} for entry in entries])
        post = find_post(text, self.discord.history(name, self._place))
        return await self.discord.use_message_menu(name, post, entry)

    async def _type_command(self, name: str, action: str) -> Answer:
        place = self._place
        command = read_command(action.removeprefix("?"), self.discord.commands(name, place))
        if action.startswith("?"):
            values, focused = command.while_typing(self._read_file)
            return await self.discord.suggest(name, place, command.path, values, focused)
        values = command.as_sent_by(self._client).values(self._read_file)
        for option in list(values):
            if self._client is Client.LABELS and command.options[option].get("autocomplete"):
                answer = await self.discord.suggest(name, place, command.path, values, option)
                labels = {each["value"]: each["name"] for each in answer.suggestions or ()}
                values[option] = labels.get(values[option], values[option])
        return await self.discord.command(name, place, command.path, values)

    async def _press(self, name: str, text: str, nth: int) -> Answer:
        found = next(islice(matching_buttons(text, self._visible_posts(name)), nth - 1, None), None)
        if found is None:
            raise Problem("terminal-button-unknown", name=name, text=text)
        post, button = found
        if button.get("disabled"):
            raise Problem("terminal-button-disabled", text=text)
        return await self.discord.press(name, post, button)

    async def _submit_form(self, name: str, typed: str) -> Answer:
        if name not in self._forms:
            raise Problem("terminal-form-none", name=name)
        place, opened = self._forms[name]
        assert opened.form is not None
        values = fill_form(typed, opened.form, self._read_file)
        answer = await self.discord.submit(name, place, opened, values)
        del self._forms[name]
        return answer

    def _visible_posts(self, name: str) -> list[Post]:
        return [post for post in self.discord.seen_by(name) if post.channel == self._place]

    def _describe_answer(self, name: str, answer: Answer) -> list[str]:
        """Return the form or the suggestions that an interaction was answered with."""
        if not answer.acknowledged:
            raise Problem("terminal-unanswered")
        if answer.form is not None:
            self._forms[name] = self._place, answer
            return _mark_private(form_lines(answer.form))
        if answer.suggestions is not None:
            offered = [_suggestion(each["name"], each["value"]) for each in answer.suggestions]
            return offered or [say_plain("terminal-no-suggestions")]
        return []

    def _changed_posts(self) -> list[list[str]]:
        """Return the lines of each message deleted, edited or posted since the last line."""
        before = self._shown
        self._shown = {post.id: post for post in self.discord.posts()}
        blocks = [
            self._with_marks(post, [say_plain("terminal-deleted", start="".join(post.lines()[:1]))])
            for post in before.values()
            if post.id not in self._shown
        ]
        for post in self._shown.values():
            if post != before.get(post.id):
                edited = [say_plain("terminal-edited")] if post.id in before else []
                if edited and post.ephemeral and post.only_for != self._speaker:
                    edited.insert(0, say_plain("demo-seen-by", name=post.only_for))
                lines = [*edited, *post.lines(), *self._save_files(post)]
                blocks.append(self._with_marks(post, lines))
        return blocks

    def _with_marks(self, post: Post, lines: list[str]) -> list[str]:
        """Return a post's lines, marked if it is private or in another channel."""
        if post.channel != self._place:
            where = f"@{post.only_for}" if post.channel == DIRECT else f"#{post.channel}"
            lines = [say_plain("terminal-elsewhere", channel=where), *lines]
        return _mark_private(lines) if post.ephemeral else lines

    def _save_files(self, post: Post) -> list[str]:
        """Keep the post's files, and return what went wrong with any."""
        failures = []
        for file in post.files:
            path = self._files / Path(file.name).name
            try:
                self._files.mkdir(parents=True, exist_ok=True)
                path.write_bytes(file.data)
            except OSError:
                failures.append(f"⚠ {say_plain('terminal-file-unwritable', path=path)}")
        return failures

    def _read_file(self, typed: str) -> File:
        try:
            saved = self._files / typed
            path = saved if saved.exists() else Path(typed).expanduser()
            return File(path.name, path.read_bytes())
        except (OSError, RuntimeError, ValueError):
            raise Problem("terminal-file-unreadable", path=typed) from None


def _is_chat(action: str) -> bool:
    """Return whether an action is a chat message: a roll in `[[ ]]` and an aside in `(( ))` are."""
    if action.startswith("<"):
        return action.startswith(("<@", "<#", "<:", "<http")) or not action.endswith(">")
    return action.startswith(("[[", "((")) or not action.startswith(("/", "?/", "[", "{", "("))


def _parse_faces(text: str) -> list[int]:
    faces = text.replace(",", " ").split()
    if not all(face.isdecimal() and len(face) <= 9 for face in faces):
        raise Problem("terminal-faces")
    return [int(face) for face in faces]


def _parse_span(text: str) -> int:
    """Return the seconds of `25h`, `3 d` or, in minutes, `15`."""
    unit = text.lstrip("0123456789")
    count, seconds = text.removesuffix(unit), _SECONDS_IN.get(unit.strip().lower())
    if not (seconds and 0 < len(count) <= 5):
        raise Problem("demo-minutes")
    return int(count) * seconds


def _suggestion(label: str, value: object) -> str:
    return f"? {label}" if value == label else f"? {label} → {value}"


def _mark_private(lines: list[str]) -> list[str]:
    return [f"🔒 {line}" for line in lines[:1]] + lines[1:]
