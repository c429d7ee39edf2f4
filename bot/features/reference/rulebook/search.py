"""Finding the entries that a few words may mean, however they are spelt."""

from functools import cache

from rapidfuzz.distance import OSA

from bot.core.registry import System
from bot.core.stored import Rules
from bot.grammar.spelling import near_spellings
from bot.text.line import key
from bot.ui.style import style_of
from bot.ui.topics import Topic
from bot.ui.words import has_message, say
from mechanics.refusal import Refusal

# Likeness runs from 0 to 1, which is the same words.
_BEGUN = 0.85
_ENOUGH = 0.4
# At equal likeness the game at hand comes first; then a title, an entry's words, any spelling.
_GAME_EDGE, _TITLE_EDGE, _WORDS_EDGE = 0.1, 0.02, 0.01
# Below this length a slip makes another word, as with AT and ATL.
_SHORTEST_MISSPELT = 4

Words = frozenset[str]


@cache
def every_topic() -> dict[str, Topic]:
    return {topic.id: topic for system in System for topic in style_of(system).topics}


def topic_with_id(topic_id: str) -> Topic:
    """Return the topic that a button names, which a later version may no longer have."""
    if topic_id not in every_topic():
        raise Refusal("button-gone")
    return every_topic()[topic_id]


def search(text: str, rules: Rules | None) -> list[Topic]:
    """The likeliest first. A game that the text names is preferred, or else the table's."""
    text, named = _without_game(key(text))
    preferred = named or (rules.kind if rules else None)
    words = _words(text)
    if not words:
        return chapter_openers(preferred)
    typed = [like for like in map(_resembling, words) if like]
    scores: dict[Topic, float] = {}
    for topic, name, edge in _names():
        likeness = _likeness(typed, name)
        if likeness >= _ENOUGH:
            score = likeness + edge + _GAME_EDGE * (topic.game == preferred)
            scores[topic] = max(score, scores.get(topic, 0))
    return sorted(scores, key=lambda topic: -scores[topic])


def chapter_openers(preferred: str | None) -> list[Topic]:
    """The first entry of each chapter."""
    firsts: dict[tuple[System, str], Topic] = {}
    for topic in every_topic().values():
        firsts.setdefault((topic.game, topic.chapter), topic)
    return sorted(firsts.values(), key=lambda topic: topic.game != preferred)


def _without_game(text: str) -> tuple[str, System | None]:
    text = f" {_spaced(text)} "
    for game in System:
        for name in say(f"rule-game-names-{game}").split(", "):
            if f" {name} " in text:
                return text.replace(f" {name} ", " "), game
    return text, None


def _spaced(text: str) -> str:
    """Return a text's words with one space between them, and nothing else."""
    return " ".join("".join(each if each.isalnum() else " " for each in key(text)).split())


def _words(text: str) -> Words:
    """Filler counts only where there is nothing else: DE and CON are scores too."""
    words = frozenset(_spaced(text).split())
    return words.difference(say("rule-filler").split()) or words


def _likeness(typed: list[dict[str, float]], name: Words) -> float:
    """How much of the name is in what was typed, and how much of that is in the name."""
    shared = sum([max([like.get(word, 0) for like in typed], default=0) for word in name])
    return 2 * min(shared, len(typed)) / (len(typed) + len(name))


def _resembling(word: str) -> dict[str, float]:
    """The words of the entries' names that `word` may be, each with its likeness."""
    may_be_a_slip = len(word) >= _SHORTEST_MISSPELT and word not in _vocabulary()
    close = (
        near_spellings(word, _vocabulary()) if may_be_a_slip else {word}.intersection(_vocabulary())
    )
    found = {known: _BEGUN for known in _vocabulary() if known.startswith(word)}
    return found | {
        known: max(OSA.normalized_similarity(word, known), found.get(known, 0)) for known in close
    }


@cache
def _names() -> list[tuple[Topic, Words, float]]:
    names = []
    for topic in every_topic().values():
        message = f"rule-{topic.id}.words"
        listed = say(message).split(",") if has_message(message) else []
        names.append((topic, _words(topic.title), _TITLE_EDGE))
        names += [(topic, _words(name), _WORDS_EDGE) for name in listed]
        names += [(topic, _words(name), 0.0) for name in topic.subject.spellings]
    return names


@cache
def _vocabulary() -> list[str]:
    return sorted({word for _, name, _ in _names() for word in name})
