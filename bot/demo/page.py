"""The web server behind the demo's page: it says what each person sees, and does what they tap."""

import asyncio
import mimetypes
import secrets
import time
from base64 import b64decode
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

import simcord
from aiohttp import web
from discord import ComponentType

from bot.demo.commands import TypedCommand, read_command
from bot.demo.hints import Hint, command_hints, fixed_choices, option_hints, value_hints
from bot.demo.posts import UPLOAD, File, Payload, Post, form_fields
from bot.demo.simulation import Answer, Person, Simulation
from bot.ops.terminal import Problem
from bot.ui.words import say_plain

_STATIC = Path(__file__).with_name("static")
# With these the page has its emoji on a system that has none.
_FONTS = Path(simcord.__file__).parent / "preview" / "static" / "fonts"
_BOT = "@Cubilete"
_LARGEST_REQUEST = 50 << 20
_PICTURE_TYPES = ("image/png", "image/jpeg", "image/gif", "image/webp")
_HEADERS = {
    # Whatever people type, the page runs no other script and fetches from nowhere else.
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class Page:
    """Shows the simulated server to whoever has its `url`, as any of the people named."""

    url: str

    def __init__(self, discord: Simulation, people: Sequence[str]) -> None:
        self._discord = discord
        self._people = people
        # By person, the form that they last opened.
        self._forms: dict[str, Answer] = {}
        self._one_at_a_time = asyncio.Lock()
        self._last_action_at = time.perf_counter()

    @asynccontextmanager
    async def serve(self, port: int) -> AsyncIterator[None]:
        """Listen on 127.0.0.1, under a path that nobody can guess, while the context lasts."""
        root = f"/{secrets.token_urlsafe(16)}/"
        app = web.Application(client_max_size=_LARGEST_REQUEST)
        app.on_response_prepare.append(_add_headers)
        app.router.add_get(root, _send_page)
        app.router.add_get(root + "view", self._send_view)
        app.router.add_get(root + "file", self._send_file)
        app.router.add_post(root + "act", self._act)
        app.router.add_static(root + "static", _STATIC)
        app.router.add_static(root + "fonts", _FONTS)
        runner = web.AppRunner(app, shutdown_timeout=1)
        await runner.setup()
        try:
            try:
                await web.TCPSite(runner, "127.0.0.1", port).start()
            except OSError:
                raise Problem("demo-port-taken") from None
            self.url = f"http://127.0.0.1:{runner.addresses[0][1]}{root}"
            yield
        finally:
            await runner.cleanup()

    def _find_seat(self, request: web.Request) -> tuple[str, str]:
        """Return who a request is from and where they are: by default, the first of each."""
        name = request.query.get("name", "")
        if name not in self._people:
            name = self._people[0]
        place, places = request.query.get("place", ""), self._discord.places(name)
        return name, place if place in places else places[0]

    async def _send_view(self, request: web.Request) -> web.Response:
        name, place = self._find_seat(request)
        view = {
            "name": name,
            "place": place,
            "now": self._discord.now().isoformat(),
            "people": self._people,
            "places": [self._describe_place(name, each) for each in self._discord.places(name)],
            "mentions": self._discord.mention_names() | {self._discord.with_mention(_BOT): _BOT},
            "menu": self._discord.message_menu(name, place),
            "messages": list(map(self._describe_post, self._discord.history(name, place))),
        }
        return web.json_response(view)

    def _describe_place(self, name: str, place: str) -> Payload:
        posts = self._discord.history(name, place)
        return {"place": place, "newest": str(posts[-1].id) if posts else None}

    def _describe_post(self, post: Post) -> Payload:
        """Return a message as the page draws it. Ids are text, being too long for JavaScript."""
        message = self._discord.stored_message(post)
        asked = message.interaction_metadata or {}
        return {
            "id": str(post.id),
            "author": post.author or "Cubilete",
            "isApp": self._discord.env.backend.users[message.author_id].bot,
            "portrait": message.author_avatar,
            "time": message.timestamp,
            "isEdited": message.edited_timestamp is not None,
            "isPrivate": post.ephemeral,
            "command": asked.get("name"),
            "askedBy": asked.get("user", {}).get("username"),
            "answers": (message.reference or {}).get("message_id"),
            "content": message.content,
            "embeds": message.embeds,
            "components": message.components,
            "attachments": message.attachments,
        }

    async def _send_file(self, request: web.Request) -> web.Response:
        """Send a file that the simulation keeps. Only a picture is shown; the rest is saved."""
        link = request.query.get("link", "")
        data = self._discord.download(link)
        if data is None:
            raise web.HTTPNotFound
        kind = mimetypes.guess_type(link.partition("?")[0])[0]
        return web.Response(body=data, content_type=kind if kind in _PICTURE_TYPES else None)

    @asynccontextmanager
    async def take_turn(self) -> AsyncIterator[None]:
        """Hold the simulation while the context lasts, with its clock brought up to date."""
        async with self._one_at_a_time:
            # On the simulation's stopped clock, every second press would be a double tap.
            before = self._last_action_at
            self._last_action_at = time.perf_counter()
            await self._discord.wait(self._last_action_at - before)
            yield

    async def _act(self, request: web.Request) -> web.Response:
        name, place = self._find_seat(request)
        action = await request.json()
        async with self.take_turn():
            try:
                return web.json_response(await self._carry_out(name, place, action))
            except Problem as problem:
                return web.json_response({"problem": str(problem)})

    async def _carry_out(self, name: str, place: str, action: Payload) -> Payload:
        """Do what someone tapped or typed, and return what to show them besides messages."""
        discord = self._discord
        post = self._find_post(name, place, action["message"]) if action.get("message") else None
        match action:
            case {"typing": line}:
                return await self._offer(name, place, line)
            case {"line": line} if line.startswith("/"):
                return await self._run_command(name, place, line, _decode_files(action["files"]))
            case {"line": line}:
                await discord.chat(name, place, line, _decode_files(action["files"]), post)
                return {}
            case {"button": button} if post:
                answer = await discord.press(name, post, button)
            case {"menu": menu, "values": values} if post:
                answer = await discord.choose(name, post, menu, _decode_value(menu, values))
            case {"entry": entry} if post:
                answer = await discord.use_message_menu(name, post, entry)
            case {"form": form_id, "values": values}:
                answer = await self._submit_form(name, place, form_id, values)
            case _:
                raise web.HTTPBadRequest
        return self._describe_answer(name, answer)

    def _find_post(self, name: str, place: str, message_id: str) -> Post:
        for post in self._discord.history(name, place):
            if str(post.id) == message_id:
                return post
        raise Problem("demo-message-gone")

    def _describe_answer(self, name: str, answer: Answer) -> Payload:
        if not answer.acknowledged:
            raise Problem("terminal-unanswered")
        if answer.form:
            self._forms[name] = answer
        return {"form": answer.form}

    async def _submit_form(self, name: str, place: str, form_id: str, values: Payload) -> Answer:
        opened = self._forms.get(name)
        if not (opened and opened.form and opened.form["custom_id"] == form_id):
            raise Problem("terminal-form-none", name=name)
        filled = {
            field["custom_id"]: _decode_value(field, values[field["custom_id"]])
            for field in form_fields(opened.form).values()
        }
        return await self._discord.submit(name, place, opened, filled)

    async def _run_command(self, name: str, place: str, line: str, files: list[File]) -> Payload:
        """Run a typed command or, if only a part of its name was typed, complete that."""
        commands = self._discord.commands(name, place)
        try:
            command = read_command(line, commands)
        except Problem:
            if hints := command_hints(line, commands):
                return {"line": hints[0].line}
            raise
        values = command.with_files(files).values(lambda typed: _find_file(typed, files))
        answer = await self._discord.command(name, place, command.path, values)
        return self._describe_answer(name, answer)

    async def _offer(self, name: str, place: str, line: str) -> Payload:
        """Return the commands that a line may become, or its command's values and options."""
        commands = self._discord.commands(name, place)
        try:
            command = read_command(line, commands)
        except Problem:
            return {"values": list(map(asdict, command_hints(line, commands)))}
        return {
            "about": command_hints(f"/{command.path}", commands)[0].detail,
            "values": list(map(asdict, await self._suggest_values(name, place, line, command))),
            "options": list(map(asdict, option_hints(line, command))),
        }

    async def _suggest_values(
        self, name: str, place: str, line: str, command: TypedCommand
    ) -> list[Hint]:
        if not command.options:
            return []
        focused, typed = command.focused()
        if not line.rstrip().endswith(typed):
            return []
        choices = fixed_choices(command.options[focused], typed, self._people)
        if command.options[focused].get("autocomplete"):
            values, _ = command.while_typing(lambda typed: _find_file(typed, ()))
            answer = await self._discord.suggest(name, place, command.path, values, focused)
            choices = answer.suggestions or []
        return value_hints(line, typed, choices)


async def tell(discord: Simulation, place: str, text: str) -> None:
    """Post a message as the demo's guide, so that nobody takes it for the bot's."""
    await discord.member(say_plain("demo-guide")).send(discord.channel(place), text)


async def _send_page(_: web.Request) -> web.FileResponse:
    return web.FileResponse(_STATIC / "page.html")


async def _add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)


def _decode_files(files: Sequence[Payload]) -> list[File]:
    return [File(file["name"], b64decode(file["data"])) for file in files]


def _decode_value(control: Payload, value: Any) -> Any:
    """Return what the page sent for a menu or a form's field, as the simulation takes it."""
    if control["type"] == UPLOAD:
        return _decode_files(value)
    if control["type"] == ComponentType.user_select.value:
        return list(map(Person, value))
    return value


def _find_file(name: str, files: Sequence[File]) -> File:
    """Return an uploaded file. Unlike the console, the page never reads one from the disk."""
    for file in files:
        if file.name == name:
            return file
    raise Problem("demo-no-file")
