"""The form that adds a character or edits one."""

from emberwatch.commands import forms
from emberwatch.commands.language.syntax import quote
from emberwatch.model import clock
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character, Sheet, Side
from emberwatch.model.refusal import Refusal
from emberwatch.model.value import names
from emberwatch.model.vitality_sheet import SIZES
from emberwatch.reports import sheets
from emberwatch.ui.desk import Desk
from emberwatch.ui.modes.form import Field, Form, texts

YES_OR_NO = ("no", "yes")


def adding(desk: Desk) -> Form:
    def submit(fields: list[Field]) -> None:
        if not fields[0].value:
            raise Refusal("Give the character a name.", "name")
        before = len(desk.campaign.characters)
        desk.do(f"add {quote(fields[0].value)} {forms.character_options(*texts(fields[1:]))}")
        desk.move(before - desk.place)

    fields = _fields(desk.campaign, Character(""))
    fields.insert(
        -2, Field("count", "How many", hint="4 makes Wolf1 to Wolf4. Leave it empty for one, unnumbered.")
    )
    return Form("Add a character", fields, submit)


def editing(desk: Desk) -> Form:
    character = desk.selected
    assert character

    def submit(fields: list[Field]) -> None:
        if settings := forms.character_options(*texts(fields)):
            desk.do(f"set {quote(character.name)} {settings}")

    fields = _fields(desk.campaign, character)
    fields.insert(-2, Field("dead", "Dead", YES_OR_NO[character.dead], choices=YES_OR_NO))
    return Form(f"Edit {character.name}", fields, submit)


def _fields(campaign: Campaign, character: Character) -> list[Field]:
    hint = "" if character.name else "With no dice given, the name is looked up in the bestiary."
    offered = [sheet for sheet in Sheet if sheet in campaign.sheets or character.has(sheet)]
    return [
        Field("name", "Name", character.name, hint),
        *(_health(campaign, character) if Sheet.HEALTH in offered else ()),
        *(_vitality(campaign, character) if Sheet.VITALITY in offered else ()),
        Field("side", "Side", character.side, choices=list(Side)),
        Field(
            "hidden", "Hidden", YES_OR_NO[character.hidden], "From the players' screen and recap.", YES_OR_NO
        ),
        Field("note", "Note", character.note, "Players never see it."),
    ]


def _health(campaign: Campaign, character: Character) -> list[Field]:
    sheet = character.health
    dice = {each.name: sheets.die(each) for each in sheet.abilities} if sheet else {}
    hint = "d12, d10, d8 or d6. If injured, now/healthy: d8/12."
    abilities = dict.fromkeys(names(sheet.abilities) if sheet else campaign.ability_names)
    fields = [
        *(Field(name, name, dice.get(name, ""), hint) for name in abilities),
        Field(forms.MORE_ABILITIES, "More Abilities", hint="Such as: STR=d10 DEX=d8"),
        Field("hp", "HP", sheet.hp if sheet else "", "" if sheet else "Leave it empty for full."),
        Field(
            "stamina", "Stamina", sheet.stamina if sheet else "", "" if sheet else "Leave it empty for full."
        ),
    ]
    if sheet:
        fields += [
            Field("rank", "Rank", sheet.rank),
            Field("short_rests", "Short Rests", sheet.short_rests, "Taken since the last Long Rest."),
            Field("awake", "Awake for", clock.span(sheet.awake), "Fatigue starts at 24h."),
        ]
    return fields


def _vitality(campaign: Campaign, character: Character) -> list[Field]:
    sheet = character.vitality
    basis = sheet.basis if sheet else ()
    scores = " ".join(map(str, basis)) if isinstance(basis, tuple) else ""
    which = ", ".join(campaign.setup.vitals) or "Five scores, such as 3 2 4 1 2"
    return [
        Field("vitals", "Core Vitals", scores, f"{which}."),
        Field(
            "max_vit", "or Maximum VIT", basis if isinstance(basis, int) else "", "Instead of Core Vitals."
        ),
        Field(
            "size", "Size", sheet.size if sheet else "medium", "Counts only with Core Vitals.", list(SIZES)
        ),
        Field("vit", "VIT now", sheet.vit if sheet else "", "" if sheet else "Leave it empty for full."),
    ]
