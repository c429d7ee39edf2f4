"""`uv run python -m scripts.freeze_release 0.3.0` saves what a release stores and posts.

It plays `played.txt` and then `uses.txt`, both in `tests/released/<version>/`. Every later version
must open the result whole.
"""

import asyncio
import json
import shutil
import sys
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.demo.console import Console
from bot.ops.settings import database_url
from mechanics.dice.source import ScriptedDice
from tests.released.uses import CountingDice, outcomes

RELEASED = Path(__file__).parents[1] / "tests" / "released"
DATABASE = "campaigns.db"
# The channels whose history is kept, as each of these people reads it.
STORIES, READERS = ("casa", "cristales"), ("gm", "ana", "bea")
# The channels whose library is exported.
LIBRARIES = ("bazar", "desvan")
# The characters whose sheet is exported, by channel.
SHEETS = {"casa": ("Bruno", "Elena"), "cristales": ("Zeldarina", "Edgar", "Terra")}


async def play(console: Console, lines: list[str]) -> None:
    """Enter each line, and stop at a warning that the comment above the line does not expect."""
    for before, line in zip(["", *lines], lines, strict=False):
        shown = "\n".join(await console.enter(line))
        if "⚠" in shown and "📎" not in shown and before not in ("# Refused.", "# Warned."):
            raise SystemExit(f"{line}\n{shown}")


async def downloaded(console: Console, *lines: str) -> bytes:
    await play(console, list(lines))
    return console.discord.posts()[-1].files[0].data


async def save_exports(console: Console, folder: Path) -> None:
    for channel in (*STORIES, *LIBRARIES):
        export = await downloaded(console, f"channel> {channel}", "gm> /mesa exportar")
        (folder / f"{channel}.cubilete").write_bytes(export)
        if channel in LIBRARIES:
            library = await downloaded(console, "gm> /biblioteca exportar")
            (folder / f"{channel}.csv").write_bytes(library)
        for name in SHEETS.get(channel, ()):
            sheet = await downloaded(console, f"gm> /ficha exportar {name}")
            (folder / f"{channel}-{name.lower()}.json").write_bytes(sheet)


async def save_histories(console: Console, folder: Path) -> None:
    histories = {}
    for channel in STORIES:
        for name in READERS:
            lines = f"channel> {channel}", f"{name}> /historial", f"{name}> [Markdown]"
            histories[f"{channel} {name}"] = (await downloaded(console, *lines)).decode()
    save_json(folder / "histories.json", histories)


async def save_outcomes(console: Console, folder: Path) -> None:
    """Save the outcome of each use. A `channel>` line says where those below it are played."""
    uses: dict[str, list[str]] = {}
    for line in lines_of(folder / "uses.txt"):
        if line.startswith("channel> "):
            here = uses.setdefault(line.removeprefix("channel> "), [])
        elif not line.startswith("#"):
            here.append(line)
    saved = []
    for channel, listed in uses.items():
        for use, outcome in (await outcomes(console, channel, listed)).items():
            if not outcome:
                raise SystemExit(f"Nothing came of {use}")
            saved.append({"channel": channel, "use": use, "outcome": outcome})
    text = "".join(f"{json.dumps(each, ensure_ascii=False)}\n" for each in saved)
    (folder / "outcomes.jsonl").write_text(text, encoding="utf-8")


def lines_of(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").splitlines()


def save_json(path: Path, content: object) -> None:
    path.write_text(f"{json.dumps(content, ensure_ascii=False, indent=0)}\n", encoding="utf-8")


async def freeze(folder: Path, scratch: Path) -> None:
    url = database_url(DATABASE, scratch)
    async with Console(url, ScriptedDice(), scratch) as console:
        await play(console, lines_of(folder / "played.txt"))
        fields = ("id", "channel", "only_for", "content", "components")
        messages = [{name: getattr(p, name) for name in fields} for p in console.discord.posts()]
        save_json(folder / "messages.json", messages)
        await save_exports(console, folder)
        await save_histories(console, folder)
    # The uses go on the scratch copy, so they are not in the database that is kept.
    shutil.copyfile(scratch / DATABASE, folder / DATABASE)
    async with Console(url, CountingDice(), scratch, datetime.now(UTC)) as console:
        await save_outcomes(console, folder)


def main() -> None:
    folder = RELEASED / sys.argv[1]
    if (folder / DATABASE).exists():
        raise SystemExit(f"{folder} is frozen already.")
    with TemporaryDirectory(prefix="cubilete-") as scratch:
        asyncio.run(freeze(folder, Path(scratch)))
    print(f"Saved {folder}. Add its files to {RELEASED / 'SHA256SUMS'}.")


if __name__ == "__main__":
    main()
