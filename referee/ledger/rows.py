"""The events of a line as rows, and the running totals that are kept up in the same transaction."""

from collections.abc import Iterable

from msgspec import json, to_builtins
from msgspec.structs import asdict

from referee.books.records import Closing, Payment
from referee.cards.card import spell
from referee.hand.between_hands import Transcript
from referee.hand.events import GameRecord, GameResult, HandRecord, Shown
from referee.language.names import DECK_HAND
from referee.ledger import book
from referee.ledger.file import Ledger
from referee.ledger.packing import pack
from referee.money.amounts import Player
from referee.money.bank import Box, Entry, Event, Move, Party

STORED_EVENTS = (Move, Entry, Payment, Closing, HandRecord, Transcript, GameRecord, GameResult)


def person(party: Party) -> Player | None:
    """The player for a column that has NULL for the box, the deck, or an account with no owner."""
    return None if isinstance(party, Box) or party in ("", DECK_HAND) else party


def write(ledger: Ledger, night: int, line: int, events: Iterable[Event]) -> None:
    """Store the events of one line, each in its table."""
    postings, entries = [], []
    for event in events:
        if isinstance(event, Move):
            for (account, owner), amount in ((event.source, -event.amount), (event.target, event.amount)):
                posting = {"account": account, "player": person(owner), "amount": amount, "reason": event.reason}
                postings.append(posting | {"hand": event.hand or None})
        elif isinstance(event, Entry):
            entry = {"number": event.number, "kind": event.kind, "player": person(event.player), "amount": event.amount}
            entries.append(entry | {"note": event.note, "record": _json(event)})
        elif isinstance(event, Payment):
            _write_payment(ledger, night, line, event)
        elif isinstance(event, Closing):
            book.add_closing(ledger, night, line, event)
        elif isinstance(event, HandRecord):
            _write_hand(ledger, night, line, event)
        elif isinstance(event, Transcript):
            ledger.insert("transcripts", line=line, night=night, hand=event.hand, record=pack(json.encode(event)))
        elif isinstance(event, GameRecord):
            game = {"number": event.number, "game": event.game, "first_hand": event.first_hand}
            ledger.insert("games", line=line, night=night, **game, last_hand=event.last_hand, record=_json(event))
        elif isinstance(event, GameResult):
            _write_result(ledger, night, line, event)
    ledger.insert_all("entries", entries, line=line, night=night)
    ledger.insert_all("postings", postings, line=line)


def _write_result(ledger: Ledger, night: int, line: int, result: GameResult) -> None:
    hands, won = result.hands, result.won
    players = ({"player": each, "hands": hands.get(each, 0), "won": won.get(each, 0)} for each in hands | won)
    ledger.insert_all("results", players, line=line, game_number=result.game_number, game=result.game)
    if result.voided:
        ledger.insert("voids", line=line, night=night, game_number=result.game_number)


def _write_payment(ledger: Ledger, night: int, line: int, payment: Payment) -> None:
    """Store a payment that was typed in a night.

    The currency is left NULL, and the date too if it is the night's, so that both follow a correction of the night.
    """
    seated = "SELECT player_id FROM seats WHERE night = ? AND name = ?"
    payer, payee = (ledger.value(seated, night, person(party)) for party in (payment.payer, payment.payee))
    is_nights_date = ledger.value("SELECT date = ? FROM nights WHERE id = ?", payment.date, night)
    ledger.insert(
        "payments",
        payer=payer,
        payee=payee,
        amount=payment.amount,
        date=None if is_nights_date else payment.date,
        night=night,
        line=line,
        entry=payment.entry,
        for_night=payment.night and night,
        during=payment.during and night,
    )
    book.update_debts_at_commit(ledger)


def _write_hand(ledger: Ledger, night: int, line: int, record: HandRecord) -> None:
    awards, settings = record.awards, {key.replace("-", "_"): value for key, value in record.settings.items()}
    shown = (reading for event in record.story if isinstance(event, Shown) for reading in event.readings)
    readings = [(each.player, each.board + 1, each.side, each.hand and each.hand.name) for each in shown]
    hand = ledger.insert(
        "hands",
        line=line,
        night=night,
        number=record.number,
        game_number=record.game_number,
        game=record.game,
        title=record.title,
        tracked=record.tracked,
        pot=sum(award.pot.amount for award in awards),
        call=_json(record.call),
        rules=_json(to_builtins(record.rules) | settings),
        winners=_json(record.winners) if record.winners else None,
        standing_pot=record.standing_pot or None,
        tournament=record.call.tournament or None,
        story=pack(json.encode(record.story)),
        readings=_json(readings) if readings else None,
    )

    def add(table: str, rows: Iterable[dict[str, object]], numbered: str = "position") -> None:
        ledger.insert_all(table, (row | {numbered: at} for at, row in enumerate(rows, start=1)), hand=hand)

    players = record.stacks | {player: won for player, won in record.won.items() if won}
    add(
        "hand_players",
        ({"player": p, "stack": record.stacks.get(p), "won": record.won.get(p, 0)} for p in players),
        "seat",
    )
    held = [("board", "", board) for board in record.boards if board]
    held += [(kind, player, cards) for kind, hands in record.cards.items() for player, cards in hands.items()]
    add("hand_cards", ({"kind": kind, "player": person(who), "cards": spell(cards)} for kind, who, cards in held))
    actions = map(asdict, record.actions)
    add("hand_actions", ({"raised_by": action.pop("by"), **action} for action in actions))
    pots = [award.pot for award in awards]
    add("hand_pots", ({"name": pot.name, "amount": pot.amount, "eligible": _json(pot.eligible)} for pot in pots))
    shares = (
        {"pot": pot, "board": (part.board or 0) + 1, "side": part.side, **asdict(share)}
        for pot, award in enumerate(awards, start=1)
        for part in award.parts
        for share in part.shares
    )
    add("hand_awards", shares)


def _json(record: object) -> str:
    return json.encode(record).decode()


def add_to_totals(ledger: Ledger, night: int, line: int, sign: int) -> None:
    """Add a line's postings and results to the totals, or with -1 take them off."""
    ledger.run(
        """INSERT INTO balances SELECT ?, coalesce(player, ''), account, ? * amount FROM postings WHERE line = ?
        ON CONFLICT DO UPDATE SET amount = amount + excluded.amount""",
        night,
        sign,
        line,
    )
    ledger.run(
        """INSERT INTO tallies SELECT ?, game, player, ? * hands, ? * won FROM results WHERE line = ?
        ON CONFLICT DO UPDATE SET hands = hands + excluded.hands, won = won + excluded.won""",
        night,
        sign,
        sign,
        line,
    )
