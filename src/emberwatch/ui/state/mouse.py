"""What the screen remembers of the mouse."""

from dataclasses import dataclass, field

from emberwatch.model.character import Character


@dataclass
class Mouse:
    is_used: bool = False
    selected: str | None = None  # by the last click, with no key since
    # By id, as they were before their parts were clicked. Their tags keep those places until the next key.
    before: dict[str, Character] = field(default_factory=dict)
