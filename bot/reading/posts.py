"""Read the prose around a post's `[[rolls]]`: who speaks, and what may be meant for the rolls."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.core import names
from bot.core.context import Context
from bot.core.table import Character
from bot.grammar.grammar import Grammar, Slot
from bot.grammar.holes import HOLES
from bot.grammar.reader import best_match
from bot.grammar.tokens import Span
from bot.grammar.vocabulary import listed_words
from bot.reading.characters import character_vocabulary, name_entries
from bot.reading.finding_rolls import INLINE, split_command
from bot.reading.secrecy import prose_line
from bot.text.line import SPOILER, key, tidy
from bot.text.options import for_command, with_option
from mechanics.dice.limits import MAX_LENGTH
from mechanics.refusal import Fix, Refusal

_TRAILING = Grammar(
    "post.trailing", [Slot("post.trailing", many=True)], holes=HOLES, joints=("post.links",)
)
_LONGEST_LABEL = 40
_EMPHASIS = "*_"
# What a message that is out of character begins with.
_ASIDES = ("((", "//")
# How much of the sentence before a roll is searched for an order to others.
_LONGEST_ORDER = 120


class Voice(NamedTuple):
    """The character that speaks a post, and whether the post begins with its name."""

    character: Character
    is_named: bool


def speaker_label(post: str) -> str:
    """Return what comes before a colon at the start of a post, with the colon: `Aria:`."""
    label, colon, _ = post[: _LONGEST_LABEL + 1].partition(":")
    is_name = any(map(str.isalpha, label)) and not any(mark in label for mark in "[\n|")
    return label + colon if colon and is_name else ""


def without_label(post: str) -> str:
    """Return a post without its `speaker_label`: `**Aria:** hola` gives `hola`."""
    label = speaker_label(post)
    rest = post.removeprefix(label)
    emphasis = label.removesuffix(label.lstrip(_EMPHASIS))
    if rest.startswith(emphasis[::-1]):
        return rest[len(emphasis) :].lstrip()
    # Emphasis that is still open, as in `*Aria: hola*`, goes on over the words.
    is_open = label[-2] not in _EMPHASIS
    return (emphasis if is_open else "") + rest.lstrip()


def find_voice(ctx: Context, post: str, has_files: bool = False) -> Voice | None:
    """Return who speaks a post: the actor's character that it names, or else her voice here.

    `Aria: hola` is Aria's, `Nota: hola` is the voice's if one is set, and `((hola))` is nobody's.
    """
    if post.startswith(_ASIDES):
        return None
    label = speaker_label(post)
    if label and (character := _voiced_by_label(ctx, label)):
        return Voice(character, True) if has_files or without_label(post) else None
    return Voice(ctx.voice, False) if ctx.voice and (post or has_files) else None


def _voiced_by_label(ctx: Context, label: str) -> Character | None:
    """Return the one character of the actor's that has a name, a nickname or a short name.

    A hidden NPC goes only by its whole name, which its post then gives away to nobody.
    """
    wanted = key(label.strip(f"{_EMPHASIS}: "))
    own = [each for each in names.known_characters(ctx) if ctx.can_voice(each)]
    shown = [each for each in own if not each.is_hidden]
    short = {name for text, name in name_entries(*(c.name for c in shown)) if text == wanted}
    # Another's whole name is never short for one's own.
    named = [each for each in names.known_characters(ctx) if key(each.name) == wanted]
    found = (
        named
        or [each for each in shown if wanted in map(key, each.all_names)]
        or [each for each in shown if each.name in short]
    )
    return found[0] if len(found) == 1 and found[0] in own else None


def order_to_others(post: str, span: Span) -> str:
    """Return the sentence before a roll if it tells others to make it: `Todos tiren`."""
    before = post[: span[0]][-_LONGEST_ORDER:].rpartition("]]")[2].rstrip("[ .!:")
    sentence = before[max(map(before.rfind, ".!?\n")) + 1 :].strip()
    is_order = listed_words("post.orders").search(prose_line(f", {sentence}:").tokens)
    return sentence if is_order else ""


def trailing_term(post: str, span: Span) -> str:
    """Return the bonus or the option that directly follows a roll: the `+2` of `[[agi]]+2`."""
    line = prose_line(post[span[1] :].removeprefix("]]").partition("\n")[0])
    return line.text(0, best_match(line, _TRAILING).end)


def without_prose(post: str, spans: Sequence[Span]) -> str:
    """Return a post's rolls in their brackets, with only the prose that may bear on them."""
    label = speaker_label(post)
    parts = [label]
    for span in spans:
        parts.append(order_to_others(post, span).removeprefix(label).strip())
        parts += [f"[[{post[slice(*span)]}]]", trailing_term(post, span)]
    return " ".join(filter(None, parts))


def prose_of(post: str) -> str:
    """Return what is written around rolls in brackets, as much as a comment holds."""
    around = " ".join(INLINE.sub("…", post).split()).strip("…# ") if "[[" in post else ""
    if len(around) > MAX_LENGTH:
        # Cut short, a spoiler would be left open.
        around = SPOILER.sub("…", around)
    return tidy(around[:MAX_LENGTH]) if any(map(str.isalnum, around)) else ""


def check_trailing_terms(post: str, spans: Sequence[Span], separator: str) -> None:
    """Ask about a term that directly follows a roll. `separator` would set it apart as prose."""
    for start, end in spans:
        if typed := trailing_term(post, (start, end)):
            roll, mark, comment = post[start:end].partition("#")
            rest, term = post[end:].removeprefix("]]").lstrip(), typed.strip(" ,(")
            with_term = f"{roll.strip()} {term} {mark}{comment}".strip()
            fixes = [
                Fix(f"{post[:start]}{with_term}]]{rest.removeprefix(typed)}", "with", term),
                Fix(f"{post[:end]}]] {separator} {rest}", "comment"),
            ]
            raise Refusal("outside-brackets", text=term, fixes=fixes)


def find_roller(ctx: Context, post: str, spans: Sequence[Span]) -> str | None:
    """Return the name of the actor's character that a post's label names, if it names one.

    The GM is asked if she seems to tell others to roll, or if the roll would show a hidden NPC.
    A roll that begins with its command, as `[[tirar agi]]` does, is always her own.
    """
    speaker = _find_speaker(ctx, post)
    is_own = speaker is None or (speaker.owner in (None, ctx.actor.id) and not speaker.is_hidden)
    for span in spans:
        order = order_to_others(post, span) if is_own else speaker_label(post)
        if ctx.is_gm and order and not split_command(post[slice(*span)])[0]:
            fixes = _request_or_own(ctx, post, span, order)
            if speaker:
                fixes.insert(0, Fix(with_option(post, "como", speaker.name), "as", speaker.name))
            raise Refusal("request-or-own", text=order, fixes=fixes)
    return speaker.name if speaker and is_own else None


def _find_speaker(ctx: Context, post: str) -> Character | None:
    tokens = prose_line(speaker_label(post).strip("*_: ")).tokens
    if not tokens:
        return None
    own = {each.name: each for each in names.known_characters(ctx) if ctx.controls(each)}
    for name, end in character_vocabulary([*own.values()]).find(tokens, 0):
        if end == len(tokens):
            return own[str(name)]
    return None


def _request_or_own(ctx: Context, post: str, span: Span, order: str) -> list[str]:
    """Return a roll as a request of the players that an order names, and as the GM's own."""
    tokens, players = prose_line(order).tokens, character_vocabulary(names.player_characters(ctx))
    asked = [str(name) for at in range(len(tokens)) for name, _ in players.find(tokens, at)]
    request = for_command(Fix(post[slice(*span)], "request"), "pedir")
    if asked:
        request = with_option(request, "a", ", ".join(dict.fromkeys(asked)))
    return [request, Fix(f"{post[: span[0]]}tirar {post[span[0] :]}", "own")]
