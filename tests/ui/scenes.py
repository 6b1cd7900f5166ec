"""The main screens, as the snapshots and the pictures in screenshots/ both show them."""

from contextlib import closing, contextmanager
from random import Random
from typing import NamedTuple
from unittest.mock import patch

from emberwatch.dispatch import Store
from emberwatch.storage import new_campaigns, save_files
from emberwatch.ui.app import RefereeApp
from emberwatch.ui.watch import WatchApp
from emberwatch.web import server
from emberwatch.web.addresses import Address
from tests.phones import tap
from tests.storage.helpers import play

SIZES = {"wide": (120, 40), "narrow": (80, 24)}
FIGHT = (
    "add wolf count=2",
    "fight Korr,Wolf1,Mara,Wolf2,Ælin,Wolf3,Tam,Ka'el,Wolf4,Wren",
    "spend Korr 3",
    "damage Wolf1 9",
    "next",
    "wound Wren 6",
    "next",
    "condition Wolf2 Stunned for=1r",
)
CROWD = (
    "add Skeleton max_hp=16 side=foe count=12",
    "group Skeleton*",
    "fight party,Skeletons init=Mara:19 init=Skeletons:12 roll=d10",
    "damage Skeleton2 16",
    "damage Skeleton3-5 9",
    "condition Skeleton3,Skeleton6 Prone",
)
EVENING = (
    "tell The reeve pays 40 silver for the wolves of the Ridge Road.",
    *FIGHT,
    "damage foes 20",
    "end",
    "restore Wren 3",
    "downtime 3d",
    "rank Mara",
    "tell The ransom is due in five days, at dusk.",
)
AGENDA = (
    'setup months=Frost:30,Thaw:31 weekdays=Ash,Elm,Oak,Yew,Fir,Box,Rest start="12 Frost 412"',
    "event Ransom in=5d at=dusk",
    "event Full moon at=22 Frost 23:00 every=28d",
    "event Market at=Fir noon every=week",
    "timer torch 1h",
)


class Scene(NamedTuple):
    commands: tuple[str, ...] = ()
    keys: str = ""
    example: str | None = "ridge-road"
    watching: bool = False
    taps: tuple[tuple[str, str], ...] = ()  # whose phone, and what it sends

    def app(self):
        if self.example is None:
            return RefereeApp(None)
        save = new_campaigns.copy_example(self.example)
        play(save, *self.commands)
        if self.taps:
            with closing(Store(save)) as store:
                for at, (who, words) in enumerate(self.taps):
                    tap(store, who, words, f"tap-{at}")
        return WatchApp(save, save_files.load(save)) if self.watching else RefereeApp(str(save))


SCENES = {
    "welcome": Scene(example=None),
    "fight": Scene(FIGHT, "2a/wolf1<enter> jj 7"),
    "crowd": Scene(CROWD, "n<down> <right>"),
    "rest": Scene(keys="r3jajb2h<enter>"),
    "fatigue": Scene(("time +8h",), "<tab><enter>rjs", "salt-marsh"),
    "planner": Scene(("setup rest_healing=1", "injure Korr STR", "injure Korr CON", "injure Korr CON"), "P"),
    "form": Scene(keys="e99<enter>"),
    "attack": Scene(("add bandit", "stat Mara Armour 1", "fight Bandit,Mara,Korr"), "jE2"),
    "attack-rows": Scene(("add bandit", "stat Mara Armour 1", "fight Bandit,Mara,Korr,Tam"), "j j j E2kkh"),
    "attacks": Scene(("add bandit",), "/bandit<enter>="),
    "party": Scene(("add wolf", "damage Wolf3 16", "condition Korr Soaked for=1h"), "j"),
    "menu": Scene(keys="jjj;"),
    "search": Scene(keys="<ctrl+p>"),
    "found": Scene(keys="<ctrl+p>potion"),
    "order": Scene(keys="F15j12.5jjr"),
    "condition": Scene((*FIGHT, "condition Korr Prone"), "o"),
    "bleeding": Scene(
        (*FIGHT, 'set Wolf2 alias="Grey shape"', "condition Wolf2 Bleeding 2 each=1d4", "next"),
        "<tab><enter>",
    ),
    "details": Scene(FIGHT, "/tam<enter>l"),
    "revert": Scene(("damage Mara 9", "checkpoint the ford", "damage Mara 2", "heal party 2"), "Lgjr"),
    "correct": Scene(("damage Mara 9", "damage Mara 2", "heal party 2"), "Lgjftkorr<enter>"),
    "log": Scene((*FIGHT, "checkpoint wolves at bay", "damage Mara 9", "undo"), "L"),
    "supplies": Scene(
        ("supply rations 9 daily=each", "supply torches 6", "light torches", "away Tam rest=respite"), "$"
    ),
    "camp": Scene(("supply rations 3 daily=each", "time 22:00"), "r2V"),
    "journal": Scene((*EVENING, "journal The reeve paid in clipped coin. Korr has not noticed."), "LJ"),
    "recap": Scene(EVENING, "<ctrl+r>"),
    "agenda": Scene(AGENDA, "*<down>"),
    "stopping": Scene(AGENDA, "14Z"),
    "event": Scene(keys="*aGhosts", example="drowned-bell"),
    "help": Scene(keys="?"),
    "encounters": Scene(keys="!"),
    "encounter": Scene(keys="!e"),
    "bestiary": Scene(keys="@jjj"),
    "share": Scene(keys="<ctrl+l>"),
    "requests": Scene(
        (*FIGHT, "call Tam,Korr CON+PRE"),
        taps=(("Mara", "damage 7"), ("Tam", "check 11"), ("Ælin", "spend 1 a parry")),
    ),
    "phones": Scene(
        ("call party initiative",), "F", taps=(("Mara", "initiative 17"), ("Tam", "initiative 9"))
    ),
    "whose": Scene((*FIGHT, "setup players=act", "damage Wolf2 4"), "u", taps=(("Mara", "stamina 2"),)),
    "note": Scene(("go 1", "go 2"), "]", "drowned-bell"),
    "left-off": Scene(
        ("go 1", "tell The bell tolls under the water.", "journal Nobody has found the key.", "go 2"),
        "<ctrl+p>left off<enter>",
        "drowned-bell",
    ),
    "adventure": Scene(keys="T1d<enter><enter><enter>]", example="drowned-bell"),
    "light": Scene(keys="<ctrl+t>j2w", example="lantern-deep"),
    "players": Scene((*FIGHT, "hide Wolf4", "tell More howls, from up the ridge."), watching=True),
    "players-crowd": Scene(
        ("add Hero CON=d10 max_vit=5 count=2", "add bandit count=6", *CROWD), watching=True
    ),
    "players-vitality": Scene(example="lantern-deep", watching=True),
}


@contextmanager
def held_still():
    """The same dice and links every time, and a highlight that does not fade before the picture is taken."""
    chance = Random(7)
    with (
        patch("emberwatch.dispatch.store.Random", lambda seed=7: Random(seed)),
        patch("emberwatch.ui.widgets.roster.gauges.FLASH", 600),
        patch("emberwatch.web.links._random", lambda letters, n: "".join(chance.choices(letters, k=n))),
        patch("emberwatch.web.addresses.ranked", lambda: [Address("192.168.1.20", "wlan0")]),
        patch("emberwatch.web.server.bind_near", lambda *_: server.bind("127.0.0.1", 0)),
        patch("emberwatch.web.sharing.Sharing.address", "192.168.1.20:8421"),
    ):
        yield
