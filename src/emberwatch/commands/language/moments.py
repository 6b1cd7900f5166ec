"""Moments ahead as arguments: when an event comes, and how far the clock is to go."""

from functools import partial

from emberwatch.commands.language import quantities
from emberwatch.commands.language.context import Context
from emberwatch.commands.language.spec import Option, Param
from emberwatch.model import clock, limits
from emberwatch.model.refusal import Refusal
from emberwatch.notation import moments
from emberwatch.rules.time import agenda


def moment(context: Context, text: str) -> int:
    campaign = context.campaign
    length = partial(quantities.duration, context)
    return moments.moment(text, campaign.clock, campaign.calendar, length)


def minutes_ahead(context: Context, text: str) -> int:
    """Returns the minutes that `time` passes: a length, or until a time, a day or the `next` event."""
    campaign = context.campaign
    if text.strip().lower() == "next":
        end = agenda.first(campaign).at
    elif moments.is_moment(text, campaign.calendar):
        end = moment(context, text)
    else:
        return quantities.time_passing(context, text)
    if end - campaign.clock > limits.DURATION:
        raise Refusal(
            f"That is further than the clock moves in one step, which is {clock.span(limits.DURATION)}."
        )
    return end - campaign.clock


def fits_ahead(context: Context, text: str) -> bool:
    return quantities.fits_duration(context, text) or moments.is_moment(text, context.campaign.calendar)


def _stop(context: Context, text: str) -> int:
    campaign = context.campaign
    if text.strip().lower() == "next":
        return next((it.at for it in agenda.stops(campaign)), clock.END)
    return moment(context, text)


STOP = Option(
    "stop",
    Param("WHEN|next", _stop, lambda context, who: ["next"], fits=fits_ahead),
    "Goes no further than this, or than the next event or timer. Any rest pauses there, for `resume`.",
)
