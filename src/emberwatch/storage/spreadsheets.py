"""Reading the text of a spreadsheet's file."""

from pathlib import Path

from emberwatch.storage.disk import files

ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # Excel's "CSV UTF-8", "Unicode Text" and "CSV"


def read(path: Path) -> str:
    from charset_normalizer import from_bytes  # not while launching

    if (data := files.read(path)) is None:
        raise files.FileTrouble(f"There is no file {path}.")
    # The threshold lets through text that only looks odd, as a table of dice does.
    if (found := from_bytes(data, cp_isolation=ENCODINGS, threshold=1).best()) is None:
        raise files.FileTrouble(f"{path} is not text that can be read. Save it as CSV UTF-8.")
    return str(found)
