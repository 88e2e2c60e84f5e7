"""Read the ledger that Poker Now offers for download: one game, with a row for each sitting."""

import re
from contextlib import suppress
from datetime import UTC, datetime, time

import msgspec

from referee.errors import Illegal, Unreadable
from referee.formats.imported_night import digest
from referee.formats.spreadsheets.amounts import AmountReader, is_absent
from referee.formats.spreadsheets.checks import check_nights
from referee.formats.spreadsheets.dates import DateReader
from referee.formats.spreadsheets.labels import is_total
from referee.formats.spreadsheets.nights import (
    USUAL_CURRENCY,
    FileContents,
    FoundNight,
    NameReader,
    PastNight,
    PlayerResult,
)
from referee.formats.spreadsheets.options import MissingOption, Options, WrongOption
from referee.formats.spreadsheets.sheet import HEADER_WITHIN, Cell, Row, Sheet, first_cell
from referee.formats.spreadsheets.unread_cells import passed_over
from referee.money.amounts import Money, plain

_TIMES = ("session_start_at", "session_end_at")
_AMOUNTS = ("buy_in", "buy_out", "stack", "net")
_ESCROW = "nit_escrow"
_COLUMNS = ("player_nickname", "player_id", *_TIMES, *_AMOUNTS)
_IDENTIFYING = {"player_nickname", *_TIMES}
_CLOCK = re.compile(r"([0-9]{1,2}):([0-9]{2})(?::[0-9.]+)? ?([ap]m)?", re.IGNORECASE)
_NEVER = datetime.max.replace(tzinfo=UTC)
_ALWAYS = datetime.min.replace(tzinfo=UTC)

_Record = dict[str, Cell]


class _Sitting(msgspec.Struct, frozen=True):
    """One row of the ledger: a player's time at the table, from buying in to leaving."""

    id: str
    nickname: Cell
    start: datetime | None
    end: datetime | None
    bought: Money
    cashed: Money
    escrow: Money  # What the row's net leaves out.

    @property
    def fingerprint(self) -> str:
        """A hash that identifies the sitting in any download. It omits seconds, which a spreadsheet may drop."""
        moment = self.start or self.end
        return digest(self.id, int(moment.timestamp()) // 60) if moment else ""


def is_ledger(sheet: Sheet) -> bool:
    return _header(sheet) is not None


def refuse_a_log(sheet: Sheet) -> None:
    if any({"entry", "at", "order"} <= {cell.text.lower() for cell in row.values()} for row in sheet.rows[:1]):
        raise Unreadable(
            "This is a Poker Now log, which lists what happened and not the results. "
            "Download the game's ledger instead: it is named like `ledger_….csv`."
        )


def add_game(sheet: Sheet, options: Options, found: FileContents) -> None:
    """Read the ledger as one night, and add it to `found`."""
    records, unit = _records(sheet), options.unit
    if unit is None:
        raise MissingOption(
            "A Poker Now ledger does not say what its amounts are. "
            "Add `--unit cents` if 2000 means 20.00, or `--unit whole` if it means 2,000."
        )
    amounts = AmountReader((r[key] for r in records for key in _AMOUNTS if key in r), options.decimal)
    dates = DateReader((r[key] for r in records for key in _TIMES if key in r), options.dates)
    sittings = [_sitting(record, amounts, dates, unit) for record in records]

    moments = [moment for sitting in sittings for moment in (sitting.start, sitting.end) if moment]
    if not moments:
        raise Unreadable("No sitting has a time, so the night has no date. Fill in one `session_start_at`.")
    date, currency = min(moments).astimezone().date(), options.currency or USUAL_CURRENCY
    fingerprints = frozenset(filter(None, (sitting.fingerprint for sitting in sittings)))
    night = PastNight(date, "Poker Now", currency, _results(sittings, found), paid=False, sittings=fingerprints)
    check_nights([FoundNight(night, sittings[0].nickname)], options)
    found.nights.append(night)
    header = sheet.rows[_header(sheet) or 0]
    read = [cell for record in records for cell in record.values()] + [header[at] for at in _keys(header).values()]
    found.passed_over += passed_over([sheet], {sheet.name: first_cell(header).row}, read)


def _header(sheet: Sheet) -> int | None:
    top = enumerate(sheet.rows[:HEADER_WITHIN])
    return next((number for number, row in top if len(_IDENTIFYING & _keys(row).keys()) > 1), None)


def _keys(row: Row) -> dict[str, int]:
    known = {key.replace("_", ""): key for key in (*_COLUMNS, _ESCROW)}
    words = ((re.sub("[^a-z]", "", cell.text.lower()), column) for column, cell in row.items())
    return {known[word]: column for word, column in words if word in known}


def _records(sheet: Sheet) -> list[_Record]:
    header, *body = sheet.rows[_header(sheet) :]
    keys = _keys(header)
    if missing := [key for key in _COLUMNS if key not in keys]:
        raise Unreadable(f"This Poker Now ledger has no `{missing[0]}` column. Download it again.")
    records = []
    for row in body:
        record = {key: row[column] for key, column in keys.items() if column in row}
        nickname = record.get("player_nickname")
        if "player_id" not in record:
            if nickname and not is_total(nickname.text) and record.keys() & _AMOUNTS:
                raise Unreadable(f"{nickname} has no `player_id`. Download the ledger again.")
        elif record["player_id"].text != header[keys["player_id"]].text:
            records.append(record)
    if not records:
        raise Unreadable(f"There are no sittings under row {first_cell(header).row}. Download the ledger again.")
    return records


def _sitting(record: _Record, amounts: AmountReader, dates: DateReader, unit: str) -> _Sitting:
    def amount(key: str) -> Money:
        if key not in record or is_absent(record[key]):
            return 0
        value = amounts.read(record[key])
        if value < 0 and key not in ("net", _ESCROW):
            raise Unreadable(f"{record[key]} is below zero, as no `{key}` can be. Download the ledger again.")
        if unit == "cents" and value % 100:
            raise WrongOption(f"{record[key]} is not a whole number of cents. Try `--unit whole`.")
        return value

    nickname = record.get("player_nickname", record["player_id"])
    bought, cashed, escrow = amount("buy_in"), amount("buy_out") + amount("stack"), amount(_ESCROW)
    if amount("net") == cashed + escrow - bought:
        cashed, escrow = cashed + escrow, 0
    elif amount("net") != cashed - bought:
        raise Illegal(
            f"The `net` of {nickname} is {plain(amount('net'))}, but `buy_out` + `stack` - `buy_in` is "
            f"{plain(cashed - bought)}. Correct the row, or download the ledger again."
        )
    start, end = (_moment(record.get(key), dates) for key in _TIMES)
    scale = 100 if unit == "cents" else 1
    return _Sitting(record["player_id"].text, nickname, start, end, bought // scale, cashed // scale, escrow // scale)


def _moment(cell: Cell | None, dates: DateReader) -> datetime | None:
    """Read a time in UTC, as it was downloaded or as a spreadsheet saved it again."""
    if cell is None or is_absent(cell):
        return None
    date = dates.read(cell)
    clock = _CLOCK.search(cell.text)
    if not clock:
        return datetime.combine(date, time(12)).astimezone()  # A bare date stays that date.
    with suppress(ValueError):
        moment = datetime.fromisoformat(cell.text)
        return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
    hour = int(clock[1])
    if clock[3]:
        hour = hour % 12 + (12 if clock[3].lower() == "pm" else 0)
    with suppress(ValueError):
        return datetime.combine(date, time(hour, int(clock[2])), UTC)
    raise Unreadable(f"{cell} is not a time. Write it like `2026-03-15T02:10:05Z`.")


def _results(sittings: list[_Sitting], found: FileContents) -> tuple[PlayerResult, ...]:
    """Add up each player's sittings, under the last nickname that she used."""
    by_time = sorted(sittings, key=lambda sitting: (sitting.end or _NEVER, sitting.start or _ALWAYS))
    latest = {sitting.id: sitting.nickname for sitting in by_time}
    names = NameReader()
    players: dict[str, list[_Sitting]] = {}
    for sitting in sittings:
        players.setdefault(names.read(latest[sitting.id]), []).append(sitting)

    # Chips in escrow go back to their owners if that is what the night is short of.
    escrow_is_owed = sum(s.cashed + s.escrow - s.bought for s in sittings) == 0
    results = []
    for name, own in players.items():
        if (ids := len({sitting.id for sitting in own})) > 1:  # A new browser gets a new id.
            found.notes.append(f"{name} sat under {ids} Poker Now ids, which are taken for one player.")
        cashed = sum(s.cashed for s in own)
        if escrow_is_owed:
            cashed += sum(s.escrow for s in own)
        if cashed < 0:
            raise Illegal(f"{own[0].nickname} has less than nothing after `{_ESCROW}`. Correct the row.")
        results.append(PlayerResult(name, sum(s.bought for s in own), cashed))
    return tuple(results)
