"""What the screen remembers of the mouse."""

from dataclasses import dataclass, field

from emberwatch.model.character import Character

Part = tuple[str, str]  # of a sheet, that a click uses: its kind, and its name


@dataclass
class Mouse:
    is_used: bool = False
    selected: str | None = None  # by a click
    part: Part | None = None  # under the last single click
    # By id, as they were before their parts were clicked. Their tags keep those places until the next key.
    before: dict[str, Character] = field(default_factory=dict)
