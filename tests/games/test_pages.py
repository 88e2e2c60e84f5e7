import re

import pytest

from referee.display.layout import fits
from referee.errors import Illegal
from referee.games.common.aims import SPLITS
from referee.games.setup.pages import page_of
from referee.games.setup.variations import on_offer
from referee.language.names import Names
from referee.language.parser import Parser
from referee.table.verbs import TABLE_VERBS
from tests.games.calls import NAMES, calls_of, dealt, game_page
from tests.helpers import OUTSIDE, needs_outside_data, run, run_json


def read_aloud(call):
    return " ".join(" ".join(game_page(*dealt(call), 80)).split())


def told(call):
    sections = page_of(*dealt(call)).filled()
    return {each.heading: [item for _, item in each.marked()] for each in sections}


@pytest.mark.parametrize("name", NAMES)
def test_every_call_has_a_whole_page_that_fits(name):
    for call in list(calls_of(name))[:: 7 if name == "guts" else 1]:
        assert {"The stakes", "The play", "Who wins", "What the dealer types"} <= set(told(call))
        for width in (40, 80):
            assert fits(game_page(*dealt(call), width), width), call


@pytest.mark.parametrize("name", NAMES)
def test_each_variation_is_listed_and_changes_the_telling(name):
    plain = told(name)
    for variation in on_offer(dealt(name)[0]):
        assert f"`{variation.name}`" in " ".join(plain.get("Variations") or plain["Other variations"])
        needs = " hilo" * (variation is SPLITS[2] and dealt(name)[0].way != "hilo")
        varied = told(f"{name} {variation.name}{needs}")
        assert (varied["The play"], varied["Who wins"]) != (plain["The play"], plain["Who wins"]), variation.name


def test_the_page_bars_exactly_the_pairs_that_deal_refuses():
    listing = {item.split("`")[1]: item.partition("Not with")[2] for item in told("guts")["Variations"]}
    for first, barred in listing.items():
        for second in {*listing, "cards="} - {first}:
            try:
                refused = not dealt(f"guts {first} {second.replace('=', '=2')}")
            except Illegal:
                refused = True
            assert refused == (f"`{second}`" in barred), (first, second)


@pytest.mark.parametrize(
    ("call", "said", "unsaid"),
    [
        ("guts cards=2", "Deal 2 cards", "Three cards"),
        ("guts cap=10 reante=on", "Nobody pays more than $10 at a time", "no cap"),
        ("guts reante=on", "everyone antes again", "weenie rule"),
        ("guts sevens", "Straights and flushes do not count", "Sevens are wild"),
        ("guts low", "The lowest hand wins", "high hand wins"),
        ("guts straights=on", "Straights and flushes of three cards count", "do not count"),
        ("guts beat-the-deck deck-cards=3", "must beat 3 cards", "takes the pot without showing"),
        ("guts tennessee", "The first to 3 points takes the pot", "makes the next pot"),
        ("indian cards=3 hilo", "Deal 3 cards", "One card"),
        ("holdem", "No limit", "Pot limit"),
        ("holdem bomb=5 boards=2", "on each of two boards", "post blinds"),
        ("holdem limit=2/4", "$2 in the first two rounds and $4 after", "No limit"),
        ("draw limit=2/4", "$2 in the first round and $4 after", "blinds of"),
        ("omaha hilo qualifier=none", "High and low split the pot", "nothing above"),
        ("omaha8 declare both-ties=share", "a tie shares", "cards speak"),
        ("omaha wild=2,j currency=€", "Twos and jacks are wild", "$"),
        ("onion blinds=0/0 ante=1", "Everyone antes $1", "left of the big blind"),
        ("213 blinds=.25/.50", "replace one card, for $1.25", "$5"),
        ("second-hand-high base=omaha", "Play exactly 2 of your cards", "face up to each"),
        ("second-hand-high base=draw low", "The second-best low hand wins", "flop"),
        ("razz bring-in=1", "The highest up card brings it in", "`hilo`"),
        ("pig aces=extra", "Aces are wild, and so is the lowest other rank", "always wild"),
        ("357 points=5", "The first to 5 takes the pot", "first to 3"),
        ("liars ante=5", "Everyone antes $10: $5 for each life", "limit"),
    ],
)
def test_the_page_is_true_of_the_game_as_it_is_set_up(call, said, unsaid):
    assert said in read_aloud(call)
    assert unsaid not in read_aloud(call)


@pytest.mark.parametrize("name", NAMES)
def test_the_other_way_that_a_page_offers_can_be_dealt(name):
    for settings in re.findall(r"`([^`]+=[^`]+)`", " ".join(told(name).get("Where tables differ", []))):
        split = "hilo" * ("qualifier" in settings)
        assert dealt(f"{name} {split} {settings}")[1] != dealt(f"{name} {split}")[1], settings


@pytest.mark.parametrize("name", NAMES)
def test_the_lines_that_a_page_gives_can_be_read(name):
    parser = Parser(TABLE_VERBS, Names(["Ann", "Bob", "Cy"]))
    lines = re.findall("`([^`]+)`", " ".join(told(name)["What the dealer types"]))
    assert lines
    for line in lines:
        assert parser.parse(line.replace("CARDS", "As")), line


@pytest.mark.parametrize("name", [name for name in NAMES if not dealt(name)[0].seated])
def test_the_page_and_the_table_agree_on_the_first_deal(four, name):
    announced = re.search(r"Deal (\d+) cards? face down", four(f"deal {name}"))
    page = re.search(r"Deal (\d+) cards? face down", read_aloud(name))
    assert (announced and announced[1]) == (page and page[1])


def test_grids_are_drawn():
    assert "   1  2\n   3\n   4  5  6\n" in run("rules", "2-1-3").stdout
    assert "      1\n   4  5  2\n      3\n" in run("rules", "iron-cross").stdout


@needs_outside_data
def test_the_words_are_our_own():
    def phrases(text):
        words = re.findall("[a-z']+", text.lower())
        return set(zip(*(words[at:] for at in range(9)), strict=False))

    theirs = phrases(" ".join(path.read_text() for path in (OUTSIDE / "sources").iterdir()))
    assert not theirs & phrases(" ".join(map(read_aloud, NAMES)) + run("rules", "etiquette").stdout)


def test_rules_follows_the_open_night_and_no_closed_one(four):
    four("stakes 5/10; house guts.cap 20; house omaha.limit 10/20; house pot-rule capped; deal holdem; house ante 3")
    assert run_json("rules", "guts")["sections"]["The stakes"][0] == "Everyone antes $3 when the game starts."
    assert "more than $20" in four("rules guts")
    assert four("rules").startswith("Hold 'em\n")
    betting = run_json("rules", "betting")["sections"]
    assert "Pot limit: you may put in" in betting["The house rules in force"][1]
    assert "the largest raise is to $100" in " ".join(betting["How much"])
    assert four("rules betting") == run("rules", "betting").stdout.rstrip()
    four("end; close")
    assert "Everyone antes $1" in run("rules", "guts").stdout


def test_the_pages_for_all_games(four):
    assert "TDA" in four("rules betting")
    assert "Spread limit" in four("rules betting limit=1-5")
    assert "string bet" in four("rules etiquette")
    assert "1. Five of a kind" in four("rules ranking")
    assert "Did you mean `betting`?" in four.refused("rules beting")
    assert "only house rules" in four.refused("rules betting guts")
    assert "cannot combine" in four.refused("rules guts weenie hold")


def test_a_broken_ledger_does_not_keep_a_table_from_its_rules(db):
    db.write_text("This is no database, and is long enough to be read as one. " * 9)
    done = run("rules", "guts")
    assert "Everyone antes $1" in done.stdout
    assert "default house rules" in done.stderr


def test_games_lists_every_game_and_makes_no_ledger(db):
    games = {game["name"]: game for game in run_json("games")["games"]}
    assert list(games) == NAMES
    assert "plo8" in games["omaha8"]["aliases"]
    assert games["omaha8"]["variations"] == ["declare"]
    assert games["357"] | {"players": [3, 7], "settings": ["points"], "own": False} == games["357"]
    assert games["criss-cross"]["variations"] == ["wild-center", "hilo", "low", "declare"]
    assert fits(run("games").stdout.split("\n"), 80)
    assert "\nbid,Bid Poker,3 to 8,bid-poker,slam slam-chain" in run("games", "--csv").stdout
    run("rules", "guts")
    assert not db.exists()
