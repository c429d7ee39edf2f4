"""Finding the rulebook's topics that a few words may mean, however they are spelt."""

from collections.abc import Sequence
from functools import cache

from rapidfuzz.distance import OSA

from bot.core.registry import PUBLISHED, System
from bot.core.stored import Rules
from bot.grammar.spelling import near_spellings
from bot.text.line import key
from bot.ui.style import style_of
from bot.ui.topics import Topic
from bot.ui.words import has_message, say
from mechanics.refusal import Refusal

# Likeness runs from 0, for nothing in common, to 1, for the same words.
_LIKENESS_OF_A_PREFIX = 0.85
_LEAST_LIKENESS = 0.4
# At equal likeness the game at hand comes first; then a title, a topic's words, any spelling.
_GAME_BONUS = 0.1
_TITLE_BONUS = 0.02
_WORDS_BONUS = 0.01
# Below this length a slip makes another word, as with AT and ATL.
_SHORTEST_MISSPELT = 4


@cache
def every_topic() -> dict[str, Topic]:
    """Return the topics of both games, by id."""
    return {topic.id: topic for system in System for topic in style_of(system).topics}


def topic_with_id(topic_id: str) -> Topic:
    """Return the topic that a button names, which a later version may no longer have."""
    if topic_id not in every_topic():
        raise Refusal("button-gone")
    return every_topic()[topic_id]


def chapter_openers(preferred_game: str | None) -> list[Topic]:
    """Return the first topic of each chapter, beginning with one game's."""
    firsts: dict[tuple[System, str], Topic] = {}
    for topic in every_topic().values():
        firsts.setdefault((topic.game, topic.chapter), topic)
    return sorted(firsts.values(), key=lambda topic: topic.game != preferred_game)


def search(text: str, rules: Rules | None) -> list[Topic]:
    """Return the topics that a text may mean, the likeliest first.

    A game that the text names is preferred, or else the table's: `iniciativa en d6` finds D6's
    «Iniciativa» before Fantasía's.
    """
    text, named_game = _split_off_game(text)
    preferred_game = named_game or (rules.kind if rules else None)
    words = _search_words(text)
    if not words:
        return chapter_openers(preferred_game)

    # A word that is like none of the book's counts neither for nor against a topic.
    typed = [similar for similar in map(_similar_words, words) if similar]
    scores: dict[Topic, float] = {}
    for topic, name, bonus in _topic_names():
        score = _likeness(typed, name)
        if score >= _LEAST_LIKENESS:
            if topic.game == preferred_game:
                score += _GAME_BONUS
            scores[topic] = max(score + bonus, scores.get(topic, 0))
    return sorted(scores, key=lambda topic: -scores[topic])


def names_a_game(text: str) -> bool:
    return _split_off_game(text)[1] is not None


def lines_with(text: str, lines: Sequence[str]) -> list[str]:
    """Return the lines of a table's own rules in which each word of a text begins one of theirs."""
    wanted = _search_words(text)
    return [
        line
        for line in lines
        if all(any(own.startswith(word) for own in _all_words(line)) for word in wanted)
    ]


def _split_off_game(text: str) -> tuple[str, System | None]:
    """Return a text without the name of a game, and that game."""
    padded = f" {' '.join(_all_words(text))} "
    for game in PUBLISHED:
        for name in say(f"rule-game-names-{game}").split(", "):
            if f" {name} " in padded:
                return padded.replace(f" {name} ", " "), game
    return text, None


def _all_words(text: str) -> list[str]:
    return "".join(each if each.isalnum() else " " for each in key(text)).split()


def _search_words(text: str) -> set[str]:
    """Return a text's words less the filler, unless it is all filler: DE and CON are scores too."""
    words = set(_all_words(text))
    return words.difference(say("rule-filler").split()) or words


def _similar_words(word: str) -> dict[str, float]:
    """Return the words of the topics' names that a typed word may be, each with its likeness."""
    vocabulary = _vocabulary()
    similar = {known: _LIKENESS_OF_A_PREFIX for known in vocabulary if known.startswith(word)}
    if word in vocabulary:
        similar[word] = 1
    elif len(word) >= _SHORTEST_MISSPELT:
        for known in near_spellings(word, vocabulary):
            similar[known] = max(OSA.normalized_similarity(word, known), similar.get(known, 0))
    return similar


def _likeness(typed: list[dict[str, float]], name: set[str]) -> float:
    """Return how much of a name is in what was typed, and of that in the name (Dice's index)."""
    shared = sum(max([similar.get(word, 0) for similar in typed], default=0) for word in name)
    return 2 * min(shared, len(typed)) / (len(typed) + len(name))


@cache
def _topic_names() -> list[tuple[Topic, set[str], float]]:
    """Return every name of every topic: the topic, the name's words, and its bonus."""
    names = []
    for topic in every_topic().values():
        message = f"rule-{topic.id}.words"
        listed = say(message).split(",") if has_message(message) else []
        names.append((topic, _search_words(topic.title), _TITLE_BONUS))
        names += [(topic, _search_words(name), _WORDS_BONUS) for name in listed]
        names += [(topic, _search_words(name), 0.0) for name in topic.subject.spellings]
    return names


@cache
def _vocabulary() -> list[str]:
    return sorted({word for _, name, _ in _topic_names() for word in name})
