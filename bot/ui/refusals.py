"""Render the private answer to a request that was not carried out."""

from collections.abc import Callable, Sequence
from itertools import takewhile
from operator import eq
from typing import NamedTuple, cast

from bot.text.options import COMMAND, for_command, split_option, with_option
from bot.ui.card import ROOM, Button, Card, Menu
from bot.ui.markup import Markup, clip, escape, join, unescape, width
from bot.ui.presses import Press
from bot.ui.steps import first_step_buttons
from bot.ui.words import has_message, say
from mechanics.dice.limits import MAX_LENGTH
from mechanics.refusal import Fix, Refusal
from mechanics.sheet import without

MAX_FIXES = 3
_MAX_PROBLEMS = 15
_SHORT_LABEL = 36


class Retry(Press, code="retry"):
    """Runs a command again with a corrected line.

    The line may be longer than an id, so it is read back from the message that offers it.
    """

    number: int
    command: str
    # The command's other options, as JSON.
    options: str


class Offer(NamedTuple):
    """A corrected line that has been tried, and works."""

    fix: Fix
    # Whether it would post for everyone a line that may ask for secrecy.
    publishes: bool = False


def refusal_text(refusal: Refusal) -> Markup:
    """Return the sentence that explains a refusal, with any refusals that it holds."""
    facts = without(refusal.facts, "buttons", "menus")
    if isinstance(problems := facts.get("problems"), list):
        facts["problems"] = problem_list(problems)
    if isinstance(problem := facts.get("problem"), Refusal):
        facts["problem"] = refusal_text(problem)
    return say(f"refusal-{refusal.reason}", **facts)


def problem_list(problems: list[Refusal]) -> Markup:
    """Return the first few refusals as a list, one to a line."""
    lines = [Markup(f"- {refusal_text(problem)}") for problem in problems[:_MAX_PROBLEMS]]
    return join(*lines, by="\n")


def refusal_card(
    refusal: Refusal,
    typed: str | None = None,
    offers: Sequence[Offer] = (),
    retry: Callable[[int], Retry] | None = None,
) -> Card:
    """Return what was typed, why it was refused, and each offer with its button."""
    lines = [f"> {escape(clip(' '.join(typed.split()), MAX_LENGTH))}"] if typed else []
    lines.append(f"⚠️ {refusal_text(refusal)}")
    buttons = [
        *first_step_buttons(refusal.reason),
        *cast(list[Button], refusal.facts.get("buttons", [])),
    ]

    # A button reads its line back from one line of this message.
    offers = [offer for offer in offers if offer.fix.strip(" #") and "\n" not in offer.fix]
    for number, offer in enumerate(offers, 1):
        line = f"{number}. {_show_fix(offer.fix)}"
        if width("\n".join([*lines, line])) > ROOM:
            break
        lines.append(line)
        if retry and retry(number).fits:
            label = _button_label(refusal, offer, offers, typed or "")
            buttons.append(Button(label, retry(number)))
    return Card(lines, buttons, cast(list[Menu], refusal.facts.get("menus", [])))


def _button_label(refusal: Refusal, offer: Offer, offers: Sequence[Offer], typed: str) -> Markup:
    """Return what a button says: how its line corrects or, failing that, what is new in it."""
    fix = offer.fix
    if offer.publishes and fix.kind in ("comment", "publish"):
        return say("fix-publish")

    own_message = f"refusal-{refusal.reason}.button"
    alike = [other for other in offers if (other.fix.kind, other.fix.word) == (fix.kind, fix.word)]
    if has_message(own_message):
        label = say(own_message)
    elif fix.kind and len(alike) == 1:
        label = say(f"fix-{fix.kind}", word=clip(fix.word, _SHORT_LABEL))
    else:
        label = escape(_new_part(fix, typed, [other.fix for other in offers]))
    return join(say("fix-publish"), label) if offer.publishes else label


def _new_part(fix: str, typed: str, all_fixes: list[str]) -> str:
    """Return what sets a fix apart: the options that it fills, or the part that differs."""
    line, options = split_option(fix)
    all_options = [split_option(other)[1] for other in all_fixes]
    # Beside a fix that is also secret, `a: Inés` alone would not show that this one is public.
    is_subset = any(options.items() < other.items() for other in all_options)
    if options and not is_subset and all_options.count(options) == 1:
        return ", ".join(f"{option}: {value}" for option, value in options.items())

    # A phone cuts a long label short, so it starts one word before the first that differs.
    words = line.split()
    same_count = len([*takewhile(bool, map(eq, words, typed.split()))])
    if len(line) <= _SHORT_LABEL or same_count < 2:
        return line
    return " ".join(["…", *words[same_count - 1 :]])


def _show_fix(fix: str) -> str:
    """Return a corrected line as Discord shows a command, with its name and options in code."""
    line, options = split_option(fix)
    parts = [f"`/{options.pop(COMMAND)}`"] if COMMAND in options else []
    parts.append(escape(line))
    parts += [f"`{option}:` {escape(value)}" for option, value in options.items()]
    return " ".join(parts)


def offered_line(content: str, number: int) -> str:
    """Return the corrected line that a refusal's message offers under a number."""
    shown = next((line for line in content.split("\n") if line.startswith(f"{number}. ")), None)
    if shown is None:
        raise Refusal("button-gone")

    # A backtick that a player typed follows a backslash, and so never a space.
    line, *parts = shown.partition(".")[2].split(" `")
    fix = unescape(line.strip())
    for part in parts:
        name, _, value = part.partition("` ")
        if name.startswith("/"):
            fix = for_command(unescape(value), name.removeprefix("/"))
        else:
            fix = with_option(fix, name.removesuffix(":"), unescape(value))
    return fix


def failure_card(reference: str) -> Card:
    """Return the answer to an error in the bot. `reference` finds that error in the log."""
    return Card([say("failure", reference=reference)])
