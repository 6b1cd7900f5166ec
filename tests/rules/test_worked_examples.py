import pytest

from tests.playing import MARA, Table

WOUNDED = "injure Mara PRE; injure Mara STR"
SPENT = "spend Mara 5; wound Mara 1; refresh Mara"


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("damage Mara 9; injure Mara CON", "hp=15 max_hp=20 stamina=10 max_stamina=10"),
        (f"{WOUNDED}; injure Mara STR", "dead=True"),
        (f"{WOUNDED}; rest safe", "PRE=d6 STR=d8"),
        (f"{WOUNDED}; rest safe aid=Mara", "PRE=d8 STR=d8"),
        (f"{WOUNDED}; rest respite", "PRE=d8 STR=d10 day=2 time=06:00"),
        (
            "injure Mara CON; injure Mara CON; stamina Mara -8; rest safe",
            "CON=d10 hp=20 max_hp=20 stamina=7 max_stamina=10",
        ),
        ("damage Mara 23; rest short; rest short", "hp=13 time=07:00"),
        ("damage Mara 20; rest safe for=3h", "hp=16 short_rests=1 time=09:00"),
        ("rest unsafe; damage Mara 20; rest unsafe", "hp=16 time=18:00"),
        ("rest unsafe; time +17h; damage Mara 20; rest unsafe", "hp=24 day=2 time=12:00"),
        ("time +30h", "fatigue=2"),
        (SPENT, "ready=4 wounded=1 vit=4"),
        (f"{SPENT}; restore Mara 3", "ready=5 vit=5"),
        ("trance Mara 3; commit Mara 2 Ward; spend Mara 1; wound Mara 3", "committed=2 wounded=3 vit=2"),
        ("restore Mara 2 over", "vit=7"),
        ("restore Mara 2 over; wound Mara 3", "vit=4"),
        ("restore Mara 2 over; wound Mara 3; restore Mara 3", "vit=5"),
        ("wound Mara 7; pool Mara 0; gasp Mara hit", "vit=-2 wounded=5 state=deceased"),
        (
            "add Wolf max_vit=3 side=foe count=2; fight; spend Mara 2; wound Wolf1 3; next; next",
            "turn=Mara round=2 ready=5",
        ),
    ],
)
def test_worked_example(script, expected):
    Table(MARA, script).reads(expected)
