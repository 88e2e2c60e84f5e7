"""Double Revenge: declare twice, and dropping out the second time costs half the pot."""

from referee.games.common import pages
from referee.games.common.aims import LOW, announce_aim
from referee.hand.game import Game, HandSize, Play, Script, Seats
from referee.hand.hand import Hand
from referee.hand.rules import Rules
from referee.hand.steps.dealing import deal
from referee.hand.steps.paying import collect, stake
from referee.hand.steps.staying import InOrOut, compare_and_match, nobody_stays
from referee.money.bank import ASIDE


def play(hand: Hand) -> Script:
    deal(hand, 3)
    announce_aim(hand)
    hand.cue("Those who stay get two more cards and declare again; to drop out then costs half the pot.")
    hand.live[:] = yield from InOrOut(hand, in_turn=True)
    if not hand.live:
        nobody_stays(hand)
        return
    if len(hand.live) > 1:
        deal(hand, 2)
        half = hand.pot // 2 // hand.rules.chip * hand.rules.chip
        stayers = yield from InOrOut(hand, f"; dropping out now costs {hand.money(stake(hand, half))}", in_turn=True)
        if dropouts := {player: half for player in hand.live if player not in stayers}:
            hand.result(f"For dropping out, into the next pot: {collect(hand, dropouts, 'dropping out', ASIDE)}")
        hand.live[:] = stayers
    if len(hand.live) > 1:
        deal(hand, 2)
    if hand.live:
        yield from compare_and_match(hand, hand.live)
    else:
        hand.result("Nobody is left, so the pot carries over.")


DIFFER = ["The half pot for dropping out could go to this hand's winner. Here it goes into the next pot."]


def page(game: Game, rules: Rules) -> Play:
    steps = [
        pages.deal_text(game.cards),
        f"From the dealer's left, each says in or out. Out is free. {pages.carries_over(rules)}",
        "Deal two more to those who are in, and they say in or out again. Out now costs half of this pot, rounded "
        "down to a chip, paid into the next. If all drop out, the pot carries over.",
        "Deal two more to those who are still in, which makes seven.",
        pages.MATCH,
        "One who is in alone, at either point, takes the pot without showing.",
        pages.AGAIN,
    ]
    return Play(
        steps,
        [f"At each declaration: {pages.IN_LINES}", pages.SHOW_LINES, pages.STOP_LINES],
        ["Your best five of the seven play."],
        differ=DIFFER,
    )


DOUBLE_REVENGE = Game(
    name="double-revenge",
    title="Double Revenge",
    summary="In or out on three cards and again on five; the best five of seven wins, and losers match.",
    aliases=("revenge",),
    family="matching",
    seats=Seats((2, 7)),
    play=play,
    page=page,
    one_hand=False,
    cards=3,
    shows=HandSize((7,)),
    variations=(LOW,),
)
