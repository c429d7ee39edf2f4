"""Look at the prose around a post's `[[rolls]]` for what may have been meant for them."""

from collections.abc import Sequence

from bot.core import names
from bot.core.context import Context
from bot.grammar.covering import Scan
from bot.grammar.grammar import Grammar, Slot
from bot.grammar.holes import HOLES
from bot.grammar.tokens import WORD, Span
from bot.grammar.vocabulary import listed_words
from bot.reading.characters import vocabulary
from bot.reading.secrecy import beginning
from bot.reading.several import INLINE, split_command
from bot.text.line import SPOILER, tidy
from bot.text.options import for_command, with_option
from mechanics.dice.limits import MAX_LENGTH
from mechanics.refusal import Fix, Refusal

TRAILING = Grammar(
    "post.trailing", [Slot("post.trailing", many=True)], holes=HOLES, joints=("post.links",)
)
_BRACKETS = 2
_LONGEST_SPEAKER = 40
# How much of the sentence before a roll is searched for an order to others.
_LONGEST_ORDER = 120


def trailing(post: str, span: Span) -> str:
    """Return the bonus or the option that directly follows a roll's brackets, as it is typed."""
    after = post[span[1] + _BRACKETS :].partition("\n")[0]
    line = beginning(after)
    for stretch in Scan(TRAILING, line, {}).longest_from(0):
        # The post may have more spaces than the line that was made of it.
        wanted = len(line.text(0, stretch.end).replace(" ", ""))
        ends = [at + 1 for at, each in enumerate(after) if not each.isspace()]
        return after[: ends[wanted - 1]]
    return ""


def check_trailing(post: str, spans: Sequence[Span], mark: str) -> None:
    """Ask about what directly follows a roll. `mark` is what would set it apart as prose."""
    for span in spans:
        if text := trailing(post, span):
            inside, hash_, comment = post[slice(*span)].partition("#")
            before, rest = post[: span[0]], post[span[1] + _BRACKETS :]
            term = text.strip(" ,(")
            moved = f"{before}{f'{inside.strip()} {term} {hash_}{comment}'.strip()}]]"
            apart = f"{post[: span[1]]}]] {mark} {rest.lstrip()}"
            fixes = [Fix(moved + rest[len(text) :], "with", term), Fix(apart, "comment")]
            raise Refusal("outside-brackets", text=term, fixes=fixes)


def speaker_label(post: str) -> str:
    """Return what comes before a colon at the start of a post, as `Aria:` does, with the colon."""
    label, colon, _ = post[: _LONGEST_SPEAKER + 1].partition(":")
    is_name = any(map(str.isalpha, label)) and not any(mark in label for mark in "[\n|")
    return label + colon if colon and is_name else ""


def speaker(ctx: Context, post: str, first: Span, option: str | None) -> str | None:
    """Return whom a post's rolls are for: the actor's character that its label names, if any."""
    label = speaker_label(post)
    tokens = beginning(label.strip("*_: ")).tokens
    own = {each.name: each for each in names.known(ctx) if ctx.controls(each)} if tokens else {}
    found = vocabulary([*own.values()]).find(tokens, 0) if own else []
    if option or not found or found[0][1] < len(tokens):
        return option
    character = own[str(found[0][0])]
    if character.owner in (None, ctx.actor.id) and not character.is_hidden:
        return character.name
    # The GM may be speaking to a player, and a roll would show a hidden NPC.
    if _is_said_to_be_own(post, first):
        return None
    fixes: list[str] = [Fix(with_option(post, "como", character.name), "as", character.name)]
    fixes += _request_or_own(post, first, [character.name] if character.owner else None)
    raise Refusal("actor-or-comment", text=character.name, fixes=fixes)


def _is_said_to_be_own(post: str, span: Span) -> bool:
    return split_command(post[slice(*span)])[0] in ("tirar", "chequeo")


def _request_or_own(post: str, span: Span, asked: Sequence[str] | None) -> list[str]:
    """Return a roll as a request of those `asked`, or of the party, and as the actor's own."""
    request = for_command(Fix(post[slice(*span)], "request"), "pedir")
    if asked:
        request = with_option(request, "a", ", ".join(dict.fromkeys(asked)))
    own = Fix(f"{post[: span[0]]}tirar {post[span[0] :]}", "own")
    return [own] if asked is None else [request, own]


def order_to_others(post: str, span: Span) -> str:
    """Return the sentence before a roll if it tells others to make it: `Todos tiren`."""
    before = post[: span[0] - _BRACKETS][-_LONGEST_ORDER:].rpartition("]]")[2].rstrip(" .!:")
    sentence = before[max(map(before.rfind, ".!?\n")) + 1 :].strip()
    tokens = beginning(f"{sentence}:").tokens
    if listed_words("post.asking-all").search(tokens):
        return sentence
    for at in range(len(tokens)):
        opens_clause = at == 0 or tokens[at - 1].kind != WORD
        if opens_clause and listed_words("post.asking-one").find(tokens, at):
            return sentence
    return ""


def check_own(ctx: Context, post: str, spans: Sequence[Span]) -> None:
    """Ask the GM whether a roll that she tells others to make is a request."""
    for span in spans if ctx.is_gm else ():
        sentence = order_to_others(post, span)
        if sentence and not split_command(post[slice(*span)])[0]:
            tokens, players = beginning(sentence).tokens, vocabulary(names.players(ctx))
            named = [str(name) for at in range(len(tokens)) for name, _ in players.find(tokens, at)]
            raise Refusal("request-or-own", text=sentence, fixes=_request_or_own(post, span, named))


def prose_of(post: str) -> str:
    """Return what is written around rolls in brackets, as much as a comment holds."""
    around = " ".join(INLINE.sub("…", post).split()).strip("…# ") if "[[" in post else ""
    if len(around) > MAX_LENGTH:
        # Cut short, a spoiler would be left open.
        around = SPOILER.sub("…", around)
    return tidy(around[:MAX_LENGTH]) if any(map(str.isalnum, around)) else ""


def without_prose(post: str, spans: Sequence[Span]) -> str:
    """Return a post's rolls in their brackets, with only the prose that may bear on them."""
    parts = [speaker_label(post)]
    for span in spans:
        order = order_to_others(post, span).removeprefix(parts[0])
        parts += [order.strip(), f"[[{post[slice(*span)]}]]{trailing(post, span)}"]
    return " ".join(filter(None, parts))
