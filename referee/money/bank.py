"""The night's accounts. Money only ever moves from one to another, so together they always hold zero."""

from collections.abc import Iterable, Mapping
from typing import Literal

from msgspec import Struct

from referee.errors import Illegal
from referee.money.amounts import LARGEST_AMOUNT, Money, Player, money

Account = tuple[str, Player]  # Its kind, and its owner if it has one.
Event = Struct  # Any record of what happened. `display` reads events aloud, and `ledger` writes them down.
Tone = Literal["reply", "cue", "note", "result", "heading"]
EntryKind = Literal[
    "buy-in", "marker", "cash-out", "expense", "payment", "loan", "sale", "gift", "entry", "rebuy", "add-on",
    "bust",  # Never stored: `log` makes these from a tournament's record.
    "settlement",  # Only in an import of an older format, for a night that was paid at the time.
]  # fmt: skip

# Each player's accounts. The first three add up to her net, and all seven to what she is due.
STACK, BOUGHT, CASHED, PAID, SPENT, SHARED = "stack", "bought", "cashed", "paid", "spent", "shared"
WAIVED = "waived"  # What `close keep` or `close paid` took off her due. With no owner, it is the other side of that.

POT: Account = ("pot", "")
ASIDE: Account = ("aside", "")  # Paid, but not into this pot: into the next, or on its way to a winner.
POOL: Account = ("pool", "")  # A tournament's prizes and bounties, until they are won.
DIFFERENCE: Account = ("difference", "")  # Where unexplained chips come from, so minus the night's difference.
CASH_BOX: Account = ("box", "")  # Minus the cash that the box holds, since that is what the box owes.


class Box(Struct, frozen=True, omit_defaults=True):
    """The cash box as a payer or payee. Each night has its own, and `night` is set where several nights meet."""

    night: int = 0

    def __str__(self) -> str:
        return f"the box of night {self.night}" if self.night else "the box"


BOX = Box()
Party = Player | Box


def as_the_box(party: Party) -> Party:
    """The party, with any night's box as plain `BOX`."""
    return BOX if isinstance(party, Box) else party


def merged_into(party: Party, merged: Mapping[Player, Player]) -> Party:
    """The player whom this seat has been merged into, or else the party itself."""
    return party if isinstance(party, Box) else merged.get(party, party)


def paid_account(party: Party) -> Account:
    """The account that records the cash which this party has handed over or received."""
    return CASH_BOX if isinstance(party, Box) else (PAID, party)


def owner_of(account: Account) -> Party:
    return BOX if account == CASH_BOX else account[1]


class Said(Struct, frozen=True, tag=True):
    """A sentence for the dealer. A cue says what to do with the cards, and a result how the game moved money."""

    text: str
    tone: Tone = "reply"


class Listing(Struct, frozen=True):
    """Rows for `display` to set in columns. `right` has the indexes of the columns to align right."""

    rows: list[list[str]]
    right: tuple[int, ...] = ()


class Move(Struct, frozen=True, array_like=True):
    """Money leaves one account for another, so that none can appear or vanish."""

    source: Account
    target: Account
    amount: Money
    reason: str
    hand: int | None = None


class Entry(Struct, frozen=True):
    """A numbered line of the night's log."""

    number: int
    kind: EntryKind
    player: Party
    amount: Money
    note: str  # The dealer's own words. All else that there is to tell is in the moves.
    moves: tuple[Move, ...]

    @property
    def into_the_box(self) -> Money:
        return into_the_box(self.moves)

    @property
    def already_counted(self) -> bool:
        """Whether a buy-in was entered late, for chips that a count had already found."""
        return self.moves[0].target == DIFFERENCE

    @property
    def fees(self) -> list[Move]:
        """The move of the fee that a tournament entry owes on top of its price, if it has one."""
        return [move for move in self.moves if self.kind == "entry" and move.target[0] == SPENT]

    @property
    def sources(self) -> list[Party]:
        """Whose accounts the money left: a payment's payee, or those who share an expense."""
        return [owner_of(move.source) for move in self.moves]


def into_the_box(moves: Iterable[Move]) -> Money:
    """How much cash these moves put into the box. Below zero, they take it out."""
    return sum(move.amount * ((move.source == CASH_BOX) - (move.target == CASH_BOX)) for move in moves)


class Books(Struct, omit_defaults=True):
    """The part of a bank that is stored: its balances, and how far the log has come."""

    balances: dict[str, dict[Player, Money]] = {}
    entries: int = 0
    struck: list[int] = []
    counted_after: dict[Player, int] = {}  # How long the log was at each player's last count.


class Bank:
    """Moves money between accounts, and collects the events of the line that is being taken."""

    def __init__(self, books: Books, currency: str = "$") -> None:
        self.books = books
        self.stacks = books.balances.setdefault(STACK, {})
        self.currency = currency
        self.events: list[Event] = []
        self.entries: dict[int, Entry] = {}  # Those made since the night was loaded.

    def money(self, amount: Money, *, signed: bool = False) -> str:
        return money(amount, self.currency, signed=signed)

    def balance(self, kind: str, owner: Player = "") -> Money:
        accounts = self.books.balances.get(kind)
        return accounts.get(owner, 0) if accounts else 0

    def move(self, source: Account, target: Account, amount: Money, reason: str, hand: int | None = None) -> Move:
        move = Move(source, target, amount, reason, hand)
        if amount:
            sources = self.books.balances.setdefault(source[0], {})
            sources[source[1]] = sources.get(source[1], 0) - amount
            targets = self.books.balances.setdefault(target[0], {})
            targets[target[1]] = targets.get(target[1], 0) + amount
            if abs(targets[target[1]]) > LARGEST_AMOUNT or abs(sources[source[1]]) > LARGEST_AMOUNT:
                raise Illegal(f"That makes a stack, a pot or a debt of more than {self.money(LARGEST_AMOUNT)}.")
            self.post(move)
        return move

    def post(self, move: Move) -> None:
        self.events.append(move)

    def reverse(self, moves: Iterable[Move], reason: str) -> None:
        for move in moves:
            self.move(move.target, move.source, move.amount, reason, move.hand)

    def say(self, text: str, tone: Tone = "reply") -> None:
        self.events.append(Said(text, tone))

    def log(self, kind: EntryKind, player: Party, amount: Money, *moves: Move, note: str = "") -> Entry:
        """Add an entry to the night's log, for moves that have already been made."""
        self.books.entries += 1
        entry = self.entries[self.books.entries] = Entry(self.books.entries, kind, player, amount, note, moves)
        self.events.append(entry)
        return entry

    def count(self, player: Player, stack: Money) -> Money:
        """Set a stack from a count, and return by how much the record was out."""
        change = stack - self.stacks.get(player, 0)
        self.move(DIFFERENCE, (STACK, player), change, "count")
        self.books.counted_after[player] = self.books.entries
        return change

    def marker(self, player: Player, short: Money) -> int:
        """Sell chips on credit to a player who must pay more than she has. Returns the entry's number in the log."""
        self.say(f"{player} is {self.money(short)} short, and takes a marker: a buy-in on credit.", "note")
        move = self.move((BOUGHT, player), (STACK, player), short, "marker")
        return self.log("marker", player, short, move).number

    def cancel_marker(self, number: int, player: Player, amount: Money) -> None:
        """Cancel a marker, because the payment that it covered has gone back."""
        if number not in self.books.struck:
            self.books.struck.append(number)
            self.move((STACK, player), (BOUGHT, player), amount, "marker cancelled")
