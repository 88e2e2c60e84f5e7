"""Small sheets of each kind that could be misread (model-labelled). `|` parts the rows."""

import datetime
import random
import re

import pytest

from referee.errors import Refused
from referee.formats.files import decode
from referee.money.links import SERVICES, payment_link
from tests.books.nights import night, owed
from tests.formats.past_nights import found_in
from tests.formats.test_import import rows
from tests.helpers import run, run_json

WIDE = "Date,Notes,Ann,Bob|2025-01-10,,30,-30|2025-01-17,,-10,10"
LONG = "Date,Player,Net,Notes|2025-01-10,Ann,30|2025-01-10,Bob,-30|2025-01-17,Ann,-10|2025-01-17,Bob,10"
IN_OUT = "Date,Player,In,Out|2025-01-10,Ann,40,70|,Bob,40,10|,Total,80,80|2025-01-17,Ann,20,10|,Bob,20,30"
SPLITWISE = (
    "Date,Description,Category,Cost,Currency,Ann,Bob,Cy||2025-01-10,Friday,General,30.00,USD,30.00,-30.00,0.00"
    "|2025-01-12,Bob paid Ann,Payment,12.00,USD,-12.00,12.00,0.00|2025-01-17,Again,Games,10.00,USD,-10.00,10.00,0.00"
    "||2025-02-01,Total balance, , ,USD,8.00,-8.00,0.00"
)
RUNNING = [(20, -5, -15), (35, -25, -10), (30, -15, -15), (55, -30, -25), (70, -30, -40), (60, -35, -25)]
DAYS = [f"2026-01-{day}" for day in range(11, 17)]
RUNNING_ROWS = [f"{day},{a},{b},{c}" for day, (a, b, c) in zip(DAYS, RUNNING, strict=True)]
RUNNING_DOWN = "|".join(["Date,Ann,Bob,Cy", *RUNNING_ROWS])


def read(text, name="nights.csv", **options):
    return found_in(text.replace("|", "\n"), name, **options)


def nets(found):
    return [{result.player: result.net / 100 for result in each.results} for each in found.nights]


def refusal(text, **options):
    with pytest.raises(Refused) as refused:
        read(text, **options)
    return str(refused.value)


@pytest.fixture
def sheet(tmp_path):
    def sheet(text, encoding="utf-8"):
        (path := tmp_path / "sheet.csv").write_text(text.replace("|", "\n"), encoding)
        return path

    return sheet


@pytest.mark.parametrize(
    ("text", "options"),
    [
        *(
            (f"{WIDE}|2025-02-01,{label},20,-20", {})
            for label in ("TOTAL", "Season total", "YTD", "Final standings", "Poker totals", "Summe", "Итого", "Net")
        ),
        (f"{WIDE}|2025-02-01,Average,10,-10", {}),
        (f"{WIDE}|Total as of 2025-02-01,,20,-20", {}),
        (f"{WIDE}|Total,,20.00,-20.00|Total buy-ins,,60,60|Total games,,2,2|Best,,30,10", {}),
        (f"{WIDE}|Total,,25,-25", {"columns": "skip=Total"}),
        ("Date,Ann,Bob|Total,20,-20|2025-01-10,30,-30|2025-01-17,-10,10", {}),
        ("Date,Ann,Bob|2024-12-10,30,-30|Subtotal,30,-30|2025-01-17,-10,10|Subtotal,-10,10|Grand total,20,-20", {}),
        ("Date,Ann,Bob|2024-12-10,30,-30|2025-01-17,-10,10|Total 2024,30,-30|Total 2025,-10,10", {}),
        ("Player,Total,2025-01-10,2025-01-17|Ann,20,30,-10|Bob,-20,-30,10|Pot,,30,10", {}),
        ("Player,2025-01-10,2025-01-17,Total 2025-02-01|Ann,30,-10,20|Bob,-30,10,-20", {}),
        ("Date,Ann,Bob|2025-01-10,3000,-3000|2025-01-17,-1000,1000|Total,2000,-2000", {"unit": "cents"}),
        (f"{LONG}|2025-01-17,Ann,20,Season total|2025-01-17,Bob,-20,Season total", {}),
        (f"{LONG}|2025-02-01,Ann,20,Total|,Bob,-20", {}),
        (f"{LONG}|2025-02-01,Ann,20,poker totals|2025-02-01,Bob,-20", {}),
        (f"{LONG}|Total,Ann,20|Total,Bob,-20", {}),
        (f"{LONG}|Totals|,Ann,25|,Bob,-25", {"columns": "skip=Totals"}),
        (f"{IN_OUT}|,Total,40,40|,Grand total,120,120", {}),
        ("Date,Player,Net|2025-01-10,Ann,30|2025-01-17,Ann,-10|,Ann Total,20|2025-01-10,Bob,-30|2025-01-17,Bob,10", {}),
        ("Date,Event,Ann,Bob|2025-01-10,Total wipeout,30,-30|2025-01-17,Season final,-10,10", {}),
        ("Date,Players,Ann,Bob,PotTotal,Beer money,Rake ($)|2025-01-10,2,30,-30,60,5,0|2025-01-17,2,-10,10,20,5,0", {}),
        (
            "Date,Who,Hands,KOs,X|2025-01-10,Ann,9,1,30|,Bob,9,0,-30|2025-01-17,Ann,4,0,-10|,Bob,4,1,10",
            {"columns": "net=X"},
        ),
        ("#,Date,Ann,Bob|1,2025-01-10,30,-30|30,2025-01-11,5,-5|2,2025-01-17,-10,10", {"columns": "skip=30"}),
        ("Date,Player,Net|20250110,Ann,30|20250110,Bob,-30|20250110-2,Ann,-10|20250110-2,Bob,10", {}),
        ("Date,Player,Net|2025-01-10,Ann,30|,Bob,-30|2025-01-10 (2),Ann,-10|,Bob,10", {}),
        ("Date,Ann,Bob|1/14/25a,30,-30|1/14/25b,-10,10", {}),
        ("Date,Ann Balance,Bob Balance|2025-01-10,30,-30|2025-01-17,20,-20|Total,20,-20", {"amounts": "running"}),
        ("Running totals|Date,Ann,Bob|2025-01-17,20,-20|2025-01-10,30,-30", {"amounts": "running"}),
        (SPLITWISE, {}),
        (SPLITWISE.replace("10.00,USD", "10.00,usd"), {}),
        (
            SPLITWISE.replace(
                "Date,Description,Category,Cost,Currency", "Datum,Beschreibung,Kategorie,Kosten,Währung"
            ).replace("Payment", "Zahlung"),
            {},
        ),
    ],
)
def test_two_nights(text, options):
    assert nets(read(text, **options)) == [{"Ann": 30, "Bob": -30}, {"Ann": -10, "Bob": 10}]


def test_a_total_may_be_rounded():
    assert nets(read("Date,Ann,Bob|2025-01-10,30.40,-30.40|Total,$30,-$30")) == [{"Ann": 30.4, "Bob": -30.4}]


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (f"{WIDE}|Total,,25,-25", "`25` (row 4, column C) is not what its nights add up to, which is 20"),
        (f"{WIDE}|Total,,20.30,-20.30", "skip=Total"),
        (f"{WIDE}|2025-02-01,Total balance,0.20,-0.20", "--unit cents"),
        (f"{WIDE}|Total,,-10,10", "--amounts running"),
        (f"{WIDE}|2025-02-01,Endstand,20,-20", "sums of the nights before"),
        (SPLITWISE.replace("Total balance", ""), "sums of the nights before"),
        (f"{LONG}|,Player,Total|,Ann,0.20|,Bob,-0.20", "--unit cents"),
        (f"{IN_OUT}|,Total,60,60", "own total"),
        ("Player,2025-01-10,Net|Ann,3000,$30|Bob,-3000,-$30", "--unit cents"),
        ("Date,Player,Net (cents)|2025-01-10,Ann,3000|,Bob,-3000", "--unit cents"),
        ("Date,Player,Place,Points|2025-01-10,Ann,1,7|2025-01-10,Bob,2,4", "places or points"),
        ("Date,Player,Score|2025-01-10,Ann,7|2025-01-10,Bob,4", "places, points"),
        ("Date,Ann,Bob,Cy|2025-01-10,1,2,3|2025-01-17,3,1,2", "places, points"),
        ("Date,Player,Buy-in,Hands,Left|2025-01-10,Ann,20,9,30|,Bob,20,9,10", "no column for the cash-out"),
        ("Date,Buy-in,Cash-out|2025-01-10,20,30", "no column of players"),
        ("Date,Player,Net,Paid|2025-01-10,Ann,5,yes|,Bob,-5,half", "`half` (row 3, column D)"),
        ("Date,Currency,Ann,Bob|2025-01-10,EUR,$5,-$5", "mixes"),
        ("Date,Ann,Bob|2025-01-10,R$100,-$100", "mixes"),
        ("Date,Currency,Ann,Bob|2025-01-10,EUR,5,-5|2025-01-11,MXN,6,-6|2025-01-12,,7,-7", "has no currency"),
        ("Player,Net|Ann,5|Bob,-5", "--date"),
    ],
)
def test_refused_even_with_a_difference_allowed(text, says):
    assert says in refusal(text, difference="keep")


def test_skip_does_not_find_an_amount():
    assert "no label says that" in refusal(WIDE, columns="skip=30")


@pytest.mark.parametrize(
    ("text", "says", "advises"),
    [
        ("Date,Player,In,Out|2025-01-10,Ann,50,98|,Bob,50,", "The cash-out of `Bob` is empty (row 3, column D)", False),
        ("Date,Ann,Bob,Pizza|2025-01-10,20,-25,5", "`Ann` and `Bob`. Left out as no player's money: `Pizza`", False),
        ("Date,Ann,Bob|2025-01-10,20,-20.05", "a column for each player", True),
        ("Date,Player,In,Rebuys,Out|2025-01-10,Ann,20,2,0|,Bob,20,0,79", "$1 more was lost", True),
        ("Date,Ann,Bob|" + "|".join(f"2025-01-{day},9,-1" for day in range(10, 18)), "And 3 more", False),
    ],
)
def test_a_difference_is_advised_only_for_a_slip(text, says, advises):
    said = refusal(text)
    assert says in said
    assert ("--difference" in said) == advises


@pytest.mark.parametrize(
    "text",
    [
        RUNNING_DOWN,
        "|".join(["Date,Ann,Bob,Cy", *RUNNING_ROWS[::-1]]),
        RUNNING_DOWN.replace("70,-30,-40", "70,,-40"),
        "|".join(
            ",".join(map(str, row))
            for row in zip(["Player", "Ann", "Bob", "Cy"], *(r.split(",") for r in RUNNING_ROWS), strict=True)
        ),
        "Date,Player,Balance|"
        + "|".join(
            f"{day},{name},{net}"
            for day, row in zip(DAYS, RUNNING, strict=True)
            for name, net in zip(("Ann", "Bob", "Cy"), row, strict=True)
        ),
    ],
)
def test_running_totals(text):
    assert "--amounts running" in refusal(text, difference="keep")
    found = nets(read(text, amounts="running"))
    assert [each["Ann"] for each in found] == [20, 15, -5, 25, 15, -10]
    assert found[4] == {"Ann": 15, "Cy": -15}


def test_the_host_may_say_that_they_are_nightly():
    assert [each["Ann"] for each in nets(read(RUNNING_DOWN, amounts="nightly"))] == [row[0] for row in RUNNING]


def test_random_seasons_are_told_from_their_running_totals():
    chance = random.Random(1)
    for _ in range(30):
        nightly, running, totals = ["Date,A,B,C,D,E"], ["Date,A,B,C,D,E"], [0] * 5
        for day in range(10, 22):
            results = [chance.randint(-60, 60) for _ in range(5)]
            results = [result * 5 - sum(results) for result in results]
            totals = [a + b for a, b in zip(totals, results, strict=True)]
            nightly.append(",".join(map(str, [f"2025-01-{day}", *results])))
            running.append(",".join(map(str, [f"2025-01-{day}", *totals])))
        assert "--amounts" in refusal("|".join(running))
        assert len(read("|".join(nightly)).nights) == 12


@pytest.mark.parametrize(
    ("text", "currencies"),
    [
        ("Date,Ann,Bob|2025-01-10,R$100,-R$100", ["R$"]),
        ("Date,Ann,Bob|2025-01-10,100 zł,-100 zł", ["zł"]),
        ("Date,Ann,Bob|2025-01-10,MXN 100,MXN -100|2025-01-11,NT$5,-NT$5", ["MXN", "NT$"]),
        ("Date,Ann,Bob|2025-01-10,100 chips,-100 chips", ["chips"]),
        ("Date,Ann,Bob|2025-01-10,€1,-1 EUR|2025-01-11,2 EUR,-2", ["€", "€"]),
        ("Date,Ann (MXN),Bob (MXN)|2025-01-10,$1,-$1", ["MXN"]),
        ("Date,Player,Net (pesos)|2025-01-10,Ann,1|,Bob,-1", ["pesos"]),
        ("Date,Player,Net,Currency|2025-01-10,Ann,$1,MXN|,Bob,-$1|2025-01-10,Ann,2,chips|,Bob,-2", ["MXN", "chips"]),
        ("Player,Currency,2025-01-10|Ann,MXN,1|Bob,MXN,-1", ["MXN"]),
        ("Player,2025-01-10,2025-01-11|Currency,MXN,CAD|Ann,1,2|Bob,-1,-2", ["MXN", "CAD"]),
    ],
)
def test_a_currency_stays_as_it_is_written(text, currencies):
    found = read(text)
    assert [each.currency for each in found.nights] == currencies
    assert all(each.keys() == {"Ann", "Bob"} for each in nets(found))


@pytest.mark.parametrize("currency", ["MXN", "R$", "zł", "chips", "pesos", "C$"])
def test_only_dollars_get_a_venmo_link(currency):
    assert [service for service in SERVICES if payment_link(service, "ann", 100, currency, "")] in ([], ["paypal"])


def test_results_come_back_whatever_things_are_called(db, tmp_path):
    titles = ["Total", "Settled up", "x" * 200, '"The ""Big"" one; #2"', "Running totals", "Venmo"]
    for at, (currency, title) in enumerate(zip(["MXN", "R$", "zł", "chips", "USD", "$"], titles, strict=True)):
        results = {"Total": 5 * (-1) ** at, "Net": -3 * (-1) ** at, "Pizza": -2 * (-1) ** at, "Sum": 0}
        night(db, f"2026-01-0{1 + at // 2}", results, before=f"house currency {currency}; night {title}")
    run("export", "results", "-o", file := tmp_path / "results.csv")
    run("import", file, "--db", other := tmp_path / "other.db")
    sql = "SELECT night, date, title, currency, player, bought, net FROM night_results ORDER BY 1, 5"
    assert rows(other, sql) == rows(db, sql)
    assert run_json("play", "-", input=run("export", "night", "--night", 4, "--db", other).stdout)["title"] == (
        'The "Big" one; #2'
    )


def test_a_title_that_is_cut_is_named():
    found = read(f"Date,Title,Ann,Bob|2025-01-10,{'x' * 201},5,-5")
    assert (len(found.nights[0].title), found.notes) == (200, ["The title of 2025-01-10 is cut to 200 characters."])


@pytest.mark.parametrize(
    ("text", "owing"),
    [
        ("Date,Player,Net,Paid?|2025-01-10,Ann,9,no|,Bob,-5,NO - still owes|,Cy,-4,", {"Bob"}),
        ("Date,Player,Net,Settled|2025-01-10,Ann,9,TRUE|,Bob,-5,FALSE|,Cy,-4,TRUE", {"Bob"}),
        ("Date,Player,Net,Paid|2025-01-10,Ann,9,1|,Bob,-5,0|,Cy,-4,1", {"Bob"}),
        ("Date,Player,Net,Paid|2025-01-10,Ann,9,n/a|,Bob,-5,not yet|,Cy,-4,2025-01-12", {"Bob"}),
        ("Player,2025-01-10,Paid?|Ann,9|Bob,-5,n|Cy,-4,Venmo", {"Bob"}),
        ("Date,Ann,Bob,Cy,Paid?|2025-01-10,9,-5,-4,no", {"Bob", "Cy"}),
        ("Date,Ann,Bob,Cy,Paid|2025-01-10,9,-5,-4,Ann", set()),
    ],
)
def test_who_still_owes(text, owing):
    assert read(text).nights[0].owing == owing


def test_unpaid_overrides_the_paid_column(sheet):
    file = sheet("Date,Player,Net,Paid?|2025-01-10,Ann,9|,Bob,-5,no|,Cy,-4,yes")
    assert "`--unpaid` overrides the column `Paid?`" in run("import", file, "--unpaid").stdout
    assert owed() == [(1, "Bob", "Ann", "5.00"), (1, "Cy", "Ann", "4.00")]


@pytest.mark.parametrize(("end", "bought"), [(35, [20_00, 30_00]), (36, [0, 15_00]), (10**30, [0, 15_00])])
def test_unusual_headers_are_used_if_they_agree_with_the_net(end, bought):
    found = read(f"Date,Player,End,Start,Profit|2025-01-10,Ann,{end},20,15|,Bob,15,30,-15")
    assert [result.bought for result in found.nights[0].results] == bought


def test_nets_alone_give_no_total_bought(sheet):
    run("import", sheet(WIDE))
    assert [each["bought"] for each in run_json("stats")["players"]] == [None, None]
    for command in (["stats"], ["stats", "Ann"], ["report", "--all", "-o", "-"]):
        assert not re.search("(?i)[ >]bought", run(*command).stdout)


@pytest.mark.parametrize("text", ["Player,Net|Ann,5|Bob,-5", "Ann,Bob|5,-5"])
@pytest.mark.parametrize(
    ("name", "options", "source"),
    [
        *(
            (name, {}, "file's name")
            for name in ("7_15_25.csv", "2024-01-01/2025-07-15 poker.csv", "game_20250715.csv")
        ),
        ("Jul 15.csv", {"year": 2025}, "file's name"),
        ("2020-01-01.csv", {"date": datetime.date(2025, 7, 15)}, "--date"),
    ],
)
def test_a_date_from_outside_the_sheet(text, name, options, source):
    found = read(text, name, **options)
    assert [str(each.date) for each in found.nights] == ["2025-07-15"]
    assert [source in note for note in found.notes] == [True]


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        ("Michał Paweł Łukasz Bożena Rafał Staś Mikołaj Grażyna", "cp1250"),
        ("Jiří Zdeněk Věra Ondřej Růžena Tomáš Vojtěch", "cp1250"),
        ("Анна Борис Олег Саша", "cp1251"),
        ("Μαρία Νίκος Ελένη", "cp1253"),
        ("Iñaki Zoë José Søren Hélène Niccolò", "cp1252"),
    ],
)
def test_one_name_shows_the_code_page(names, encoding):
    for name in names.split():
        text = f"Date;Player;Net\n2025-01-10;{name};20\n2025-01-10;Bob;-20\n"
        assert decode(text.encode(encoding)) == text


def test_the_code_page_is_named_and_can_be_given(sheet):
    file = sheet("Date,Michał,Bob|2025-01-10,5,-5", "cp1250")
    assert "cp1250" in run("import", file, "--check").stdout
    assert "Micha³" in run("import", file, "--check", "--encoding", "cp1252").stdout
    assert "not utf-8 text" in run("import", file, "--encoding", "utf-8", code=1).stderr
    assert "not an encoding" in run("import", file, "--encoding", "hex", code=2).stderr
    file = sheet("seat Michał Bob", "cp1250")
    assert "cp1250" in run("play", file).stderr
    assert "Micha³" in run("play", file, "--encoding", "cp1252").stdout
