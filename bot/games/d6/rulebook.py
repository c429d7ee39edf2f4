"""The entries of Sistema D6, and the figures that they quote."""

from collections.abc import Iterable

from bot.core.registry import System
from bot.games.d6.facts import gear_effect
from bot.games.d6.reading.settings import SETTINGS
from bot.reading.settings import APPROVAL
from bot.text.words import codes
from bot.ui.facts import adjective
from bot.ui.markup import Markup, join, number, signed
from bot.ui.topics import Subject, rows, spellings_for, topics
from bot.ui.words import say, score_label, score_name, term
from mechanics.d6 import creation, scores, sheet
from mechanics.d6.feats import BONUS_PER_RANK, Dote
from mechanics.d6.gear import ARMOUR_BONUS, BLASTS, FIREARMS, Gear, Weapon
from mechanics.d6.horror import Horror
from mechanics.d6.madness import TABLES, Row, Tier, afflictions
from mechanics.d6.modes import Mode
from mechanics.d6.rules import D6Rules

_HAND_WEAPONS = [weapon for weapon in Weapon if weapon not in (*FIREARMS, Weapon.OTHER)]
_OPTIONS = ("opportunity", "aim", "cover", "moving", "two-weapons", "dodge", "extra-attacks")

TOPICS = topics(
    System.D6,
    {
        "rolls": [
            Subject("test"),
            Subject("modes"),
            Subject("saves", ["saves"]),
            Subject("opposed", ["ties"]),
        ],
        "sheet": [
            Subject("creation", ["techniques"]),
            Subject("attributes"),
            Subject("techniques", ["techniques"], [*codes("d6.technique")]),
            Subject(
                "optional-techniques",
                ["techniques", "personal_technique"],
                spellings_for(codes("d6.optional-technique"), "sup", "tec"),
            ),
            *map(Subject, ("health", "funds", "experience")),
        ],
        "feats": [
            Subject("feats"),
            *(
                Subject(dote, spellings=spellings_for(codes("d6-sheet.dote"), dote))
                for dote in Dote
            ),
        ],
        "combat": [
            Subject("attack", ["damage"]),
            Subject("damage", ["damage", "applies_hits"]),
            *map(Subject, ("defence", "initiative", "turns", "states", "elements")),
            Subject("holds", spellings=[*codes("d6-sheet.hold")]),
            *map(Subject, (*_OPTIONS, "burst", "spray")),
        ],
        "gear": [
            Subject("weapons", spellings=spellings_for(codes("d6-sheet.weapon"), *_HAND_WEAPONS)),
            Subject("firearms", spellings=spellings_for(codes("d6-sheet.weapon"), *FIREARMS)),
            Subject("explosives", spellings=spellings_for(codes("d6-thing.type"), *BLASTS)),
            Subject("armour", spellings=spellings_for(codes("d6-thing.type"), *ARMOUR_BONUS)),
            Subject("stacks"),
            Subject("shop", ["resale"]),
            Subject("ammunition"),
        ],
        "horror": [
            Subject(
                "horror",
                ["occult"],
                [
                    *map(term, Horror),
                    *spellings_for(codes("d6.optional-technique"), scores.OCCULTISM),
                ],
            ),
            Subject("sanity"),
            Subject("madness", ["vetoes"]),
            *(
                Subject(t, spellings=spellings_for(codes("d6-sheet.affliction"), *afflictions(t)))
                for t in Tier
            ),
        ],
        "table": [
            Subject("clock"),
            Subject("rest"),
            Subject("approval", [APPROVAL.field]),
            Subject("settings", [each.field for each in (*SETTINGS, APPROVAL)]),
        ],
    },
)


def figures(rules: D6Rules) -> dict[str, object]:
    """Return what the entries quote, taken from the mechanics so that the two never differ."""
    return {
        "taken": Mode.TAKE.value_of(()),
        "base": scores.DEFENCE_BASE,
        **{code: join(*map(score_label, f), by=" + ") for code, f in scores.FORMULAS.items()},
        "health": sheet.BASE_HEALTH,
        "sanity": sheet.BASE_SANITY,
        "sanity_per_men": sheet.SANITY_PER_MEN,
        "attribute_points": creation.ATTRIBUTE_POINTS,
        "technique_points": creation.BASE_TECHNIQUE_POINTS,
        "feats": creation.STARTING_FEATS,
        "attribute_range": _span(scores.ATTRIBUTE_RANGE),
        "technique_range": _span(scores.TECHNIQUE_RANGE),
        "funds_range": _span(scores.FUNDS_RANGE),
        "attribute_adjectives": _adjectives("attributes", scores.ATTRIBUTE_RANGE),
        "technique_adjectives": _adjectives("techniques", scores.TECHNIQUE_RANGE),
        "techniques": _names_and_labels(scores.TECHNIQUES),
        "optional_techniques": _names_and_labels(scores.OPTIONAL_TECHNIQUES),
        "dotes": [*Dote],
        **{dote.value: bonus for dote, bonus in BONUS_PER_RANK.items()},
        "weapons": _weapons(_HAND_WEAPONS),
        "firearms": _weapons(FIREARMS),
        "explosives": _explosives(),
        "armours": rows((term(piece), signed(bonus)) for piece, bonus in ARMOUR_BONUS.items()),
        "horrors": rows((term(level), f"{level.dice}d6") for level in Horror),
        **{tier.value: _madness_table(tier, rules) for tier in Tier},
    }


def _span(values: range) -> Markup:
    return say("rule-span", low=values[0], high=values[-1])


def _adjectives(kind: str, values: range) -> Markup:
    return rows((number(value), adjective(System.D6, kind, value) or "") for value in values)


def _names_and_labels(codes: Iterable[str]) -> list[Markup]:
    return [Markup(f"{score_name(code)} ({score_label(code)})") for code in codes]


def _weapons(weapons: Iterable[Weapon]) -> Markup:
    return rows((term(weapon), gear_effect(Gear(weapon))) for weapon in weapons)


def _explosives() -> Markup:
    return rows(
        (term(kind), say("rule-blast", bonus=b.bonus, radius=b.radius_feet, save=b.reflexes))
        for kind, b in BLASTS.items()
    )


def _madness_table(tier: Tier, rules: D6Rules) -> Markup:
    return rows(
        (number(face), _madness_row(row, rules)) for face, row in enumerate(TABLES[tier], 1)
    )


def _madness_row(row: Row, rules: D6Rules) -> Markup:
    if isinstance(row, Tier):
        return say("rule-next-table", tier=row)
    names = [say("rule-vetoed", name=each) if each in rules.vetoes else term(each) for each in row]
    return join(*names, by=f" {say('or')} ")
