"""Buy-ins, counts, cash-outs, and the cash box."""

from collections.abc import Sequence

from msgspec.structs import replace

from referee.errors import Ambiguous, Illegal, Unreadable
from referee.language.command import Clause, Command, Name
from referee.language.names import typed
from referee.language.question import Question
from referee.language.reader import Misspelt, Reader, each_named_once
from referee.language.talk.talk import USUAL_FOR_AN_AMOUNT, Talk
from referee.language.verbs import MONEY, SEATED, Saying, Verb
from referee.money.amounts import LARGEST_AMOUNT, Money, Player, plain
from referee.money.bank import (
    BOUGHT,
    CASH_BOX,
    CASHED,
    DIFFERENCE,
    PAID,
    STACK,
    Event,
    Listing,
    Move,
    into_the_box,
)
from referee.night import deals, settlement
from referee.night.deals import is_between_games
from referee.night.dues import cash_in_box, due_of
from referee.night.night import Night
from referee.night.tournament import entries, side_game, spoken_prices, terms
from referee.text import label, listed, when


def _read_buyin(read: Reader) -> Command:
    """Read `buyin`. `word` is "spoken" for a phrase like `buys in for`, which may also mean a tournament entry."""
    ways = ("cash", "earlier", *(() if read.could_be_name("credit") else ("credit",)))
    buyers = () if read.take("all") else read.players(*ways, whole=True)
    size = read.amount() if not buyers or (read and not read.at(*ways)) else None
    how = {read.take("cash", "credit", "earlier"), read.take("cash", "credit", "earlier")}
    if {"cash", "credit"} <= how:
        raise Misspelt("A buy-in is for `cash` or on `credit`.")
    spoken = when(read.spelling.lower() not in ("buyin", "buy-in"), "spoken")
    return Command(players=buyers, amount=size, word=spoken, words=tuple(sorted(how - {""})))


def _read_rebuy(read: Reader) -> Command:
    buyers = () if read.take("all") else read.players("earlier", *terms.ends_of_names(read), whole=True)
    command = terms.read_purchase(read, buyers, "earlier", "anyway")
    return command if buyers or command.amount else replace(command, amount=read.amount())


def _ask_about_rebuy(night: Night, command: Command) -> Question | None:
    return entries.ask_about_price(night, "rebuy", command) if night.tournament else _ask_about_buyin(night, command)


def _ask_about_buyin(night: Night, command: Command) -> Question | None:
    """Ask about a very large amount, and whether a player who has been counted had these chips already."""
    bought = -sum(night.bank.balance(BOUGHT, player) for player in night.state.seats)
    is_huge = 0 < 10 * bought < (command.amount or 0)
    asked = []
    if is_huge:
        asked.append(f"Is {night.money(command.amount or 0)} meant? The whole night has bought {night.money(bought)}.")
    counted = [player for player in command.players if player in night.state.counted]
    if not counted or "earlier" in command.words:
        return Question(asked[0], seldom_meant=True) if asked else None

    def buying(players: list[Player], *more: str) -> Command:
        rest = command.line[1 + len(command.players) :]
        return replace(command, line=(command.verb, *map(Name, players), *rest, *more))

    others = [player for player in command.players if player not in counted]
    earlier = [buying(counted, "earlier"), *([buying(others)] if others else [])]
    asked.append(f"Were these chips bought earlier, and so in the count of {listed(counted)}?")
    return Question(" ".join(asked), {"earlier": earlier}, seldom_meant=is_huge)


_BUYING = (
    "put down in cash credit tab tick slate iou chuck pay give sell take need want back buy rebuy buyin reload "
    "again stack start more all same usual fresh new earlier hand grab extra table bring load up off"
)


def _is_between_cash_games(night: Night) -> bool:
    """Whether neither a hand nor a tournament is in progress."""
    return is_between_games(night) and not night.tournament


def _buyin_line(talk: Talk, night: Night) -> str:
    """Turn table talk into a `buyin` line, or "".

    All the buyers must have the same role in the sentence, so `Ann buys Bob in` gives nothing.
    """
    stems = talk.stems
    again = not stems.isdisjoint(("buy", "buyin", "rebuy", "reload"))
    if "have" in stems and not again and stems.isdisjoint(("another", "start")):  # That is a count.
        return ""
    way = " ".join(
        [
            talk.take("cash") or when(talk.take("credit", "tab", "tick", "slate", "iou"), "credit"),
            when(talk.take("earlier", "forget", "miss"), "earlier"),
        ]
    )
    if len([token for token in talk.tokens if token.amount is not None]) > 1:
        return "; ".join(f"buyin {name} {amount} {way}" for name, amount in talk.names_with_amounts())
    buyers = " ".join(talk.names("subject", "object", "for", "to")) or when(talk.take("all", "allin"), "all")
    amount = talk.amount(*USUAL_FOR_AN_AMOUNT, "by")
    return when(buyers and (amount or again), f"buyin {buyers} {amount} {way}")


@Verb[Night](
    "buyin buy-in",
    MONEY,
    _read_buyin,
    "buyin Ann 40 | buyin Ann Bob 40 cash | buyin all 40 | buyin Bob 20 earlier",
    "Sell chips on `credit` or for `cash`; with no amount, as last time. `earlier`: a count has them already.",
    phrases=("buy in", "buys in for"),
    name_first="argument",
    when=SEATED,
    fits=lambda night: not night.tournament or len(night.state.seats) > len(night.tournament.still_in),
    asks=_ask_about_buyin,
    usual=True,
    players=lambda night: night.state.seats,
    sayings=(
        Saying(
            "buyin, buy in, in for back, buy, rebuy, reload, topup, top up, purchase, refill, addon, more chip, give "
            "chip, give more, sell chip",
            _buyin_line,
            _BUYING,
            lambda night: not night.tournament,
            unless="card",
        ),
        Saying(
            "sit with, chip for, need, add, in for, another, start, in, want more, want chip, all, load, down for, "
            "take more, get more, allin for",
            _buyin_line,
            _BUYING,
            lambda night: not night.tournament,
            # As in `Ann paid her 40 in cash`, `Cy back in 5` and `Bob is in for 200 now`.
            unless="pay back card total altogether now still tonight",
        ),
        Saying("more", _buyin_line, _BUYING, _is_between_cash_games, sure=False),
        Saying(
            "",
            _buyin_line,
            only=lambda night: not (night.tournament or any(map(night.bought_in_cash_games, night.present))),
            sure=False,
        ),
    ),
)
def buyin(night: Night, command: Command) -> list[Command]:
    side_game.check_buyin(night, command)
    return _sell_chips(night, command)


@Verb[Night](
    "rebuy rebuys",
    MONEY,
    _read_rebuy,
    "rebuy Bob | rebuy Bob cash | rebuy Bob 10 chips 2500 | rebuy Bob anyway",
    "The same buy-in as last time. In a tournament: more of its chips, also for one who is out. `anyway`: after "
    "rebuys close.",
    name_first="argument",
    when=SEATED,
    asks=_ask_about_rebuy,
    players=lambda night: night.state.seats,
    sayings=spoken_prices.REBUYS,
)
def rebuy(night: Night, command: Command) -> list[Command] | None:
    if night.tournament:
        entries.rebuy(night, night.tournament, command)
        return None
    if command.clauses or "anyway" in command.words:
        raise Illegal("No tournament is running, and a cash `rebuy` takes neither `chips` nor `anyway`.")
    return _sell_chips(night, replace(command, verb="buyin", line=("buyin", *command.line[1:])))


def _sell_chips(night: Night, command: Command) -> list[Command]:
    if command.amount is None:
        return [each for player in command.players for each in _buy(night, _as_last_time(night, player, command))]
    return _buy(night, command)


def _as_last_time(night: Night, player: Player, command: Command) -> Command:
    """The `buyin` command that repeats this player's last one."""
    hers = [entry for entry in night.unstruck("buy-in") if entry.player == player]
    if not hers:
        raise Illegal(f"{player} has not bought in yet, so say how much: `buyin {typed(player)} 40`.")
    paid_how = () if {"cash", "credit"} & set(command.words) else ("cash" if hers[-1].into_the_box else "credit",)
    words = (*paid_how, *command.words)
    line = ("buyin", Name(player), plain(hers[-1].amount), *words)
    return Command("buyin", line, players=(player,), amount=hers[-1].amount, words=words)


def _buy(night: Night, command: Command) -> list[Command]:
    state, bank, amount = night.state, night.bank, command.amount or 0
    usually_cash = night.rules.buyins == "cash" and "credit" not in command.words
    cash, earlier = usually_cash or "cash" in command.words, "earlier" in command.words
    players = command.players or _everyone(night)
    waits = False
    for player in players:
        night.check_seated(player)
        if player in state.left and not earlier:
            del state.left[player]
        if night.tournament and player in state.counted and not earlier:
            state.counted.remove(player)  # No hand of the side game is typed, so an earlier count will not hold.
        moves = [bank.move((BOUGHT, player), DIFFERENCE if earlier else (STACK, player), amount, "buy-in")]
        moves += [bank.move(CASH_BOX, (PAID, player), amount, "cash buy-in")] if cash else []
        bank.log("buy-in", player, amount, *moves)
        waits |= not earlier and night.top_up(player, amount)
    buys = f"{listed(players)} {'buys' if len(players) == 1 else 'each buy'} {night.money(amount)}"
    text = f"{buys} {'for cash, into the box' if cash else 'on credit'}{when(night.tournament, ', for the side game')}."
    if earlier:
        text += f" The chips were already counted, so the stack stays.{_difference_text(night)}"
    night.say(text + when(waits, " The chips play from the next hand."))
    return [command]


def _read_chip_count(read: Reader) -> Money:
    """Read a count: an amount, or so many chips of each colour."""
    if not _at_colour(read):
        return read.chips(zero=True)
    total, before = 0, len(read.resolved)
    while _at_colour(read):
        many, colour = read.number(), read.pop("A colour").lower()
        if read.names.whole(colour):
            raise Ambiguous(f"`{colour}` is both a colour and a player. Give the amount, or quote the name.")
        total += many * read.colours.get(colour, read.colours.get(colour.removesuffix("s"), 0))
    if total > LARGEST_AMOUNT:
        raise Unreadable("That count is too large.")
    read.resolved[before:] = [plain(total)]
    return total


def _read_stack(read: Reader, player: Player) -> Clause:
    return Clause(when(_at_colour(read), "colours"), (player,), _read_chip_count(read))


def _at_colour(read: Reader) -> bool:
    word = read.peek(1)
    if read.at_amount() and word in ("white", "red", "green", "blue", "black") and not read.names.whole(word):
        if word not in read.colours:
            raise Unreadable(f"`{word}` has no worth yet. Set the colours first: `house chips white=.25 red=1`.")
        return True
    return read.at_amount() and read.is_colour(word)


def _read_count(read: Reader) -> Command:
    if read.take("box"):
        return Command(word="box", amount=read.amount(zero=True))
    read.split_at_equals()
    counts: list[Clause] = []
    while read or not counts:
        player = read.name(whole=True)
        if read.is_colour(player):
            read.resolved[-1] = Name(player, quoted=True)  # Or it would be read back as the colour of the last count.
        counts.append(_read_stack(read, player))
    return Command(clauses=each_named_once(counts))


def _only_checks_the_box(night: Night, command: Command) -> bool:
    """Whether this is a `count box` that would change nothing."""
    if command.word != "box":
        return False
    return night.phase not in SEATED or (command.amount or 0) - cash_in_box(night) == night.state.box_off


def _wants_counts(night: Night) -> bool:
    return bool(night.tournament or settlement.uncounted(night, night.present))


def _count_line(talk: Talk, night: Night) -> str:
    counts = " ".join(f"{name} {amount}" for name, amount in talk.names_with_amounts())
    return when(counts, f"count {counts}")


@Verb[Night](
    "count",
    MONEY,
    _read_count,
    "count Ann 143 Bob 57 | count Ann 12 white 4 red | count box 180",
    "Record the chips that players have. `box`: check the cash box against the books.",
    when=SEATED,
    usual=True,
    looks=_only_checks_the_box,
    complete=lambda night, words, start: night.colours if words else (),
    sayings=(
        Saying(
            "have, count, recount, stack, remain, sit on, down to, up to, is at, get front",
            _count_line,
            "in front chip count stack total down up sit",
            is_between_games,
            unless="more another",
        ),
        Saying("", _count_line, as_answer=True),
        Saying(
            "",
            lambda talk, night: when(len([t for t in talk.tokens if t.amount]) > 1, _count_line(talk, night)),
            only=is_between_games,
            sure=False,
        ),
        Saying("end with, end on, finish with, count out", _count_line, "up night", is_between_games, sure=False),
        Saying("bust, busto, broke, nothing, felt", "count {who} 0", "out leave", _is_between_cash_games, sure=False),
        Saying("", _count_line, only=lambda night: is_between_games(night) and _wants_counts(night), sure=False),
        Saying("box", "count box {amount:any}", "count cash in hold"),
    ),
)
def count(night: Night, command: Command) -> None:
    if command.word == "box":
        _count_box(night, command.amount or 0)
        return
    cash = side_game.cash_counts(night, command.clauses)
    if night.tournament and (in_chips := [clause for clause in command.clauses if clause not in cash]):
        entries.count(night, night.tournament, in_chips)
    if cash:
        _count_cash(night, cash)


def _count_cash(night: Night, counts: Sequence[Clause]) -> None:
    side_game.check_colours(night, counts)
    for clause in counts:
        if clause.player in night.present:
            _count(night, clause.player, clause.amount, "count")
        else:
            _change_cash_out(night, clause.player, clause.amount)
    text = "Counted: " + ", ".join(f"{each.player} {night.money(each.amount)}" for each in counts) + "."
    night.say(text + _difference_text(night))


def _read_cashout(read: Reader) -> Command:
    leaver = read.name(whole=True)
    counts = (_read_stack(read, leaver),) if read and not read.at("cash") else ()
    return Command(
        players=(leaver,), amount=counts[0].amount if counts else None, clauses=counts, word=read.take("cash")
    )


_LEAVING = "in out off up home night tonight table game away early stack cashout leave call head done turn door"


@Verb[Night](
    "cashout cash-out",
    MONEY,
    _read_cashout,
    "cashout Ann | cashout Ann 143 | cashout Ann 143 cash",
    "Leave with the recorded or a counted stack. `cash`: the box pays what is due, as far as it can.",
    phrases=("cash out", "cashes out"),
    repeats=True,
    name_first="argument",
    when=SEATED,
    usual=True,
    sayings=(
        Saying(
            "cashout, cash out",
            "cashout {who:subject object} {amount:before after for of with at?} {cash?}",
            _LEAVING,
            unless="up down",
        ),
        Saying(
            "leave, quit, go home, head home, head off, head out, walk with, walk away, call night turn in, call "
            "night, out with, off with, done with, rack, bounce, out of here",
            "cashout {who} {amount?} {cash?}",
            _LEAVING,
            unless="up down",
        ),
        Saying("out", "cashout {who} {amount}", "", _is_between_cash_games, sure=False, unless="in is"),
        Saying("done, off", "cashout {who} {amount?}", "night tonight", sure=False),
    ),
)
def cashout(night: Night, command: Command) -> None:
    state, bank, player = night.state, night.bank, command.player
    if player not in night.present:
        _change_cash_out(night, player, command.amount)
        night.say(f"{player}'s cash-out is now {night.money(command.amount or 0)}.{_difference_text(night)}")
        return
    side_game.check_free(night, [player], "type `bust {name}` first")
    side_game.check_colours(night, command.clauses)
    if night.tournament and command.amount and not night.has_had_cash_chips(player):
        raise Illegal(f"{player} has bought no cash chips, and a tournament's chips are not cashed out.")
    _check_may_leave(night, player, "cashout")
    if command.amount is not None:
        _count(night, player, command.amount, "cashout")
    elif settlement.uncounted(night, [player]):
        raise Illegal(f"Not every hand was typed, so count {player}'s chips: `cashout {typed(player)} AMOUNT`.")

    stack = night.stack(player)
    moves = [bank.move((STACK, player), (CASHED, player), stack, "cash-out")]
    cash = max(0, min(due_of(night, player), cash_in_box(night))) if command.word == "cash" else 0
    moves += [bank.move((PAID, player), CASH_BOX, cash, "cash from the box")] if cash else []
    bank.log("cash-out", player, stack, *moves)
    state.left[player] = state.books.entries
    state.away = [each for each in state.away if each != player]
    state.counted = [each for each in state.counted if each != player]

    text = f"{player} cashes out {night.money(stack)}, net {night.money(night.net(player), signed=True)}."
    due = due_of(night, player)
    if command.word == "cash":
        emptied = ", and is empty" if due > 0 else ""
        text += f" The box pays {night.money(cash) if cash else 'nothing'}{emptied}."
    night.say(f"{text} {_due_text(night, player, due)}{_difference_text(night) if command.amount is not None else ''}")
    deals.leave_game(night, [player])


def _due_text(night: Night, player: Player, due: Money) -> str:
    return f"{player} {'is due' if due > 0 else 'owes'} {night.money(abs(due))}." if due else f"{player} is square."


def _everyone(night: Night) -> list[Player]:
    """The buyers of `buyin all`, which is allowed only before anyone has bought chips."""
    if any(map(night.bought_in_cash_games, night.state.seats)):
        raise Illegal("`buyin all` is only for the start of the night. Name those who buy: `buyin Ann Bob 40`.")
    if not night.present:
        raise Illegal("Nobody is seated yet. Type `seat` and the names, clockwise.")
    return night.present


def _check_may_leave(night: Night, player: Player, verb: str) -> None:
    """Refuse if the player is in a cash hand. A tournament's hand does not hold up the side game."""
    if not night.tournament:
        deals.check_may_leave(night, player, verb)


def _count(night: Night, player: Player, stack: Money, verb: str) -> None:
    _check_may_leave(night, player, verb)
    night.bank.count(player, stack)
    if player not in night.state.counted:
        night.state.counted.append(player)


def _change_cash_out(night: Night, player: Player, amount: Money | None) -> None:
    """Change the cash-out of a player who has left. That is allowed only on a reopened night."""
    state = night.state
    night.check_seated(player)
    if amount is None or not state.reopened:
        raise Illegal(f"{player} has already cashed out. To change that, see `log` and `strike` the cash-out.")
    entry = next(entry for entry in night.entries() if entry.number == state.left[player])
    night.bank.count(player, amount - entry.amount - state.changed_cash_outs.get(entry.number, 0))


def _count_box(night: Night, found: Money) -> None:
    """Compare the cash that was found in the box with the books. If they differ, list the cash that moved."""
    held, rows = cash_in_box(night), []
    if night.phase in SEATED:
        night.state.box_off = found - held
    if found == held:
        night.bank.say(f"Right: the box should hold {night.money(held)}.", "note")
        return
    for entry in night.unstruck():
        if cash := entry.into_the_box:
            rows.append([str(entry.number), label(entry.player), entry.kind, night.money(cash, signed=True)])
    off = f"{night.money(abs(held - found))} {'short' if found < held else 'over'}"
    night.note(f"The box should hold {night.money(held)}, so it is {off}. The cash that moved:")
    night.bank.events.append(Listing(rows or [["none"]], right=(0, 3)))


def check_box(night: Night, events: Sequence[Event]) -> None:
    """Clear the box's discrepancy if these events enter or strike cash of exactly that amount."""
    if (off := night.state.box_off) and night.phase in SEATED:
        moves = [event for event in events if isinstance(event, Move) and event.reason != "reopened"]
        if into_the_box(moves) == off:
            night.state.box_off = 0
            night.say("That explains the box.")


def _difference_text(night: Night) -> str:
    """A sentence on whether the books balance, to end a reply with. It is empty when stacks are off."""
    if not night.rules.stacks:
        return ""
    return (
        f" The difference is {night.money(night.difference, signed=True)}."
        if night.difference
        else " The books balance."
    )
