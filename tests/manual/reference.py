"""`python -m tests.manual.reference` rewrites keys.md and commands.md in docs/reference from the tables."""

from pathlib import Path

from emberwatch.commands.registry import TOPICS
from emberwatch.ui.screens.keys import KEYS
from emberwatch.ui.state.key_advice import ADVICE
from emberwatch.ui.state.offered import by_topic

DOCS = Path(__file__).parents[2] / "docs"
REFERENCE = DOCS / "reference"
MARK = "<!-- From here on, this page is written by: python -m tests.manual.reference -->"


def table(headings, rows):
    cells = ([cell.replace("|", "\\|") for cell in row] for row in [headings, ["---"] * len(headings), *rows])
    return "\n".join(f"| {' | '.join(row)} |" for row in cells)


def keys():
    for title, advice in ADVICE.items():
        yield from (f"## {title}", advice)
    yield "## Every key"
    yield table(["Topic", "Key", "Does", "Name in settings"], key_rows())


def key_rows():
    for title, group in by_topic(KEYS.values()).items():
        for at, key in enumerate(group):
            topic = f"**{title}**" if at == 0 else ""
            yield [topic, f"`{key.default}`" if key.default else "none", key.help, f"`{key.name}`"]


def commands():
    for topic in TOPICS:
        yield f"## {topic.title}"
        yield table(
            ["Command", "Does", "Example"],
            ([f"`{it.usage}`", it.help, f"`{it.example}`"] for it in topic.commands),
        )
        options = {}
        for command in topic.commands:
            for option in command.options:
                options.setdefault((str(option), option.help + " May be repeated." * option.many), []).append(
                    command.word
                )
        if options:
            rows = ([f"`{option}`", ", ".join(words), text] for (option, text), words in options.items())
            yield table(["Option", "Of", "Means"], rows)


PAGES = {REFERENCE / "keys.md": keys, REFERENCE / "commands.md": commands}


def current(page):
    """The page's own introduction, and then what the table says today."""
    introduction = page.read_text(encoding="utf-8").partition(MARK)[0]
    return introduction + "\n\n".join([MARK, *PAGES[page]()]) + "\n"


if __name__ == "__main__":
    for page in PAGES:
        page.write_text(current(page), encoding="utf-8")
