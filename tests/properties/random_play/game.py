"""One game of random play, by a GM and three players, through the real command tree."""

import re
from functools import cache
from itertools import count
from pathlib import Path
from random import Random

from discord import ComponentType
from PIL import Image

from bot.demo.posts import BUTTON, MENUS, File, form_fields, nested
from bot.ops.settings import database_url
from mechanics.dice.source import ScriptedDice
from tests.demo.strict import StrictConsole
from tests.properties.playing import seed_dice, table_of
from tests.properties.random_play import oracles
from tests.properties.random_play.systems import System
from tests.samples import D6_TABLE, FANTASIA_TABLE

PLAYERS = ["ana", "bea", "carlos"]
# Carlos is in none of the secrets that tell a game from its twin. Dora's Reserva is in little else.
OUTSIDER = "carlos"
CAST = """
dora> /ficha crear Reserva men1 ausente
carlos> /ficha crear Iván men1
gm> /pnj crear Guardia men1 pv20 {own}
gm> /pnj crear Rata x2 pv6
gm> /pnj crear Tapado men{{1|3}} pv{{30|44}} notas: {{miente|calla}}
gm> /tirar men como:Guardia
"""
GAMES = {
    "d6": (D6_TABLE, "dotes: afortunado", ["Bruno", "Elena", "Iván"]),
    "fantasia": (FANTASIA_TABLE, "sue2", ["Zeldarina", "Edgar", "Iván"]),
}
# A table's own game has the seeds from this one on, and each gets other rules.
FIRST_OWN_SEED = 10_000
OWN_CAST = """
ana> /ficha crear Mara men2 pv12
bea> /ficha crear Roc men1 pv15
"""
GAMES["propio"] = ("gm> /mesa crear propio nombre:Mareas", "", ["Mara", "Roc", "Iván"])
# One game in three is at a table whose characters post under their own names.
VOICES = "permissions> webhooks messages\ncontent> sí\ngm> /mesa ajustes voces sí"
NPCS = ["Guardia", "Guardia", "Rata 1", "Rata 2"]
PICTURES = {"rojo.png": "red", "azul.png": "blue"}


@cache
def moves_of(game):
    """(weight, lines) of each move of a game."""
    text = Path(__file__).with_name("moves.txt").read_text(encoding="utf-8")
    sections = [part.split("\n") for part in text.split("\n== ")[1:]]
    rows = [
        row.split(" | ", 1) for games, *rows in sections if game in games for row in rows if row
    ]
    return [(int(weight), lines) for weight, lines in rows]


class Game:
    """`side` is which side of each secret a twin has, or None for a game with no twin."""

    def __init__(self, console, folder, seed, side):
        self.console, self.folder, self.seed, self.side = console, folder, seed, side
        self.game = "propio" if seed >= FIRST_OWN_SEED else [*GAMES][seed % 2]
        self.watch, self.random = oracles.Watch(console), Random(seed)
        self.system = System(self.random) if self.game == "propio" else None
        self.log, self.following = [], []
        # What each step did, and what the outsider was sent, until a secret comes out.
        self.trail, self.is_secret = [], side is not None

    async def play(self, steps):
        start, own, _ = GAMES[self.game]
        self.folder.mkdir()
        for name, colour in PICTURES.items():
            Image.new("RGB", (8, 8), colour).save(self.folder / name)
        try:
            await self.console.play(start)
            if self.seed % 3 == 2:
                await self.console.play(VOICES)
            cast = CAST.format(own=own).strip().split("\n")
            if self.system:
                await self._write_rules()
                cast = [*OWN_CAST.strip().split("\n"), *cast]
            for line in cast:
                await self._type(self._translated(line))
            assert len(self.watch.table.characters) == 8, "the cast was refused"
            for turn in count():
                self.random = Random(f"{self.seed} {turn}")
                await (self._press_any() if self.random.random() < 0.5 else self._move())
                if not self.watch.table.channels:
                    await self._type("gm> /mesa canal")
                if len(self.log) >= steps:
                    break
            await oracles.comes_back_whole(self.console)
        except BaseException as error:
            error.add_note(f"{self.game}, seed {self.seed}:\n" + "".join(self.log[-8:]))
            raise

    async def _write_rules(self):
        """Set up the generated system, from a file or a few lines at a time."""
        lines = self.system.lines
        if lines and self.random.random() < 0.5:
            file = self.folder.with_name("reglas.txt")
            file.write_text("\n".join(lines), encoding="utf-8")
            typed = [f"gm> /sistema importar {file}"]
        else:
            batches = ["; ".join(lines[at : at + 5]) for at in range(0, len(lines), 5)]
            typed = [f"gm> /sistema poner {batch}" for batch in batches]
        shown = await self.console.play("\n".join(typed))
        assert len((await table_of(self.console)).rules.lines) == len(lines), shown
        await self.watch.catch_up()

    def _translated(self, line):
        return self.system.translate(line, self.watch.table.rules) if self.system else line

    async def _move(self):
        allowed = [m for m in moves_of(self.game) if self.side is None or "SOLO" not in m[1]]
        weights, moves = zip(*allowed, strict=True)
        for line in self._filled(self.random.choices(moves, weights)[0]).split("; "):
            if line.endswith("> TAP"):
                await self._press_newest(line.removesuffix("> TAP"))
                continue
            await self._type(line.removeprefix("SOLO "))
            if "/sistema " in line and "[Hacerlo]" in self.log[-1] and self.random.random() < 0.9:
                await self._type("gm> [Hacerlo]")

    def _filled(self, move):
        random, pcs = self.random, GAMES[self.game][2]
        player, anyone = random.choice(PLAYERS), [*pcs, *NPCS]
        words = {
            "P": lambda: player,
            "WHO": lambda: random.choice([*PLAYERS, "gm", "gm"]),
            "PC": lambda: random.choice(pcs),
            "UNO": lambda: pcs[0],
            "DOS": lambda: pcs[1],
            "NPC": lambda: random.choice(NPCS),
            "ANY": lambda: random.choice(anyone),
            "SOME": lambda: ", ".join(random.sample([*anyone, "todos"], random.randint(1, 3))),
            "N": lambda: str(random.randint(1, 4)),
        }
        if self.system:
            words |= self.system.words(random, self.watch.table.rules)
        move = self._translated(self._chosen(move))
        return re.sub(rf"\b({'|'.join(words)})\b", lambda found: words[found[1]](), move)

    def _chosen(self, text):
        return re.sub("«(.*?)»", lambda found: self.random.choice(found[1].split(" / ")), text)

    def _seed_dice(self, is_secret=False):
        seed_dice(self.console, Random(f"{self.seed} {len(self.log)} {is_secret and self.side}"))

    async def _type(self, move):
        self._seed_dice(move.startswith("SECRET "))
        line = re.sub(r"\{(.*?)\|(.*?)\}", lambda found: found[1 + (self.side or 0)], move)
        line = line.removeprefix("SECRET ")
        for word, pattern in (("FILE", "*.json"), ("CSV", "biblioteca*.csv")):
            saved = sorted(self.folder.glob(pattern)) if word in line else []
            line = line.replace(word, saved[0].name if saved else "")
        await self._check(move, line, await self.console.play(line))

    def _controls(self, name):
        return [
            (post, control)
            for post in self.watch.posts.values()
            if post.only_for in (None, name) and post.channel == "general"
            for control in nested(post.components)
            if control["type"] in (BUTTON, *MENUS) and not control.get("disabled")
        ]

    async def _press_any(self):
        random = self.random
        name = random.choice([*PLAYERS, *PLAYERS, *["gm"] * 6, "dora"])
        in_sight = self._controls(name)
        if random.random() < 0.25:
            # So that a rare kind is pressed as often as a common one.
            latest = {each[1]["custom_id"].partition(":")[0]: each for each in in_sight}
            await self._press(name, *random.choice([*latest.values()]))
            return
        # Mostly what has just appeared, and now and then something old.
        back = random.randrange(random.choice([3, 6, 6, 12, 200])) % len(in_sight)
        await self._press(name, *in_sight[-1 - back])

    async def _press_newest(self, name):
        """Press any of the controls of the newest message that has some."""
        in_sight = self._controls(name)
        newest = [each for each in in_sight if each[0] is in_sight[-1][0]]
        await self._press(name, *self.random.choice(newest))

    async def _press(self, name, post, control):
        kind, discord = control["custom_id"].partition(":")[0], self.console.discord
        brings_npcs = kind == "begin" and control["custom_id"] != "begin:0:0"
        gives_away = kind in ("reveal", "note-show") or brings_npcs
        if control["custom_id"] == "erase:1" or (self.side is not None and gives_away):
            return
        self.watch.private_copies.tapped = post
        self._seed_dice()
        await discord.wait(5)
        values = [option["value"] for option in control.get("options", ())]
        picks = {
            self.random.randrange(len(values)) for _ in range(control.get("max_values", 0))[:2]
        }
        if values:
            answer = await discord.choose(name, post, control, [values[at] for at in sorted(picks)])
        else:
            answer = await discord.press(name, post, control)
        assert answer.acknowledged, "a button was not answered"
        if answer.form:
            fields = form_fields(answer.form).values()
            filled = {each["custom_id"]: self._answer(each) for each in fields}
            await discord.submit(name, "general", answer, filled)
        place = [*self.watch.posts].index(post.id)
        line = f"{name}> [{control.get('label') or sorted(picks)}] {kind} on {post.lines()[0]}"
        await self._check((name, kind, place, picks), line, await self.console.play("#"))

    def _answer(self, field):
        """What is put in one field of a form: mostly what it asks for, and often nothing."""
        if field["type"] == ComponentType.file_upload.value:
            name = self.random.choice([*PICTURES])
            is_filled = field.get("required") or self.random.randrange(2)
            return [File(name, (self.folder / name).read_bytes())] if is_filled else []
        if "options" in field:
            chosen = self.random.choice(field["options"])["value"]
            return [chosen] if self.random.randrange(2) or field.get("required") else []
        names = ["Moguri", "Cid"]
        if field.get("required"):
            return field.get("value") or self.random.choice(names)
        is_number = any(map(str.isdigit, field.get("placeholder") or ""))
        kept = field.get("value") or ""
        return self.random.choice([kept, kept, *(["1", "2"] if is_number else names)])

    async def _check(self, move, line, shown):
        self.log.append(f"{line}\n" + "".join(f"    {each[:160]}\n" for each in shown.split("\n")))
        await self.watch.catch_up()
        self.watch.check()
        self.is_secret = self.is_secret and not self.watch.has_told_secrets()
        if self.is_secret:
            cards = [story.root.entry.sequence for _, story in self.watch.new_entries]
            done = move, self.watch.table.sequence, cards
            self.trail.append((done, self.watch.sent_to(OUTSIDER), self.log[-1]))
        if "[Deshacer eso]" in shown:
            await self._follow_refusal()

    async def _follow_refusal(self):
        """The step that a refusal names is taken, or names another that has not been named."""
        post, control = self._controls("gm")[-1]
        assert control["custom_id"] not in self.following, "refusals go round in a circle"
        sequence = self.watch.table.sequence
        self.following.append(control["custom_id"])
        await self._press("gm", post, control)
        self.following.pop()
        assert self.watch.table.sequence > sequence, "a refusal names a step that cannot be taken"


async def played(seed, folder, caplog, steps):
    """The game of a seed, and for one in four its twin too. Seeds take the two games in turn."""
    games = []
    for side in (0, 1) if seed % 8 < 2 else (None,):
        url, files = database_url(f"{side}.db", folder), folder / f"files {side}"
        async with StrictConsole(url, ScriptedDice(), files, caplog=caplog) as console:
            games.append(Game(console, files, seed, side))
            await games[-1].play(steps)
    return games, oracles.look_alike(*[game.trail for game in games]) if games[1:] else 0
