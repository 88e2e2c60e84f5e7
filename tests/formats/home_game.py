"""A seeded dealer who types whole nights: any game that PHH has, at any depth of care."""

from referee.cards.card import spell
from referee.formats.phh.reader import each_variant
from referee.language.names import typed
from referee.money.amounts import plain

PLAYERS = ["Ann", '"Big Al"', "Zoë", '"high"', '"=Eve"']


def start(dealer, rng):
    dealer(f"date 2026-03-14; night Doc's; seat {' '.join(PLAYERS)}")
    for player in PLAYERS:
        dealer(f"buyin {player} {rng.choice([9, 25, 60, 200])} {rng.choice(['', 'cash'])}")


def play_hand(dealer, rng, game=None):
    for player in dealer.night.present:
        if dealer.night.stack(player) <= 0:
            dealer(f"buyin {typed(player)} {rng.choice([3, 9, 25, 60])}")
    dealer(f"deal {game or random_game(rng)}")
    driver = dealer.night.driver
    deck = rng.sample(driver.game.deck, len(driver.game.deck))
    if rng.random() < 0.15:
        player = typed(rng.choice(driver.hand.players))
        dealer.table.take(rng.choice(["straddle", "straddle", f"post {player} 2", f"post {player} 1 dead"]))
    careful = rng.random() < 0.8
    while driver := dealer.night.driver:
        dealer(next_line(driver, rng, deck, careful))


def random_game(rng):
    variant = rng.choice(list(dict.fromkeys(each_variant())))
    limit = "2/4" if variant.limit == "fixed" else variant.limit
    if variant.family == "stud":
        stakes = "ante=1 bring-in=1"
    else:
        stakes = rng.choice(["", "", "ante=1", "bb-ante=2", "blinds=.25/.50" * (limit != "2/4")])
    extra = rng.choice(["", "", "", "stacks=off", "raises=none", "odd-chip=suit", "odd-half=low"])
    return f"{variant.game.name} limit={limit} {stakes} {extra}"


def next_line(driver, rng, deck, careful):
    hand, seen, ask = driver.hand, driver.hand.cards, driver.step.ask()

    def cards(count):
        return spell(deck.pop() for _ in range(count))

    if hand.betting:
        for player in hand.live if careful else ():
            if missing := min(hand.round, hand.game.up_cards) - len(seen.up.get(player, ())):
                return f"up {typed(player)} {cards(missing)}"
        if hand.aside("draw") and rng.random() < 0.5 and not hand.actions[-1].verb.startswith("draw"):
            return "draw " + " ".join(f"{typed(player)} {rng.randint(0, 2)}" for player in hand.live)
        if ask.options[0].verb == "bringin":
            return "bringin"
        if ask.least and rng.random() < 0.3:
            if not hand.rules.stacks and rng.random() < 0.2:
                return f"allin {plain(max(driver.step.round.high + 100, ask.least - 100))}"
            return f"{ask.verb} {plain(rng.choice([ask.least, ask.most or ask.least]))}"
        return "f" if rng.random() < (0.3 if ask.call else 0.03) else "c"
    if careful and seen.missing(0):
        return f"board {cards(seen.missing(0))}"
    if not careful:
        return f"win {typed(rng.choice([p for p in driver.step.pots[0].eligible if p not in hand.mucked]))}"
    player = rng.choice(driver.step.unseen())
    if rng.random() < 0.15:
        return f"muck {typed(player)}"
    return f"show {typed(player)} {cards(seen.holds[player] - len(seen.up.get(player, ())))}"
