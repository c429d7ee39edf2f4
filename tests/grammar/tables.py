"""A table of each game, at which lines go through the real commands."""

import copy
import re

from bot.core.context import Context
from bot.core.table import Member
from bot.ui.words import say_plain
from tests.properties.playing import table_of

GAMES = ("d6", "fantasia", "propio")
# She directs the demo's tables, and here she plays Nora too, so that every command is open to her.
GM = "Marta"
_REFUSAL = re.compile(r"(> .*\n)?⚠️")
_GEAR = {"d6": "pistola, Botiquín, 90 dólares", "fantasia": "Espada, 3 Pociones, Ascua, 900 gil"}
_WEAPONS = {"d6": "pistola", "fantasia": "Espada"}
_FOES = {"d6": "Sectario", "fantasia": "Mago", "propio": "Pirata"}
_OWN_TABLE = [
    f"{GM}> /mesa crear propio nombre:Mareas",
    f"{GM}> [d20]",
    f"{GM}> /biblioteca guardar tabla Mar: calma; tormenta",
    f"{GM}> /biblioteca guardar objeto Ron precio: 2 monedas efecto: vida +1d4",
    f"{GM}> /biblioteca guardar pnj Corsario",
    f"{GM}> /biblioteca guardar estado mareo des-1",
    "Ana> /ficha crear Mara fue9 des16",
    f"{GM}> /pnj crear Pirata fue14",
    f"{GM}> /ficha crear Nora ing12",
    f"{GM}> /equipo poner Estoque con DES daño: 1d8, Ron x3, 90 monedas",
    f"{GM}> /atacar estoque objetivo:Pirata",
]


def _opening_lines(game):
    """Return the lines that lay a table. The last is there to be corrected."""
    if game == "propio":
        return _OWN_TABLE
    return [
        *say_plain(f"demo-{game}.set-up").splitlines(),
        f"{GM}> /ficha crear Nora men1 equipo: {_GEAR[game]}",
        f"{GM}> /atacar {_WEAPONS[game]} objetivo:{_FOES[game]}",
    ]


def is_refusal(post):
    return post.ephemeral and bool(_REFUSAL.match(post.content))


class Table:
    def __init__(self, console, game):
        self.console, self.game = console, game

    async def set_up(self):
        """Play the opening lines, and return the table as the GM then finds it."""
        for line in _opening_lines(self.game):
            shown = await self.console.enter(line)
            assert "⚠" not in "".join(shown), shown
        table = await table_of(self.console)
        [owner] = [each.owner for each in table.characters.values() if each.name == "Nora"]
        return Context(table=table, actor=Member(owner, self.console.discord.member(GM).id, GM))

    async def send(self, maker, line):
        """Send a line to its command, with any other option that this requires."""
        commands = self.console.bot.tree.walk_commands()
        command = next(each for each in commands if each.qualified_name == maker.command)
        options = {
            each.name: "Prueba" if each.name == "nombre" else _FOES[self.game]
            for each in command.parameters
            if each.required
        }
        options[maker.syntax.option_in(command)] = maker.whole(line)
        await self.console.discord.wait(5)
        answer = await self.console.discord.command(GM, "general", maker.command, options)
        assert answer.acknowledged, f"{maker} {line}"

    async def save(self, database, spare):
        """Keep the game as it is now, by copying the console's database to a spare one."""
        async with self.console.store:
            pass  # On the way out, it writes whatever it had put off.
        database.execute("PRAGMA synchronous = OFF")
        database.backup(spare)
        self._database, self._spare, self._posts = database, spare, self.console.discord.seen_by(GM)
        self._messages = copy.deepcopy(self.console.discord.env.backend.messages)

    async def restore(self):
        """Go back to the saved game. The store notices, as it does when another process writes."""
        # A refusal changes nothing, and loading the table again takes longer than a line does.
        if not all(map(is_refusal, self.news())):
            async with self.console.store:
                pass
            self._spare.backup(self._database, sleep=0.001)
        for channel, messages in self.console.discord.env.backend.messages.items():
            messages.clear()
            for saved in self._messages.get(channel, {}).values():
                messages[saved.id] = copy.copy(saved)

    def news(self):
        """Return the posts that have been made or edited since the game was saved."""
        return [post for post in self.console.discord.seen_by(GM) if post not in self._posts]
