"""The shipped rules, read once for the help and the search."""

from functools import cache

from emberwatch.model.character import Sheet
from emberwatch.model.rest_rules import BOOK, RestRules
from emberwatch.reports import rulebook
from emberwatch.storage.disk import paths


@cache
def rules_by_heading(played: tuple[Sheet, ...], rules: RestRules = BOOK) -> dict[str, list[str]]:
    """Returns the passages, in Markdown, that concern these games, with any house rules marked."""
    found: dict[str, list[str]] = {}
    page = paths.shipped("docs/reference/rules.md").read_text(encoding="utf-8")
    for heading, passage in rulebook.passages(page, played, rules):
        found.setdefault(heading, []).append(passage)
    return found
