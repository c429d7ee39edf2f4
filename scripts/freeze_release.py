"""`uv run python -m scripts.freeze_release 0.2.0` saves what a release stores and posts.

It plays `tests/released/<version>/played.txt`. Every later version must open the result whole.
"""

import asyncio
import json
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.demo.console import Console
from bot.ops.settings import database_url
from mechanics.dice.source import ScriptedDice

RELEASED = Path(__file__).parents[1] / "tests" / "released"
DATABASE = "campaigns.db"
# The channel of each campaign that is exported, and whose history is kept as these people read it.
CHANNELS, READERS = ("casa", "cristales"), ("gm", "ana", "bea")


async def play(console: Console, lines: list[str]) -> None:
    for before, line in zip(["", *lines], lines, strict=False):
        shown = "\n".join(await console.enter(line))
        if "⚠" in shown and "📎" not in shown and before != "# Refused.":
            raise SystemExit(f"{line}\n{shown}")


async def downloaded(console: Console, *lines: str) -> bytes:
    await play(console, list(lines))
    return console.discord.posts()[-1].files[0].data


async def freeze(folder: Path, scratch: Path) -> None:
    async with Console(database_url(DATABASE, scratch), ScriptedDice(), scratch) as console:
        await play(console, (folder / "played.txt").read_text(encoding="utf-8").splitlines())
        fields = ("id", "channel", "only_for", "content", "components")
        messages = [{name: getattr(p, name) for name in fields} for p in console.discord.posts()]
        histories = {}
        for channel in CHANNELS:
            export = await downloaded(console, f"channel> {channel}", "gm> /mesa exportar")
            (folder / f"{channel}.cubilete").write_bytes(export)
            for name in READERS:
                log = await downloaded(console, f"{name}> /historial", f"{name}> [Markdown]")
                histories[f"{channel} {name}"] = log.decode()
    shutil.copyfile(scratch / DATABASE, folder / DATABASE)
    for name, content in (("messages", messages), ("histories", histories)):
        text = json.dumps(content, ensure_ascii=False, indent=0)
        (folder / f"{name}.json").write_text(f"{text}\n", encoding="utf-8")


def main() -> None:
    folder = RELEASED / sys.argv[1]
    if (folder / DATABASE).exists():
        raise SystemExit(f"{folder} is frozen already.")
    with TemporaryDirectory(prefix="cubilete-") as scratch:
        asyncio.run(freeze(folder, Path(scratch)))
    print(f"Saved {folder}. Add its files to {RELEASED / 'SHA256SUMS'}.")


if __name__ == "__main__":
    main()
