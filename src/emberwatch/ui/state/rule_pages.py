"""The shipped rules, read once for the help and the search."""

from functools import cache

from emberwatch.model.character import Sheet
from emberwatch.reports import rulebook
from emberwatch.storage.disk import paths


@cache
def rules_by_heading(played: tuple[Sheet, ...]) -> dict[str, list[str]]:
    """Returns the passages, in Markdown, that concern these games."""
    found: dict[str, list[str]] = {}
    page = paths.shipped("docs/reference/rules.md").read_text(encoding="utf-8")
    for heading, passage in rulebook.passages(page, played):
        found.setdefault(heading, []).append(passage)
    return found
