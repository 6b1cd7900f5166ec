"""Tables in many states, to measure and to look at."""

from tests.playing import MARA, TAM
from tests.web.serving import Served

HOSTILE = "<img><b>bold</b><!--", "</li><script>x()</script>", "&amp;{{7*7}}'><i>"
ARABIC, HEBREW = "مريم", "דוד"
THREE = (
    'setup name="The Ridge Road"; add Mara CON=d10 PRE=d8 STR=d10 max_vit=6; '
    "add Korr CON=d10 PRE=d10 STR=d12 max_vit=7; add Ælin CON=d8 PRE=d12 STR=d8 max_vit=8; "
    "counter Mara arrows 14/20; time +2d; time 14:30; set party awake=8h"
)
FIVE = f"{THREE}; add Tam CON=d10 PRE=d8 STR=d12 max_vit=6; add Wren CON=d8 PRE=d10 STR=d8 max_vit=5"
EIGHT = (
    f"{FIVE}; add Ka'el CON=d12 PRE=d8 STR=d10 max_vit=10; add Isaura CON=d8 PRE=d10 STR=d8 max_vit=9; "
    'add "Old Brannoch" CON=d10 PRE=d10 STR=d10 max_vit=6'
)
BATTERED = (
    "trance Ælin 3; commit Ælin 1 Ward; injure Tam PRE; injure Tam CON; damage Tam 11; stamina Tam -6; "
    "stamina Mara -3; damage Korr 3; condition Korr Frightened 2; wound Mara 1; "
    "damage Mara 6; wound Wren 6; pool Wren 2; tell The rope bridge groans under the weight."
)
FOES = [
    *("Bandit Captain", "Hooded figure", "Pale Crawler", "Ogre", "Marsh Hag", "Tollman", "Dire Wolf"),
    *("Cave Bear", "Cultist", "Bog Wight", "Ash Ghoul", "Archer", "Stone Warden", "Harpy"),
    *("Grave Hound", "Witch", "Troll", "Spider", "Knight", "Shade"),
]
TWENTY = "; ".join(f'add "{name}" max_hp=10 side=foe' for name in FOES)
TABLES = {
    "empty": "",
    "pair": f"{MARA}; {TAM}; counter Mara arrows 12/20",
    "camp": f'{THREE}; setup months=Frost:30,Thaw:31 weekdays=Moonday,Ashday start="3 Thaw 412"; '
    "supply rations 20 daily=each; supply torches 6; damage Mara 9; rest short; away Korr rest=safe; "
    "tell The ransom is due at dusk, at the old mill.",
    "items": f'{THREE}; counter Mara "healing potion" 2 note="Red, and smells of cloves." use="heal 2d4+2"; '
    'counter Mara "brass key" 1 note="From the toll house."; supply salve 3 use="heal 1 VIT"; '
    f'counter Mara "{HOSTILE[0]}" 1 note="{HOSTILE[1]}" use=glows; add "{"W" * 40}" CON=d8; '
    "call Mara CON+PRE+1 vs=10",
    "health": "add Odo CON=d10 PRE=d8; add Sefa CON=d8 PRE=d12; add Pike CON=d12 PRE=d8; add Mule max_hp=9; "
    "injure Odo PRE; damage Sefa 16; set Pike dead=yes",
    "vitality": "add Isaura max_vit=8; add Dunmar max_vit=10; add Quill max_vit=4; "
    "add Crawler max_vit=5 side=foe; fight; trance Isaura 2; spend Dunmar 3; wound Quill 5; pool Quill 0",
    "gasp": f"{THREE}; fight Korr,Mara,Ælin; wound Mara 7; pool Mara 0; next; call Mara Perception",
    "death": f"{THREE}; fight Mara,Korr,Ælin; wound Korr 8; pool Korr 0; next; gasp Korr miss",
    "fight": f'{FIVE}; add "Bandit Captain" max_hp=24 side=foe; add Skeleton max_hp=16 side=foe count=8; '
    "group Skeleton1,Skeleton2,Skeleton3,Skeleton4,Skeleton5,Skeleton6,Skeleton7,Skeleton8; "
    "fight Korr,Mara,Bandit,Ælin,Skeletons,Tam,Wren; damage Bandit 7; condition Bandit Prone; "
    f"damage s2,s5 16; damage s3 9; damage s7 4; spend Korr 2; {BATTERED}",
    "full": f"{EIGHT}; {TWENTY}; fight; next; damage Ogre,Troll,Witch,Stone,Bandit 6; damage Harpy,Shade 10; "
    "damage Archer,Knight 2; condition Ogre,Hooded Prone; condition Troll Burning 2; "
    f"supply rations 40 daily=each; {BATTERED}",
    "rtl": f"setup name=الطريق; add {ARABIC} CON=d10 PRE=d8 max_vit=5; add {HEBREW} CON=d8 max_vit=4; "
    f"add ذئب max_hp=9 side=foe count=4; counter {ARABIC} سهام 12/20; supply מים 6; fight; "
    f"condition {HEBREW} מורעל 2; trance {ARABIC} 1; commit {ARABIC} 1 درع; call party إدراك; "
    f"tell הגשר נופל, רוצו!; damage {ARABIC} 4",
    "hostile": "; ".join(
        [
            f'setup name="{HOSTILE[1]}"; add "{"W" * 40}" CON=d8 max_vit=10',
            *(
                f'add "{it}" CON=d8 max_vit=3; condition party "{it}"; counter party "{it}" 30'
                for it in HOSTILE
            ),
            f'add "{"M" * 40}" max_hp=9 side=foe; add Imp max_hp=9 side=foe alias="{HOSTILE[0]}"',
            f"fight; tell {HOSTILE[1]}",
        ]
    ),
}


def serve(folder, table):
    return Served(folder / f"{table}.toml", TABLES[table])
