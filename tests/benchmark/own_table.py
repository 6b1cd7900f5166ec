"""A table that uses house rules, a calendar with festivals, armour and items."""

MONTHS = (
    "Rime:30,Midwinter,Sleet:30,Thaw:30,Rain:30,Sowing,Bloom:30,Hay:30,Sun:30,Midsummer,Moot,"
    "Corn:30,Fruit:30,Harvest,Leaf:30,Mist:30,Wake,Dark:30"
)
TENDAY = "First,Second,Third,Fourth,Fifth,Sixth,Seventh,Eighth,Ninth,Tenth"
COMMANDS = [
    "setup short_hp=1/3 long_hp=1/2 unsafe_stamina=2 safe_stamina=1/2 long_rest=8h short_rests=2",
    f'setup months={MONTHS} weekdays={TENDAY} leap=Moot:4 start="28 Rime 1492"',
    "event Rent at=30 Rime every=month",
    'event Tithe at=1 Thaw every="3 months"',
    'event Games at=Moot every="4 years"',
    "setup soak=Armour",
    "stat all Armour 2",
    "attack all Sabre STR+1",
    'counter all potion 2 note="Red, and smells of cloves." use="heal 2d4+2"',
    'supply salve 3 note="For burns." use="heal 1 VIT"',
]
