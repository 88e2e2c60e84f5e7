"""Antes and blinds are posted, pots are pushed to their winners, and losers match them."""

from collections.abc import Collection, Mapping, Sequence

from msgspec.structs import replace

from referee.hand.awards import share_out
from referee.hand.events import Award, Paid
from referee.hand.hand import Hand, Marker
from referee.money.amounts import Money, Player
from referee.money.bank import ASIDE, DIFFERENCE, POT, STACK, Account
from referee.money.pots import Pot, uncalled
from referee.text import listed, when

# Dead money that stays posted under `totals`.
DEAD_ANTES = ("dealer's ante", "big-blind ante")


def post_stakes(hand: Hand) -> None:
    """Post a game's antes and blinds. In a betting game, a short stack is all-in for what it has."""
    game, rules = hand.game, hand.rules
    if not game.one_betting_hand:
        if game.antes:
            ante(hand, game.antes)
        return
    if size := game.bomb or rules.ante:
        for player in hand.paying:
            _post(hand, player, size, "ante")
        hand.reply(f"Everyone antes {hand.money(size)}.")
    if game.dealer_ante:
        posted = _post(hand, hand.dealer, game.dealer_ante, "dealer's ante")
        hand.reply(f"{hand.dealer} antes {hand.money(posted)} as the dealer.")
    if game.has_blinds(rules):
        _blinds(hand)


def ante(hand: Hand, times: int = 1, *, again: bool = False) -> None:
    """Take a full ante from everyone, with a marker if need be: in a matching game, or one without betting."""
    size = hand.rules.ante * times
    for player in hand.paying:
        _pay_ante(hand, player, size)
    text = f"Everyone antes {hand.money(size)}{' again' * again}. The pot is {hand.money(hand.pot)}."
    (hand.result if again else hand.reply)(text)
    if again:
        hand.paid_for_next.update(hand.paying)


def others_ante(hand: Hand) -> None:
    """For `reante=others`, when another hand follows: all who have not paid for it ante again."""
    others = [player for player in hand.paying if player not in hand.paid_for_next]
    for player in others:
        _pay_ante(hand, player, hand.rules.ante)
    if others:
        who = f"{listed(others)} ante{'s' * (len(others) == 1)}"
        hand.result(f"{who} {hand.money(hand.rules.ante)} again. The pot is {hand.money(hand.pot)}.")


def _pay_ante(hand: Hand, player: Player, size: Money) -> None:
    """Take one ante. A player who is away cannot win it back, so she pays no more than she has."""
    hand.pay(player, min(size, hand.behind(player)) if player in hand.away else size, "ante")


def _blinds(hand: Hand) -> None:
    rules = hand.rules
    seats: Sequence[Player] = hand.players[::-1] if len(hand.players) == 2 else hand.players
    blinds = [*zip(rules.blinds, ("small blind", "big blind"), strict=True)][hand.carry.no_small_blind :]
    posts = ["no small blind"] if hand.carry.no_small_blind else []
    for player, (blind, name) in zip(seats, blinds, strict=False):
        posted = _post(hand, player, blind, name)
        hand.blinds.append((player, posted, rules.blinds[1] if rules.complete_small_blind else blind))
        posts += [f"{player} {hand.money(posted)}{'' if hand.behind(player) else ' (all-in)'}"] if blind else []
    if rules.bb_ante:
        posts.append(f"and an ante of {hand.money(_post(hand, hand.blinds[-1][0], rules.bb_ante, 'big-blind ante'))}")
    hand.reply(f"Blinds: {', '.join(posts)}.")


def _post(hand: Hand, player: Player, size: Money, name: str) -> Money:
    posted = min(size, hand.behind(player))
    (hand.take if name in DEAD_ANTES else hand.bet)(player, posted, name)
    hand.record(player, name, posted)
    return posted


def gather(hand: Hand) -> None:
    """Move any chips that were set aside for the next pot into the pot."""
    hand.bank.move(ASIDE, POT, hand.bank.balance(*ASIDE), "next pot", hand.number)


def open_pots(hand: Hand) -> list[Pot]:
    """Give back any uncalled bet, and return the pots that are to be paid."""
    for player, amount in uncalled(hand.matched, hand.live).items():
        hand.give_back(player, amount)
    return hand.pots()


def pots_to_win(hand: Hand) -> list[Pot]:
    """As `open_pots`, but under `cap-winner` the dead money above the cap stays in the middle."""
    pots = open_pots(hand)
    if hand.game.matches and hand.rules.cap_winner:
        kept = hand.dead - stake(hand, hand.dead)
        pots[0] = replace(pots[0], amount=pots[0].amount - kept)
    return pots


def pay(hand: Hand, awards: Sequence[Award], why: str = "", halves_left: Sequence[Pot] = ()) -> None:
    """Pay these awards. Other pots stay to be won, and so do `halves_left`, the unpaid shares of these pots."""
    numbers = {award.pot.number for award in awards}
    paying_all = sum(award.pot.amount for award in awards) == hand.pot
    left = (
        [] if paying_all else [pot for pot in (hand.earlier if hand.paid else hand.pots()) if pot.number not in numbers]
    )
    put_in = {player: amount for player, amount in hand.matched.items() if amount}
    paid = Paid(hand.number, hand.game.title, tuple(awards), hand.rules.currency, why, put_in, hand.dead)
    for player, amount in paid.pushes.items():
        hand.push(player, amount, "won")
    hand.matched, hand.earlier = {}, sorted([*left, *halves_left], key=lambda pot: pot.number)
    hand.tell(paid)


def carry_over(hand: Hand, why: str) -> None:
    """Leave the pot for the next deal. Side pots are kept, so an all-in player can still win only her part."""
    if not hand.paid:
        open_pots(hand)
    hand.redealt = True
    pots = hand.earlier if hand.paid else hand.pots(unfinished=True)
    if any(len(pot.eligible) < len(hand.live) for pot in pots):
        hand.carry.pots = tuple(
            Pot(pot.amount, tuple(each for each in hand.players if each in pot.eligible or each not in hand.live), at)
            for at, pot in enumerate(pots)
        )
    out = [player for player in hand.players if player not in hand.live and hand.game.redeal_without_folded]
    without = when(out, f", without {listed(out)}")
    hand.result(f"{why} {hand.money(hand.pot)} stays in the pot, and it is dealt again{without}.")


def claimants(hand: Hand, pot: Pot) -> list[Player]:
    """The players who can still win a pot. The last to muck takes a pot that nobody else claims."""
    claiming = [player for player in pot.eligible if player not in hand.mucked]
    return claiming or [max(pot.eligible, key=hand.mucked.index)]


def pay_last_one(hand: Hand) -> None:
    share_pots(hand, hand.live, "Everyone else has folded.", capped=True)


def share_pots(hand: Hand, players: Collection[Player], why: str, *, capped: bool = False) -> None:
    """Share each pot among those of these players who can win it."""
    awards = []
    for pot in pots_to_win(hand) if capped else open_pots(hand):
        if sharers := [player for player in claimants(hand, pot) if player in players]:
            awards.append(share_out(pot, sharers, hand.split_rules))
    pay(hand, awards, why)


def take_pot(hand: Hand, winners: Sequence[Player], why: str = "", *, capped: bool = False) -> None:
    """Pay the whole pot to the winners, in a game with no side pots. If `capped`, `cap-winner` may limit it."""
    amount = stake(hand, hand.pot) if capped and hand.rules.cap_winner else hand.pot
    pay(hand, [share_out(Pot(amount, tuple(winners)), winners, hand.split_rules)], why)
    if capped:
        tell_what_the_cap_left(hand)


def tell_what_the_cap_left(hand: Hand) -> None:
    if hand.pot:
        hand.result(f"That is the cap, and {hand.money(hand.pot)} stays in the pot.")


def stake(hand: Hand, pot: Money) -> Money:
    """The amount, or the `cap` if that is less: the most that one player pays at a time."""
    return pot if hand.rules.cap is None else min(pot, hand.rules.cap)


def match(hand: Hand, losers: Sequence[Player], pot: Money, doubled: Collection[Player] = ()) -> None:
    """Make each loser pay `pot` into the pot; or twice that, if she is among the `doubled`."""
    if losers and pot:
        owed = {player: pot * 2 if player in doubled else pot for player in losers}
        paying = collect(hand, owed, "match")
        hand.result(f"{paying} The pot is now {hand.money(hand.pot + hand.bank.balance(*ASIDE))}.")


def collect(hand: Hand, owed: Mapping[Player, Money], reason: str, to: Account = POT) -> str:
    """Take what each player owes, up to the cap. Returns a sentence that says so."""
    payers: dict[Money, list[Player]] = {}
    for player, amount in owed.items():
        hand.pay(player, stake(hand, amount), reason, to)
        hand.paid_for_next.add(player)
        payers.setdefault(stake(hand, amount), []).append(player)
    return " ".join(
        f"{listed(who)} pay {hand.money(amount)} each." if len(who) > 1 else f"{who[0]} pays {hand.money(amount)}."
        for amount, who in payers.items()
    )


def give_all_back(hand: Hand, won: dict[Player, Money], unowned: Money, markers: list[Marker], reason: str) -> None:
    """Return every chip in the pot to where it came from, and cancel the markers."""
    gather(hand)
    for player, amount in won.items():
        hand.bank.move((STACK, player), POT, amount, reason, hand.number)
    hand.bank.move(POT, DIFFERENCE, unowned, reason, hand.number)
    for marker in markers:
        hand.bank.cancel_marker(*marker)
