"""The forms that add a character and edit one."""

from emberwatch.commands import forms
from emberwatch.commands.language.call import Call
from emberwatch.commands.topics import roster
from emberwatch.model import clock, why
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character, Sheet, Side
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import listed
from emberwatch.model.value import names
from emberwatch.model.vitality_sheet import SIZES
from emberwatch.notation import stat_block
from emberwatch.reports import sheets
from emberwatch.ui.dialogs.forms.fields import Field
from emberwatch.ui.dialogs.forms.form import Form
from emberwatch.ui.state.session import Session

FULL = "Leave it empty for full."
CHANGE = "A number, or a change such as +5."
CUES = "One to a line, as in half: morale. Or 5: …, down: … and round 3: …"
ATTACKS, REST = "Attacks and facts", "Rank and rest"  # the tabs after the first
COSTS = {Sheet.VITALITY: "ad=2", Sheet.HEALTH: "stamina=1"}
PAID_FROM = {Sheet.VITALITY: "a Maximum VIT", Sheet.HEALTH: "a CON die"}


class CharacterForm(Form):
    """The fields of any character, on the roster or not. A subclass says what `accept` does with them."""

    LEADING: tuple[str, ...] = ("name",)  # the fields that come before the rest

    def __init__(
        self, session: Session, title: str, character: Character, extra: Field | None, first: str = ""
    ) -> None:
        campaign = session.campaign
        offered = [sheet for sheet in Sheet if sheet in campaign.sheets or character.has(sheet)]
        hint = "" if character.name else "With no dice given, the name is looked up in the bestiary."
        self._character, self._abilities = (
            character,
            names(character.abilities) or list(campaign.ability_names),
        )
        fields = [
            Field("name", "Name", character.name, hint),
            *(_health(self._abilities, character) if Sheet.HEALTH in offered else ()),
            *(_vitality(campaign, character) if Sheet.VITALITY in offered else ()),
            Field("side", "Side", character.side, choices=list(Side)),
            *([extra] if extra else ()),
            Field(
                "fights", "Fights", character.fights, "If not, they stay out of initiative, as a mule does."
            ),
            Field("hidden", "Hidden", character.hidden, "From the players' screen and recap."),
            Field(
                "alias",
                "Alias",
                character.alias,
                "The only name that players see. Empty it to reveal the real one.",
            ),
            Field("note", "Note", character.note, "Players never see it.", lines=True),
            *_stat_block(character, campaign),
            *_rest(character),
        ]
        fields.sort(key=lambda field: field.word not in self.LEADING)
        super().__init__(session, title, fields, first)

    def with_changes(self, call: Call, but_for: str = "") -> Call:
        values = {word: text for word, text in self.values.items() if word != but_for}
        return forms.with_character_changes(call, self.values_at_first, values)

    def addition(self, noun: str) -> Call:
        """Returns the call that adds whoever the form describes."""
        if not (name := self.values["name"].strip()):
            raise Refusal(f"Give the {noun} a name.", "name")
        return self.with_changes(roster.add(name), but_for="name")

    def field_at_fault(self, refusal: Refusal) -> str | None:
        """Returns the field to mark. An Ability with no field of its own was typed among the others."""
        if refusal.field and refusal.field.isupper() and refusal.field not in self.values_at_first:
            return forms.MORE_ABILITIES
        return refusal.field


class AddForm(CharacterForm):
    def __init__(self, session: Session) -> None:
        hint = "4 makes Wolf1 to Wolf4. Leave it empty for one, unnumbered."
        super().__init__(session, "Add a character", Character(""), Field("count", "How many", hint=hint))

    def accept(self) -> None:
        events = self.session.do(self.addition("character"))
        self.session.select(next(event.who for event in events if event.has(why.Added)))


class EditForm(CharacterForm):
    def __init__(self, session: Session) -> None:
        character = session.selected
        assert character
        # Never in the Name, where a word typed by a slip would rename them.
        first = "hp" if character.health else "vit"
        super().__init__(
            session, f"Edit {character.name}", character, Field("dead", "Dead", character.dead), first
        )

    def accept(self) -> None:
        self.do_if_changed(roster.set_(self._character.name))


class MarkedAttacksForm(Form):
    """The attacks and facts of one who is marked. A field that is changed goes to them all."""

    def __init__(self, session: Session) -> None:
        self._who = names(marked := session.targets)
        model = next((each for each in marked if each == session.selected), marked[0])
        title = f"Attacks and facts of {listed(self._who, 'and', most=3)}"
        super().__init__(session, title, _stat_block(model, session.campaign))

    def accept(self) -> None:
        if (call := self.with_changes(roster.set_(self._who))).options:
            self.session.do(call)
            self.session.marks = set()


def attacks_form(session: Session) -> Form:
    return MarkedAttacksForm(session) if session.marks else EditForm(session).opening_on(ATTACKS)


def _health(abilities: list[str], character: Character) -> list[Field]:
    dice = {each.name: sheets.die(each) for each in character.abilities}
    hint = "d12, d10, d8 or d6; for a foe, d20 or d4 too. If injured, now/healthy: d8/12."
    fields = [Field(name, name, dice.get(name, ""), hint) for name in abilities]
    fields.append(Field(forms.MORE_ABILITIES, "More Abilities", hint="Such as: STR=d10 DEX=d8"))
    sheet = character.health
    max_hp = str(sheet.hp_dice or sheet.given_max_hp) if sheet and sheet.given_max_hp else ""
    has_hp = sheet and not (sheet.hp_dice and sheet.hp == sheet.max_hp)
    return [
        *fields,
        Field("hp", "HP", str(sheet.hp), CHANGE) if sheet and has_hp else Field("hp", "HP", hint=FULL),
        Field(
            "max_hp",
            "Maximum HP",
            max_hp,
            "Empty, it follows CON. A foe needs only this: 9, or 2d8.",
        ),
        Field("stamina", "Stamina", str(sheet.stamina), CHANGE)
        if sheet and not sheet.is_hp_alone
        else Field("stamina", "Stamina", hint=FULL),
    ]


def _rest(character: Character) -> list[Field]:
    if (sheet := character.health) is None or sheet.is_hp_alone:
        return []
    return [
        Field("rank", "Rank", str(sheet.rank), tab=REST),
        Field("short_rests", "Short Rests", str(sheet.short_rests), "Since the last Long Rest.", tab=REST),
        Field("awake", "Awake for", clock.span(sheet.awake), "Fatigue starts at 24h.", tab=REST),
    ]


def _stat_block(character: Character, campaign: Campaign) -> list[Field]:
    played = [sheet for sheet in COSTS if campaign.only_game in (None, sheet)]
    can_pay = {Sheet.VITALITY: character.vitality, Sheet.HEALTH: character.abilities}
    terms = [COSTS[it] if can_pay[it] else f"{COSTS[it]} (with {PAID_FROM[it]})" for it in played]
    if len(played) > 1:
        terms.append("deals=wounds")
    attacks, stats = stat_block.attack_lines(character.attacks), stat_block.stat_lines(character.stats)
    hint = f"One to a line, as in Sabre: 1d8+2. You may add {listed(terms)}."
    return [
        Field("attacks", "Attacks", attacks, hint, lines=True, tab=ATTACKS),
        Field("stats", "Facts", stats, "One to a line, as in Armour: 2.", lines=True, tab=ATTACKS),
        Field("cues", "Cues", "\n".join(map(str, character.cues)), CUES, lines=True, tab=ATTACKS),
    ]


def _vitality(campaign: Campaign, character: Character) -> list[Field]:
    sheet = character.vitality
    basis = sheet.basis if sheet else ()
    scores, most = ("", str(basis)) if isinstance(basis, int) else (" ".join(map(str, basis)), "")
    hint = f"{', '.join(campaign.setup.vitals) or 'Five scores, such as 3 2 4 1 2'}."
    if scores:
        hint += " To raise one, click it or reach it with ← and →, and change its score."
    return [
        Field("vitals", "Core Vitals", scores, hint),
        Field("max_vit", "or Maximum VIT", most, "Instead of Core Vitals."),
        Field(
            "size", "Size", sheet.size if sheet else "medium", "Counts only with Core Vitals.", list(SIZES)
        ),
        Field("vit", "VIT now", str(sheet.vit)) if sheet else Field("vit", "VIT now", hint=FULL),
    ]
