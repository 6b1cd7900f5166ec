"""Random command lines that mostly make sense, for property tests."""

from hypothesis import strategies as st

from tests.playing import MARA, TAM

CAST = MARA, TAM, "add Korr max_vit=3; add Wolf CON=d8 PRE=d6 max_vit=4 side=foe count=2"
WORDS = {
    "n": ["1", "2", "3", "7", "d4-2"],
    "ability": ["CON", "PRE", "STR"],
    "kind": ["short", "unsafe", "safe", "respite"],
    "time": ["5m", "30m", "3h", "8h", "17h", "2d"],
    "label": ["Ward", "arrows", '"On fire"'],
    "name": ["Ilse", "Mara", "Wolf3", '"Old Tom"', "Ka'el"],
    "die": ["d6", "d8", "d12", "d8/12", "none"],
    "yes": ["yes", "no"],
}
FORMS = """
damage {who} {n}; heal {who} {n}; stamina {who} -{n}; stamina {who} +{n}; injure {who} {ability}; mend {who}
rank {who} approved; check {who} CON+CON; spend {who} {n}; spend {who} 1 md; trance {who} {n}; refresh {who}
commit {who} {n} {label}; release {who} {label}; wound {who} {n}; wound {who} {n} take=md; restore {who} {n}
restore {who} {n} over to=used; pool {who} 0; pool {who} {n}; gasp {who} crit; gasp {who} hit
rest {kind}; rest {kind} {who} for={time}; rest {kind} aid={who} deny={other}; rest {kind} restore={n}
rest {kind} broken={who}:{time} force={other}; rest {kind} cap={who}:3/0 unsafe={other}; reduce {who} 4/1
time +{time}; time phase; time +{time} nightly=unsafe; downtime 2d {who}; plan safe {who} restore=5 go
fight; fight all roll=d20; fight {who},{other}; next; next; next; delay; order {who}; leave {who}; join {who}
add {name} CON={die} max_vit=5; add wolf; remove {who}; rename {who} {name}; hide {who}; reveal {who}
set {who} {ability}={die}; set {who} max_vit={n}; set {who} size=tiny; set {who} vit=-1; set {who} dead={yes}
set {who} side=foe; set {who} side=party; note {who} {label}; setup limits=advisory; timer {label} {time}
call {who} initiative; call party {ability}; call {who} off
condition {who} {label} for={n}r; condition {who} {label} turn={other} ends=end; clear {who} {label}; settle
condition {who} {label} for={time}; condition {who} {label} until=long; counter {who} {label} -1
counter {who} {label} 1 max=7 refill=short; counter {who} {label} off; end
condition {who} {label} {n} each=1d4; condition {who} {label} -1; tick {who} {label}
journal {label}; tell {label}
cue {who} {label} at=half; cue {who} {label} at=down; cue {who} {label} round=2; cue {who} {label} off
spend {who} 1 for={label}
group {who},{other}; group {who} as=Pack; ungroup {who}; initiative {who} {n}; join {who} init={n}
set {who} alias={name}; set {who} alias=""
secret {who} {label} {yes}; counter {who} {label} 2 secret={yes}; condition {who} "Marked by Wolf"
set {who} max_hp={n}; set {who} max_hp=none; add {name} max_hp={n}; stat {who} {label} {n}
attack {who} Bite {n} ad=1; attack {who} Bite {n} stamina=1; attack {who} Bite {n}; attack {who} Bite off
strike {who} Bite at=party deal={other}:{n} deal=half take={other}:md; pool {who} {n} recovery=yes
strike {who} Bite at={other}; strike {who} Bite at={other} deal=half; attack {who} Bite {n} deals=wounds
add {name} max_vit=3 count={n} to=Cave; prepare Cave {who}; deploy Cave; deploy Cave init={n}; discard Cave
add {name} max_hp=3 side=foe count=2 together; add Rat max_hp=2 to=Den; deploy Den fight=all roll=d20
set {who} alias=Stranger; unmask {who}; stamina {who} -1 for=parry
event {label} in={time}; event {label} at=dusk every={time}; event {label} every=month; event {label} done
event {label} off; time next; rest {kind} stop={time}; downtime 3d stop={time}
plan safe restore=5 go stop={time}; setup months=Frost:3,Thaw:2 weekdays=Ash,Elm start="2 Thaw 412"
setup months=none; setup short_hp=all long_hp=1/3 long_rest=4h short_rests=1; setup long_rest=12h
muster Cave {name} {n}; revise Cave set all max_vit={n}; revise Cave remove {name}
away {who}; away {who} rest=safe; away {who} rest=respite; back {who}; back all; set {who} fights={yes}
supply {label} {n} daily=each; supply {label} -1; supply {label} off; counter {who} {label} {n} daily=2
give {who} {other} {label}; give {who} party; give party {who} {label} 1; light {label}
rest {kind} cap={who}:half; resume; resume stop={time}; away {who} rest=none; downtime 2d eat
time +3d nightly=safe stop={time}
counter {who} {label} +3 note=Red use="heal 1d4"; supply {label} +5 use="1 Wound"; use {who} {label}
use {who} {label} on={other}; give party {who},{other} {label}; give {who} {who},{other}
check {who} CON+CON+1 vs=9; attack {who} Bite CON+1; setup soak={label}
""".strip().replace("\n", "; ")


def fill(form, chance, names):
    who = [f'"{name}"' for name in names] * 2 + ["party", "foes", "all"]
    words = {blank: chance.choice(choices) for blank, choices in WORDS.items()}
    return form.format(**words, who=chance.choice(who), other=chance.choice(who))


def any_line(chance, names):
    return fill(chance.choice(FORMS.split("; ")), chance, names)


# One seed gives a whole line, which keeps generation quick and spreads it evenly over the forms.
chances = st.randoms(use_true_random=True)
