"""The tables of a history, and the step from each format to the next.

Format 2 also holds reasons and fields that release 1 would misread, so release 1 must not open it.
"""

VERSION = 2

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
# Made when it is first needed. It holds the journal's pages too.
PREPARED = "CREATE TABLE IF NOT EXISTS prepared (digest BLOB PRIMARY KEY, encounters BLOB NOT NULL)"
TO_FORMAT_2 = ("ALTER TABLE cursor ADD COLUMN next_draft TEXT", "PRAGMA user_version = 2")
