"""The pages that hold for every game: betting, table manners and the ranking of hands."""

from collections.abc import Callable, Mapping, Sequence

from referee.cards.card import rank_name
from referee.errors import Unknown, Unreadable
from referee.games.common.pages import BARE_RAISE, BIG_BETS, POT_LIMIT
from referee.games.setup.calls import read_call, rules_of_any_game, set_up
from referee.games.setup.descriptions import Shelf
from referee.games.setup.floor import RULINGS, find_ruling, floor_page, ruling_page
from referee.games.setup.pages import Page, Section, limit_text, page_of
from referee.hand.rules import Rules
from referee.hand.steps.dealing import wild_text
from referee.money.betting import pot_limit
from referee.text import did_you_mean, quoted, when


def betting(rules: Rules) -> Page:
    money, (small, big) = rules.money, rules.blinds
    middle, bet = 80 * rules.chip, 20 * rules.chip
    most = pot_limit(middle + bet, bet, 0, rules.pot_rule, rules.round_pot)
    ties = "from the button's left" if rules.odd_chip == "seat" else "by the highest card played, spades first"
    house = [
        f"The blinds are {money(small)} and {money(big)}, and the smallest chip is {money(rules.chip)}.",
        when(rules.bb_ante, f"The big blind also antes {money(rules.bb_ante)}."),
        limit_text(rules, rounds=4),
        when(rules.complete_small_blind, "Before the flop the small blind counts as a big one, for the pot limit."),
        "A game may have its own stakes and limit, as Hold 'em has no limit unless the house sets one. Its page says.",
    ]
    order = [
        f"After each game the {'big blind' if rules.button_rule == 'dead' else 'button'} moves one player to the "
        "left, whoever handles the cards. Play goes clockwise.",
        "With blinds, the first round starts left of the big blind, who may raise even if nobody else has. Other "
        "rounds start left of the button, unless the game says otherwise.",
        "With two players, the button posts the small blind, and acts first before the flop and last after it.",
        "In turn, check or bet; facing a bet, fold, call or raise. A round ends when everyone still in has acted and "
        "has put in the same, or is all-in. The part of a bet that nobody matches goes back.",
    ]
    sizes = [
        "A raise is by at least the largest full bet or raise of the round (TDA 2024, Raise Amounts). All-in for "
        "less is allowed.",
        "One who has acted may raise again only if the bet has since grown by a full raise (TDA 2024, Re-Opening the "
        "Bet).",
        f"In pot limit, with {money(middle)} in the middle and a bet of {money(bet)}, the largest raise is to "
        f"{money(most)}. Antes and fees count, and a short or dead blind counts in full (TDA 2024, Pot Size and "
        "Pot-Limit Bets).",
        "In fixed limit, an all-in of half a bet or more counts as a full one.",
        "A straddle acts as the big blind for the first round.",
    ]
    pots = [
        "From each opponent you can win only as much as you put in. The rest makes side pots, each split by itself.",
        "Fees, bids and an ante paid for the whole table are dead money, all in the main pot.",
        "Unless `house chip` is set, a pot is split in the largest unit that divides its bets and the named colours, "
        "or in a tournament the starting stack and every level. So 125 at 25/50 goes 75 and 50.",
        "A `redeal` keeps the side pots: one who is all-in can still win only what she matched.",
        f"A pot is split between boards, then between high and low with the odd chip to {rules.odd_half}, then between "
        f"tied players with odd chips {ties}.",
        "If the same players win both halves, the whole pot is split once, as at the WSOP.",
    ]
    differ = [text.format(rules=rules) for text in (BARE_RAISE, POT_LIMIT, BIG_BETS)]
    sections = [
        Section("The house rules in force", house),
        Section("Who acts", order),
        Section("How much", sizes),
        Section("The pots", pots),
        Section("Where tables differ", differ),
    ]
    return Page("Betting", "For every game with rounds of betting.", sections)


def etiquette(rules: Rules) -> Page:
    manners = [
        "Put your chips in with one motion, and put in what you said. Going back for more is a string bet: a bet "
        "cannot be added to once it is made.",
        "To raise, say so before your chips move.",
        'Say one thing. In "I call, and raise" the first verb counts, so that is a call. The referee rules it so.',
        f'Say whether a raise is to an amount or by it. Here a bare "raise 10" means {rules.bare_raise} 10.',
        "To check and then raise in the same round is fair play, and always allowed.",
    ]
    return Page("Etiquette", "Table manners that keep the betting clear.", [Section("When it is your turn", manners)])


_HIGH = [
    "Five of a kind, with wild cards: 9 9 9 9 9",
    "Straight flush, five in a row of one suit: 9♥ 8♥ 7♥ 6♥ 5♥",
    "Four of a kind: Q Q Q Q 4",
    "Full house, three and two; the three decide: 8 8 8 K K",
    "Flush, five of one suit: A♣ J♣ 8♣ 6♣ 2♣",
    "Straight, five in a row; A-2-3-4-5 is the lowest: T 9 8 7 6",
    "Three of a kind: 7 7 7 K 2",
    "Two pair: J J 4 4 A",
    "A pair: T T A 8 3",
    "High card: A Q 9 5 3",
]


def ranking(rules: Rules) -> Page:
    qualifier = f"the {rank_name(rules.qualifier)}" if rules.qualifier else "the qualifier, usually the eight"
    close = [
        "Between hands of one kind the higher ranks win, and then the other cards, from the top. Suits break no ties.",
        "From more than five cards the best five play. With fewer there are no straights or flushes, and a missing "
        "card is lower than any.",
        "With `straights=on`, three cards rank: straight flush, three of a kind, straight, flush, pair, high card.",
        when(rules.straights is False, "Tonight straights and flushes do not count."),
        "In Short Deck a flush beats a full house, and A-6-7-8-9 is a straight.",
    ]
    low = [
        "Aces are low, straights and flushes are ignored, and pairs count against you. The best is 5-4-3-2-A.",
        "Compare from the top card down: 7-6-5-4-3 beats 8-4-3-2-A.",
        f"Where a low must qualify, it has five different ranks, none above {qualifier}.",
        "Deuce-to-seven: aces are high, and straights and flushes count against you. The best is 7-5-4-3-2.",
        "Badugi: only cards of different ranks and suits play: the most, then the lowest. The best is 4-3-2-A.",
    ]
    wild = [
        wild_text(rules.wild) if rules.wild else "",
        "A wild card is whatever makes the hand best, and may be one card for high and another for low.",
        "It may repeat a rank, but not inside a flush. A hand with wild cards ties the same hand without.",
    ]
    sections = [
        Section("High hands, from the best", _HIGH, "steps"),
        Section("Close calls", close),
        Section("Low hands", low),
        Section("Wild cards", wild),
    ]
    return Page("Ranking", "Which hand beats which.", sections)


TOPIC_PAGES: dict[str, Callable[[Rules], Page]] = {
    "betting": betting,
    "etiquette": etiquette,
    "ranking": ranking,
    "floor": floor_page,
}


def find_page(words: Sequence[str], house: Mapping[str, str], shelf: Shelf) -> Page:
    """The page that `rules` and these words ask for: a game as they would deal it, or one of the topics."""
    name, *settings = words
    if name.lower() == "floor" and settings:
        name, words = "", settings
    if (topic := TOPIC_PAGES.get(name.lower())) and not (name.lower() == "floor" and shelf.find(name)):
        if other := [word for word in settings if "=" not in word]:
            raise Unreadable(
                f"`rules {name.lower()}` takes only house rules, like `limit=2/4`, not {quoted(other[0])}."
            )
        return topic(rules_of_any_game(house, settings))
    try:
        return page_of(*set_up(read_call(words, house, shelf)))
    except Unknown:
        if ruling := find_ruling(words):
            return ruling_page(ruling)
        if hint := did_you_mean(" ".join(words), [*TOPIC_PAGES, *(each.name for each in RULINGS)]):
            raise Unknown(f"There is no game or page {quoted(' '.join(words))}.{hint}") from None
        raise
