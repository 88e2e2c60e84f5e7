"""`strike`: one entry of the log is reversed, and all that came after it stands."""

from msgspec.structs import replace

from referee.errors import Illegal
from referee.language.command import Command
from referee.language.reader import a_number
from referee.language.verbs import CORRECTIONS, SEATED, Saying, Verb
from referee.money.amounts import Money
from referee.money.bank import DIFFERENCE, STACK, Account, Entry, Move
from referee.night.night import Night
from referee.night.tournament import entries, knockouts
from referee.text import label


@Verb[Night](
    "strike",
    CORRECTIONS,
    a_number,
    "strike 7",
    "Reverse one entry of the `log`, leaving all that came after.",
    when=(*SEATED, "closed"),
    sayings=(
        Saying("delete entry, remove entry, strike entry, cancel entry", "strike {amount:any}", "log", sure=False),
    ),
)
def strike(night: Night, command: Command) -> None:
    state = night.state
    entry = next((entry for entry in night.entries() if entry.number == command.number), None)
    bust = next((bust for bust in knockouts.busts(night) if bust.number == command.number), None)
    if not (entry or bust):
        raise Illegal(f"The log has no entry {command.number}. `log` lists them.")
    if command.number in state.books.struck:
        raise Illegal(f"Entry {command.number} is already struck.")
    if state.status == "closed" and not (entry and entry.kind == "payment"):
        raise Illegal("The night is closed, so only a payment can be struck. `reopen` it first.")
    if entry:
        strike_entry(night, entry)
    elif bust:
        knockouts.strike(night, bust)


def strike_entry(night: Night, entry: Entry) -> None:
    night.state.books.struck.append(entry.number)
    undo = {"buy-in": _take_back_chips, "marker": _take_back_chips, "cash-out": _give_back_chips}.get(entry.kind)
    first, effect = undo(night, entry) if undo else (entry.moves[0], "")
    if entry.kind in ("entry", "rebuy", "add-on"):
        effect = entries.take_back(night, entry)
    moves = [first, *entry.moves[1:]]
    if entry.kind in ("loan", "sale", "gift"):
        moves = [_between_players(night, entry, move) for move in moves]
    night.bank.reverse(moves, f"struck {entry.kind}")
    night.say(f"Struck {entry.number}: {label(entry.player)}'s {entry.kind} of {night.money(entry.amount)}.{effect}")
    night.give_markers(
        dict.fromkeys(owner for move in moves for kind, owner in (move.source, move.target) if kind == STACK)
    )


def _between_players(night: Night, entry: Entry, move: Move) -> Move:
    """For a struck loan, sale or gift, return the move to reverse.

    A stack that has been counted since stays as it is, and the difference takes the change.
    """

    def account(was: Account, change: Money) -> Account:
        kind, player = was
        if kind == STACK and night.state.books.counted_after.get(player, 0) >= entry.number:
            return DIFFERENCE
        if kind == STACK:
            night.top_up(player, change)
        return was

    return replace(move, source=account(move.source, move.amount), target=account(move.target, -move.amount))


def _take_back_chips(night: Night, entry: Entry) -> tuple[Move, str]:
    """For a struck buy-in, return the move to reverse, and a sentence on where the chips come from."""
    move, driver = entry.moves[0], night.driver
    player = move.source[1]
    if entry.already_counted:
        return move, ""
    if night.state.books.counted_after.get(player, 0) >= entry.number:
        return replace(move, target=DIFFERENCE), " A count has followed, so it goes to the difference."
    if driver and driver.game.rounds and night.is_playing(player) and not night.tournament:
        waiting = max(driver.hand.waiting.get(player, 0), 0)
        if entry.amount > waiting and entry.amount - waiting >= driver.hand.behind(player):
            raise Illegal(f"{player} is playing this hand with those chips, so `strike` waits for it to end.")
        driver.take_out_of_play(player, entry.amount)
    return move, f" It comes off {player}'s {'cash-out' if player in night.state.left else 'stack'}."


def _give_back_chips(night: Night, entry: Entry) -> tuple[Move, str]:
    """For a struck cash-out, return the move to reverse, with any later corrections, and a sentence on it."""
    state, player = night.state, entry.moves[0].source[1]
    move = replace(entry.moves[0], amount=entry.amount + state.changed_cash_outs.pop(entry.number, 0))
    night.top_up(player, move.amount)
    if state.left.get(player) != entry.number:
        return move, ""
    del state.left[player]
    return move, f" {player} is back at the table."
