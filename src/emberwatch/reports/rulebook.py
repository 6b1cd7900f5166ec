"""The rules page of the manual, as one table's help shows it."""

import re
from collections.abc import Collection, Iterator

from emberwatch.model.character import Sheet
from emberwatch.model.rest_rules import BOOK, RestRules

BETWEEN_PASSAGES = re.compile(r"\n{2,}|\n(?=- )")
COMMENT = re.compile(r"\s*<!--(.*?)-->")


def passages(page: str, played: Collection[Sheet], rules: RestRules = BOOK) -> Iterator[tuple[str, str]]:
    """Yields each paragraph, table and ruling as Markdown, after its heading.

    A heading or a passage that ends in `<!-- health -->` or the like needs all the games named there.
    One that names a rule there, as in `<!-- long_rest -->`, is followed by any house rule that replaces it.
    """
    heading, section_shown = "", True
    for block in BETWEEN_PASSAGES.split(page.strip()):
        named = " ".join(COMMENT.findall(block)).split()
        shown = all(game in played for game in Sheet if game in named)
        text = COMMENT.sub("", block)
        if text.startswith("#"):
            heading, section_shown = text.lstrip("# "), shown
        elif text and shown and section_shown:
            differences = rules.differences(named)
            yield heading, f"{text}\n\n**Your house rules:** {differences}." if differences else text
