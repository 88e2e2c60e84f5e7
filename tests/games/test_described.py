"""Games that are written as data."""

import random

import pytest

from referee.games.setup import catalogue
from referee.games.setup.descriptions import Shelf
from tests.games.calls import dealt
from tests.games.random_play import RandomDealer
from tests.helpers import run, run_json

# From public rules, by docs/own-games.md alone.
OUR_OWN = """
[mississippi-stud]
play = ["down 2, up, bet", "up 2, bet", "up, bet x2"]

[twin-beds]
play = ["down 4, bet", "board A F, bet", "board B G, bet", "board C H, bet", "board D I, bet", "board E J, bet"]
grid = ["A B C D E", "F G H I J"]
lines = { top = "A B C D E", bottom = "F G H I J" }
wild = "last board"

[shotgun]
play = ["down 3, bet", "down, bet x2", "draw, bet"]
split = "hilo"

[three-ways]
play = ["down 7, bet", "pass 2, discard 2, bet", "roll, bet x4"]
pot = ["high", "A-6", { name = "queen", best = "holds Qs" }]

[manila]
stakes = "blinds"
deck = "7 up"
play = ["down 2, board, bet", "board, bet x4"]
hole = 2
"""


@pytest.fixture
def toml(db):
    return db.parent / "games.toml"


@pytest.mark.parametrize("name", ["mississippi-stud", "twin-beds", "shotgun", "three-ways", "manila"])
def test_games_from_public_rules(name, toml, four):
    toml.write_text(OUR_OWN)
    assert "The play" in four(f"rules {name}")
    for seed in range(8):
        assert RandomDealer(name, seed, four.night.shelf).play()


def test_every_other_way_can_be_pasted(toml, four):
    ways = [way for game in catalogue.all_games() for way in game.page(*dealt(game.name)).other_ways.values()]
    toml.write_text("\n".join(way.replace("[my-", f"[way{at}-", 1) for at, way in enumerate(ways)))
    games, mistakes = four.night.shelf.games_and_mistakes()
    assert (len(games), mistakes) == (len(ways), [])


@pytest.mark.parametrize(
    ("keys", "told"),
    [
        ('play = ["down 5, bte"]', "key `play`: there is no step `bte`. Did you mean `bet`?"),
        ('play = ["down 5, bet x999999"]', "1 to 20 times"),
        ('play = ["down 30, bet"]', "would need 60 cards"),
        ('play = ["down 2, discard 3, bet"]', "step `discard 3`"),
        ('play = ["down 5"]', "no round of betting"),
        ('play = ["down 4, board 2, bet"]\nhole = 2', "no hand of five"),
        ('game = "draw"\npot = ["hgih"]', "Did you mean `high`?"),
        ('game = "draw"\npot = ["low", "2-7"]', "two shares have one name"),
        ('game = "draw"\npot = ["holds 77"]', "needs a `name`"),
        ('game = "draw"\npot = [{ best = "high", form = "hand" }]', "unknown key form"),
        ('game = "draw"\nwild = "first board"', "needs a `board` step"),
        ('game = "draw"\nfees.x = { price = "lots" }', "the price of `x`"),
        ('game = "guts"\nplay = ["down 3, bet"]', "a flow of its own"),
    ],
)
def test_mistakes(keys, told, toml, four):
    toml.write_text(f"[ours]\n{keys}\n{OUR_OWN}")
    assert told in four.refused("deal ours")
    assert "Manila" in four("deal manila")


def test_a_tables_own_baseball_is_the_one_dealt(toml, four):
    toml.write_text('[baseball]\ngame = "guts"\nvariations = ["baseball"]')
    assert "Who is in?" in four("deal baseball")


def test_three_shares_and_one_that_the_word_leaves_open(toml, four):
    toml.write_text(OUR_OWN)
    four("deal three-ways; totals Ann 30 Bob 30 Cy 10; win high Ann low Bob queen Cy")
    four("none; expect over; expect won Ann 7 Bob -7 Cy 0")


def test_sevens_may_take_the_whole_pot(toml, four):
    toml.write_text('[axe]\ngame = "draw"\npot = ["high", { name = "sevens", best = "holds 77", scoops = true }]')
    four("deal axe; totals Ann 5 Bob 5; show Ann AsAdAc2d3h; show Bob 7s7d4c5c9h; expect won Ann -5 Bob 5")


@pytest.mark.parametrize(
    ("lines", "line", "told"),
    [
        ("deal chicago; totals Ann 5 Bob 5", "show Ann Kh Kd 4c As 9s 7d 2h", "and then a bar"),
        ("deal baseball; totals Ann 5 Bob 5", "show Ann Kh Kd 4c", "7 to 11 cards"),
        ("deal draw jokers=2; totals Ann 5 Bob 5", "show Ann joker * 🃏 2c 3c", "two jokers, not three"),
        ("deal draw; totals Ann 5 Bob 5", "show Ann joker 5d 4d 2c 3c", "`jokers=1`"),
        ("deal chicago; totals Ann 5 Bob 5", "win high Ann low Bob", "`high` or `spade`"),
        ("deal baseball", "fee Ann five", "`three` or `four`"),
        ("deal chinese", "show Ann AsKsQs", "FRONT | MIDDLE | BACK"),
        ("status", "deal frobnitz", "`deal other`"),
    ],
)
def test_refusals_say_what_to_type(lines, line, told, four):
    four(lines)
    assert told in four.refused(line)


def test_a_carried_pot_survives_totals_and_a_misdeal(four):
    four("deal jacks-or-better; rest check; expect pot 8; misdeal; expect pot 8; totals Ann 5 Bob 5; expect pot 14")
    four("win Ann; expect over; expect stack Ann 108 Bob 94 Cy 99")


def test_a_wrong_wild_rank_can_be_fixed(four):
    four("deal follow-the-queen; totals Ann 5 Bob 5; wild 7; show Ann 7c7d2h3h9sJcKd; show Bob 4c4d2s3s9hJdKh")
    assert "7♦ as" in four("why")
    four("expect net Ann 5; fix 1 wild 4; expect net Ann -5")


def test_in_a_low_more_live_cards_beat_fewer(four):
    four("deal ace-five; totals Ann 5 Bob 5; dead 7; show Ann As2d3c4h7s; show Bob KsQdJc9h8s; expect won Ann -5 Bob 5")


def test_odds_say_when_a_wild_rank_is_unknown(four):
    four("deal follow-the-queen; totals Ann 5 Bob 5; show Ann 7c7d2h3h9sJcKd; show Bob 4c4d2s3s9hJdKh")
    assert "wild rank is not known yet" in four("odds")


def test_the_calculators_take_the_new_games():
    hands = ["Ann=Kh Kd 4s | Ac 9s 7d 2h", "Bob=Qh Qd 8c | Qs 6s 3d Jc"]
    assert run_json("showdown", "chicago", *hands, "--middle", "10")["payouts"] == {"Ann": "5.00", "Bob": "5.00"}
    hands = ["Ann=2c3d4h | 5c5d6h7s8c | AcAdAhKsKc", "Bob=QcQdQh | 9c9d2h3s4c | TcTdThJsJc"]
    assert "Bob pays Ann $4." in run("showdown", "chinese", *hands).stdout


def test_games_takes_a_family_or_a_word():
    assert "badeucy: " in (draws := run("games", "draw").stdout)
    assert "baseball" not in draws
    assert "woolworth: " in run("games", "wild").stdout


STEPS = [
    "down",
    "down 3",
    "up",
    "up 2",
    "roll",
    "board",
    "board 3",
    "draw",
    "discard",
    "pass 2",
    "say hi",
    "declare",
    "",
]
SHARES = [
    '"high"',
    '"low"',
    '"A-6"',
    '"soko"',
    '"high badugi"',
    '"nearest 21"',
    '{ best = "low spade", from = "down" }',
]
SHARES += ['{ best = "high", needs = "66", name = "pair" }', '{ best = "2-7", hole = "0-2", name = "deuce" }']
OTHER_KEYS = [
    'wild = "own lowest down"',
    'wild = ["asked", "Kd"]',
    'wild = "lowest board"',
    'dead = "asked"',
    "hole = 2",
]
OTHER_KEYS += ['nobody = "redeal"', 'deck = "7 up"', 'opens = "JJ"', 'stakes = "blinds"', 'shows = "3-9"']


def test_any_description_is_refused_or_can_be_played(toml, four):
    played = 0
    for seed in range(120):
        pick = random.Random(seed)
        endings = ["", "", "", " x2", " repeat"]
        play = ["down 3", *(f"{pick.choice(STEPS)}, bet{pick.choice(endings)}" for _ in range(pick.randint(1, 3)))]
        others = {key.split()[0]: key for key in pick.sample(OTHER_KEYS, 2)}
        pot = ", ".join(pick.sample(SHARES, pick.randint(1, 3)))
        toml.write_text("\n".join(["[ours]", f"play = {play}", f"pot = [{pot}]", *others.values()]))
        if four.night.shelf.games_and_mistakes()[0]:
            assert four("rules ours")
            played += bool(RandomDealer("ours", seed, four.night.shelf).play())
    assert played > 30


def test_a_badugi_with_two_from_the_hand_takes_two_from_the_board(toml, four):
    toml.write_text('[ours]\nplay = ["down 4, board 5, bet"]\npot = [{ best = "badugi", hole = 2 }]')
    four("deal ours; totals Ann 5 Bob 5; board Ac 2d 3h Qs Js; show Ann 4s Kc Kd Kh; show Bob 5s 6h 9c 9d")
    four("expect won Ann -5 Bob 5")


def test_a_game_may_start_from_another_of_the_tables_and_change_one_fee(toml, four):
    flat = '[flat]\ngame = "baseball"\nfees.three = { price = 3 }\n'
    toml.write_text(flat + '[low-flat]\ngame = "flat"\nsplit = "low"\n[a]\ngame = "b1"\n[b1]\ngame = "a"')
    assert "The lowest hand wins" in four("deal low-flat; fee Ann three; fee Bob four; expect pot 8; misdeal")
    assert "key `game`" in four.refused("deal a")


def test_three_shares_may_be_declared(toml, four):
    toml.write_text('[ours]\nplay = ["down 5, bet", "declare"]\npot = ["high", "low", "badugi"]')
    four("deal ours; totals Ann 9 Bob 9 Cy 9; declare Ann badugi Bob high Cy high")
    four("show Ann KsKdKhQsQd; show Bob As2d3h4c6c; show Cy 9s9d2c3c7h; expect won Ann 4 Bob -9 Cy 5")


def test_an_option_may_change_who_wins():
    shelf = Shelf(lambda: {"ours": {"play": ["down 5, bet"], "options": {"halves": {"split": "hilo"}}}})
    assert (dealt("ours", shelf)[0].way, dealt("ours halves", shelf)[0].way) == ("high", "hilo")
