"""The way back to the texts that a save has had, so that undo gives the same bytes.

Each write leaves a step in history, filed under the new text: the campaign that the old text described, and
a patch that gives that text back. An edit by hand makes a text that has no steps, so it is never reversed.
"""

from bisect import bisect
from collections.abc import Callable
from functools import reduce
from itertools import accumulate, islice
from typing import NamedTuple

import msgspec

from emberwatch.model.campaign import Campaign
from emberwatch.storage.save.digests import digest

Recall = Callable[[str], str | None]
Patch = list[str | tuple[int, int]]  # new text, and ranges of the text that it is applied to

SEARCHED = 12  # texts, for an undo of several steps at once


class BackLink(NamedTuple):
    text: str  # the digest of the text that it leads to
    patch: Patch
    is_tidy: bool  # that text needs no reading: it is in the present format, and says just its campaign


_steps = msgspec.json.Decoder(dict[str, BackLink])  # by the digest of the campaign that each leads to


def remember(text: str, earlier: str, campaign: Campaign, is_tidy: bool, recall: Recall) -> dict[str, str]:
    """Returns what to store, so that `text` can go back to `earlier`, which describes this campaign."""
    key = digest(text)
    steps = _load(key, recall) | {digest(campaign): BackLink(digest(earlier), _patch(text, earlier), is_tidy)}
    latest = dict(list(steps.items())[-SEARCHED:])
    return {f"text {key}": msgspec.json.encode(latest).decode()}


def find(text: str, campaign: Campaign, recall: Recall) -> tuple[str, bool] | None:
    """Returns the nearest earlier text that describes this campaign, and whether it is tidy."""
    wanted = digest(campaign)
    routes: list[tuple[str, list[Patch]]] = [(digest(text), [])]
    for key, patches in islice(routes, SEARCHED):  # breadth first: the list grows as it is read
        steps = _load(key, recall)
        if step := steps.get(wanted):
            earlier = reduce(_apply, [*patches, step.patch], text)
            return (earlier, step.is_tidy) if digest(earlier) == step.text else None
        seen = {key for key, _ in routes}
        routes += [(it.text, [*patches, it.patch]) for it in steps.values() if it.text not in seen]
    return None


def _load(key: str, recall: Recall) -> dict[str, BackLink]:
    try:
        return _steps.decode(recall(f"text {key}") or "{}")
    except msgspec.DecodeError:  # only the layout is at stake
        return {}


def _patch(source: str, target: str) -> Patch:
    """Compares line by line, in one pass, between the start and the ending that the two share."""
    sizes = range(1, min(len(source), len(target)) + 1)
    start = bisect(sizes, False, key=lambda size: not source.startswith(target[:size]))
    ending = bisect(sizes[: len(sizes) - start], False, key=lambda size: not source.endswith(target[-size:]))
    lines = source[start : len(source) - ending].splitlines(keepends=True)
    places = dict(zip(lines, accumulate(map(len, lines), initial=start), strict=False))
    patch: Patch = [(0, start)]
    for line in target[start : len(target) - ending].splitlines(keepends=True):
        last = patch[-1]
        if isinstance(last, tuple) and source.startswith(line, last[1]):
            patch[-1] = last[0], last[1] + len(line)
        else:
            patch.append((places[line], places[line] + len(line)) if line in places else line)
    return [*patch, (len(source) - ending, len(source))]


def _apply(source: str, patch: Patch) -> str:
    return "".join(it if isinstance(it, str) else source[it[0] : it[1]] for it in patch)
