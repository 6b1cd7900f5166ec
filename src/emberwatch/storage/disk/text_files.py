"""Reading the text of a file that another program wrote, such as a spreadsheet or a note."""

from pathlib import Path

from emberwatch.storage.disk import files

ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # which Windows calls UTF-8, Unicode and ANSI


def read(path: Path) -> str:
    if (data := files.read(path)) is None:
        raise files.FileTrouble(f"There is no file {path}.")
    return decode(data, str(path))


def decode(data: bytes, name: str) -> str:
    from charset_normalizer import from_bytes  # not while launching

    # The threshold lets through text that only looks odd, as a table of dice does.
    if (found := from_bytes(data, cp_isolation=ENCODINGS, threshold=1).best()) is None:
        raise files.FileTrouble(f"{name} is not text that can be read. Save it as UTF-8.")
    return str(found)
