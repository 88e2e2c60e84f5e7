"""Rewrite the records of formats 1 to 3 as format 4 has them. One that is damaged is kept as it is, for `check`."""

import sqlite3
from contextlib import suppress
from typing import Any

from msgspec import DecodeError, json
from sqlite_utils import Database

from referee.errors import LedgerTrouble
from referee.ledger.book import write_debts
from referee.ledger.file import Ledger
from referee.ledger.packing import pack, unpack
from referee.ledger.upgrade.closings import add_closings, closing_row
from referee.ledger.upgrade.resolved_lines import commands_of
from referee.ledger.upgrade.text_hands import Hands, transcript_of
from referee.ledger.upgrade.tournaments import OldTournaments, sort_by_seats
from referee.money.bank import Entry
from referee.text import listed

_OLD_BOX = '"box"'  # The cash box was a player of this name.
_DAMAGED = (DecodeError, UnicodeError, LookupError, TypeError, AttributeError)


def upgrade(connection: sqlite3.Connection) -> None:
    db = Database(connection, recursive_triggers=False, execute_plugins=False)
    for night in list(db.table("nights").rows_where(order_by="coalesce(original, id), id")):
        add_closings(db, night, _night(db, night["id"]))
    _stories(db)
    for number, record in db.execute(
        "SELECT id, CAST(record AS BLOB) FROM transcripts WHERE packed IS NULL"
    ).fetchall():
        db.execute("UPDATE transcripts SET packed = ? WHERE id = ?", [pack(record), number])
    db.table("lines").transform(
        drop={"resolved", "state", "since", "happened"}, rename={"packed": "state", "packed_happened": "happened"}
    )
    db.table("payments").transform(drop={"set_off", "last_night", "rest"})
    db.table("hands").transform(drop={"story"}, rename={"packed": "story"})
    db.table("transcripts").transform(drop={"record"}, rename={"packed": "record"})
    with suppress(LedgerTrouble):  # This reads today's tables, so it belongs at the end of the newest migration.
        write_debts(Ledger.inside(connection))


def _night(db: Database, night: int) -> list[dict[str, object]]:
    """Rewrite a night's records. Returns its rows for the table `closings`."""
    sql = "SELECT name FROM seats WHERE night = ?1 UNION SELECT name FROM former_seats WHERE night = ?1"
    players = {name for (name,) in db.execute(sql, [night])}
    entries, hands, closings = _entries(db, night), Hands(), []
    tournaments = OldTournaments()
    # As bytes, since Python's sqlite3 stops at the first text that is not UTF-8.
    sql = """SELECT id, seq, after, resolved, since,
            packed, CAST(state AS BLOB), packed_happened, CAST(happened AS BLOB)
        FROM lines WHERE night = ? AND kind = 'change' ORDER BY seq"""
    for line, seq, after, resolved, since, *records in db.execute(sql, [night]).fetchall():
        commands = commands_of(resolved, players)
        state = _rewritten(unpack(records[0]) if records[0] else records[1])
        happened = _rewritten(unpack(records[2]) if records[2] else records[3])
        if happened is None:  # Format 1 stored what had happened in the hand as text.
            texts = (since or "") if state else resolved
            happened = json.encode([{"text": text} for text in texts.split("\n") if text])
        with suppress(*_DAMAGED):
            happened = hands.add(seq, after, state, happened, entries.get(line, []), players)
            if state and (row := closing_row(state, {command.verb for command in commands}, hands.log_after(seq))):
                closings.append(row | {"line": line})
        with suppress(*_DAMAGED):
            commands = tournaments.restated(seq, after, commands, state)
        db.execute(
            "UPDATE lines SET (commands, packed, packed_happened) = (?, ?, ?) WHERE id = ?",
            [pack(json.encode(commands)), state and pack(state), pack(happened), line],
        )
    sql = """SELECT line, last_hand, CAST(record AS BLOB) FROM games WHERE night = ? AND instr(record, '"commands"')"""
    for line, hand, record in db.execute(sql, [night]).fetchall():
        with suppress(*_DAMAGED):
            if transcript := transcript_of(record):
                row = {
                    "line": line,
                    "night": night,
                    "hand": hand,
                    "record": "",
                    "packed": pack(json.encode(transcript)),
                }
                db.table("transcripts").insert(row)
    return closings


def _entries(db: Database, night: int) -> dict[int, list[Entry]]:
    """Rewrite a night's log, and return it by the id of each line."""
    entries: dict[int, list[Entry]] = {}
    sql = "SELECT rowid, line, CAST(record AS BLOB) FROM entries WHERE night = ?"
    for number, line, record in db.execute(sql, [night]).fetchall():
        with suppress(*_DAMAGED):
            fields = _with_the_box(json.decode(record))
            # A note used to tell what the moves do, too. Only an expense has the dealer's own words in it.
            sharers = listed(source[1] or "?" for source, *_ in fields["moves"])
            fields["note"] = fields["note"].removesuffix(f"for {sharers}").strip() * (fields["kind"] == "expense")
            entries.setdefault(line, []).append(json.decode(record := json.encode(fields), type=Entry))
            db.execute(
                "UPDATE entries SET (note, record) = (?, ?) WHERE rowid = ?", [fields["note"], record.decode(), number]
            )
    return entries


def _stories(db: Database) -> None:
    """Pack each hand's story. Format 1 did not store where it falls among the actions, so those go first."""
    sql = """SELECT hands.id, CAST(story AS BLOB), lines.happened IS NULL,
            (SELECT count(*) FROM hand_actions WHERE hand = hands.id)
        FROM hands JOIN lines ON lines.id = line WHERE hands.packed IS NULL"""
    for hand, story, is_format_1, actions in db.execute(sql).fetchall():
        with suppress(*_DAMAGED):
            story = json.encode([{"type": "After", "actions": actions}, *json.decode(story)]) if is_format_1 else story
        db.execute("UPDATE hands SET packed = ? WHERE id = ?", [pack(story), hand])


def _rewritten(record: bytes | None) -> bytes | None:
    """An old state or happening in today's form, or unchanged if it cannot be read."""
    if record and json.encode(_OLD_BOX) in record:
        with suppress(*_DAMAGED):
            record = json.encode(_with_the_box(json.decode(record)))
    if record and b'"outs"' in record:
        with suppress(*_DAMAGED):
            sort_by_seats(decoded := json.decode(record))
            record = json.encode(decoded)
    return record


def _with_the_box(value: Any) -> Any:
    """Rewrite a decoded record so that the cash box is an account, and not a player called "box"."""
    if value == ["paid", _OLD_BOX]:
        return ["box", ""]
    if isinstance(value, list):
        return [*map(_with_the_box, value)]
    if isinstance(value, dict):
        if _OLD_BOX in (paid if isinstance(paid := value.get("paid"), dict) else ()):
            value["box"] = {"": value["paid"].pop(_OLD_BOX)}
        return {name: _with_the_box(each) for name, each in value.items()}
    return {} if value == _OLD_BOX else value
