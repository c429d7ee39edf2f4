"""Reading dotes with their choices: `recio, salvacion voluntad, luchador pistola men`."""

from collections.abc import Iterable, Mapping, Sequence

from bot.games.d6.lines.house_feats import HouseFeats
from bot.games.d6.lines.words import ATTRIBUTES, DOTES, HOLDS, SAVES, WEAPONS
from bot.text.cursor import Cursor
from bot.text.line import key
from mechanics.d6.feats import AnyFeat, Dote, Feat, HouseFeat
from mechanics.refusal import Refusal

MAX_FEATS = 40
ANY_NAME = (Dote.HOLD, Dote.UNCONVENTIONAL)
_LINKS = ("en", "de", "con", "a", "usando")


def read_feats(
    words: Cursor,
    techniques: Mapping[str, str],
    house: HouseFeats,
    held: Sequence[AnyFeat],
    removing: bool = False,
) -> list[AnyFeat]:
    """`held` with each dote of the text added or, after a minus, taken away."""
    feats = list(held)
    while words:
        is_removed = words.skip("-") or removing
        feat = read_feat(words, techniques, house, needs_choice=not is_removed)
        for _ in range(min(words.number("x?") or 1, MAX_FEATS + 1)):
            if is_removed:
                feats.remove(_held(feats, feat))
            else:
                feats.append(feat)
        words.skip("y", "e", "+")
    return feats


def read_feat(
    words: Cursor, techniques: Mapping[str, str], house: HouseFeats, needs_choice: bool = True
) -> AnyFeat:
    words.skip("+")
    # The longer name wins, as «Recio como un roble» does over «Recio».
    if (own := words.sees(house.named)) and len(own) > len(words.sees(DOTES) or ""):
        words.take(house.named)
        return house[own]
    code = words.take(DOTES)
    if code is None:
        known = [*Dote, *(each.name for each in house.named.values())]
        fixes = words.fixes([*DOTES, *house.named])
        raise Refusal("unknown-feat", text=words.next_word, fixes=fixes, all=known)
    dote = Dote(code)
    words.skip("en", "de")
    if dote is Dote.TECHNIQUE and (hold := words.take(HOLDS)):
        return Feat(Dote.HOLD, hold)
    choices = choices_of(dote, techniques)
    if choices is None:
        return Feat(dote)
    attribute = _choice(words, ATTRIBUTES) if dote is Dote.UNCONVENTIONAL else None
    choice = _choice(words, choices) or (_own_way(words, choices) if dote in ANY_NAME else None)
    if needs_choice and choice is None:
        raise _choice_refusal(words, dote, choices)
    if dote is Dote.UNCONVENTIONAL:
        attribute = attribute or _choice(words, ATTRIBUTES)
        if needs_choice and attribute is None:
            raise _choice_refusal(words, dote, ATTRIBUTES)
    return Feat(dote, choice, attribute)


def choices_of(dote: Dote, techniques: Mapping[str, str]) -> Mapping[str, str] | None:
    """What a dote may apply to, by every spelling."""
    return {
        Dote.TECHNIQUE: techniques,
        Dote.HOLD: HOLDS,
        Dote.SAVE: SAVES,
        Dote.UNCONVENTIONAL: WEAPONS | HOLDS,
    }.get(dote)


def variants(dote: Dote, techniques: Iterable[str]) -> list[Feat]:
    """Each way to take a dote. Attacks already use FIS, so Luchador is not offered with it."""
    choices = choices_of(dote, {code: code for code in techniques})
    attributes = ("soc", "men") if dote is Dote.UNCONVENTIONAL else (None,)
    codes = dict.fromkeys(choices.values()) if choices else (None,)
    return [Feat(dote, code, attribute) for code in codes for attribute in attributes]


def feat_line(feat: AnyFeat) -> str:
    """What to type for it."""
    if isinstance(feat, HouseFeat):
        return feat.name
    choice = first_spelling(SAVES, feat.choice or "") if feat.dote is Dote.SAVE else feat.choice
    name = "especializacion" if feat.dote is Dote.TECHNIQUE else feat.dote
    return " ".join(filter(None, (name, choice, feat.attribute)))


def first_spelling(names: Mapping[str, str], code: str) -> str:
    return next(name for name, meant in names.items() if meant == code)


def _choice(words: Cursor, choices: Mapping[str, str]) -> str | None:
    # «con» is both a link and a technique, so a choice is tried first.
    return words.take(choices) or (words.take(choices) if words.skip(*_LINKS) else None)


def _own_way(words: Cursor, choices: Mapping[str, str]) -> str | None:
    """A hold, a weapon or a style that the book does not list, by one word."""
    word = key(words.next_word)
    is_name = word.isalpha() and word not in (*ATTRIBUTES, "y", "e") and not words.sees(DOTES)
    return words.take({word: word}) if is_name and not words.fixes(choices) else None


def _choice_refusal(words: Cursor, dote: Dote, choices: Mapping[str, str]) -> Refusal:
    offered = [first_spelling(choices, code) for code in dict.fromkeys(choices.values())]
    fixes = words.fixes(choices) or words.offers(offered)
    return Refusal("feat-choice", dote=dote, all=offered, fixes=fixes)


def _held(feats: list[AnyFeat], wanted: AnyFeat) -> AnyFeat:
    choice = getattr(wanted, "choice", None)
    for feat in reversed(feats):
        if feat.dote == wanted.dote and choice in (None, getattr(feat, "choice", None)):
            return feat
    raise Refusal("feat-not-held", dote=wanted.dote)
