"""Spreadsheets saved as CSV."""

import datetime

import pytest

from referee.errors import Ambiguous, Illegal, Refused, Unreadable
from referee.formats.spreadsheets.nights import PastNight, PlayerResult
from referee.formats.spreadsheets.sheet import MOST_CELLS, MOST_COLUMNS, MOST_ROWS
from tests.formats.past_nights import nights_in

NETS = [("2024-03-15", {"Ann": 12_50, "Zoë": -12_50}), ("2024-04-05", {"Ann": -20_00, "Max": 20_00})]
LAYOUTS = {
    "long": """Date,Player,Buy-in,Cash-out
        2024-04-05,Ann,20,0\n2024-03-15,Ann,20,32.50\n2024-03-15,Zoë,20,7.50\n2024-04-05,Max,20,40""",
    "net": """NAME,P/L ($),Played on,Notes
        Ann,+12.5,2024-03-15,"late, again"\nZoë,(12.50),2024-03-15\nANN,−20,2024-04-05\nMax,20,2024-04-05""",
    "title, gaps and totals": """Friday poker, since 2020\nExported,2024-05-01\n\n,Date,Who,,In,Out,Net
        ,2024-03-15,Ann,,20,32.5,12.5\n,,Zoë,,20,7.5,-12.5\n,,Total,,40,40,0\n,,,,,,
        ,2024-04-05,Ann,,20,,-20\n,,Max,,20,40,20\n,,,,40,40,0\n,Totals\n,,Ann,,40,32.5,-7.5""",
    "a row for each rebuy": """Date,Player,Buy-in,Cash-out
        2024-03-15\n,Ann,10\n,Zoë,20,7.5\n,ann,10,32.5\n2024-04-05\n,Ann,20\n,Max,20,40""",
    "rebuy columns": """Date,Player,Buy-in,Rebuy 1,Rebuy 2,Winnings
        2024-03-15,Ann,10,5,5,32.5\n2024-03-15,Zoë,20,-,-,7.5\n2024-04-05,Ann,20\n2024-04-05,Max,10,10,,40""",
    "rebuys counted": """Date,Player,Buy-in,Rebuys,Cash-out
        2024-03-15,Ann,10,1,32.5\n2024-03-15,Zoë,20,0,7.5\n2024-04-05,Ann,5,3,0\n2024-04-05,Max,20,,40""",
    "dates as headings": """Game of 15 March 2024\nPlayer,Net\nAnn,12.5\nZoë,-12.5\nTotal,0
        April 5th 2024\nPlayer,Net\nAnn,-20\nMax,20""",
    "a season table below": """Date,Player,Net
        2024-03-15,Ann,12.5\n,Zoë,-12.5\n2024-04-05,Ann,-20\n,Max,20
        \n,Player,Total\n,Ann,-7.5\n,Zoë,-12.5\n,Max,20""",
    "unfamiliar labels": """Evening,Shark,Profit
        2024-03-15,Ann,12.5\n2024-03-15,Zoë,-12.5\n2024-04-05,Ann,-20\n2024-04-05,Max,20""",
    "German": """Datum;Spieler;Einsatz;Auszahlung
        15.03.2024;Ann;20,00;32,50\n15.03.2024;Zoë;20,00;7,50\n05.04.2024;Ann;20,-;0\n05.04.2024;Max;20;40""",
    "declared separator": "sep=|\nDate|Ann|Zoë|Max\n2024-03-15|12,5|-12,5\n2024-04-05|-20||20",
    "wide": """Week,Date,Ann,Zoë,Max,Total,Snacks
        1,2024-03-15,12.5,-12.5,-,0,pizza\n2,2024-03-22,cancelled\n3,2024-04-05,-20,x,20,0\n4,2024-04-12,,,,0
        ,Total,-7.5,-12.5,20,0\n,Average,-3.75,-12.5,20\n,Best night,12.5,-12.5,20""",
    "wide, unlabelled": "\tAnn\tZoë\tMax\n2024-03-15\t12.5\t-12.5\n2024-04-05\t-20\t\t20\n\t-7.5\t-12.5\t20",
    "wide, in blocks": """Date,Ann,Zoë\n2024-03-15,12.5,-12.5\n\nDate,Max,Ann\n2024-04-05,20,-20
        Running totals\nDate,Max,Ann\n2024-04-05,20,-7.5""",
    "wide, running totals": """Date,Ann,Zoë,Max,Ann YTD,Zoë YTD,Max YTD
        2024-03-15,12.5,-12.5,,12.5,-12.5,0\n2024-04-05,-20,,20,-7.5,-12.5,20""",
    "dates across": """Rank,Player,3/15/24,4/5/24,Net,Nights played,Notes
        1,Max,,20,20,1\n2,Ann,12.5,-20,-7.5,2,owes 5\n3,Zoë,-12.5,,-12.5,1\n,Total,0,0,0""",
    "dates across, unlabelled": ",2024-03-15,2024-04-05,\nAnn,12.5,-20,-7.5\nZoë,-12.5,,-12.5\nMax,,20,20",
}


def read(text, **options):
    return nights_in(text.encode(), "nights.csv", **options)


def nets(nights):
    return [(str(n.date), {r.player: r.cashed - r.bought for r in n.results}) for n in nights]


def wide(*rows):
    return "\n".join(["Date\tAnn\tBob", *("\t".join(row) for row in rows)])


def test_a_whole_night():
    text = "Date,Venue,Player,Buy-in,Cash-out\n2024-03-15,Ann's,Ann,€20,€35\n2024-03-15,Ann's,Bob,€40,€25"
    results = (PlayerResult("Ann", 20_00, 35_00), PlayerResult("Bob", 40_00, 25_00))
    assert read(text) == [PastNight(datetime.date(2024, 3, 15), "Ann's", "€", results, paid=True)]


def test_a_loss_is_bought_and_a_win_is_cashed():
    assert read(wide(("2024-03-15", "5", "-5")))[0].results == (
        PlayerResult("Ann", 0, 500),
        PlayerResult("Bob", 500, 0),
    )


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_layouts(layout, encoding):
    assert nets(nights_in(LAYOUTS[layout].encode(encoding), "misnamed.xlsx")) == NETS


def test_windows_1252():
    assert nets(nights_in(LAYOUTS["German"].encode("cp1252"), "nights.csv")) == NETS


@pytest.mark.parametrize(
    "loss",
    [
        *("-1234.5", "-1,234.50", "-1.234,50", "−1 234,50", "-1\u202f234,5", "-1'234.50", "–1234.50"),
        *("(1234.50)", "($1,234.50)", "$ (1,234.50)", "1234.50-", "-$1234.50", "$-1234.50", "- 1234,50 €"),
        *("-1234.50 USD", "EUR -1234,50", "-1.2345E+03", "-1234.4999999999998", "'-1234.50", "-123450c"),
    ],
)
def test_amounts(loss):
    assert nets(read(wide(("2024-03-15", loss, "1234.50"))))[0][1]["Ann"] == -1234_50


@pytest.mark.parametrize("amount", ["20 20", "1,23,4", "--5", "(5", "5-5", "1e99", "12.3456", "#REF!", "five"])
def test_what_is_not_an_amount(amount):
    with pytest.raises(Unreadable, match=r"row 3, column B"):
        read(wide(("2024-03-08", "1.50", "-1.50"), ("2024-03-15", amount, "-5")))


@pytest.mark.parametrize(
    ("amount", "other", "decimal", "value"),
    [
        ("1.500", "2,50", None, 1500_00),
        ("1.500", "2.50", None, 1_50),
        ("1,500", "2", None, 1500_00),
        ("1,500", "2,50", None, 1_50),
        ("2.000E+03", "2", None, 2000_00),
        ("1.500", "2", "comma", 1500_00),
        ("1.500", "2", "point", 1_50),
    ],
)
def test_thousands_or_decimals(amount, other, decimal, value):
    text = wide(("2024-03-15", amount, f"-{amount}"), ("2024-03-22", other, f"-{other}"))
    assert nets(read(text, decimal=decimal))[0][1]["Ann"] == value


@pytest.mark.parametrize(
    "date",
    [
        *("2024-03-15", "2024/3/15", "20240315", "45366", "45366.875", "2024-03-15T23:30:00Z", "2024年3月15日"),
        *("15/03/2024", "3/15/24", "15.3.24", "15-Mar-24", "15MAR2024", "3/15/2024 8:00 PM", "2024-Mar-15"),
        *("Friday, March 15th, 2024", "Mar. 15 '24", "15. März 2024", "15 de marzo de 2024", "15 mars 2024"),
    ],
)
def test_dates(date):
    assert nets(read(wide((date, "5", "-5"))))[0][0] == "2024-03-15"


@pytest.mark.parametrize(
    ("other", "dates", "date"),
    [
        ("13/06/2024", None, "2024-02-01"),
        ("06/13/2024", None, "2024-01-02"),
        ("06/06/2024", "dmy", "2024-02-01"),
        ("06/06/2024", "mdy", "2024-01-02"),
    ],
)
def test_day_or_month_first(other, dates, date):
    assert nets(read(wide(("01/02/2024", "5", "-5"), (other, "5", "-5")), dates=dates))[0][0] == date


def test_names_are_tidied_and_keep_their_first_spelling():
    untidy = '"  Al  ""Ace"" \x1b[31mZoe\u0308\u202e"'
    text = f"Date,Player,Net\n2024-03-15,{untidy},5\n,Total Fish,-6\n,ＡL 'ACE' ZOË,1"
    assert nets(read(text)) == [("2024-03-15", {"Al 'Ace' Zoë": 6_00, "Total Fish": -6_00})]


def test_every_night_that_does_not_add_up_is_named():
    with pytest.raises(Illegal) as refusal:
        read(wide(("2024-03-01", "5", "-7.50"), ("2024-03-08", "5", "-5"), ("2024-03-15", "25", "-5")))
    assert str(refusal.value).splitlines()[1:-1] == [
        "  2024-03-01 (row 2, column A): $2.50 more was lost than won.",
        "  2024-03-15 (row 4, column A): $20 more was won than lost.",
    ]


@pytest.mark.parametrize(
    ("text", "kind", "message"),
    [
        ("", Unreadable, "^nights.csv: It is empty"),
        ("Dear diary", Unreadable, "no header"),
        ("Date,Player,Net", Unreadable, "no wins or losses"),
        (wide(("01/02/2024", "5", "-5")), Ambiguous, "01 February or 02 January. Add `--dates dmy`"),
        (wide(("13/02/2024", "5", "-5"), ("02/13/2024", "5", "-5")), Ambiguous, "all the dates one way"),
        (wide(("2024-03-15", "1.234", "-1.234")), Ambiguous, "--decimal comma"),
        ("Date;Ann;Bob\n2024-03-15;1,500;-1,500", Ambiguous, "--decimal point"),
        (wide(("2024-03-15", "€5", "-$5")), Ambiguous, r"mixes \$ and €"),
        (wide(("2024-02-30", "5", "-5")), Unreadable, r"`2024-02-30` \(row 2, column A\) is not a date"),
        (wide(("Mar 15", "5", "-5")), Ambiguous, "--year"),
        (wide(("2024-03-15", "5", "-5"), ("", "7", "-7")), Unreadable, "no date at row 3, column A"),
        ("Player,2024-03-15,Week 2\nAnn,5,5\nBob,-5,-5", Unreadable, r"`Week 2` \(row 1, column C\)"),
        ("Date,Ann,Bob,Ann,Bob\n2024-03-15,5,-5,5,-5", Ambiguous, "comes again at row 1, column D"),
        ("Player,Net\nAnn,5\nBob,-5", Ambiguous, "no date.*--date"),
        ("Date,Player,Net\n2024-03-15,Ann,5\n,,-5", Unreadable, "has no player"),
        ("Date,Player,Net\n2024-03-15,Ann,5,50\n,Bob,-5,50", Ambiguous, "Put quotes around"),
        ('Date,Player,Net,Notes\n2024-03-15,Ann,5\n,Bob,-5,"oops\n2024-03-22,Ann,5', Unreadable, "Row 3 has a"),
        ("Date,Player,In,Out,Net\n2024-03-15,Ann,20,25,6", Illegal, "bought 20 and cashed 25, but has a net of 6"),
        ("Date,Player,In,Out\n2024-03-15,Ann,20,-5", Unreadable, "below zero"),
        (f"Date,Player,Net\n2024-03-15,{'n' * 41},5", Unreadable, "longer than 40"),
    ],
)
def test_refusals(text, kind, message):
    with pytest.raises(kind, match=message):
        read(text)


def test_an_option_that_does_not_fit():
    with pytest.raises(Unreadable, match="under `--dates mdy`"):
        read(wide(("15/03/2024", "5", "-5")), dates="mdy")


@pytest.mark.parametrize(
    ("piece", "times", "message"),
    [
        ("2024-03-15,Ann,0\n", MOST_ROWS, "rows"),
        ("1,", MOST_COLUMNS + 1, "columns"),
        ("1,", MOST_CELLS, "cells"),
        ("a", 200_000, "characters"),
    ],
)
def test_limits(piece, times, message):
    with pytest.raises(Refused, match=f"more than [0-9,]+ {message}"):
        read("Date,Player,Net\n" + piece * times)


def test_too_many_players():
    with pytest.raises(Illegal, match="102 players"):
        read("Date,Player,Net\n" + "".join(f"2024-03-15,P{n},{(-1) ** n}\n" for n in range(102)))
