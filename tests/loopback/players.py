"""People who type commands and press buttons on the loopback Discord."""

from collections import defaultdict
from dataclasses import dataclass

from discord import (
    AppCommandOptionType,
    AppCommandType,
    ComponentType,
    InteractionType,
    MessageType,
)

from bot.demo.commands import read_command
from bot.demo.posts import BUTTON, UPLOAD, File, nested
from bot.demo.simulation import Person
from tests.loopback import payloads
from tests.loopback.server import LoopbackDiscord


@dataclass
class Player:
    discord: LoopbackDiscord
    name: str
    place: payloads.Place = payloads.SERVER

    async def types(self, line):
        return await self.sends(self.command(line))

    async def presses(self, message, label):
        return await self.sends(self.button(message, label))

    async def sends(self, interaction):
        await self.discord.deliver(interaction)
        return await self.discord.answer_to(interaction)

    def command(self, line):
        """The interaction for a line as the console reads it."""
        typed = self.read(line)
        data = self._command_data(typed, typed.values(self._file))
        return self._interaction(InteractionType.application_command, data)

    def message_menu(self, message, entry):
        """The use of an entry in a message's menu."""
        command_id = next(each["id"] for each in self._commands if each["name"] == entry)
        data = {
            "id": command_id,
            "name": entry,
            "type": AppCommandType.message.value,
            "target_id": message["id"],
            "resolved": {"messages": {message["id"]: message}},
        }
        return self._interaction(InteractionType.application_command, data)

    def chat(self, text, files=(), reply_to=None):
        """A message. Its id stands for a token, under which the bot's reply to it is kept.

        `files` are names in `discord.files`, and `reply_to` is a message.
        """
        at = self.discord.time_for(self.name)
        said = payloads.chat(self.discord.application_id, text, self.name, self.place, at)
        said["attachments"] = [self.discord.attachment(name, said["id"]) for name in files]
        if reply_to:
            said["type"] = MessageType.reply.value
            said["referenced_message"] = reply_to
            said["message_reference"] = {
                "message_id": reply_to["id"],
                "channel_id": reply_to["channel_id"],
                "guild_id": said.get("guild_id"),
            }
        return said | {"token": said["id"], "data": text}

    def typing(self, line, focused):
        """The request for suggestions that a line makes with the cursor in one of its options."""
        typed = self.read(line)
        data = self._command_data(typed, {focused: ""} | typed.values(self._file), focused)
        return self._interaction(InteractionType.autocomplete, data)

    def read(self, line):
        return read_command(line, self._commands)

    def button(self, message, label):
        [button] = [c for c in nested(message["components"]) if label in (c.get("label") or "")]
        return self.control(message, button["custom_id"])

    def control(self, message, custom_id, values=None):
        """A button or, with `values`, a menu."""
        data = {"custom_id": custom_id, "component_type": BUTTON}
        if values is not None:
            data |= {"component_type": ComponentType.string_select.value, "values": values}
        return self._interaction(InteractionType.component, data) | {"message": message}

    def form(self, message, form, texts):
        """The answers to a form that a command opened, or a button of this message.

        An upload's answer is a list of names in `discord.files`.
        """
        rows, resolved = [], defaultdict(dict)
        for row, text in zip(form["components"], texts, strict=True):
            answer = {"value": text}
            if row["component"]["type"] == UPLOAD:
                answer = {"values": [self._resolve(self._file(name), resolved) for name in text]}
            rows.append(row | {"component": row["component"] | answer})
        data = {"custom_id": form["custom_id"], "components": rows, "resolved": resolved}
        sent = self._interaction(InteractionType.modal_submit, data)
        return sent | {"message": message} if message else sent

    @property
    def _commands(self):
        return self.discord.commands[self.discord.application_id]

    def _file(self, name):
        return File(name, self.discord.files[name])

    def _command_data(self, typed, values, focused=None):
        options, resolved = [], defaultdict(dict)
        for name, value in values.items():
            option = {"name": name, "type": typed.options[name]["type"]}
            option["value"] = self._resolve(value, resolved)
            options.append(option | {"focused": True} if name == focused else option)
        root, *subcommands = typed.path.split()
        kinds = AppCommandOptionType.subcommand, AppCommandOptionType.subcommand_group
        for name, kind in zip(reversed(subcommands), kinds, strict=False):
            options = [{"name": name, "type": kind.value, "options": options}]
        command_id = next(command["id"] for command in self._commands if command["name"] == root)
        data = {"id": command_id, "name": root, "type": 1, "options": options}
        return data | {"resolved": resolved} if resolved else data

    def _resolve(self, value, resolved):
        """A person or a file travels as an id, and is described apart."""
        if isinstance(value, Person):
            kind, described = "users", payloads.user(value.name)
        elif isinstance(value, File):
            kind, described = "attachments", self.discord.attachment(value.name)
        else:
            return value
        resolved[kind][described["id"]] = described
        return described["id"]

    def _interaction(self, kind, data):
        application, at = self.discord.application_id, self.discord.time_for(self.name)
        sent = payloads.interaction(application, kind, data, self.name, self.place, at)
        return sent | {"app_permissions": str(self.discord.permissions.value)}


def is_private(message):
    return bool(message.get("flags", 0) & payloads.EPHEMERAL)


def text_of(message):
    embedded = [embed.get("description") for embed in message.get("embeds") or ()]
    framed = [
        each["content"] for each in nested(message.get("components") or ()) if "content" in each
    ]
    return "\n".join(filter(None, [message["content"], *embedded, *framed])).replace("\xa0", " ")
