"""Chips that one player lends, sells or gives to another."""

from collections.abc import Sequence
from itertools import product

from referee.errors import Illegal
from referee.language.command import Clause, Command
from referee.language.reader import Reader
from referee.language.verbs import MONEY, SEATED, Saying, Verb
from referee.money.amounts import Player
from referee.money.bank import BOUGHT, CASHED, PAID, STACK, EntryKind
from referee.night.night import Night
from referee.night.tournament import side_game
from referee.text import listed, when

_KINDS: dict[str, EntryKind] = {"lend": "loan", "sell": "sale", "give": "gift"}


def _read_parties(read: Reader) -> Command:
    """The giver and the taker; either may be `all`, which is no player."""
    parties = [Clause() if read.take("all") else Clause(players=(read.name(whole=True),)) for _ in range(2)]
    return Command(clauses=tuple(parties), amount=read.amount())


def pass_chips(night: Night, command: Command) -> None:
    givers, takers = _parties(night, command)
    bank, amount, kind = night.bank, command.amount or 0, _KINDS[command.verb]
    moves, waits = [], False
    for giver, taker in product(givers, takers):
        if kind == "gift":
            moves.append(bank.move((STACK, giver), (STACK, taker), amount, kind))
        else:  # The giver's cash-out and the taker's buy-in.
            moves.append(bank.move((STACK, giver), (CASHED, giver), amount, kind))
            moves.append(bank.move((BOUGHT, taker), (STACK, taker), amount, kind))
        if kind == "sale":
            moves.append(bank.move((PAID, giver), (PAID, taker), amount, kind))
        waits |= night.top_up(giver, -amount) | night.top_up(taker, amount)
    bank.log(kind, takers[0] if len(givers) > 1 else givers[0], amount, *moves)
    each = when(len(givers) + len(takers) > 2, " each")
    books = "" if kind == "gift" else f" They count as cashed for {givers[0]} and as bought for {takers[0]}"
    books += {"loan": ", who owes for them.", "sale": ", who pays for them in cash."}.get(kind, "")
    text = f"{listed(givers)} {command.verb}{when(len(givers) == 1, 's')} {listed(takers)} {night.money(amount)}{each}"
    night.say(f"{text} in chips.{books}" + when(waits, " The chips play from the next hand."))
    night.give_markers(givers)


def _parties(night: Night, command: Command) -> tuple[Sequence[Player], Sequence[Player]]:
    givers, takers = (clause.players for clause in command.clauses)
    if givers == takers:
        raise Illegal(f"Name two different players, like `Ann {command.verb}s Bob 10`.")
    if command.verb != "give" and not (givers and takers):
        raise Illegal("`all` goes only with `gives`.")
    night.check_present([*givers, *takers])
    side_game.check_free(night, [*givers, *takers], "`count` sets tournament chips")
    playing = side_game.players(night) if night.tournament else night.present
    others = [player for player in playing if player not in (*night.state.away, *givers, *takers)]
    if not others and not (givers and takers):
        raise Illegal("Nobody else is at the table.")
    return givers or others, takers or others


def _verb(spellings: str, usage: str, meaning: str, sayings: tuple[Saying[Night], ...]) -> Verb[Night]:
    return Verb[Night](
        spellings,
        MONEY,
        _read_parties,
        usage,
        meaning,
        pass_chips,
        name_first="argument",
        when=SEATED,
        fits=lambda night: not night.tournament or side_game.players(night),
        sayings=sayings,
    )


LEND = _verb(
    "lend lends",
    "Ann lends Bob 10",
    "Chips change hands, and the borrower owes for them at the end.",
    sayings=(
        Saying("lend, loan, spot, front", "{who} lends {who:object to} {amount}", "in"),
        Saying("borrow", "{who:from off} lends {who} {amount}", "in"),
    ),
)
SELL = _verb(
    "sell sells",
    "Ann sells Bob 10",
    "Chips change hands, for cash that is handed over now.",
    sayings=(
        Saying("sell", "{who} sells {who:object to} {amount}", "in cash"),
        Saying("buy", "{who:from off} sells {who} {amount}", "in cash"),
    ),
)
GIVE = _verb(
    "give gives",
    "Bob gives Ann 2 | all give Ann 2 | Bob gives all 4",
    "A bounty, a side bet or a bonus: the chips count as won. `all` is everyone else who is playing.",
    sayings=(
        Saying("give, tip", "{who:subject all} gives {who:object to all} {amount}", "in bounty bonus side bet"),
        Saying("pay all", "all give {who:object to} {amount}", "bounty bonus"),
    ),
)
