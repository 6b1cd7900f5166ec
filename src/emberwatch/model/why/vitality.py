"""Reasons about the Vitality sheet."""

from emberwatch.model.reason import LabelName, Public, Reason


class Spent(Reason, frozen=True):
    dice: int
    pile: str
    words = "spent {dice} {pile}"
    verb = "spends", "spend", "{dice} {pile}"


class SpentOn(Reason, frozen=True):
    dice: int
    pile: str
    text: str
    words = "spent {dice} {pile} on {text}"
    verb = "spends", "spend", "{dice} {pile} on {text}"


class Trance(Reason, frozen=True):
    dice: int
    words = "Trance of {dice}"
    verb = "Trances", "Trance", "{dice}"


class Committed(Reason, frozen=True):
    dice: int
    effect: LabelName
    words = "committed {dice} to {effect}"
    verb = "commits", "commit", "{dice} to {effect}"
    public = Public.PARTY


class Released(Reason, frozen=True):
    effect: LabelName
    words = "released {effect}"
    verb = "releases", "release", "{effect}"
    public = Public.PARTY


class EffectLost(Reason, frozen=True):
    effect: LabelName
    words = "{effect} ends with its last die"
    public = Public.PARTY


class Refresh(Reason, frozen=True):
    words = "Refresh"
    is_detail = True


class Wounds(Reason, frozen=True):
    count: int
    words = "{count:#Wound}"
    verb = "takes", "take", "{count:#Wound}"
    recap = "took", "{count:#Wound}"
    adds_up = "count"
    public = Public.PARTY


class Restored(Reason, frozen=True):
    amount: int
    words = "{amount} VIT of healing"
    verb = "regains", "regain", "{amount} VIT"
    public = Public.PARTY


class Pool(Reason, frozen=True):
    dice: int
    words = "Critical Recovery Pool of {dice}"


class Unchanged(Reason, frozen=True):
    roll: str
    words = "{roll}, no change"


class Gasp(Reason, frozen=True):
    result: str
    words = "Last Gasp, a {result}"
    recap = "survived", "a Last Gasp"
    headline = "survives the Last Gasp"
    public = Public.PARTY


class Collapsed(Reason, frozen=True):
    state: str
    words = "now {state}"
    recap = "was", "left {state}"
    headline = "is {state}"
    is_alarm = True
    public = Public.PARTY
