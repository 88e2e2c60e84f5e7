"""Finished hands, read back under today's names."""

from contextlib import suppress

from msgspec.structs import replace

from referee.cards.card import Cards, read_cards
from referee.errors import Illegal, Refused
from referee.hand.events import Action, Call, HandRecord, Story
from referee.hand.rules import Rules
from referee.language.names import DECK_HAND
from referee.ledger.file import TOO_LARGE_ID
from referee.ledger.history import Row
from referee.ledger.journal import Journal
from referee.ledger.packing import damaged, decode, unpack
from referee.money.amounts import Player
from referee.night.lookups import StoredHand
from referee.night.replay import played_again

_LAST_STORED = """FROM hands JOIN lines ON lines.id = line JOIN counted_nights ON counted_nights.id = hands.night
    WHERE hands.night = ? AND NOT undone ORDER BY hands.id DESC LIMIT 1"""


def list_hands(journal: Journal) -> list[Row]:
    """A night's hands, each with its `winners`. Where no pot was awarded, `pot` is the one that stood."""
    with journal.ledger.reading():
        merged = journal.seats.merged
        rows = journal.ledger.rows(
            """SELECT hand, hands.game, hands.title, coalesce(nullif(hands.pot, 0), standing_pot, 0) AS pot, void,
                currency, coalesce(winners, '[]') AS winners,
                (SELECT json_group_array(player) FROM hand_awards WHERE hand_awards.hand = hands.id) AS awarded
            FROM night_hands JOIN hands USING (id) WHERE night_hands.night = ? ORDER BY hand""",
            journal.night,
        )
    for row in rows:
        winners = journal.read(row["winners"], list[Player]) + journal.read(row.pop("awarded"), list[Player])
        row["winners"] = list(dict.fromkeys(merged.get(name, name) for name in winners))
    return rows


def read_hand(journal: Journal, number: int) -> StoredHand:
    """Read a finished hand, with its ruling."""
    ledger, night = journal.ledger, journal.night
    with ledger.reading():
        sql = "SELECT hands.*, void FROM night_hands JOIN hands USING (id) WHERE night_hands.night = ? AND hand = ?"
        found = ledger.rows(sql, night, number) if 0 < number < TOO_LARGE_ID else []
        if not found:
            raise Illegal(f"Night {night} has no finished hand {number}. `referee hands` lists them.")
        row = found[0]
        players, cards, actions = (
            ledger.rows(f"SELECT * FROM {table} WHERE hand = ? ORDER BY 2", row["id"])
            for table in ("hand_players", "hand_cards", "hand_actions")
        )
    held: dict[str, dict[Player, Cards]] = {"shown": {}, "up": {}, "discarded": {}}
    for each in cards:
        if each["kind"] in held:
            held[each["kind"]][each["player"] or DECK_HAND] = _cards(each)
    record = HandRecord(
        number=number,
        game_number=row["game_number"],
        game=row["game"],
        title=row["title"],
        call=decode(row["call"], Call),
        rules=decode(row["rules"], Rules),
        stacks={each["player"]: each["stack"] for each in players if each["stack"] is not None},
        won={each["player"]: each["won"] for each in players},
        tracked=row["tracked"],
        actions=tuple(map(_action, actions)),
        boards=tuple(_cards(each) for each in cards if each["kind"] == "board"),
        cards=held,
        story=decode(unpack(row["story"]), Story),
    )
    return StoredHand(_under_todays_names(journal, record), bool(row["void"]))


def last_story(journal: Journal) -> Story:
    """The story of the hand that was finished or fixed last."""
    number = journal.ledger.value(f"SELECT number {_LAST_STORED}", journal.night)
    return read_hand(journal, number).record.story if number else ()


def has_just_ruled(journal: Journal) -> bool:
    """Whether the last line that counts finished a hand."""
    return bool(journal.ledger.value(f"SELECT seq {_LAST_STORED}", journal.night) == journal.head())


def story_just_ruled(journal: Journal) -> Story:
    """The story of the hand that the last line finished, or an empty one if it finished none."""
    return last_story(journal) if has_just_ruled(journal) else ()


def _under_todays_names(journal: Journal, stored: HandRecord) -> HandRecord:
    """Give a hand today's names. Its story has names inside sentences, so the hand is played again to retell it.

    The stored story is kept if the hand does not come out exactly as it did.
    """
    record = journal.seats.with_names(stored)
    if journal.seats.any_renamed and (transcript := journal.transcript(record.number)):
        with suppress(Refused):
            for again in played_again(transcript, transcript.commands).bank.events:
                if isinstance(again, HandRecord) and _moved(again) == _moved(record):
                    return replace(record, story=again.story)
    return record


def _moved(record: HandRecord) -> dict[Player, int]:
    return {player: amount for player, amount in record.won.items() if amount}


def _cards(row: Row) -> Cards:
    if isinstance(row["cards"], str):
        with suppress(Refused):
            return read_cards(row["cards"])
    raise damaged("a list of cards")


def _action(row: Row) -> Action:
    return Action(
        row["round"], row["player"], row["verb"], row["amount"], row["total"], row["raised_by"], bool(row["all_in"])
    )
