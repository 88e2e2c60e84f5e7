"""The players across nights: their names, and where they take payments."""

from referee.errors import Illegal, Unknown
from referee.language.names import key, read_name, typed
from referee.ledger import merges
from referee.ledger.file import Ledger
from referee.ledger.history import Row
from referee.ledger.packing import decode
from referee.money.amounts import Player
from referee.money.bank import BOX, Party
from referee.money.links import SERVICES
from referee.text import did_you_mean, quoted

_ID = "(SELECT id FROM players WHERE key = ?)"


def find(ledger: Ledger, name: str) -> Player:
    """A player's name today, from that name or from one that was merged into it."""
    found: Player | None = ledger.value(
        """SELECT now.name FROM players JOIN players AS now ON now.id = coalesce(players.merged_into, players.id)
        WHERE players.key = ?""",
        key(name),
    )
    if found:
        return found
    known = [row["name"] for row in ledger.rows("SELECT name FROM players")]
    hint = did_you_mean(name, known) or " `referee players` lists them."
    raise Unknown(f"The ledger has no player called {quoted(name)}.{hint}")


def listing(ledger: Ledger) -> list[Row]:
    """A row for each player who has a seat on a night that counts."""
    rows = ledger.rows(
        """SELECT players.name AS player, count(DISTINCT night) FILTER (WHERE position) AS nights,
            max(date) FILTER (WHERE position) AS last, venmo, paypal, cashapp,
            (SELECT json_group_array(name) FROM players AS old WHERE old.merged_into = players.id) AS also
        FROM players JOIN seats ON player_id = players.id JOIN counted_nights AS nights ON nights.id = night
        GROUP BY players.id ORDER BY key"""
    )
    return [row | {"also": decode(row["also"], list[str])} for row in rows]


def handles(ledger: Ledger) -> dict[Player, dict[str, str]]:
    """Each player's names on the payment apps, by service."""
    rows = ledger.rows("SELECT * FROM players WHERE merged_into IS NULL")
    return {row["name"]: {service: row[service] for service in SERVICES if row[service]} for row in rows}


# Changes, inside `ledger.writing()`. Each takes names as `find` gives them.


def set_handle(ledger: Ledger, player: Player, service: str, handle: str | None) -> None:
    assert service in SERVICES
    ledger.run(f"UPDATE players SET {service} = ? WHERE key = ?", handle, key(player))


def rename(ledger: Ledger, player: Player, name: Player) -> None:
    """Rename a player, which frees the old name for somebody else."""
    if key(name) != key(player):
        check_free(ledger, player, name)
        merges.make_permanent(ledger, name)
        ledger.run(f"DELETE FROM former_seats WHERE player_id = {_ID}", key(name))
        ledger.run(f"DELETE FROM players WHERE merged_into = {_ID}", key(name))
        ledger.run("DELETE FROM players WHERE key = ?", key(name))
    ledger.run("UPDATE players SET name = ?, key = ? WHERE key = ?", name, key(name), key(player))


def check_free(ledger: Ledger, player: Player, name: Player) -> None:
    """Refuse to rename the player to a name that belongs to another player with a seat or a payment."""
    if not ledger.value(f"SELECT {_ID}", key(name)):
        return
    holder = find(ledger, name)
    has_records = (
        ledger.value(f"SELECT 1 FROM {table} WHERE {at} = {_ID}", key(holder))
        for table, at in merges.REFERENCES
        if table != "former_seats"
    )
    if holder != player and any(has_records):
        raise Illegal(
            f"The name {quoted(name)} already leads to {holder}. "
            f"Did you mean `referee players merge {typed(player)} {typed(holder)}`?"
        )


def id_of(ledger: Ledger, player: Player) -> int:
    return int(ledger.value(f"SELECT {_ID}", key(player)))


def name_of(ledger: Ledger, player: int) -> Player:
    return find(ledger, ledger.value("SELECT name FROM players WHERE id = ?", player) or "")


def add(ledger: Ledger, name: Player) -> None:
    if key(name) not in by_key(ledger):
        ledger.insert("players", name=name, key=key(name))


def by_key(ledger: Ledger) -> dict[str, Player]:
    """Map the key of every known name, merged ones too, to that player's name today."""
    sql = """SELECT old.key, now.name FROM players AS old
        JOIN players AS now ON now.id = coalesce(old.merged_into, old.id)"""
    return {row["key"]: row["name"] for row in ledger.rows(sql)}


def party(ledger: Ledger, word: str) -> Party:
    """Read a payer or payee from the command line.

    As at the table, `box` is the cash box, and a player of that name is typed in quotes.
    """
    return BOX if word.lower() == "box" else find(ledger, read_name(word))
