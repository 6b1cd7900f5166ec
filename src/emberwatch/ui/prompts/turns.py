"""The keys for the turn order, and for groups."""

from collections.abc import Iterator
from typing import NamedTuple

from emberwatch.commands.language.call import Call
from emberwatch.commands.language.context import Characters
from emberwatch.commands.topics import fights
from emberwatch.model.campaign import Campaign
from emberwatch.model.refusal import Refusal
from emberwatch.rules.fights import fight, grouping, places
from emberwatch.ui.prompts.asking import Asking, spoken
from emberwatch.ui.state.key import Key
from emberwatch.ui.widgets.prompt.question import Choice


@Key("n", "next", "Next turn", fights.next_, footer="next", when=fight.current, also="end turn, round")
def next_turn(_: Asking) -> Call:
    return fights.next_()


@Key("D", "delay", "Delay this turn", fights.delay, when=fight.current, also="hold, wait")
async def delay(asking: Asking) -> Call:
    campaign = asking.campaign
    if not (able := fight.yet_to_act(campaign)):
        return fights.delay()
    title = f"{places.told(campaign, fight.current(campaign).acting)} delays until after"
    choices = (Choice(place[0], places.title(campaign, place)) for place in places.of(campaign, able))
    return fights.delay(after=await asking.pick(title, choices))


@Key("J", "join", "Join the fight, or leave it", fights.join, when=fight.current, also="flee, retreat")
def join(asking: Asking) -> Call:
    return fights.leave(asking.who) if _are_fighting(asking) else fights.join(asking.who)


@Key("#", "initiative", "Give an initiative", fights.initiative_, when=fight.current)
async def initiative(asking: Asking) -> Call:
    def make(number: str) -> Call:
        if _are_fighting(asking):
            return fights.initiative_(asking.who, number)
        return fights.join(asking.who, init=number)

    if asking.amount:
        return make(asking.amount)
    return await asking.call(asking.title, make, "d20", "A number, or dice.")


def _are_fighting(asking: Asking) -> bool:
    order = fight.current(asking.campaign).order
    return all(each.name in order for each in asking.who)


class Regrouping(NamedTuple):
    call: Call
    needs_a_name: bool = False


@Key("&", "group", "Group, or ungroup", fights.group, also="crowd, mob")
async def group(asking: Asking) -> Call:
    if not (choices := list(_ways_to_group(asking.campaign, asking.who))):
        raise Refusal(f"Mark two or more to group them: {asking.session.keymap.key('mark')} marks.")
    call, needs_a_name = await asking.pick(f"Group → {spoken(asking.who)}", choices)
    return await asking.call("The group's name", lambda name: call.adding(as_=name)) if needs_a_name else call


def _ways_to_group(campaign: Campaign, who: Characters) -> Iterator[Choice[Regrouping]]:
    theirs = {each.group for each in who}
    if len(theirs) == 1 and (name := who[0].group):
        everyone = campaign.groups[name]
        if len(who) < len(everyone):
            yield Choice(Regrouping(fights.ungroup(who)), f"Take {spoken(who)} out of {name}")
        yield Choice(Regrouping(fights.ungroup(everyone)), f"Break up {name}")
        yield Choice(Regrouping(fights.group(everyone), needs_a_name=True), f"Rename {name}")
        if 1 < len(who) < len(everyone):
            yield Choice(Regrouping(fights.group(who)), f"Make {spoken(who)} a group of their own")
    elif len(members := who if len(who) > 1 else tuple(grouping.fellows(campaign, who[0]))) > 1:
        yield Choice(Regrouping(fights.group(members)), f"Group {spoken(members)}")
        yield Choice(Regrouping(fights.group(members), needs_a_name=True), "Group them, and name the group")
    for other in campaign.groups:
        if theirs != {other}:
            yield Choice(Regrouping(fights.group(who, as_=other)), f"Add {spoken(who)} to {other}")
