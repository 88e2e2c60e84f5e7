"""A game in one line, `save`, and every game by its name."""

import sys

import pytest

from referee.games.setup import catalogue
from referee.games.setup.variations import on_offer
from tests.games.calls import SHAPES, dealt
from tests.helpers import run

MADE_UP = 'deal holdem cards=3 wild=2,Jh,Js half="high spade"'
# Ann has a straight flush, and Bob the best spade in the hole.
ITS_HAND = """totals Ann 10 Bob 10 Cy 10
board 2c 9d 9s Kh 4c
show Ann Jh 5d 6d
show Bob As Kc Kd
show Cy Qs 3h 7c
expect won Ann 5 Bob 5 Cy -10
"""
SEATS = "seat Ann Bob Cy\nbuyin all 100\n"


@pytest.fixture
def toml(db):
    return db.parent / "games.toml"


def heading(dealer, line):
    answer = dealer.table.preview(line)
    assert answer.ok, f"{line}: {answer.error}"
    return next(row for row in answer.laid_out(200).split("\n") if row.startswith("Hand 1"))


def test_every_title_deals_its_game(four):
    for game in catalogue.all_games():
        options = [each.name for each in on_offer(game) if each.name != "declare"]
        for words in ["", *options, *SHAPES.get(game.name, ())]:
            title = dealt(f"{game.name} {words}")[0].title
            assert f"· {title} ·" in heading(four, f"deal {title}")


def test_every_usual_name_deals_its_line(four):
    names = {alias: (game.name,) for game in catalogue.all_games() for alias in game.aliases}
    for name, words in (catalogue.usual_names() | names).items():
        assert heading(four, f"deal {name}") == heading(four, f"deal {' '.join(words)}"), name


@pytest.mark.parametrize(
    ("said", "words"),
    [
        ("deal omaha high low", "omaha hilo"),
        ("deal stud hilo regular", "stud hilo qualifier=none"),
        ("deal stud hi-lo, no qualifier", "stud hilo qualifier=none"),
        ("draw, eight or better", "draw hilo qualifier=8"),
        ("full monty", "guts full-monty"),
        ("baseball guts", "guts baseball"),
        ("deuces wild", "draw wild=2"),
        ("stud, deuces wild", "stud wild=2"),
        ("deal deuces wild wild=3", "draw wild=3"),
        ("deal limit holdem", "holdem limit=2/4"),
        ("deal double board bomb pot", "omaha bomb=4 boards=2"),
        ("deal holdem, deuces and one-eyed jacks wild", "holdem wild=2,jh,js"),
        ("stud, deuces and the queen of spades wild", "stud wild=2,qs"),
        ("stud, high spade in the hole splits", "stud half=high-spade"),
        ('deal stud wild=Q,"after Q" half=low spade ace low', "stud wild=q,after-q half=low-spade-ace-low"),
        ('deal holdem half="high spade" deuces wild', "holdem wild=2 half=high-spade"),
        ("cohones, 50 cents a card", "guts cohones fee=0.50"),
        ("three card holdem", "holdem cards=3"),
        ("seven card baseball", "baseball"),
        ("213 with a $5 replace", "213 fee=5"),
        ("guts, dollar ante, cap at 10", "guts cap=10 ante=1"),
        ("guts $10 cap $2 ante", "guts cap=10 ante=2"),
        ("guts, cap at 10, deuces wild", "guts wild=2 cap=10"),
        ("baseball, $2 for a four", "baseball four=2"),
        ("woolworth, ante five", "woolworth ante=5"),
    ],
)
def test_a_line_in_words(four, said, words):
    four(said)
    assert " ".join(four.night.state.last_deal) == words


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("deal chicago high low", "no variation `hilo`"),
        ("deal omaha5 wild=2 high-spade", "no variation `high-spade`"),
        ("deal razz high", "no variation `high`"),
        ("deal holdem ante=1 ante=2", "cannot both hold"),
        ("deal 213 cards=4", "flow of its own"),
        ("deal 213 wild=Jh", "like `wild=3,9`"),
        ("deal second-hand-high half=badugi", "flow of its own"),
        ("deal omaha hilo half=badugi", "split already"),
        ("deal holdem half=high", "wins the first half"),
        ("deal holdem half=spades", "no scale"),
        ("deal omaha cards=1", "2 cannot play"),
        ('deal stud wild="last board"', "needs a `board` step"),
    ],
)
def test_no_word_is_dropped(four, line, reason):
    assert reason in four.refused(line)


def test_a_change_keeps_the_variations_and_the_size_of_a_shown_hand():
    assert dealt("onion crazy half=low")[0].has("crazy")
    assert dealt("criss-cross wild-center cards=5")[0].sizes == (5,)
    assert dealt("baseball cards=3")[0].sizes == (8, 9, 10, 11, 12)
    assert dealt("stud half=high-spade declare")[0].declared
    assert not dealt("baseball wild=none")[0].wild


def test_the_deal_tells_prices_and_the_last_settings(four):
    assert "The price of a replacement: $3." in four("deal 213 fee=3")
    assert "`fee NAME four` ($2)" in " ".join(four("misdeal; deal baseball four=2").split())
    assert "`misdeal; deal 213 fee=3`" in " ".join(four("misdeal; deal 213").split())
    assert "other settings" not in four("misdeal; deal 213")
    assert "The cap is $10." in four("misdeal; deal guts cap=10")


def test_a_calculator_takes_the_settings():
    hands = ["Ann=Jh5d6d", "Bob=AsKcKd", "--board", "2c9d9sKh4c"]
    told = run("showdown", "holdem", "cards=3", "wild=2,Jh,Js", "half=high spade", *hands).stdout
    assert "straight flush" in told
    assert "ace of spades" in told


@pytest.mark.parametrize(("encoding", "end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("cp1252", "\r\n")])
def test_save_keeps_the_file_and_the_game(dealer, toml, encoding, end):
    toml.write_bytes(before := f'# Café rules{end}[ours]{end}game = "stud"  # Keep this'.encode(encoding))
    dealer(f"{SEATS}{MADE_UP}\n{ITS_HAND}")
    assert dealer.table.preview("save tuesday").ok
    assert toml.read_bytes() == before
    dealer(f"save Tuesday\ndeal tuesday\n{ITS_HAND}")
    assert toml.read_bytes().startswith(before)
    dealer("deal tuesday cards=2 half=low-spade\nsave as wednesday\nmisdeal\ndeal wednesday")
    assert (dealer.night.driver.game.cards, len(dealer.night.driver.game.wild)) == (2, 3)


def test_save_refuses_a_name_that_is_taken(four, toml):
    assert "none to save" in four.refused("save tuesday")
    four("deal guts weenie cap=10\nsave tuesday")
    before = toml.read_bytes()
    for name in ("tuesday", "baseball", "plo", "full-monty", "betting"):
        assert f"`save {name}-2`" in four.refused(f"save {name}")
    assert "cannot name a game" in four.refused('save "a b"')
    assert toml.read_bytes() == before


@pytest.mark.skipif(sys.platform == "win32", reason="It needs a limit on the size of files.")
def test_a_full_disk_leaves_the_file_as_it_was(four, toml):
    import resource

    toml.write_text(before := "# Ours\n" * 20)
    four("deal holdem cards=3")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (len(before) + 5, limits[1]))
    try:
        answer = four.table.take("save tuesday")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert "Nothing was saved" in answer.error
    assert toml.read_text() == before
    assert not list(toml.parent.glob(".referee-*"))
    four("save tuesday")


def test_a_player_called_save(dealer, toml):
    dealer("seat Save Bob Cy Dee; buyin all 100; Save deals holdem; Dee calls")
    dealer("Save folded")
    assert "Save" not in dealer.night.driver.hand.live
    assert not toml.exists()
    dealer("save tuesday")
    assert "[tuesday]" in toml.read_text()


def test_a_night_file_saves_only_when_it_is_stored_and_its_export_replays(db, toml):
    night = f"{SEATS}{MADE_UP}\n{ITS_HAND}save tuesday\ndeal tuesday\n{ITS_HAND}"
    run("play", "-", input=night)
    assert not toml.exists()
    run("play", "-", "--db", db, input=night)
    assert "[tuesday]" in toml.read_text()
    toml.unlink()
    assert "Push Ann $15, Bob $15" in run("play", "-", input=run("export", "night").stdout).stdout
