from datetime import date, datetime
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from referee.errors import Ambiguous, Unreadable
from referee.formats.spreadsheets.workbook import LARGEST_UNPACKED, MOST_WORKBOOK_CELLS, MOST_WORKBOOK_ROWS
from tests.formats.past_nights import nights_in
from tests.formats.test_spreadsheets import NETS, nets

MARCH = [["Date", "Ann", "Zoë"], [date(2024, 3, 15), 12.5, -12.5]]
APRIL = [["Date", "Player", "Net"], [datetime(2024, 4, 5, 20, 30), "Ann", -20], [45387, "Max", "20"]]


def workbook(sheets, number_format=None):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        if number_format:
            sheet["B2"].number_format = number_format
    book.save(data := BytesIO())
    return data.getvalue()


def edited(data, old, new):
    """The workbook with a change to its first sheet's XML."""
    with ZipFile(BytesIO(data)) as source, ZipFile(result := BytesIO(), "w", ZIP_DEFLATED) as target:
        for name in source.namelist():
            part = source.read(name)
            if name.endswith("sheet1.xml"):
                part = part.replace(b" />", b"/>").replace(b"<v></v>", b"<v/>")
                assert old in part
                part = part.replace(old, new)
            target.writestr(name, part)
    return result.getvalue()


def read(data):
    return nights_in(data, "misnamed.csv")


def test_every_sheet_of_results_and_no_other():
    sheets = {
        "Read me": [["Bring cash"]],
        "Q1": MARCH,
        "Q2": APRIL,
        "Copy": MARCH,
        "Players": [["Player", "Net"], ["Ann", -7.5], ["Zoë", -12.5], ["Max", 20]],
        "Running totals": [["Date", "Ann", "Zoë", "Max"], [date(2024, 4, 5), -7.5, -12.5, 20]],
    }
    assert nets(read(workbook(sheets))) == NETS


def test_a_sheet_for_each_night():
    sheets = {day: [["Player", "Net"], *((name, net / 100) for name, net in night.items())] for day, night in NETS}
    assert nets(read(workbook(sheets))) == NETS


@pytest.mark.parametrize(
    ("name", "rows", "kind", "message"),
    [
        ("Q2", [MARCH[0], [date(2024, 3, 15), 5, -5]], Ambiguous, "same players with other results"),
        ("Q2", APRIL[1:], Unreadable, "`Q2` has dates and amounts but no header"),
        ("Apr 5", [["Player", "Net"], ["Ann", 5], ["Max", -5]], Ambiguous, "has no year"),
    ],
)
def test_a_doubtful_sheet_is_not_passed_over(name, rows, kind, message):
    with pytest.raises(kind, match=message):
        read(workbook({"Q1": MARCH, name: rows}))


def test_float_noise_goes_but_a_third_decimal_does_not():
    assert nets(read(workbook({"S": [MARCH[0], [45366, 12.499999999999998, -12.5]]}))) == NETS[:1]
    with pytest.raises(Unreadable, match=r"`1.234` \(sheet `S`, row 2, column B\) has more than two"):
        read(workbook({"S": [MARCH[0], [45366, 1.234, -1.234]]}))


@pytest.mark.parametrize(
    ("number_format", "currency"), [("#,##0.00\\ [$€-407]", "€"), ('"£"0.00', "£"), ("[$CHF] 0", "CHF"), ("0", "$")]
)
def test_the_currency_of_a_number_format(number_format, currency):
    assert read(workbook({"S": MARCH}, number_format))[0].currency == currency


def test_a_formula_needs_its_saved_value():
    data = workbook({"S": [MARCH[0], [45366, 12.5, "=-B2"]]})
    with pytest.raises(Unreadable, match=r"`=-B2` \(sheet `S`, row 2, column C\) was saved without its value"):
        read(data)
    assert nets(read(edited(data, b"<v/>", b"<v>-12.5</v>"))) == NETS[:1]


def test_formulas_in_totals_need_none():
    rows = [[*MARCH[0], "Check"], [*MARCH[1], "=B2+C2"], ["Total", "=SUM(B2:B2)", "=SUM(C2:C2)"]]
    assert nets(read(workbook({"S": rows}))) == NETS[:1]


@pytest.mark.parametrize("size", [b"A1:A1", b"A1:XFD1048576"])
def test_the_declared_size_is_not_believed(size):
    assert nets(read(edited(workbook({"S": MARCH}), b"A1:C2", size))) == NETS[:1]


@pytest.mark.parametrize(
    ("piece", "times", "message"),
    [
        (b" ", LARGEST_UNPACKED, "MB when unpacked"),
        (b"<row></row>", MOST_WORKBOOK_ROWS, "rows"),
        (b"<c></c>", MOST_WORKBOOK_CELLS, "cells"),
        (b'<row r="3"><c r="XFD3"><v>1</v></c></row>', 1, "columns"),
        (b'<row r="99999999999"></row>', 1, "the empty ones"),
        (b"<", 1, "damaged"),
    ],
)
def test_limits(piece, times, message):
    with pytest.raises(Unreadable, match=message):
        read(edited(workbook({"S": MARCH}), b"</sheetData>", piece * times + b"</sheetData>"))


@pytest.mark.parametrize("data", [b"PK\x03\x04 cut short", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"])
def test_other_kinds_of_workbook(data):
    with pytest.raises(Unreadable, match=r"Save it as .*xlsx"):
        read(data)
