"""Convert a stored hand to PHH fields, or raise `Inexpressible` with the reason why it cannot be."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from referee.cards.card import NO_SUIT, Card, Cards, spell, suit_of
from referee.errors import Refused
from referee.formats.phh.dialects import betting_differs, payout_differs
from referee.formats.phh.reader import SEATS, UNKNOWN, Fields, Variant, read_history
from referee.formats.phh.replay import replay
from referee.games.setup.calls import set_up
from referee.games.setup.catalogue import find_game, game_named
from referee.hand.events import Action, HandRecord, Paid, Shown
from referee.ledger.history import Row
from referee.money.amounts import Money, Player, decimal, plain
from referee.money.betting import BOTTOMLESS
from referee.money.currencies import code_of, is_code
from referee.night.lookups import StoredHand

_LIMITS = {"none": "no limit", "pot": "pot limit", "fixed": "fixed limit", "spread": "spread limit"}
_ANTES = ("ante", "big-blind ante", "dead post")
LIVE_POSTS = ("small blind", "big blind", "straddle", "post")
_VERBS = {"fold": "f", "check": "cc", "call": "cc", "bringin": "pb", "bet": "cbr", "raise": "cbr"}


class Inexpressible(Exception):
    """A hand that PHH cannot express. The message completes the sentence "This hand is left out: …"."""


def night_fields(row: Row) -> Fields:
    """The fields that all of a night's hands share. `_night` stops them from being imported into the same ledger."""
    fields = dict(zip(("year", "month", "day"), map(int, row["date"].split("-")), strict=True))
    event = {"event": row["title"]} if row["title"] else {}
    return fields | event | _currency_fields(row["currency"]) | {"_night": row["uuid"]}


def _currency_fields(currency: str) -> Fields:
    """The standard has room only for a code and a sign of one character, so `_currency` keeps any other as typed."""
    if len(currency) == 1:
        return {"currency_symbol": currency}
    code = code_of(currency)
    return ({"currency": code} if is_code(code) else {}) | {"_currency": currency}


def stored_hand_fields(hand: StoredHand, names: dict[Player, Player]) -> Fields:
    if hand.void:
        raise Inexpressible("it is void")
    players = [names.get(player, player) for player in hand.record.stacks]
    if len({*players}) < len(players):  # Two of them have been merged since.
        players = list(hand.record.stacks)
    return hand_fields(hand.record) | {"players": players, "hand": hand.record.number}


def hand_fields(record: HandRecord) -> Fields:
    variant = _variant(record)
    _check_tracking(record, variant)
    awards = record.awards
    winners = [*dict.fromkeys(share.player for award in awards for part in award.parts for share in part.shares)]
    stacks, tabled = _stacks(record), _tabled(record, winners)
    finishing = [stack + record.won.get(player, 0) for player, stack in stacks.items()]
    amounts = _stakes(record, variant) | {"starting_stacks": [*stacks.values()], "finishing_stacks": finishing}

    # Readers divide whole numbers by the chip, and other numbers exactly.
    everything = [amount for value in amounts.values() for amount in (value if isinstance(value, list) else [value])]
    whole = not any(amount % 100 for amount in [*everything, *(action.amount for action in record.actions)])
    if why := betting_differs(record, variant) or payout_differs(awards, list(stacks), whole):
        raise Inexpressible(why)

    def number(amount: Money) -> int | Decimal:
        return Decimal("inf") if amount > BOTTOMLESS // 2 else amount // 100 if whole else Decimal(decimal(amount))

    written = {key: [*map(number, v)] if isinstance(v, list) else number(v) for key, v in amounts.items()}
    fields: Fields = {"variant": variant.code, "ante_trimming_status": _antes_are_matched(record)} | written
    fields["actions"] = list(Narration(record, variant, stacks, tabled).actions())
    fields |= {} if whole else {"_chip": Decimal("0.01")}
    _check_it_reads_back(fields, record)
    return fields


def _variant(record: HandRecord) -> Variant:
    rules = record.rules
    game, dealt = find_game(record.game), set_up(record.call)[0]
    if not (game and game.phh) or record.call.own:
        raise Inexpressible(f"PHH has no {record.title}")
    changed = rules.wild or dealt.bomb or dealt.boards > 1 or rules.straights is False or rules.min_raise == "any"
    if changed or dealt.chosen != game.chosen or (game.way == "hilo" and rules.qualifier != 8):
        raise Inexpressible(f"PHH has only plain {game.title}")
    if code := game.phh.get(rules.limit.kind):
        return Variant(code, game, rules.limit.kind)
    raise Inexpressible(f"PHH has no {game.title} at {_LIMITS[rules.limit.kind]}")


def _check_tracking(record: HandRecord, variant: Variant) -> None:
    """Refuse a hand of which too little was typed, or that has something that PHH cannot record."""
    if record.tracked != "every action":
        raise Inexpressible("it was ended early" if record.tracked == "ended early" else "not every bet was typed")
    acted = {action.player for action in record.actions if action.round or action.all_in}
    contended = {player for award in record.awards for player in award.pot.eligible}
    if record.call.tournament and set(record.stacks) - acted - contended:
        raise Inexpressible("PHH has no dead hand for a player who is away")
    if len(record.boards) > 1:
        raise Inexpressible("PHH has only one board")
    if variant.family != "stud":
        return
    if not 0 < record.rules.bring_in < record.rules.limit.low:
        raise Inexpressible("stud in PHH has a bring-in below the small bet")
    live = list(record.stacks)
    for street, name in enumerate(variant.game.rounds):
        actions = [action for action in record.actions if action.round == name]
        if len(live) > 1 and any(len(record.cards["up"].get(player, ())) < min(street + 1, 4) for player in live):
            raise Inexpressible("not all of the up cards were typed, and in PHH they decide who opens")
        live = [player for player in live if not any((a.player, a.verb) == (player, "fold") for a in actions)]
    if any(record.boards):
        raise Inexpressible("the deck ran out, and a card was shared")


def _stacks(record: HandRecord) -> dict[Player, Money]:
    """The starting stacks. A player who went all-in had what she put in; with stacks off the rest are unknown."""
    stacks = {player: stack if record.rules.stacks else BOTTOMLESS for player, stack in record.stacks.items()}
    for player in {action.player for action in record.actions if action.all_in}:
        stacks[player] = sum(max(0, action.amount) for action in record.actions if action.player == player)
    return stacks


def _stakes(record: HandRecord, variant: Variant) -> dict[str, Money | list[Money]]:
    rules = record.rules

    def posted(verbs: tuple[str, ...]) -> list[Money]:
        each = [sum(a.amount for a in record.actions if a.player == p and a.verb in verbs) for p in record.stacks]
        return each[::-1] if len(each) == 2 else each

    antes = [rules.ante] * len(record.stacks) if _antes_are_matched(record) else posted(_ANTES)
    blinds = posted(LIVE_POSTS)
    posts = [action for action in record.actions if action.verb == "post"]
    if posts and (variant.family == "stud" or len(posts) > 1 or posts[0].amount < 2 * sorted(blinds)[-2]):
        raise Inexpressible("PHH has no missed blinds")
    if not any(antes + blinds) and variant.family != "stud":
        raise Inexpressible("PHH needs an ante or a blind")
    stakes: dict[str, Money | list[Money]] = {"antes": antes}
    stakes |= {"bring_in": rules.bring_in} if variant.family == "stud" else {"blinds_or_straddles": blinds}
    if variant.limit == "fixed":
        return stakes | {"small_bet": rules.limit.low, "big_bet": rules.limit.high}
    return stakes | {"min_bet": min(rules.min_bet)}


def _antes_are_matched(record: HandRecord) -> bool:
    return not any(action.verb in _ANTES[1:] for action in record.actions)


def _tabled(record: HandRecord, winners: list[Player]) -> dict[Player, Cards]:
    """The hands to show in the export. Other readers pay nobody whose cards are unknown, so winners must be here."""
    if sum(action.verb == "fold" for action in record.actions) == len(record.stacks) - 1:
        return {}
    read = next((event.holes for event in record.story if isinstance(event, Shown)), None)
    by_cards = read and sum(isinstance(event, Paid) for event in record.story) == 1
    tabled = {player: hole for player, hole in record.cards["shown"].items() if by_cards or player in winners}
    board = sum(record.boards, ())
    cards = [*board, *(card for hole in tabled.values() for card in hole)]
    known = len(board) == game_named(record.game).board and NO_SUIT not in map(suit_of, cards)
    if not (known and {*winners} <= {*tabled} and (by_cards or len(winners) == 1)):
        raise Inexpressible("its showdown was decided without all the cards typed")
    return tabled


def _check_it_reads_back(fields: Fields, record: HandRecord) -> None:
    """Refuse unless the fields replay to the same result. A house rule that PHH lacks may have decided the hand."""
    try:
        played = replay(read_history(fields))
    except Refused:
        played = None
    if not played or played.won != [record.won.get(player, 0) for player in record.stacks]:
        raise Inexpressible("it turned on a house rule that PHH has no field for")
    if played.history.any_equal_opens:
        raise Inexpressible("of equal up cards, other readers let only the first from the dealer's left open")


class Narration:
    """A stored hand as PHH's `actions`. At a showdown the `tabled` hands are shown, and the others mucked."""

    def __init__(self, record: HandRecord, variant: Variant, stacks: dict[Player, Money], tabled: dict[Player, Cards]):
        self.record, self.family, self.game = record, variant.family, variant.game
        self.tabled = tabled
        self.seat = dict(zip(stacks, SEATS, strict=False))
        self.live, self.behind = list(stacks), dict(stacks)
        self.blinds = dict.fromkeys(stacks, 0)
        self.draws: dict[Player, list[int]] = {player: [] for player in stacks}

    def actions(self) -> Iterator[str]:
        self._read_all_but_the_betting()
        shown_early = False
        for street, name in enumerate(self.game.rounds):
            yield from self._deal(street)
            yield from self._betting([action for action in self.record.actions if action.round == name])
            if len(self.live) == 1:
                return
            if self.family == "board" and not shown_early and sum(self.behind[player] > 0 for player in self.live) < 2:
                shown_early = True
                yield from self._shows()
        yield from () if shown_early else self._shows()
        yield from (f"{self.seat[player]} sm" for player in self.live if player not in self.tabled)

    def _read_all_but_the_betting(self) -> None:
        rounds = self.game.rounds
        street = 0
        for action in self.record.actions:
            player = action.player
            if action.round:
                street = rounds.index(action.round)
            elif action.verb.startswith("draw "):  # A draw that was not recorded stands pat.
                self.draws[player] += [0] * (street - len(self.draws[player])) + [int(action.verb[5:])]
            elif action.amount > 0:
                self.behind[player] -= action.amount
                self.blinds[player] += action.amount * (action.verb in LIVE_POSTS)

    def _deal(self, street: int) -> Iterator[str]:
        if self.family == "stud":
            for player in self.live:
                up = self.record.cards["up"].get(player, ())[street : street + 1]
                yield f"d dh {self.seat[player]} {UNKNOWN * 2 * (not street)}{written(up, 1)}"
        elif not street:
            for player in self.live:
                known = self.record.cards["shown"].get(player, ()) if self.family == "board" else ()
                yield f"d dh {self.seat[player]} {written(known, self.game.cards)}"
        elif self.family == "board":
            before = sum(each.cards for each in self.game.layout.streets[:street])
            count = self.game.layout.streets[street].cards
            yield f"d db {written(sum(self.record.boards, ())[before : before + count], count)}"
        else:
            drawn = {self.seat[player]: UNKNOWN * sum(self.draws[player][street - 1 : street]) for player in self.live}
            yield from (f"{seat} sd {cards}".strip() for seat, cards in drawn.items())
            yield from (f"d dh {seat} {cards}" for seat, cards in drawn.items() if cards)

    def _betting(self, actions: list[Action]) -> Iterator[str]:
        reach = {player: self.behind[player] + self.blinds[player] for player in self.live}
        for action in actions:
            verb = _VERBS[action.verb]
            yield f"{self.seat[action.player]} {verb}{f' {plain(action.total)}' * (verb == 'cbr')}"
            self.behind[action.player] -= action.amount
            if verb == "f":
                self.live.remove(action.player)

        # The last player with chips has no turn here if there is nothing to call. In PHH she checks.
        for player in self.live if actions and len(self.live) > 1 else ():
            could_be_raised = any(total > self.blinds[player] for other, total in reach.items() if other != player)
            if self.behind[player] and could_be_raised and all(action.player != player for action in actions):
                yield f"{self.seat[player]} cc"
        self.blinds = dict.fromkeys(self.blinds, 0)

    def _shows(self) -> Iterator[str]:
        return (f"{self.seat[player]} sm {written(hole, len(hole))}" for player, hole in self.tabled.items())


def written(cards: Sequence[Card], count: int) -> str:
    """`count` cards, with `??` for each that was not typed, or has no suit."""
    known = "".join(UNKNOWN if suit_of(card) == NO_SUIT else spell([card]) for card in cards)
    return known + UNKNOWN * (count - len(cards))
