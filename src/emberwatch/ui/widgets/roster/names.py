"""Shortening names."""

from collections.abc import Iterable

from rich.cells import cell_len, set_cell_size


def shortened(name: str, width: int, others: Iterable[str]) -> str:
    """Cuts the name at its end, or in its middle if the end is where it differs from another's."""
    if cell_len(name) <= width:
        return name
    shared = max((_letters_in_common(name, other) for other in others if other != name), default=0)
    if cell_len(name[: shared + 1]) < width:
        return set_cell_size(name, width - 1) + "…"
    half = width // 2
    ending = name[min(shared, len(name) - half) :]
    while ending[:-1] and cell_len(ending) > half and len(name) - len(ending) < shared:
        ending = ending[1:]
    if cell_len(ending) > half:
        ending = set_cell_size(ending, half - 1) + "…"
    return set_cell_size(name, width - 1 - cell_len(ending)) + "…" + ending


def _letters_in_common(name: str, other: str) -> int:
    pairs = enumerate(zip(name, other, strict=False))
    return next((at for at, (ours, theirs) in pairs if ours != theirs), min(len(name), len(other)))
