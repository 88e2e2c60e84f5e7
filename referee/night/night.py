"""A night in progress: its state, its bank, and the game being dealt."""

import time
from collections.abc import Iterable, Mapping
from typing import Literal

from msgspec import Raw, Struct, json

from referee.books.records import Closing, Payment, Record
from referee.errors import Illegal
from referee.games.setup.descriptions import Shelf
from referee.hand.between_hands import Progress, Transcript
from referee.hand.driver import Driver
from referee.hand.events import GameRecord
from referee.hand.rules import Rules, has_amounts, house_rules
from referee.language.command import Command
from referee.language.names import Names, typed
from referee.language.verbs import Phase
from referee.money.amounts import Money, Player, plain
from referee.money.bank import (
    ASIDE,
    BOUGHT,
    CASHED,
    DIFFERENCE,
    POT,
    STACK,
    Bank,
    Books,
    Entry,
    EntryKind,
    Event,
    Move,
)
from referee.money.currencies import smallest_unit
from referee.night.tournament.record import CHIPS, ChipBank, NoTournament, Tournament

Status = Literal["open", "closed", "abandoned"]


class State(Struct, omit_defaults=True):
    """All that is stored of a night between hands. Its fields are part of the ledger's format."""

    date: str
    books: Books
    title: str = ""
    status: Status = "open"
    house: dict[str, str] = {}  # In the order that they were set.

    seats: list[Player] = []  # Clockwise; everyone who has sat.
    away: list[Player] = []
    tables: dict[Player, int] = {}  # Each player's table, from a draw until the next typed hand.
    left: dict[Player, int] = {}  # With the log's number for each cash-out.
    guests: list[Player] = []  # Never sat, but paid or were paid after the close.
    counted: list[Player] = []  # Counted since their last game.
    counted_at_deal: list[Player] = []  # A misdeal makes their counts good again.
    button: Player | None = None  # Who has the button in the next game.
    button_placed: bool = False  # Once it is, seating someone no longer moves the button.
    button_named: bool = False  # The dealer named it, so the dead button rule does not move it.
    last_big_blind: Player | None = None  # None unless the last game had blinds.

    games: int = 0
    hands: int = 0
    last_deal: tuple[str, ...] = ()
    cash_deals: dict[str, tuple[str, ...]] = {}  # By game: the variations and settings that it last had, if any.
    last_won: dict[Player, Money] = {}
    game: Progress | None = None
    waiting: dict[Player, Money] = {}  # When a `fix` deals the hand again: chips that play only from the next.
    voided: list[int] = []
    changed_cash_outs: dict[int, Money] = {}  # By their number in the log.

    box_off: Money = 0  # What the last count found in the box, less what the books said.
    closing: list[Move] = []  # What `close` moved, for `reopen`.
    paid: bool = False  # Settled at the time, so that nobody owes anything for it.
    reopened: bool = False
    tournaments: list[Tournament] = []  # Only the last can be running.
    tournaments_begun: int = 0


class Effect(Struct, frozen=True, omit_defaults=True):
    """What a command that is not part of the game, such as a buy-in, did during a hand.

    A replay applies the effect, and does not run the command again.
    """

    state: Raw  # The night's state afterwards, without its balances and its game.
    moves: tuple[Move, ...] = ()
    waiting: dict[Player, Money] = {}  # The chips that play only from the next hand, afterwards.
    stacks: dict[Player, Money] = {}  # The hand's starting stacks, where they changed.


class Happening(Struct, frozen=True, omit_defaults=True):
    """One thing that has happened since the hand began: a command of the game, or the effect of any other."""

    command: Command | None = None
    effect: Effect | None = None


class Mark(Struct, frozen=True):
    """A snapshot from which a night can be rebuilt: its state when the hand began, and what has happened since."""

    state: bytes
    since: tuple[Happening, ...] = ()


class Archive:
    """What a night can ask of the ledger, such as its earlier hands. This base class is for a night with no ledger."""

    known: Mapping[str, Player] = {}  # The ledger's players, as `Names` takes them.
    today: str = ""  # The day on which a dealer is typing. A night file has none.

    def entries(self) -> list[Entry]:
        return []

    def game_holding(self, hand: int) -> GameRecord | None:
        return None

    def transcript(self, hand: int) -> Transcript | None:
        return None

    def was_dealt_in(self, player: Player) -> bool:
        """Whether the player was in any finished hand of this night."""
        return False

    def number(self) -> int:
        """The night's number, or the one that it will get."""
        return 1

    def has_book(self) -> bool:
        """Whether the account book may hold records that concern this night."""
        return False

    def book_records(self) -> list[Record]:
        return []

    def last_closings(self) -> list[Closing]:
        """The night's current closing, in a list that is empty if it has none."""
        return []

    def merged(self) -> Mapping[Player, Player]:
        """For each seat whose player has been merged into another, that other player's name."""
        return {}

    def nights_played(self, player: Player) -> int:
        """How many nights of the whole ledger the player has sat in."""
        return 0

    def now(self) -> float:
        return time.time()


class Night:
    """A night in memory. Commands change it through `commands.apply`."""

    def __init__(self, state: State, archive: Archive | None = None, shelf: Shelf | None = None) -> None:
        self.archive, self.shelf = archive or Archive(), shelf or Shelf()
        self.bank = Bank(state.books)
        self._chips = ChipBank(Books(), self.bank)
        self.set_state(state)
        self.driver: Driver | None = None
        # Games and hands that were finished or fixed, and are not stored yet.
        self.games: dict[int, GameRecord] = {}
        self.transcripts: dict[int, Transcript] = {}
        self.unstored: list[Closing | Payment] = []  # Records of the account book that are not stored yet.
        self.began = b""  # The state when this hand began.
        self.since: list[Happening] = []

    def set_state(self, state: State) -> None:
        self.state, self.bank.books = state, state.books
        self.bank.currency = self.rules.currency
        self.read_names()
        if state.tournaments:
            self._chips.open(state.tournaments[-1].books)  # A hand in progress holds this same bank.

    def read_names(self) -> None:
        """Rebuild `names`. Call this after the seats or the guests have changed."""
        self.names = Names(self.state.seats + self.state.guests, self.archive.known)

    @property
    def tournament(self) -> Tournament | None:
        """The tournament that is running, if any."""
        tournaments = self.state.tournaments
        return tournaments[-1] if tournaments and not tournaments[-1].is_over else None

    def running(self, verb: str) -> Tournament:
        """The tournament that is running. Refuses `verb` if there is none."""
        if not (tournament := self.tournament):
            raise NoTournament(
                f"No tournament is running, so `{verb}` does not fit. `tournament 20 chips 5000` starts one."
            )
        return tournament

    def check_had_a_tournament(self) -> None:
        if not self.state.tournaments:
            raise NoTournament("There has been no tournament tonight. `tournament 20 chips 5000` starts one.")

    def rejoin_for_tournament(self, player: Player) -> None:
        """Bring back a player who has cashed out. Her cash game is over, so she has nothing to count."""
        if self.state.left.pop(player, None):
            self.state.counted.append(player)

    def check_no_tournament(self, verb: str) -> None:
        if self.tournament:
            raise Illegal(f"`{verb}` waits for the tournament to end. `bust`, `chop even` or `cancel` ends it.")

    @property
    def tournament_chips(self) -> Bank:
        """The bank of the last tournament's chips."""
        self._chips.open(self.state.tournaments[-1].books)
        return self._chips

    @property
    def chips(self) -> Bank:
        """The bank that hands are played from."""
        return self.tournament_chips if self.tournament else self.bank

    @property
    def house(self) -> dict[str, str]:
        """The house rules for the next hand.

        In a tournament the level sets the blinds, and a cash game's rules with amounts are left out.
        """
        if not (tournament := self.tournament):
            return self.state.house
        house = {key: value for key, value in self.state.house.items() if not has_amounts(key, value)}
        level = tournament.levels[tournament.next_blinds(tournament.at) or 0]
        stakes = {"blinds": f"{plain(level.small)}/{plain(level.big)}"} | (
            {"bb-ante": plain(level.ante)} if level.ante else {}
        )
        return house | {"currency": CHIPS, "button-rule": "dead"} | tournament.house | stakes

    @property
    def phase(self) -> Phase:
        if self.state.status != "open":
            return self.state.status
        return "playing" if self.driver else "between games" if self.state.seats else "empty"

    @property
    def mark(self) -> Mark:
        return Mark(self.began, tuple(self.since)) if self.driver else Mark(json.encode(self.state))

    def remember(self, events: Iterable[Event]) -> None:
        """Hold on to new records, which a `fix` on the same line may need before the archive has them."""
        for event in events:
            if isinstance(event, GameRecord):
                self.games[event.number] = event
            elif isinstance(event, Transcript):
                self.transcripts[event.hand] = event

    def update_cash_outs(self) -> None:
        """Move any chips of a player who has left into her cash-out. A correction or a misdeal can give her some."""
        changed = self.state.changed_cash_outs
        for player, entry in self.state.left.items():
            if change := self.stack(player):
                self.bank.move((STACK, player), (CASHED, player), change, "cash-out changed")
                changed[entry] = changed.get(entry, 0) + change

    def begin_hand(self) -> None:
        """Note the state from which the hand that is now dealt can be replayed."""
        self.update_cash_outs()
        self.began, self.since = json.encode(self.state), []

    # House rules that hold outside games too

    @property
    def rules(self) -> Rules:
        return house_rules(self.state.house)

    @property
    def colours(self) -> dict[str, Money]:
        """What each colour of chip is worth."""
        return dict(house_rules(self.state.house | (self.tournament.house if self.tournament else {})).chips)

    # The books

    def money(self, amount: Money, *, signed: bool = False) -> str:
        return self.bank.money(amount, signed=signed)

    def say(self, text: str) -> None:
        self.bank.say(text)

    def note(self, text: str) -> None:
        self.bank.say(text, "note")

    def stack(self, player: Player) -> Money:
        return self.bank.stacks.get(player, 0)

    def bought_in_cash_games(self, player: Player) -> Money:
        purchases = (each for tournament in self.state.tournaments for each in tournament.purchases)
        return -self.bank.balance(BOUGHT, player) - sum(e.price + e.bounty for e in purchases if e.player == player)

    def has_had_cash_chips(self, player: Player) -> bool:
        return bool(self.bought_in_cash_games(player)) or player in self.bank.stacks

    def net(self, player: Player) -> Money:
        return sum(self.bank.balance(kind, player) for kind in (STACK, BOUGHT, CASHED))

    @property
    def pot(self) -> Money:
        return self.bank.balance(*POT) + self.bank.balance(*ASIDE)

    @property
    def difference(self) -> Money:
        """By how much the counted chips exceed those that were bought. It is zero when the books balance."""
        return -self.bank.balance(*DIFFERENCE)

    @property
    def unit(self) -> Money:
        """The smallest amount of the night's currency."""
        return smallest_unit(self.bank.currency)

    @property
    def present(self) -> list[Player]:
        """The seated players who have not cashed out, clockwise."""
        return [player for player in self.state.seats if player not in self.state.left]

    @property
    def playing(self) -> list[Player]:
        """Those who are still in the tournament, or else all who are present; clockwise."""
        still_in = self.tournament.still_in if self.tournament else self.present
        return [player for player in self.state.seats if player in still_in]

    @property
    def tables(self) -> dict[int, list[Player]]:
        """Who plays at each table, clockwise, by its number. Without a draw it is empty."""
        drawn = self.state.tables
        seated = [player for player in self.playing if player in drawn] if drawn else []
        numbers = sorted({drawn[player] for player in seated})
        return {number: [player for player in seated if drawn[player] == number] for number in numbers}

    def entries(self) -> list[Entry]:
        """The night's log in order, with struck entries."""
        known = {entry.number: entry for entry in self.archive.entries()} | self.bank.entries
        return [known[number] for number in sorted(known) if number <= self.state.books.entries]

    def unstruck(self, *kinds: EntryKind) -> list[Entry]:
        """The entries of the log that have not been struck: those of these kinds, or all."""
        struck = self.state.books.struck
        return [each for each in self.entries() if each.number not in struck and (not kinds or each.kind in kinds)]

    def game_holding(self, hand: int) -> GameRecord | None:
        recent = (game for game in self.games.values() if game.first_hand <= hand <= game.last_hand)
        return next(recent, None) or self.archive.game_holding(hand)

    def transcript(self, hand: int) -> Transcript | None:
        return self.transcripts.get(hand) or self.archive.transcript(hand)

    def was_dealt_in(self, player: Player) -> bool:
        now = [*self.driver.hand.players, *self.driver.won] if self.driver else []
        is_recent = player in now or any(player in each.stacks for each in self.transcripts.values())
        return is_recent or self.archive.was_dealt_in(player)

    # The game in progress

    def give_markers(self, players: Iterable[Player]) -> None:
        """Give a marker to each of these players whose stack has gone below zero."""
        for player in players:
            if self.rules.stacks and (short := -self.stack(player)) > 0 and player not in self.state.left:
                self.bank.marker(player, short)
                self.top_up(player, short)

    def top_up(self, player: Player, amount: Money) -> bool:
        """Tell the hand in progress of a change to a stack. Returns whether that plays only from the next hand."""
        return bool(self.driver and not self.tournament and self.driver.top_up(player, amount))

    def check_seated(self, player: Player) -> None:
        """Refuse a guest, who has only paid or been paid."""
        if player not in self.state.seats:
            raise Illegal(f"{player} is in the books, but has no seat.")

    def check_present(self, players: Iterable[Player]) -> None:
        for player in players:
            self.check_seated(player)
            if player not in self.present:
                raise Illegal(f"{player} has cashed out. `buyin {typed(player)} 40` brings them back.")

    def is_playing(self, player: Player) -> bool:
        """Whether a player has a stake in the game in progress."""
        driver = self.driver
        return bool(driver and player in (driver.hand.live if driver.game.one_betting_hand else driver.hand.players))
