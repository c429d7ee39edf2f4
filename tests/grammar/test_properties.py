"""What holds for every grammar of every command, on lines made up from its declaration.

`CUBILETE_SEED=7` gives other lines, and `CUBILETE_TIMES=10` ten times as many.
"""

import cProfile
import os
import re
import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from bot.demo.posts import nested
from bot.grammar.reader import write
from bot.grammar.terms import Reading
from bot.text.line import fold
from bot.text.words import word_set
from bot.ui.markup import unescape
from bot.ui.refusals import offered_line
from mechanics.dice.limits import MAX_LENGTH
from tests.grammar.lines import AWKWARD_NAMES, JUNK, PLAIN_NAMES, hard_lines, makers, with_word
from tests.grammar.tables import GAMES, GM, Table, is_refusal
from tests.properties.playing import seed_dice

SEED, TIMES = int(os.environ.get("CUBILETE_SEED", 0)), int(os.environ.get("CUBILETE_TIMES", 1))

CUE, NOTE = "que no lo vea", "al alba"
SOURCES = tuple(str(Path(__file__).parents[2] / each) for each in ("bot", "mechanics"))
# About 100 ms of work.
MOST_CALLS = 100_000
# Each of these took work by the square of its length.
SLOW_ONCE = {
    "ajustar": ["x2 " * 100, "y " * 150, "2 " * 150, "1d6+" * 75, "(" * 300],
    "corregir": ["(" * 4_000, "x2 " * 1_333, "+1 " + "a-" * 1_998],
    "ficha crear": ["y " * 1_900 + "Mara historia: vino del norte"],
    "tirar": ["1;" * 140 + " ini 12"],
    "probabilidad": ["men " + "{1," * 98],
}

pytestmark = pytest.mark.random_dice


@pytest.fixture(params=GAMES)
async def table(request, console, tmp_path):
    seed_dice(console, Random(SEED))
    table = Table(console, request.param)
    table.makers = list(makers(await table.set_up(), SEED))
    with (
        closing(sqlite3.connect(tmp_path / "console.db")) as database,
        closing(sqlite3.connect(":memory:")) as spare,
    ):
        await table.save(database, spare)
        yield table


def distinct(table):
    """Return one maker for each grammar, which several commands may share."""
    return {maker.grammar: maker for maker in table.makers}.values()


def check(faults):
    assert not faults, "\n".join(
        [f"{len(faults)} lines, the shortest:", *sorted(faults, key=len)[:9]]
    )


def facts(reading, within=()):
    """Yield each term, however deep, with what it says apart from the terms nested in it."""
    for term in reading.terms:
        own = {hole: value for hole, value in term.values.items() if not _is_nested(value)}
        if parts := list(term.parts()):
            for part in parts:
                yield from facts(part, (*within, term.slot, term.code))
        if own or not parts:
            yield term, repr((*within, term.slot, term.code, own))


def _is_nested(value):
    return isinstance(value[0] if isinstance(value, list) else value, Reading)


def harm_of_junk(before, after):
    """Return what a junk word has done that it must not, or None."""
    old, new = list(facts(before)), list(facts(after))
    named = [fact for _, fact in new if JUNK in fact]
    if JUNK not in after.comment and not named:
        return "it is gone"
    at = [token.text for token in after.line.tokens].index(JUNK)
    kept = {fact for _, fact in old} & {fact for _, fact in new}
    # Once it is in a name, the rest of the one term that it fell in may be read anew.
    lost = [term for term, fact in old if fact not in kept]
    hit = [t.span for t in before.terms if t.start <= at <= t.end and t not in after.terms]
    start, end = hit[0] if hit else (0, 0)
    for term, fact in new:
        is_remnant = named and start <= term.start and term.end <= end + 1
        if fact not in kept and fact not in named and not is_remnant:
            return f"it makes {fact}"
    # A name may run on over a term, in plain sight. Only a term that it cuts may become comment.
    if not named and (whole := [term for term in lost if not term.start < at < term.end]):
        return f"it loses {whole}"
    return None


async def test_a_junk_word_is_comment_or_in_a_name_or_asked_about(table):
    faults = []
    for maker in distinct(table):
        for line, reading in maker.valid_lines(8 * TIMES):
            for spoilt in with_word(line, JUNK):
                if (other := maker.read(spoilt)) and (harm := harm_of_junk(reading, other)):
                    faults.append(f"{maker} {spoilt}: {harm}")
    check(faults)


async def test_terms_are_read_as_they_were_written(table):
    faults = []
    for maker in distinct(table):
        typed = [reading.terms for _, reading in maker.valid_lines(8 * TIMES)]
        maker.new_names = PLAIN_NAMES + AWKWARD_NAMES
        for terms in [*typed, *(maker.terms() for _ in range(12 * TIMES))]:
            line = write(maker.grammar, terms, names=maker.names)
            back = maker.read(line)
            if len(line) <= MAX_LENGTH and not (back and by_slot(back.terms) == by_slot(terms)):
                faults.append(f"{maker} {line}")
    check(faults)


def by_slot(terms):
    return sorted(terms, key=lambda term: term.slot)


def commands(table):
    """Return one maker for each kind of line of each command."""
    return [maker for maker in table.makers if maker.grammar is maker.syntax.grammars[0]]


async def answer(table, maker, line):
    """Return the posts that answer a line at the saved game, always with the same dice."""
    await table.restore()
    seed_dice(table.console, Random(SEED))
    await table.send(maker, line)
    return table.news()


async def test_what_a_comment_says_is_never_read(table):
    faults = []
    for maker in distinct(table):
        for line, reading in maker.valid_lines(8 * TIMES):
            # A text, such as a note, takes the `#` too.
            if reading.terms[-1].values.get("text"):
                continue
            if maker.read(f"{line} # {maker.any_line()}"[:MAX_LENGTH]) != reading:
                faults.append(f"{maker} {line}")
    check(faults)


async def test_a_comment_changes_no_result(table):
    """A comment of the grammar's own words does just what one of junk does."""
    faults = []
    for maker in commands(table):
        for line, _ in maker.valid_lines(2 * TIMES):
            plain = await answer(table, maker, f"{line} # {JUNK} {JUNK}")
            if any(map(is_refusal, plain)):
                continue
            # Two things are meant to count: «daño» as a first or second word, which marks a sum as
            # damage, and one of the command's options, such as `como:Nora`.
            comment = f"{JUNK} {JUNK} {maker.any_line()[:60].replace(':', ' ')} {JUNK}"
            loaded = await answer(table, maker, f"{line} # {comment}")
            if outcome(loaded) != outcome(plain):
                faults.append(f"{maker} {line} # {comment}: {outcome(plain)} {outcome(loaded)}")
    check(faults)


def outcome(posts):
    """Return who sees some posts, and their text and controls without any comment."""
    # Two lines are typed seconds apart, and so are the ends of the absences that they begin.
    texts = [re.sub(r"Hasta el <t:\d+", "", "\n".join(post.lines())) for post in posts]
    return [
        (p.only_for, re.sub(f"{JUNK}.*{JUNK}|https://discord.com\\S+", "", t))
        for p, t in zip(posts, texts, strict=True)
    ]


def spoilt_lines(maker, line):
    """Return a line with a junk word, a stray number, a slip, a cue for secrecy or more terms."""
    random, words = maker.random, line.split()
    longest = max(words, key=len)
    extras = [JUNK, f"{JUNK} 4 {JUNK}", CUE, maker.any_line(), f"{JUNK} {maker.any_line()}"]
    lines = [random.choice(with_word(line, extra)) for extra in extras]
    lines.append(line.replace(longest, longest[:-1] + "w"))
    return [each + random.choice(["", f" # {NOTE}"]) for each in lines]


def words_of(line):
    """Return a line's words and numbers, but for those that only link others, such as «y»."""
    return Counter(word for word in all_words(line) if word not in word_set("common.binding"))


def all_words(line):
    """Return a line's words and numbers. The count `x12` is its number, as in `12 flechas`."""
    return re.findall(r"(?:\bx(?=\d))?([^\W\d]+|\d+)", fold(line))


def lost_words(typed, fix):
    """Return the words that a fix drops. It may respell some, but none that mean nothing to it."""
    lost = words_of(typed).keys() - words_of(fix).keys()
    # A word that is respelt may become a second copy of one that the line had.
    gained = words_of(fix) - words_of(typed)
    is_respelt = gained or len(all_words(fix)) == len(all_words(typed))
    return lost & words_of(f"{JUNK} {CUE} {NOTE}").keys() if is_respelt else lost


def offers(posts):
    """Return each button that runs a corrected line, with its post and that line."""
    return [
        (post, button, offered_line(post.content, int(button["custom_id"].split(":")[1])))
        for post in posts
        for button in nested(post.components)
        if button.get("custom_id", "").startswith("retry:")
    ]


async def test_each_button_works_and_loses_no_word(table):
    faults, pressed = [], 0
    for maker in commands(table):
        for valid, _ in maker.valid_lines(TIMES):
            for line in maker.random.sample(spoilt_lines(maker, valid), 2):
                posts = await answer(table, maker, line)
                for number in range(len(offers(posts))):
                    posts = await answer(table, maker, line) if number else posts
                    post, button, fix = offers(posts)[number]
                    done = await table.console.discord.press(GM, post, button)
                    pressed += 1
                    if not done.acknowledged or any(
                        is_refusal(p) for p in table.news() if p.id != post.id
                    ):
                        faults.append(f"{maker} {line}: [{button['label']}] fails")
                    # The question repeats the line, without the options that were typed in it.
                    typed = unescape(post.content.partition("\n")[0])
                    if lost := lost_words(typed, fix):
                        faults.append(f"{maker} {line}: [{button['label']}] {fix} loses {lost}")
    check(faults)
    assert pressed > 15


async def calls_to_answer(table, maker, line):
    """Return how many functions are called to answer a line, the trial of its buttons included."""
    profile = cProfile.Profile(builtins=False, subcalls=False)
    with profile:
        await table.send(maker, line)
    counted = [each for each in profile.getstats() if each.code.co_filename.startswith(SOURCES)]
    return sum(each.callcount for each in counted)


async def test_the_work_of_a_hard_line_is_bounded(table):
    faults = []
    for maker in commands(table):
        lines = [*SLOW_ONCE.get(maker.command, ())]
        for length in (MAX_LENGTH, 4_000):
            lines += maker.random.choices(list(hard_lines(maker, length)), k=TIMES)
        # This builds whatever the command keeps from one line to the next.
        await table.send(maker, JUNK)
        for line in lines:
            if (calls := await calls_to_answer(table, maker, line)) > MOST_CALLS:
                faults.append(f"{maker} {line[:70]}…{line[-20:]}: {calls} calls")
        await table.restore()
    check(faults)
