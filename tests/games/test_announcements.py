"""The referee runs each game aloud. In each script, a line after `>` is typed, and the others must be in its answer."""

import re

import pytest

from tests.games.calls import NAMES, dealt

SCRIPTS = {
    "omaha8": """
        > deal omaha8
        Deal 4 cards face down to each player.
        High and low split the pot. Play exactly 2 of your cards with 3 from the board.
        nothing above the eight
        Cy to act
        > rest call
        Burn a card and turn the flop: 3 cards.
        Ann to act
        > rest check
        Burn a card and turn the turn: 1 card.
        > rest check
        Burn a card and turn the river: 1 card.
        > rest check
        Ann shows first.""",
    "a bomb pot on two boards": """
        > deal short-deck bomb=5 boards=2 wild=6
        Everyone antes $5.
        Sixes are wild.
        Take the twos, threes, fours and fives out
        A flush beats a full house
        nobody bets until the board begins
        3 cards on each board""",
    "onion": """
        > deal onion
        Discards will leave each player 2 cards
        > rest call; rest check
        Peel the onion: everyone still in, all-in or not, discards one card face down.
        turn the turn""",
    "crazier onion": """
        > deal onion crazier; f; rest call; rest check
        face up, in turn: Ann, Bob and Dee.
        > discard Bob 7c; rest check
        Face up so far: Bob 7♣.""",
    "213": """
        > deal 213
        Dee antes $2 as the dealer.
        in this order: 1 2 3 4 5 6
        Play one whole line of the board
        > c b2 c c c
        Turn the top row: 2 cards.
        Bob to act
        > rest check; rest check
        each player may replace one card for $5
        > replace Cy
        Cy: $5 to replace a card.
        > none
        Turn the bottom row: 3 cards.""",
    "iron cross": """
        > deal iron-cross
        in this order: 1 4 5 2 3
        Play any five from your hand and one line of the board.
        > rest check
        » Turn the card marked 1""",
    "anaconda": """
        > deal anaconda low
        Deal 7 cards face down
        The lowest hand wins.
        > rest check
        passes three cards to the left, then two, then one
        > rest check
        discards two cards
        rolls card 1 of 4
        > up Ann Kd Bob 9h Cy 2c Dee 7s
        Cy to act
        > rest check; rest check; rest check
        rolls card 4 of 4
        > rest check
        shows first""",
    "razz": """
        > deal razz bring-in=1 limit=2/4
        Deal 2 cards face down
        Deal 1 more card face up
        The lowest hand wins.
        The highest up card brings it in; after that, the lowest hand showing opens
        > up Ann 2c Bob Kd Cy 5h Dee 9s
        Bob to bring in $1
        > bringin; rest call
        Burn a card.""",
    "triple draw": """
        > deal triple-draw
        Aces are high, and pairs, straights and flushes count against you.
        > rest call
        each player discards any cards and is dealt as many""",
    "second hand high": """
        > deal second-hand-high low split
        The best and the second-best low hands split the pot.""",
    "guts": """
        > deal guts cap=3
        Deal 3 cards face down
        Straights and flushes do not count.
        All declare at once
        Losing costs $3
        > none
        the pot carries over""",
    "weenie": """
        > deal guts weenie beat-the-deck
        One who stays alone must beat the deck. If nobody stays, the best hand matches the pot.
        > none
        everyone shows, and the best hand pays
        > win Ann; in Bob
        Bob is alone, and must beat the deck: turn 2 cards off the top.""",
    "auction and middle": """
        > deal guts auction middle hold
        Deal a hand for the middle too
        Deal a mystery hand too
        > none
        Everyone keeps the same cards.
        > in Bob Cy
        Bob to bid for the mystery hand
        > sold Cy 2
        Cy takes the mystery hand
        > none
        Turn over the hand in the middle""",
    "pass, cohones and low": """
        > deal guts pass pass-cards=2 cohones low fee=2
        The lowest hand wins.
        may draw up to a whole hand, at $2 a card
        > none; none
        Everyone passes 2 cards to the right.""",
    "blood": """
        > deal guts blood
        Deal 2 cards face down
        Losing costs $4, or double with a pair
        > none; none; none
        Straights and flushes count from now on.
        > none
        the deal starts again with two
        Everyone antes $1 again.""",
    "sevens": """
        > deal guts sevens
        Sevens are wild face down, and fold face up.
        > in Ann Bob Cy
        Deal 1 more card face up to Ann, Bob and Cy.
        > up Ann 7 Bob K Cy 2
        Ann must fold on an up seven""",
    "tennessee": """
        > deal guts tennessee
        Suits break ties: spades, then hearts, diamonds and clubs.
        Points: none yet; the first to 3 takes the pot.
        > in Ann Bob; show Ann Kh; show Bob Kd
        K♥ stays face up to mark the win
        Points: Ann 1; the first to 3 takes the pot.""",
    "baseball": """
        > deal guts baseball
        Threes and nines are wild.
        Each four earns a stayer one more card.
        > in all
        Deal a stayer one more card for each four""",
    "full monty": """
        > deal guts full-monty
        The highest and the lowest rank among the hands that stay will be wild.""",
    "buddha": """
        > deal buddha
        Ann leads: turn the top card.
        > none
        Bob leads""",
    "double revenge": """
        > deal double-revenge
        in turn, from the dealer's left
        > in Ann Bob Cy
        Deal 2 more cards face down to Ann, Bob and Cy.
        dropping out now costs $2""",
    "fifty-five": """
        > deal fifty-five
        Fives are wild.
        > in Cy
        Deal 2 more cards face down to Cy.
        turn 8 cards off the top""",
    "rollercoaster": """
        > deal rollercoaster ante-each all-match
        The high hand of 1 card wins this round.
        all who are out match the pot
        > in Ann Bob
        Ann and Bob swap hands face down
        > win Ann
        Everyone antes $1 again.
        The low hand of 2 cards wins this round; aces are low.
        > none; none; none
        Everyone shows four cards.""",
    "357": """
        > deal 357
        Threes are wild. Straights and flushes do not count.
        > in Bob
        Bob scores.
        Fives are wild. Straights and flushes count.
        > none
        Sevens are wild.
        > none
        Everyone antes $1 again.
        Points: Bob 1; the first to 3 takes the pot.""",
    "bid": """
        > deal bid slam-chain
        Turn a card face up for auction 1 of 4.
        Ann to bid
        > sold Cy 2
        Cy takes it, and slams any one card
        who must discard or slam on before looking
        Bob to bid
        > none
        the card is dead""",
    "pig": """
        > deal pig
        Each player's lowest rank is wild for that player
        High and low split the pot.
        > rest check; offer Ann 2 Cy
        Ann and Cy swap 2 cards.
        > none
        rolls four cards face up, one at a time""",
    "indian": """
        > deal indian low
        Nobody looks
        The lowest hand wins.""",
    "open kenosha": """
        > deal kenosha open
        The best hand showing opens each round.
        > rest check
        Who calls, for $1, on jacks or better?
        > none
        Deal 1 more card face up to each player.
        > rest check; cheese Bob
        Deal 1 more card face down to Ann, Cy and Dee.""",
    "liars": """
        > deal liars
        for each life: Ann 2, Bob 2, Cy 2, Dee 2.
        Claims, from low to high
        > claim pair 8; challenge
        Pool all the cards
        > win Bob
        Ann loses a life
        Ann 1, Bob 2
        Ann to claim""",
    "soda bomb": """
        > away Dee; deal soda-bomb
        Deal 17 cards
        Everyone gives 4 cards to a pile, face down, with the 1 card left over.
        faces are 10
        > rest check
        Turn 2 cards of the pile.
        > rest check; rest check; rest check; rest check; rest check; rest check
        Turn 1 card of the pile.
        > rest check
        none for low, one for high, two for both""",
}


@pytest.mark.parametrize("name", SCRIPTS)
def test_what_the_table_hears(name, four):
    unheard = ""
    for line in map(str.strip, SCRIPTS[name].strip().split("\n")):
        if line.startswith(">"):
            unheard = " ".join(four(line[1:]).split())
        else:
            assert line in unheard
            unheard = unheard.partition(line)[2]  # So they must come in order.


def test_every_deal_says_what_to_do_with_the_cards_and_what_comes_next(four):
    for name in NAMES:
        answer = four(f"deal {name}")
        assert re.search("face down|face up|as the game goes", answer), name
        assert "\n→ " in answer, name
        assert dealt(name)[0].title in answer
        four("end")
