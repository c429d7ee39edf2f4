"""Bots as child processes, each on a loopback Discord that this process serves."""

import asyncio
import json
import re
import signal
import tempfile
from collections import Counter
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, replace
from datetime import timedelta
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

import psutil
from discord.utils import utcnow

from bot.ui.words import say
from tests.loopback import payloads
from tests.loopback.players import is_private
from tests.loopback.process import THIS_INSTALL, BotProcess
from tests.loopback.server import LoopbackDiscord

BOTS = Path(__file__).with_name("bots")
CUBILETE = THIS_INSTALL / "cubilete"
USUAL, REPLY_ONLY = BOTS / "usual.py", BOTS / "reply_only.py"

DATABASE = "cubilete.db"
PATIENCE = 90
PACE = timedelta(seconds=5)
_WARNING = re.compile(r"(> .*\n)?⚠️")
_LATE = say("late")


class Failed(Exception):
    """What was about to be measured is not what the row says."""


@dataclass(frozen=True)
class Run:
    folder: Path
    is_quick: bool
    is_smoke: bool
    """Whether it is only to find out that the row still runs."""
    is_profiled: bool
    postgres: str | None
    rounds: int | None
    """Instead of each row's own number."""
    worst: int
    """How many steps of the tour to list."""

    @property
    def tables(self):
        """How many play at once."""
        return self.size(100, 100, 2)

    def new_home(self):
        return Path(tempfile.mkdtemp(dir=self.folder))

    def size(self, full, quick, smoke=1):
        if self.is_smoke:
            return smoke
        return quick if self.is_quick else full


class Answer(NamedTuple):
    seconds: float
    message: dict

    @property
    def is_refusal(self):
        if "choices" in self.message:
            choices = self.message["choices"]
            return not choices or "⚠️" in choices[0]["name"]
        return (
            "content" in self.message
            and (is_private(self.message) or "why:" in str(self.message))
            and bool(_WARNING.match(self.message["content"] or ""))
        )


def server(number):
    """Consecutive servers fall on consecutive shards. Boosted, so that long exports fit."""
    return replace(payloads.server((number + 1) << 22), largest_file=100 << 20)


class Stage(LoopbackDiscord):
    """Discord as one bot sees it, with that bot's processes."""

    def __init__(self, run, program, servers):
        super().__init__()
        self.guilds = [server(number).guild for number in range(servers)]
        self.is_profiled = run.is_profiled and program == CUBILETE
        self.is_smoke = run.is_smoke
        self.program = program
        self.bots = []
        self._turns = Counter()
        self._opened = utcnow()
        self._last_token_by_channel = {}
        self._announced = set()

    def time_for(self, name):
        """By Discord's clock, which rate limits follow, everyone plays at a person's pace."""
        self._turns[name] += 1
        return self._opened + self._turns[name] * PACE

    async def ask(self, interaction):
        """The first response or, if that only asks for patience, the answer that follows it."""
        answers, began = self.answers[interaction["token"]], perf_counter()
        self._last_token_by_channel[interaction["channel_id"]] = interaction["token"]
        try:
            async with asyncio.timeout(PATIENCE):
                await self.deliver(interaction)
                message = await answers.get()
                if message.get("content") == _LATE and interaction["token"] in self.deferred:
                    message = await answers.get()
        except TimeoutError:
            output = [await bot.kill() for bot in self.bots]
            raise Failed(f"no answer to {interaction['data']}", *output) from None
        return Answer(perf_counter() - began, message)

    async def deliver(self, interaction):
        """A message, unlike an interaction, does not bring its channel with it."""
        if "author" in interaction and interaction["channel_id"] not in self._announced:
            self._announced.add(interaction["channel_id"])
            place = payloads.Place(int(interaction["guild_id"]), int(interaction["channel_id"]))
            socket = self.shards[self._shard_of(place.guild)]
            await self._dispatch(socket, "CHANNEL_CREATE", payloads.channel(place))
        await super().deliver(interaction)

    async def _post(self, request):
        """A press may be deferred, and then answered with a message in the channel."""
        response = await super()._post(request)
        token = self._last_token_by_channel.get(request.match_info.get("channel"))
        if token in self.deferred:
            self.answers[token].put_nowait(json.loads(response.body))
        return response

    async def succeed(self, interaction):
        answer = await self.ask(interaction)
        if answer.is_refusal:
            raise Failed(f"{interaction['data']} got {answer.message.get('content', 'no offer')}")
        return answer

    def processes(self):
        parents = [psutil.Process(bot.pid) for bot in self.bots]
        return parents + [child for each in parents for child in each.children(recursive=True)]

    def cpu_seconds(self):
        return sum(sum(each.cpu_times()[:2]) for each in self.processes())

    def megabytes(self):
        return sum(each.memory_info().rss for each in self.processes()) / 1e6

    async def settle(self):
        """Waits for the work that follows a start, such as the day's backup."""
        if self.is_smoke:
            return
        async with asyncio.timeout(PATIENCE):
            before = None
            while before != (before := self.cpu_seconds()):  # noqa: ASYNC110
                await asyncio.sleep(0.3)

    async def pause(self):
        """Waits for what follows an answer, such as redrawing an earlier card."""
        bot, calm = psutil.Process(self.bots[0].pid), 0
        while calm < 2:
            await asyncio.sleep(0.001)
            calm = calm + 1 if _is_asleep(bot) else 0

    @asynccontextmanager
    async def measured(self):
        """The part of a row that `--profile` records."""
        watched = self.bots if self.is_profiled else []
        for bot in watched:
            bot.signal(signal.SIGUSR1)
        yield
        for bot in watched:
            bot.signal(signal.SIGUSR2)
            await self.settle()


@asynccontextmanager
async def staged(
    run, program, servers, *, home=None, database=None, shards=1, reads_content=False, grants=()
):
    """A bot on the gateway, with the settings that it has by default."""
    home = home or run.new_home()
    async with Stage(run, program, servers) as stage, AsyncExitStack() as stack:
        stage.reads_content = reads_content
        stage.grant(*grants)
        profiler = [BOTS / "profiled.py", run.folder] if stage.is_profiled else []
        for shard in range(shards):
            stage.bots.append(bot := BotProcess(stage, home, program=[*profiler, program]))
            stack.push_async_callback(_stop, bot)
            await bot.start(
                DATABASE_URL=database or DATABASE,
                SHARD_COUNT=str(shards),
                SHARD_ID=str(shard),
            )
        yield stage


def _is_asleep(process):
    try:
        states = {psutil.Process(thread.id).status() for thread in process.threads()}
    except psutil.NoSuchProcess:
        return False
    return states == {psutil.STATUS_SLEEPING}


async def _stop(bot):
    if "Traceback" in (output := await bot.kill()):
        raise Failed(output)
