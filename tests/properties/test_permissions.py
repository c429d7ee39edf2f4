"""Plays permissions.txt: every command and every kind of press, tried by each of five roles."""

import copy
import re
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import pytest
from discord import app_commands

from bot.ui.presses import Press

ROLES = ("outsider", "owner", "player", "gm", "admin")
ELSEWHERE = "channel> otro\noutsider> /mesa crear d6 nombre:Ajena\nchannel> general"
# Bruno has PV 10 and MEN 1 in both games, and one use of Afortunado or one point of Suerte.
TABLES = {
    "d6": """
        gm> /mesa crear d6 nombre:La casa
        dice> 2 2
        player> /ficha crear Elena fis-1 soc2 men2 ocu3 ret3 con3 dotes: evasion, remate
        owner> /ficha crear Bruno fis2 men1 com3 atl3 sub1 ret1 rec1 dotes: afortunado, remate
        """,
    "fantasia": """
        gm> /mesa crear fantasia nombre:La casa
        player> /ficha crear Elena vit1 agi1 sue1
        owner> /ficha crear Bruno fue1 men1 sue1 pv10
        """,
    "propio": """
        gm> /mesa crear propio nombre:La casa
        gm> /sistema poner atributo Mente (MEN) de 0 a 3; reserva PV de 1 a 99; tirada 1d6 + $
        player> /ficha crear Elena pv8
        owner> /ficha crear Bruno men1 pv10
        """,
}
# Guardia has appeared, and Tapado has not.
NPCS = """
    gm> /pnj crear Guardia pv40 men1
    gm> /pnj crear Tapado pv9
    dice> 1 1
    gm> /tirar 1d20 # emboscada como:Tapado secreta:sí
    gm> /tirar 1d20 como:Guardia
    """
SECRETS = ("Tapado", "emboscada", "/40")
THREES = [3] * 20
REFUSAL = re.compile(r"🔒 (> .*\n)?⚠️")


class Row(NamedTuple):
    text: str
    allowed: set[str]
    refuses_the_rest: bool
    kind: str | None
    steps: list[str]
    shown: str
    is_private: bool


def read_row(text):
    who, action, shown = (cell.strip() for cell in text.split(" | "))
    names = who.removeprefix("sees:").split()
    allowed = set({"all": ROLES, "nobody": ()}.get(names[0], names))
    assert allowed <= set(ROLES), text
    kind, action = (None, action) if action.startswith("/") else action.split(" ", 1)
    return Row(
        text=" ".join(text.split()),
        allowed=allowed,
        refuses_the_rest=not who.startswith("sees:"),
        kind=kind,
        steps=action.split("; "),
        shown=shown.removeprefix("🔒 "),
        is_private=shown.startswith("🔒"),
    )


def read_situations():
    text = Path(__file__).with_name("permissions.txt").read_text(encoding="utf-8")
    for situation in text.split("\n== ")[1:]:
        title, *lines = filter(None, situation.splitlines())
        games, name = title.split(": ", 1)
        set_up = [line for line in lines if " | " not in line]
        rows = [read_row(line) for line in lines if " | " in line]
        for game in games.split():
            yield pytest.param(game, set_up, rows, id=f"{game}: {name}")


SITUATIONS = list(read_situations())
ROWS = [row for situation in SITUATIONS for row in situation.values[2]]


class SavedGame:
    """The database and the messages at one moment, to which each try goes back."""

    def __init__(self, console, database, copy_):
        self.console, self.database, self.copy = console, database, copy_
        self.backend = console.discord.env.backend

    async def settle(self):
        async with self.console.store:
            pass  # On the way out, it writes whatever it had put off.

    async def save(self):
        await self.settle()
        self.database.backup(self.copy)
        self.rows = self._all_rows()
        self.messages = copy.deepcopy(self.backend.messages)

    def has_changed(self):
        return self._all_rows() != self.rows

    def _all_rows(self):
        tables = self.database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        return [self.database.execute(f"SELECT * FROM {name}").fetchall() for (name,) in tables]

    async def restore_for(self, role):
        """The store notices by itself, as it does when another process writes."""
        await self.settle()
        self.copy.backup(self.database)
        holder = {"id": str(self.console.discord.member(role).id), "username": role}
        for channel, messages in self.backend.messages.items():
            messages.clear()
            for saved in self.messages.get(channel, {}).values():
                message = messages[saved.id] = copy.copy(saved)
                if message.is_ephemeral:
                    user = saved.interaction_metadata["user"] | holder
                    message.interaction_metadata = saved.interaction_metadata | {"user": user}
        await self.console.play("#")

    async def add_button(self, role, custom_id):
        """Leaves a button with that id as the only thing on the role's latest private card."""
        post = [each for each in self.console.discord.seen_by(role) if each.ephemeral][-1]
        message = self.backend.get_message(self.console.discord.channel(post.channel).id, post.id)
        button = {"type": 2, "style": 2, "label": custom_id, "custom_id": custom_id}
        message.content, message.components = "…", [{"type": 1, "components": [button]}]
        await self.console.play("#")


@pytest.fixture
def saved(console, tmp_path):
    with (
        closing(sqlite3.connect(tmp_path / "console.db")) as database,
        closing(sqlite3.connect(":memory:")) as copy_,
    ):
        database.execute("PRAGMA synchronous = OFF")
        yield SavedGame(console, database, copy_)


@pytest.fixture
def sent(console, monkeypatch):
    """The kind of each press that reaches the bot, and None for each command."""
    backend, kinds = console.discord.env.backend, []
    emit = backend.emit

    def note(event, payload):
        if event == "INTERACTION_CREATE":
            kinds.append(payload["data"].get("custom_id", "").partition(":")[0] or None)
        emit(event, payload)

    monkeypatch.setattr(backend, "emit", note)
    return kinds


async def set_the_table(console, game, set_up):
    for line in "\n".join([ELSEWHERE, TABLES[game], NPCS, *set_up]).splitlines():
        if line.startswith("muted "):
            console.discord.fail_requests("POST", "/channels/*/messages", status=403)
        answer = await console.play(line.removeprefix("muted "))
        assert not answer.startswith("⚠") or "[¿Por qué?]" in answer, f"{line}\n{answer}"
        # A set-up is refused only to get the buttons of its fixes.
        assert not REFUSAL.match(answer) or answer.endswith(("]", "}")), f"{line}\n{answer}"
    console.check_all_rolled()


async def attempt(console, saved, role, row):
    """The answer to the row's last step, and whether any die was rolled."""
    await saved.restore_for(role)
    console.dice.coming.extend(THREES)
    for step in row.steps:
        if step.startswith("gm ") and role != "gm":
            continue
        if step.startswith("<") and step[1].islower():
            await saved.add_button(role, step[1:-1])
            step = f"[{step[1:-1]}]"
        answer = await console.play(f"{role}> {step.removeprefix('gm ')}")
    has_rolled = len(console.dice.coming) < len(THREES)
    console.dice.coming.clear()
    return answer, has_rolled


def faults(role, row, answer, has_changed):
    messages = answer.split("\n───\n")
    public = "\n".join(each for each in messages if not each.startswith(("🔒", "(en @")))
    is_refused = any(map(REFUSAL.match, messages))
    if re.search(r"^⚠ ", answer, re.M):
        yield "could not try it"
    if role not in row.allowed and row.refuses_the_rest:
        if not is_refused or len(messages) > 1:
            yield "was not just refused in private"
        if has_changed:
            yield "changed the game, or rolled"
    elif is_refused:
        yield "was refused"
    if role in row.allowed and row.shown not in answer:
        yield "was not shown it"
    # A refusal may repeat what was typed.
    unknown = [*SECRETS] if role != "gm" else []
    unknown += [row.shown] if role not in row.allowed else []
    if told := [each for each in unknown if each in answer and each not in row.steps[-1]]:
        yield f"was told {told}"
    if told := [each for each in [*SECRETS, *[row.shown] * row.is_private] if each in public]:
        yield f"made {told} public"


@pytest.mark.parametrize(("game", "set_up", "rows"), SITUATIONS)
async def test_each_role_may_do_what_the_matrix_says_and_no_more(
    console, saved, sent, game, set_up, rows
):
    await set_the_table(console, game, set_up)
    await saved.save()
    wrong = []
    for row in rows:
        for role in ROLES:
            answer, has_rolled = await attempt(console, saved, role, row)
            found = list(faults(role, row, answer, has_rolled or saved.has_changed()))
            if sent[-1] != row.kind:
                found.append(f"pressed {sent[-1]}")
            if found:
                wrong.append(f"{row.text}\n{role} {', '.join(found)}:\n{answer}")
    assert rows
    assert not wrong, "\n\n".join(wrong)


def test_every_command_has_a_row_that_someone_may_run(console):
    typed = [f"{row.steps[-1]} " for row in ROWS if row.allowed]
    commands = [c for c in console.bot.tree.walk_commands() if isinstance(c, app_commands.Command)]
    names = [f"/{command.qualified_name} " for command in commands]
    assert [name for name in names if not any(line.startswith(name) for line in typed)] == []


@pytest.mark.usefixtures("console")  # Starting the bot declares every kind.
def test_every_kind_of_press_has_a_row_that_someone_may_use():
    assert {row.kind for row in ROWS if row.kind and row.allowed} == set(Press.KINDS)
