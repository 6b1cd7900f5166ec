"""The user's settings file: theme, keys and the like. A mistake in it is reported and never stops play."""

from collections.abc import Callable
from dataclasses import dataclass, field

import tomlkit

from emberwatch import notation
from emberwatch.model.refusal import Refusal, concerning, unknown
from emberwatch.notation.public_url import public_url
from emberwatch.storage import toml_text
from emberwatch.storage.disk import files, paths
from emberwatch.storage.save.schema.codecs import entries, text

THEMES = ("ember", "light")


@dataclass
class Settings:
    theme: str = THEMES[0]
    ascii: bool = False
    public_url: str = ""
    keys: dict[str, str] = field(default_factory=dict)  # what each renamed action is bound to
    problems: list[str] = field(default_factory=list)


READERS: dict[str, Callable[[object], object]] = {
    "theme": lambda value: notation.one_of(text(value), "a theme", THEMES),
    "ascii": lambda value: notation.yes_or_no(text(value)),
    "public_url": lambda value: public_url(text(value)),
    "keys": lambda value: {name.lower(): text(key) for name, key in entries(value).items()},
}


def load() -> Settings:
    settings, path = Settings(), paths.settings()
    try:
        with concerning(path):
            written = toml_text.parse(toml_text.decode(files.read(path) or b""))
    except Refusal as refusal:
        return Settings(problems=[str(refusal)])
    for key, value in written.items():
        try:
            if key not in READERS:
                raise unknown(key, "a setting", READERS)
            with concerning(key):
                setattr(settings, key, READERS[key](value))
        except Refusal as refusal:
            settings.problems.append(f"{path}: {refusal}")
    return settings


def remember_theme(theme: str) -> None:
    _remember("theme", theme)


def remember_public_url(url: str) -> None:
    _remember("public_url", url)


def _remember(key: str, value: str) -> None:
    path = files.locate(paths.settings())
    with files.Lock(path).held(files.PATIENCE), concerning(path):
        written = toml_text.decode(files.read(path) or b"")
        toml_text.parse(written)  # a half-edited file is left alone
        document = tomlkit.parse(written.lstrip(toml_text.BOM))
        document[key] = value
        files.replace(path, document.as_string().encode())
