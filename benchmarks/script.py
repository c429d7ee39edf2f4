"""Playing a script, one interaction at a time. `scripts/tour.txt` explains the notation."""

import asyncio
import re
from dataclasses import replace
from fnmatch import fnmatch
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from benchmarks.stage import Failed, server
from bot.demo.posts import nested
from tests.loopback.players import Player

SCRIPTS = Path(__file__).with_name("scripts")
_PLACE, _CHANNELS_A_SERVER = server(0), 1 << 21
_PRESS = re.compile(r"\[(?P<wanted>\S+)(?: as (?P<instead>\S+))?\](?: (?P<option>-?\d+))?")
# Some steps wait for a rare roll, and take three interactions for each try.
_LATE_CARD_SECONDS = 1
_MOST_TRIES = 3_000
# A library whose one table is asked about when it is first rolled.
_IN_DOUBT = 'tipo;nombre;definición\ntabla;Mareas;"|2|calma|; |3|tormenta|"'
# An adventure whose one thing comes in hidden.
_WITH_SURPRISE = "tipo;nombre;definición\nescena;Cripta;botín: Amuleto\nobjeto;Amuleto;"


class Line(NamedTuple):
    number: int
    channel: str
    steps: list[str]
    until: str
    tags: frozenset[str]


class Sample(NamedTuple):
    feature: str
    """The command, the code of the press, or the option whose suggestions were asked for."""
    label: str
    tags: frozenset[str]
    seconds: float


def read_script(name):
    lines, channel = [], None
    for number, line in enumerate((SCRIPTS / name).read_text("utf-8").splitlines(), 1):
        if line.startswith("channel> "):
            channel = line.split()[1]
        elif line and not line.startswith("#"):
            line, *tags = re.split(" @(?=[a-z])", line)
            line, _, until = line.partition(" until ")
            lines.append(Line(number, channel, line.split(" ; "), until, frozenset(tags)))
    return lines


def place_of(channel):
    offset = crc32(channel.encode()) % _CHANNELS_A_SERVER
    return replace(_PLACE, channel=_PLACE.channel + offset)


def surname(number):
    """A word for each number, since digits in a name would be read as a score."""
    syllables = ("ba", "ce", "do", "gu", "li", "mo", "nu", "ra", "so", "vi")
    return "Z" + "".join(syllables[int(digit)] for digit in f"{number:03}")


class Visit:
    """One playing of a script on the first server. `$` in it stands for this visit's surname."""

    def __init__(self, stage, number):
        self.stage, self.surname = stage, surname(number)
        self._form = None
        stage.messages.clear()
        stage.files["olores.txt"] = b"moho\nhumo\nsal"
        stage.files["duda.csv"] = _IN_DOUBT.encode()
        stage.files["cripta.csv"] = _WITH_SURPRISE.encode()

    async def play(self, line, suggest=False):
        """A sample of each interaction. With `suggest`, commands ask for suggestions first."""
        try:
            return await self._play_once(line, suggest)
        except Failed:
            if "> [" not in line.steps[0]:
                raise
        # A button's card may follow the last answer, as a fight's board does, and so come late.
        await asyncio.sleep(_LATE_CARD_SECONDS)
        return await self._play_once(line, suggest)

    async def _play_once(self, line, suggest):
        samples = []
        for tries in range(_MOST_TRIES):
            step = line.steps[tries % len(line.steps)]
            player, action = self._read(line.channel, step)
            label = f"{line.number}: {step.partition(' ')[2]}"
            if suggest and not tries and action.startswith("/"):
                samples += [each async for each in self._suggestions(player, action, label)]
            feature, interaction = self._interaction(player, action)
            answer = await self._ask(interaction)
            if answer.is_refusal != ("refused" in line.tags):
                raise Failed(f"{step} got: {answer.message.get('content')}")
            if "custom_id" in answer.message:
                self._form = interaction.get("message"), answer.message
            if not answer.is_refusal:
                draws = any(name.endswith(".png") for name in answer.message.get("filenames", ()))
                tags = line.tags | {"picture"} if draws else line.tags
                samples.append(Sample(feature, label, tags, answer.seconds))
            if not line.until or _control(answer.message, line.until):
                return samples
        raise Failed(f"{line.steps} never offered {line.until}")

    def _read(self, channel, step):
        name, action = step.replace("$", self.surname).split("> ", 1)
        place = place_of(channel.replace("$", self.surname))
        return Player(self.stage, name, place), re.sub(r"(?<= )\.\w+", self._last_file, action)

    def _last_file(self, suffix):
        cards = reversed(self.stage.messages.values())
        return next(n for card in cards for n in card.get("filenames", ()) if n.endswith(suffix[0]))

    async def _ask(self, interaction):
        answer = await self.stage.ask(interaction)
        await self.stage.pause()
        return answer

    async def _suggestions(self, player, action, label):
        typed = player.read(action)
        for name, option in typed.options.items():
            if option.get("autocomplete"):
                answer = await self._ask(player.typing(action, name))
                if not answer.is_refusal:
                    feature, step = f"/{typed.path} {name}:", f"{label} (suggesting {name})"
                    yield Sample(feature, step, frozenset(), answer.seconds)

    def _interaction(self, player, action):
        if action.startswith("/"):
            return f"/{player.read(action).path}", player.command(action)
        if action.startswith("@"):
            return "chat", player.chat(action)
        if action.startswith("<"):
            newest = next(reversed(self.stage.messages.values()))
            return action, player.message_menu(newest, action[1:-1])
        if action.startswith("("):
            interaction = player.form(*self._form, action[1:-1].split(" | "))
        elif action.startswith("[+"):
            interaction = player.control(next(reversed(self.stage.messages.values())), action[2:-1])
        else:
            interaction = self._press(player, **_PRESS.fullmatch(action).groupdict())
        return interaction["data"]["custom_id"].partition(":")[0], interaction

    def _press(self, player, wanted, instead, option):
        for message in reversed(self.stage.messages.values()):
            is_here = int(message["channel_id"]) == player.place.channel
            if is_here and (control := _control(message, wanted)):
                values = [control["options"][int(option)]["value"]] if option else None
                code, *fields = control["custom_id"].partition(":")
                return player.control(message, "".join([instead or code, *fields]), values)
        raise Failed(f"no card offers {wanted}")


def _control(message, pattern):
    controls = (each for each in nested(message.get("components") or ()) if "custom_id" in each)
    return next(
        (each for each in controls if fnmatch(f"{each['custom_id']}:", f"{pattern}:*")), None
    )


async def play(stage, name, number=0):
    visit = Visit(stage, number)
    for line in read_script(name):
        await visit.play(line)
