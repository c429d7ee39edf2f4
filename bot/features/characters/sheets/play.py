"""Create, edit, choose and retire characters."""

from dataclasses import replace
from typing import Self

from bot.core import names
from bot.core.context import Attempt, Result
from bot.core.descriptions import Description
from bot.core.events import CharacterEvent, Event, Secrecy
from bot.core.games import AnyGame, game_of
from bot.core.secrets import secrecy_of_sheet
from bot.core.stored import Rules, Sheet
from bot.core.table import Character, Member, Table, Who
from bot.core.view import Redactable, View
from bot.text.portraits import is_upload
from mechanics.dice.source import Faces
from mechanics.pools import Gauge
from mechanics.refusal import Refusal
from mechanics.sheet import without
from mechanics.things import Thing


class Created(Redactable, kind="created"):
    """A new character. `faces` are the dice that its creation rolled."""

    character: Character
    rules: Rules
    faces: Faces = ()
    # Whether the sheet breaks a creation rule. Set only in the redacted event.
    is_irregular: bool = False

    @property
    def who(self) -> Who:
        return self.character.who

    @property
    def subjects(self) -> tuple[Who, ...]:
        return (self.who,)

    def redacted_for(self, view: View) -> Self:
        """Return only the name and whether the sheet keeps the rules, for others to see."""
        character, game = self.character, game_of(self.rules)
        if view.sees_everything:
            return self
        named = Character(
            id=character.id,
            name=character.name,
            owner=character.owner,
            sheet=game.blank,
        )
        return replace(
            self, character=named, faces=(), is_irregular=any(game.schema.problems(character.sheet))
        )


class Edited(Event, kind="edited"):
    """A change to a character, of any kind."""

    before: Character
    after: Character
    rules: Rules
    reason: str = ""

    @property
    def who(self) -> Who:
        return self.after.who

    @property
    def subjects(self) -> tuple[Who, ...]:
        return (self.who,)

    @property
    def has_secret_command(self) -> bool:
        # The file that was attached still has its metadata.
        is_uploaded = is_upload(self.after.portrait) and self.before.portrait != self.after.portrait
        held = game_of(self.rules).belongings(self.after.sheet)
        effects = filter(None, [each.thing.effect for each in held])
        may_name_secret = any(effect.gives_secret_state for effect in effects)
        return is_uploaded or may_name_secret or self.before.notes != self.after.notes


class Chosen(CharacterEvent, kind="chosen"):
    """A player makes one of their characters the active one."""


class Retired(CharacterEvent, kind="retired"):
    # The character that its player goes on with.
    successor: Who | None = None


def create(ctx: Attempt, new: Description, player: tuple[int, str] | None = None) -> Result:
    """Put a new character in play. `player` is the id and name of whoever the GM makes it for."""
    table, owner = find_owner(ctx, player)
    names.check_free(ctx, new.character.name)
    problems = list(ctx.game.schema.problems(new.character.sheet))
    if problems and not new.is_forced:
        raise Refusal("sheet-problems", problems=problems)
    sheet, faces = ctx.game.schema.roll_new_sheet(new.character.sheet, new.mode, ctx.dice)
    return add_to_table(
        ctx.with_table(table), owner, replace(new.character, id=ctx.id, sheet=sheet), faces
    )


def find_owner(ctx: Attempt, player: tuple[int, str] | None) -> tuple[Table, Member]:
    """Return the owner of a new character, and the table with that person as a member."""
    if player is None or player[0] == ctx.actor.user_id:
        return ctx.table, ctx.actor
    ctx.require_gm()
    return ctx.table.with_member(*player, ctx.id + 1)


def add_to_table(ctx: Attempt, owner: Member, character: Character, faces: Faces = ()) -> Result:
    """Put a new character on the table, as its owner's active one."""
    character = replace(character, owner=owner.id, joined=ctx.table.sequence)
    if ctx.scene and owner.id not in ctx.table.playing:
        # Or a newcomer would be left out of everything that goes on here.
        character = character.with_scene(ctx.scene)
    table = ctx.table.with_characters(character)
    table = replace(table, playing={**table.playing, owner.id: character.id})
    return Result(
        table, Created(character=character, rules=table.rules, faces=faces), Secrecy.PRIVATE
    )


def rewrite(ctx: Attempt, before: Character, after: Character, reason: str = "") -> Result:
    """Replace a character with its edited self. An edit to a secret thing is secret too."""
    if after == before:
        raise Refusal("nothing-changes")
    for name in after.all_names:
        if name not in before.all_names:
            names.check_free(ctx, name, but=before.id)
    event = Edited(before=before, after=after, rules=ctx.table.rules, reason=reason)
    secrecy = secrecy_of_sheet(before)
    if before.secret_things and before.has_secret_thing(*changed_things(ctx.game, before, after)):
        secrecy = Secrecy.CONFIDED
    return Result(ctx.table.with_characters(after), event, secrecy)


def changed_things(game: AnyGame, before: Character, after: Character) -> list[str]:
    """Return the names of the things that an edit changes, takes in hand or puts away."""

    def listed(sheet: Sheet) -> list[tuple[str, Thing, bool]]:
        sheathed = game.sheathed(sheet)
        return [(each.name, each.thing, each.name in sheathed) for each in game.belongings(sheet)]

    had, has = listed(before.sheet), listed(after.sheet)
    changed = [each for each in (*had, *has) if (each in had) != (each in has)]
    return [name for name, _, _ in changed]


def use(ctx: Attempt, name: str) -> Result:
    """Make the named character its owner's active one."""
    return activate(ctx, names.find_own(ctx, name, retired=True))


def activate(ctx: Attempt, character: Character) -> Result:
    """Make a character its owner's active one, bringing it back if it was retired."""
    if character.owner is None:
        raise Refusal("is-npc", name=character.name)
    if ctx.table.playing.get(character.owner) == character.id:
        raise Refusal("already-active", name=character.name)
    table = ctx.table.with_characters(replace(character, is_retired=False))
    table = replace(table, playing={**table.playing, character.owner: character.id})
    return Result(table, Chosen(who=character.who))


def bring_back(ctx: Attempt) -> Result:
    """Make active again the character that the context's action retired."""
    who = ctx.action.event_as(Retired).who
    ctx.require_control(who)
    return activate(ctx, ctx.existing_character(who))


def retire(ctx: Attempt, name: str | None) -> Result:
    """Retire a character. If it was active, its owner goes on with their newest other one."""
    character = names.find_own(ctx, name)
    if character.owner is None:
        raise Refusal("is-npc", name=character.name)
    if name is None:
        raise Refusal("confirm-retiring", fixes=[character.name])
    table, owner = ctx.table.with_characters(replace(character, is_retired=True)), character.owner
    if table.playing.get(owner) != character.id:
        return Result(table, Retired(who=character.who))
    others = [each for each in table.all_characters if each.owner == owner and not each.is_retired]
    playing = {**table.playing, owner: others[-1].id} if others else without(table.playing, owner)
    event = Retired(who=character.who, successor=others[-1].who if others else None)
    return Result(replace(table, playing=playing), event)


def held_pools(sheet: Sheet) -> tuple[Gauge, ...]:
    """Return a reading of each pool that has a maximum or any points."""
    return tuple(gauge for gauge in map(sheet.gauge, sheet.pool_specs) if gauge.size or gauge.left)
