import io
import random
from pathlib import Path

import pytest

from referee.errors import Unreadable
from referee.formats.files import LARGEST_FILE, decode, piped_lines, read_bytes, read_text
from tests.helpers import needs_posix

TEXT = "seat Zoë José\nbuy Zoë 20€\n"


def piped(data):
    return list(piped_lines(io.BufferedReader(io.BytesIO(data))))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("tail", ["", "\x1a"])
def test_usual_ways_to_save(encoding, line_end, tail):
    text = TEXT * 4 if tail else TEXT  # Where over 1% of the bytes are Ctrl-Z, chardet names no code page.
    assert decode((text.replace("\n", line_end) + tail).encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-16-be", "utf-32-be"])
def test_big_endian_marks(encoding):
    assert decode(f"\ufeff{TEXT}".encode(encoding)) == TEXT


@pytest.mark.parametrize("text", ["", "fold\n", "Анна Борис\n", "一郎 花子 20\n"])
def test_utf16_without_a_mark_in_any_script(text):
    assert decode(text.encode("utf-16-le")) == decode(text.encode("utf-16-be")) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize(
    "text",
    ["Date,Ann,Bob\n" + "2024-03-15,12.50,-12.50\n" * 9, "BMW Pokerrunde März\n", "OTTO pays Zoë\n", "seat José"],
)
def test_text_that_looks_like_something_else(encoding, text):
    assert decode(text.encode(encoding)) == text
    assert piped(text.encode(encoding)) == text.splitlines()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_first_accent_comes_late(encoding):
    text = "# Nothing yet, and nothing for a long time to come.\n" * 8_000 + TEXT
    assert decode(text.encode(encoding)) == text
    assert piped(text.encode(encoding)) == text.splitlines()


def sheet_and_night(names, sign=""):
    rows = "".join(f"2024-03-15,{name},{sign}20\n" for name in names.split())
    return f"Date,Player,Net\n{rows}", f"seat {names}\nbuyin all {sign}20\n"


@pytest.mark.parametrize("sign", ["", "£", "€"])
@pytest.mark.parametrize(
    "names", ["Ann Bob", "Iñaki Begoña Luis", "Hélène Anaïs Michèle", "Niccolò Gesù", "Søren Åse", "O’Neil “Doc”"]
)
def test_western_names_are_not_taken_for_another_code_page(names, sign):
    for text in sheet_and_night(names, sign):
        assert decode(text.encode("cp1252")) == text
        assert piped(text.encode("cp1252")) == text.splitlines()


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        ("Michał Paweł Małgorzata Bożena", "cp1250"),
        ("Jiří Zdeněk Věra Ondřej Přemysl", "cp1250"),
        ("Анна Борис Дмитрий", "cp1251"),
        ("Γιώργος Μαρία Νίκος", "cp1253"),
        ("田中 さくら 佐藤", "cp932"),
    ],
)
def test_other_code_pages(names, encoding):
    for text in sheet_and_night(names):
        assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("line", ["f", "OTTO folds", "MZ calls", "# coding: utf-16", "+/v8 ~{a~}", "\x1b[1mf\x1b[0m"])
def test_plain_ascii_is_never_misread(line):
    assert decode(line.encode()) == line
    assert piped(f"{line}\n{line}\n".encode()) == [line, line]


def test_the_longest_line_of_a_pipe_is_counted_in_characters():
    assert piped(("😀" * 4000 + "\nfold\n").encode()) == ["😀" * 4000, "fold"]


def test_accents_are_composed():
    assert decode("Zoe\u0308".encode()) == "Zo\u00eb"


@pytest.mark.parametrize(
    "data", [b"\0" * 100, b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", bytes(range(1, 32)), random.Random(1).randbytes(999)]
)
def test_binary_is_refused(data):
    with pytest.raises(Unreadable, match="not a text file"):
        decode(data)


def test_damaged_utf16_is_refused():
    with pytest.raises(Unreadable, match="not a text file"):
        decode(TEXT.encode("utf-16")[:-1])


def test_a_pile_of_accents_is_refused():
    with pytest.raises(Unreadable, match="Line 2"):
        decode(("Ann\na" + "\u0301\u0323" * 50_000).encode())


def test_a_dash_is_standard_input(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(TEXT.encode("utf-16"))))
    assert read_text("-") == TEXT


def test_closed_standard_input(monkeypatch):
    monkeypatch.setattr("sys.stdin", None)
    with pytest.raises(Unreadable, match="closed"):
        read_bytes("-")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("gone", "no file"),
        (".", "a folder"),
        ("a\0b", "Cannot read"),
        pytest.param("a" * 999, "Cannot", marks=needs_posix),
    ],
)
def test_paths_that_cannot_be_read(tmp_path, name, cause):
    with pytest.raises(Unreadable, match=cause):
        read_bytes(f"{tmp_path}/{name}")


def test_no_permission(monkeypatch):
    def forbid(*_):
        raise PermissionError

    monkeypatch.setattr(Path, "open", forbid)  # File modes do not stop root.
    with pytest.raises(Unreadable, match="permission"):
        read_bytes("night.txt")


def test_too_large(tmp_path):
    with (tmp_path / "big").open("wb") as file:
        file.truncate(LARGEST_FILE + 1)
    with pytest.raises(Unreadable, match="32 MB"):
        read_bytes(str(tmp_path / "big"))


def test_a_refusal_names_the_file(tmp_path):
    (tmp_path / "photo").write_bytes(b"\0" * 9)
    with pytest.raises(Unreadable, match="photo`: This is not a text file"):
        read_text(str(tmp_path / "photo"))


def test_a_damaged_file_that_is_marked_as_utf_8_is_not_read_in_a_code_page():
    with pytest.raises(Unreadable, match="damaged"):
        decode("\ufeffZoë\n".encode() + b"Jos\xe9\n")
