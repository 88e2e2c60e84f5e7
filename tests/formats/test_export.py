"""`referee export`: what goes out comes back the same."""

import csv
import io
import json
import random
from decimal import Decimal

import pytest
import tomli_w
from pokerkit import CheckingOrCalling, Folding, HandHistory

from referee.formats.night_file import night_lines, play_lines
from referee.formats.phh.writer import Inexpressible, hand_fields
from referee.games.setup.descriptions import Shelf
from referee.language.names import typed
from referee.ledger.file import Ledger
from referee.ledger.hands import read_hand
from referee.ledger.journal import Journal
from referee.ledger.loader import night_standing
from referee.night.standing import standing
from referee.table.table import Table
from tests.formats.home_game import play_hand, start
from tests.helpers import ROOT, needs_posix, run, run_json

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pokerkit")


def replayed(ledger, night=1):
    """With no own games at hand."""
    with ledger.reading():
        lines = night_lines(ledger, night, Shelf())
    with Ledger() as memory:
        table = Table(memory, journal=Journal(memory), today="1999-01-01")
        play_lines(table, "exported", enumerate(lines, start=1), lambda line, answer: None)
        return standing(table.night)


def comes_back_the_same(tmp_path, *options):
    """Through the real commands, and far from the table's games.toml."""
    exported = run("export", "night", *options).stdout
    again = run_json("play", "-", "--db", tmp_path / "elsewhere" / "ledger.db", input=exported)
    assert again == run_json("balances", *options)
    return exported


@pytest.mark.parametrize("seed", range(12))
def test_export_then_play_gives_the_same_balances(dealer, seed):
    rng = random.Random(seed)
    start(dealer, rng)
    for _ in range(25):
        one, other = map(typed, rng.sample(dealer.night.state.seats, 2))
        amount, number = rng.choice(["5", "12.35", "40"]), rng.randint(1, 8)
        lines = [
            *(f"buyin {one} {amount} cash", f"buyin {one} {amount} earlier", f"count {one} {amount}", "undo", "redo"),
            *(f"expense {one} {amount} pizza", f"{one} paid {other} {amount}", f"strike {number}", f"void {number}"),
            *(f"fix {number} win {one}", f"cashout {one} cash; buyin {one} 20", f"seat {one} after {other}"),
            *(f"deal guts; in {one} {other}; win {one}; in {other}", "deal omaha; c; misdeal", "close share; reopen"),
        ]
        if rng.random() < 0.2 and not dealer.night.driver:
            play_hand(dealer, rng)
        else:
            dealer.table.take(rng.choice(lines))
    dealer.table.take(rng.choice(["close share", "deal omaha; c", "date 2020-02-02", "abandon"]))
    assert dealer.table.journal.length() > 15
    assert replayed(dealer.ledger) == night_standing(dealer.ledger, 1)


@pytest.mark.parametrize("path", sorted((ROOT / "sample_sessions").glob("*.txt")), ids=lambda path: path.name)
def test_each_sample_night_comes_back(dealer, path):
    dealer(path.read_text(encoding="utf-8"))
    assert replayed(dealer.ledger) == night_standing(dealer.ledger, 1)


def test_the_file_checks_itself_and_is_not_stored_twice(four, tmp_path):
    four("date 2026-03-14; deal holdem; r6 f f c; b4")
    exported = comes_back_the_same(tmp_path)
    assert "date 2026-03-14\n" in exported
    assert "Expected" in run("play", "-", input=exported.replace("Bob bet 4", "Bob bet 6"), code=1).stderr
    assert "already stored as night 1" in run("play", "-", "--save", input=exported).stdout


def test_own_games_travel_with_the_file_as_they_were_played(four, tmp_path):
    games = tmp_path / "games.toml"
    games.write_text('[ours]\ngame = "holdem"\nsettings = {ante = 5}\n')
    four("house ours.min-bet 4\ndeal ours; f f f")
    games.write_text('[ours]\ngame = "omaha"\nsettings = {ante = 7}\n')
    four("deal\nf f f\ndeal ours\nf")
    games.unlink()
    assert comes_back_the_same(tmp_path).count("#: game ours") == 2


@pytest.mark.parametrize(
    "line", ['#: game x {"game": 7}', "#: game x {]}", "#: game x " + "{" * 3000 + "}", "#: guest Zed"]
)
def test_a_damaged_comment_is_refused(line):
    assert run("play", "-", input=f"seat Ann Bob\n{line}", code=1).stderr.startswith("stdin:2:")


def test_players_have_todays_names(four, tmp_path):
    four("night Ann and Bob; deal holdem; r6 f f c; b4 f\ndeal omaha; pickup river 20 Ann Bob; c c; win Ann")
    four("expense Ann 8 pizza for Bob; close on Ann")
    for old, new in (("Ann", "Big Ann"), ("Bob", "Ann"), ("Cy", "fold")):
        run("players", "rename", old, new)
    exported = run("export", "night").stdout
    again, balances = run_json("play", "-", input=exported), run_json("balances")
    assert [again[key] for key in ("title", "net", "due")] == [balances[key] for key in ("title", "net", "due")]
    assert list(again["net"]) == ["Big Ann", "Ann", "fold", "Dee"]
    assert "already stored" in run("play", "-", "--save", input=exported).stdout


def test_two_who_were_merged_keep_their_own_seats(four):
    four("count Ann 110 Bob 90; close")
    run("players", "merge", "Bob", "Ann")
    assert run_json("play", "-", input=run("export", "night").stdout)["net"]["Bob"] == "-10.00"


def test_a_payment_by_one_who_never_sat_is_not_the_nights(four, tmp_path):
    four("count Ann 110 Bob 90; close")
    run("play", "-", "--save", input="date 2020-01-01; seat Eve Ann; buyin all 5; close")
    run("paid", "Eve", "Ann", "3", "--night", "1")
    assert "Eve" not in comes_back_the_same(tmp_path, "--night", "1")


def test_csv_has_every_posting_and_no_formula(dealer):
    dealer('seat "=cmd()" "@Bob"; buyin all 20; deal holdem; f; buyin "@Bob" 5\nbuyin "@Bob" 7\nundo')
    rows = list(csv.DictReader(io.StringIO(run("export", "csv").stdout)))
    assert {row["player"] for row in rows} == {"'=cmd()", "'@Bob", ""}
    assert sum(Decimal(row["amount"]) for row in rows) == 0
    assert sum(Decimal(row["amount"]) for row in rows if (row["player"], row["account"]) == ("'@Bob", "stack")) == 24


@needs_posix
@pytest.mark.parametrize("kind", ["night", "csv", "phh"])
def test_the_ledger_is_never_written_over_or_created(kind, db, tmp_path):
    run("export", kind, code=1)
    assert not db.exists()
    run("play", "-", "--save", input="seat Ann Bob; buyin all 5; close")
    (tmp_path / "link").symlink_to(db)
    before = db.read_bytes()
    assert "is a ledger" in run("export", kind, "-o", tmp_path / "link", code=1).stderr
    assert db.read_bytes() == before


def test_phh_says_what_it_leaves_out_and_reads_back(four, tmp_path):
    four("""
        deal holdem; r6 f f c; c b4 f
        deal guts; in Ann
        deal omaha8; f f f
        deal holdem; f f f
        void 4
        deal holdem; f f c c; c c; c c; c c; win Ann
        deal holdem; totals Ann 5 Bob 5; win Ann
        deal holdem wild=2; f f f
    """)
    file = tmp_path / "night.phhs"
    notes = " ".join(run("export", "phh", "-o", file).stderr.split())
    for note in ("2: PHH has no Guts", "3: PHH has no Omaha hi-lo at pot limit", "4: it is void", "5: its showdown"):
        assert note in notes
    assert "6: not every bet" in notes and "7: PHH has only plain" in notes
    (only,) = HandHistory.loads_all(file.read_text())
    assert (only.players, only.actions[0]) == (["Ann", "Bob", "Cy", "Dee"], "d dh p1 ????")
    assert list(only)[-1].stacks == [99, 94, 107, 100]
    line = json.loads(run("import", file, "--json").stdout)
    assert (line["finishing_stacks"], line["stored"]) == (["99.00", "94.00", "107.00", "100.00"], False)
    assert run_json("import", file, "--db", tmp_path / "other.db")["stored"]


@pytest.mark.parametrize("seed", range(5))
def test_pokerkit_replays_what_is_exported_and_adds_nothing(dealer, seed):
    rng, exported = random.Random(seed), 0
    start(dealer, rng)
    with dealer.ledger.writing():
        for _ in range(40):
            play_hand(dealer, rng)
    for number in range(1, 41):
        record = read_hand(Journal(dealer.ledger, 1), number).record
        try:
            fields = hand_fields(record)
        except Inexpressible:
            continue
        exported += 1
        *_, state = HandHistory.loads(tomli_w.dumps(fields))
        assert [payoff * 100 for payoff in state.payoffs] == [record.won.get(player, 0) for player in record.stacks]
        taken = sum(isinstance(operation, Folding | CheckingOrCalling) for operation in state.operations)
        assert taken == sum(action.endswith((" f", " cc")) for action in fields["actions"])
    assert exported >= 20


def test_as_json(tmp_path):
    run("table", input="seat Ann Bob; buyin all 5; close")
    assert "seat Ann Bob" in run_json("export", "night")["text"]
    assert run_json("export", "csv", "-o", tmp_path / "night.csv") == {"night": 1, "file": str(tmp_path / "night.csv")}
