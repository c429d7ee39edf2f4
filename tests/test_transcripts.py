"""Each file in transcripts/ is a console session: its unindented lines must produce the rest.

Rewriting saves whatever the bot answers, but never past a broken expectation (docs/console.md).
"""

import re
from pathlib import Path

import pytest

from tests.demo.strict import without_others_copies
from tests.store.audit import audit_recap, stored_tables

FOLDER = Path(__file__).parent / "transcripts"
HAS, LACKS, KEEPS_PRIVATE = "#=", "#!", "#~"


def in_public(answer):
    return "\n".join(
        each for each in answer.split("  ───\n") if not each.startswith(("  🔒", "  (en @"))
    )


def holds(expectation, answer):
    sign, text = expectation[:2], expectation[2:].strip()
    # With no text or no answer, an expectation could never fail.
    if not (text and answer) or answer.startswith("  ⚠ "):
        return False
    # «PV 1» is not in «PV 17», nor «8 de daño» in «18 de daño».
    whole = r"(?<!\d)" * text[0].isdigit() + re.escape(text) + r"(?!\d)" * text[-1].isdigit()
    if sign == LACKS:
        answer = "\n".join(without_others_copies(answer.split("\n")))
    is_there = re.search(whole, in_public(answer) if sign == KEEPS_PRIVATE else answer)
    return bool(is_there) == (sign == HAS)


async def replay(path, console, rewrite):
    saved = path.read_text(encoding="utf-8")
    played = answer = ""
    for number, line in enumerate(saved.splitlines(), 1):
        if line.startswith("  "):
            continue
        shown = "".join(f"{text}\n" for text in await console.enter(line))
        played += f"{line}\n{shown}"
        if line.startswith((HAS, LACKS, KEEPS_PRIVATE)):
            if not holds(line, answer):
                raise AssertionError(f"{path.name}:{number}: broken expectation: {line}\n{answer}")
        elif line and not line.startswith("#"):
            answer = shown
    console.check_all_rolled()

    if rewrite:
        path.write_text(played, encoding="utf-8", newline="\n")
    else:
        assert played == saved, "if the change is meant, run scripts/test --rewrite-transcripts"


@pytest.mark.parametrize(
    "path", sorted(FOLDER.rglob("*.txt")), ids=lambda path: path.relative_to(FOLDER).as_posix()
)
async def test_the_bot_answers_as_the_transcript_says(path, console, pytestconfig):
    await replay(path, console, pytestconfig.getoption("--rewrite-transcripts"))
    for table in await stored_tables(console.database):
        await audit_recap(console.database, table)


# Answered with 13 in private, and with a notice for the table.
SECRET_ROLL = "gm> /mesa crear d6 nombre:Casa\ndice> 13\nana> /tirar 1d20 secreta:sí\n  Stale\n"


async def test_a_rewrite_replaces_the_answers_and_keeps_the_expectations(console, tmp_path):
    path, expectations = tmp_path / "session.txt", "#= 13\n# A comment.\n#! 3\n#~ 13\n"
    path.write_text(SECRET_ROLL + expectations, encoding="utf-8")
    await replay(path, console, rewrite=True)
    rewritten = path.read_text(encoding="utf-8")
    assert "Stale" not in rewritten
    assert "**13**" in rewritten
    assert rewritten.endswith(expectations)


@pytest.mark.parametrize(
    "ending",
    [
        "#= 14",
        "#= 1",
        "#= Stale",
        "#= Nueva mesa",
        "#! 13",
        "#~ tirada secreta",
        "#=",
        "channel> otro\n#! 13",
        "ana> [No such button]\n#! 13",
    ],
)
async def test_a_rewrite_fails_on_a_broken_expectation_and_saves_nothing(console, tmp_path, ending):
    path = tmp_path / "session.txt"
    path.write_text(SECRET_ROLL + ending, encoding="utf-8")
    with pytest.raises(AssertionError, match=r"session.txt:\d: broken expectation"):
        await replay(path, console, rewrite=True)
    assert path.read_text(encoding="utf-8") == SECRET_ROLL + ending
