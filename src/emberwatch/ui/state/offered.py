"""Which actions the footer and the menus offer, and in what order. The search offers them all."""

from collections.abc import Iterable, Sequence

from emberwatch.commands.registry import TOPICS
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character
from emberwatch.ui.state.key import Key
from emberwatch.ui.state.keymap import Keymap

# A narrow footer keeps those that fit, so the frequent go first.
FOOTER_IN_A_FIGHT = (
    *("next", "damage", "wound", "spend", "strike", "heal", "fight", "condition", "restore"),
    *("spend_stamina", "injure", "trance", "spend_magic", "roll"),
)
FOOTER_OTHERWISE = (
    *("damage", "check", "roll", "time", "rest", "fight", "heal", "wound", "restore", "add"),
    *("condition", "spend", "spend_stamina", "edit", "command"),
)
FOOTER_CORNER = ("undo", "menu", "palette", "help")  # undo may cross the start of a fight, and must not move

# A menu keeps the first that apply.
MOST_IN_A_MENU = 8
HARM_AND_HEALING = ("damage", "heal", "wound", "restore")
MENU_IN_A_FIGHT = (
    *(*HARM_AND_HEALING, "strike", "spend", "use", "condition", "spend_stamina", "injure", "details"),
    *("give", "remove"),
)
MENU_OF_THE_PARTY = (
    *HARM_AND_HEALING,
    "use",
    "give",
    "condition",
    "away",
    "rank",
    "raise_vital",
    "check",
    "remove",
)
MENU_OF_A_FOE = (*HARM_AND_HEALING, "use", "give", "condition", "hide", "remove", "details", "keep")
MENU_OF_SEVERAL = (*HARM_AND_HEALING, "condition", "initiative", "group", "hide", "give", "remove")
MENU_OF_THE_TABLE = ("add", "bestiary", "encounters", "fight", "rest", "correct", "share", "setup")

# The action of the other game that does the same job.
COUNTERPARTS = {"damage": "wound", "wound": "damage", "heal": "restore", "restore": "heal"}


def by_topic(keys: Iterable[Key]) -> dict[str, list[Key]]:
    """Returns the keys under the headings that the search, the help and the docs give them."""
    titles = {command.word: topic.title for topic in TOPICS for command in topic.commands}
    grouped: dict[str, list[Key]] = {}
    for key in keys:
        grouped.setdefault(titles[key.command.word] if key.command else "The screen", []).append(key)
    return grouped


def played(keymap: Keymap, campaign: Campaign) -> list[Key]:
    return [key for key in keymap.actions.values() if key.is_played(campaign)]


def for_footer(keymap: Keymap, campaign: Campaign) -> list[Key]:
    """Returns the footer's keys. They depend only on the table's games, and on whether there is a fight."""
    keys: list[Key] = []
    for name in FOOTER_IN_A_FIGHT if campaign.fight else FOOTER_OTHERWISE:
        either = (keymap.actions[it] for it in (name, COUNTERPARTS.get(name, name)))
        keys += [key for key in either if key.is_played(campaign)][:1]
    return list(dict.fromkeys(keys))


def for_menu(keymap: Keymap, campaign: Campaign, who: Sequence[Character]) -> list[Key]:
    """Returns the short menu for these characters. In a fight, what their plight calls for ends it."""
    if not who:
        return for_table(keymap, campaign)
    if len(who) > 1:
        return applying(keymap, MENU_OF_SEVERAL, campaign, who)[:MOST_IN_A_MENU]
    names = MENU_IN_A_FIGHT if campaign.fight else MENU_OF_A_FOE if who[0].is_foe else MENU_OF_THE_PARTY
    usual = applying(keymap, names, campaign, who)
    others = (name for name, key in keymap.actions.items() if campaign.fight and key.urgent)
    urgent = [key for key in applying(keymap, others, campaign, who) if key.urgent and key.urgent(who[0])]
    urgent = [key for key in urgent if key not in usual]
    return [*usual[: MOST_IN_A_MENU - len(urgent)], *urgent, keymap.actions["edit"]]


def for_table(keymap: Keymap, campaign: Campaign) -> list[Key]:
    """Returns what is most often wanted that concerns no one character."""
    return applying(keymap, MENU_OF_THE_TABLE, campaign, ())


def beyond_the_menu(keymap: Keymap, campaign: Campaign, who: Sequence[Character]) -> list[Key]:
    """Returns whatever else changes these characters."""
    listed = for_menu(keymap, campaign, who)
    others = (name for name, key in keymap.actions.items() if key.command and key.has_targets)
    return [key for key in applying(keymap, others, campaign, who) if key not in listed]


def applying(keymap: Keymap, names: Iterable[str], campaign: Campaign, who: Sequence[Character]) -> list[Key]:
    keys = (keymap.actions[name] for name in names)
    return [key for key in keys if key.is_played(campaign) and key.applies(campaign, who)]
