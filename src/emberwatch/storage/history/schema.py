"""The tables of a history, and the step from each format to the next."""

VERSION = 3
# Starts every entry and snapshot written since format 3. Older ones are migrated as they are read.
MARK = b"\x03"

FORMAT_1 = (
    "CREATE TABLE entry (id INTEGER PRIMARY KEY, parent INTEGER, record BLOB NOT NULL)",
    "CREATE INDEX entry_by_parent ON entry (parent)",
    "CREATE TABLE snapshot (entry INTEGER PRIMARY KEY, campaign BLOB NOT NULL)",
    "CREATE TABLE checkpoint (name TEXT PRIMARY KEY, entry INTEGER NOT NULL)",
    "CREATE TABLE retired (name TEXT PRIMARY KEY, text TEXT NOT NULL)",
    "CREATE TABLE backup (save BLOB)",
    "INSERT INTO backup VALUES (NULL)",
    "CREATE TABLE cursor"
    " (head INTEGER NOT NULL, last INTEGER NOT NULL, next_head INTEGER, next_digest BLOB, next_marks BLOB)",
    "INSERT INTO cursor VALUES (0, 0, NULL, NULL, NULL)",
)
UPGRADES = {
    2: "ALTER TABLE cursor ADD COLUMN next_draft TEXT",
    # It holds the journal's pages too. Format 2 made it only when it was first needed.
    3: "CREATE TABLE IF NOT EXISTS prepared (digest BLOB PRIMARY KEY, encounters BLOB NOT NULL)",
}


def upgrades_from(version: int) -> list[str]:
    """Returns the statements that bring a history of this format up to the present one."""
    return [*(it for to, it in UPGRADES.items() if to > version), f"PRAGMA user_version = {VERSION}"]
