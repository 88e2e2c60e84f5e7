"""Starting a tournament, buying and counting its chips, and taking a purchase or the whole of it back."""

from collections.abc import Sequence
from itertools import chain
from typing import Literal

from msgspec.structs import replace

from referee.calculators.structure import usual_seconds
from referee.errors import Illegal
from referee.language.command import Clause, Command, Name
from referee.language.names import typed
from referee.language.question import Question
from referee.language.reader import Misspelt, Reader
from referee.language.talk.talk import ANY, Talk
from referee.language.verbs import SEATED, TOURNAMENT, Saying, Verb
from referee.money.amounts import Money, Player, plain
from referee.money.bank import BOUGHT, CASH_BOX, DIFFERENCE, PAID, POOL, POT, STACK, Books, Entry
from referee.night import deals
from referee.night.dues import cash_in_box
from referee.night.night import Night
from referee.night.tournament import clock, prizes
from referee.night.tournament.clock import in_a_tournament
from referee.night.tournament.record import NoTournament, Purchase, Tournament
from referee.night.tournament.view import tournament_view
from referee.text import listed, when

USUAL_HOURS = 3


def _read_tournament(read: Reader) -> Command:
    if not read:
        return Command()
    price, how, settings = read.amount(), "", dict[str, int]()
    while read:
        word = read.keyword("chips", "bounty", "minutes", "hours", "cash", "credit")
        if word in settings or (how and word in ("cash", "credit")):
            raise Misspelt(f"`{word}` is given twice.")
        if word in ("cash", "credit"):
            how = word
        else:
            unit = {"minutes": 60, "hours": 3600}.get(word)
            settings[word] = clock.read_seconds(read, unit) if unit else read.amount(zero=word == "bounty")
    if "chips" not in settings:
        raise Misspelt("Say how many chips each player gets.")
    return Command(amount=price, word=how, clauses=tuple(Clause(word, (), size) for word, size in settings.items()))


def _starting(talk: Talk, night: Night) -> str:
    """Make the `tournament` line. A figure goes with the word beside it; of two with none, the smaller is the price."""
    named, loose, tokens = {}, [], [token for token in talk.tokens if token.stem not in ("of", "a", "dollar", "start")]
    kinds = {
        "chip": "chips",
        "stack": "chips",
        "bounty": "bounty",
        "knockout": "bounty",
        "min": "minutes",
        "hr": "hours",
    }
    for at, token in enumerate(tokens):
        if token.amount is not None:
            beside = [kinds.get(each.stem, "") for each in (*tokens[at + 1 : at + 2], *tokens[max(at - 1, 0) : at])]
            if kind := next((each for each in beside if each and each not in named), None):
                named[kind] = token.amount
            else:
                loose.append(token.amount)
    talk.amounts(ANY)
    price, *chips = sorted(loose) or [0]
    if not price or len(chips) + ("chips" in named) != 1:
        return ""
    if named.setdefault("chips", sum(chips)) <= price:
        return ""
    return " ".join(
        ["tournament", plain(price), *(f"{k} {plain(size)}" for k, size in named.items()), talk.take("cash")]
    )


_STARTING = (
    "start play run buy buyin entry in chip stack bounty knockout min hr level all get give freezeout tournament "
    "tourney"
)


@Verb[Night](
    "tournament",
    TOURNAMENT,
    _read_tournament,
    "tournament 20 chips 5000 | tournament 20 chips 5000 cash bounty 5 minutes 15 hours 3 | tournament",
    "Everyone at the table enters. Alone: the level, the pool, the prizes and the places so far.",
    when=(*SEATED, "closed"),
    fits=lambda night: night.state.tournaments or night.phase == "between games",
    looks=lambda night, command: command.amount is None,
    sayings=(
        Saying("tournament, tourney, freezeout, for chip", _starting, _STARTING, lambda night: not night.tournament),
        Saying(
            "prize, pool, payout, average, what level, how many leave, what blind, who out, place",
            "tournament",
            "what how much big many who where which show see in money prize pool stack pay first level blind leave "
            "still far chip",
            lambda night: night.state.tournaments,
            is_question=True,
        ),
    ),
)
def tournament(night: Night, command: Command) -> None:
    state = night.state
    if command.amount is None:
        if not state.tournaments:
            raise NoTournament("There has been no tournament tonight. `tournament 20 chips 5000` starts one.")
        night.bank.events.append(tournament_view(night))
        return
    if night.phase == "closed":
        raise Illegal("The night is closed. `reopen` it first.")
    night.check_no_tournament("tournament")
    deals.end_game_for(night, "tournament")
    if len(players := [player for player in night.present if player not in state.away]) < 2:
        raise Illegal("A tournament needs two players. Type `seat` and the names, clockwise.")
    given = {clause.word: clause.amount for clause in command.clauses}
    planned = given.get("hours", USUAL_HOURS * 3600)
    cash = (command.word or night.rules.buyins) == "cash"
    state.tournaments_begun += 1
    new = Tournament(
        *(state.tournaments_begun, command.amount, given["chips"], Books()),
        *(given.get("minutes", usual_seconds(planned)), planned, given.get("bounty", 0), cash),
        unit=night.unit,
        cash_deal=state.last_deal,
    )
    state.tournaments.append(new)
    state.last_deal, state.last_big_blind = (), None
    _sell(night, new, "entry", players, new.price, new.chips, "")
    clock.propose(night, new)
    night.say("`clock start` runs the clock, and `bust NAME` puts a player out. `levels` and `payouts` change those.")


def _sell(
    night: Night,
    tournament: Tournament,
    kind: Literal["entry", "rebuy", "add-on"],
    players: Sequence[Player],
    price: Money,
    chips: Money,
    how: str,
) -> None:
    if kind != "entry" or tournament.outs:
        _check_no_prize(tournament)
    bank, stacks, cash = night.bank, night.tournament_chips, how == "cash" or (tournament.cash and not how)
    for player in players:
        is_in = player in tournament.still_in
        bounty, waits = 0 if is_in else tournament.bounty, False
        moves = [bank.move((BOUGHT, player), POOL, price + bounty, kind)]
        moves += [bank.move(CASH_BOX, (PAID, player), price + bounty, "cash buy-in")] if cash else []
        number = bank.log(kind, player, price + bounty, *moves).number
        tournament.purchases.append(Purchase(number, kind, player, price, bounty, chips))
        for out in tournament.outs:
            if player in out.players:
                out.back[player] = number
        stacks.move(DIFFERENCE, (STACK, player), chips - (0 if is_in else stacks.balance(STACK, player)), kind)
        waits = bool(night.driver and night.driver.top_up(player, chips))
        night.state.away = [each for each in night.state.away if each != player]
        if night.state.left.pop(player, None):
            night.state.counted.append(player)  # Her cash game is over, and she has nothing to count.
    prizes.credit(night, tournament)
    costs = {each.price + each.bounty for each in tournament.purchases[-len(players) :]}
    verb = {"entry": "enter{}", "rebuy": "rebuy{}", "add-on": "add{} on"}[kind].format("s" * (len(players) == 1))
    text = f"{listed(players)} {verb} for {listed(map(night.money, sorted(costs)), 'or')}"
    gets = "gets" if len(players) == 1 else "each get"
    text += f" {'in cash' if cash else 'on credit'}, and {gets} {stacks.money(chips)}."
    night.say(text + when(waits, " The chips play from the next hand."))
    tell_the_pool(night, tournament)


def tell_the_pool(night: Night, tournament: Tournament) -> None:
    pays = (
        "so type the `payouts` again"
        if tournament.amounts_are_stale
        else f"and pays {listed(map(night.money, tournament.prizes()))}"
    )
    night.say(f"The pool is {night.money(tournament.pool)}, {pays}.")


def _check_no_prize(tournament: Tournament) -> None:
    if tournament.is_in_the_money():
        raise Illegal("A prize has been won, so the entries can no longer change.")


def _buying(talk: Talk, night: Night) -> str:
    """Make the `enter`, `rebuy` or `addon` line for buying in. A figure above the entry's price must be chips."""
    running, stems = night.tournament, [token.stem for token in talk.tokens]
    assert running
    is_add_on = any(token.text.lower().startswith("add") for token in talk.tokens)
    figures = [(t.amount, after == "chip") for t, after in zip(talk.tokens, [*stems[1:], ""], strict=True) if t.amount]
    if any(size > running.price + running.bounty and not in_chips for size, in_chips in figures) or "twice" in stems:
        return ""
    sizes = " ".join(when(in_chips, "chips ") + plain(size) for size, in_chips in sorted(figures, key=lambda f: f[1]))
    names, way = talk.names("subject", "object", "for") or [talk.take("all")] * is_add_on, talk.take("cash", "credit")
    players = [night.names.whole(name) for name in names if name]
    talk.amounts()
    if not is_add_on and not any(player in running.entrants for player in players):
        return when(players and not any(in_chips for _, in_chips in figures), f"enter {' '.join(names)} {way}")
    is_again = not {"rebuy", "reload", "reenter", "re"}.isdisjoint(stems) or not {*players} & {*running.still_in}
    return when(
        players and (is_add_on or is_again), f"{'addon' if is_add_on else 'rebuy'} {' '.join(names)} {sizes} {way}"
    )


def _read_enter(read: Reader) -> Command:
    return Command(players=read.players("cash", "credit", whole=True), word=read.take("cash", "credit"))


@Verb[Night](
    "enter enters",
    TOURNAMENT,
    _read_enter,
    "enter Dee | enter Dee cash",
    "A late entry, for a player who has a seat.",
    name_first="argument",
    when=SEATED,
    fits=in_a_tournament,
    players=lambda night: [p for p in night.state.seats if night.tournament and p not in night.tournament.entrants],
    sayings=(
        Saying(
            "enter, entry, register, reg, join, buy, buyin, sign up",
            _buying,
            "late in into tournament tourney want credit",
            in_a_tournament,
            unless="pay",
        ),
    ),
)
def enter(night: Night, command: Command) -> None:
    running = night.running("enter")
    for player in command.players:
        if player in running.entrants:
            raise Illegal(f"{player} has already entered. Type `rebuy {typed(player)}`.")
    _sell(night, running, "entry", command.players, running.price, running.chips, command.word)


REBUYS = Saying[Night](
    "rebuy, reload, reenter, re enter, back in, addon, add, topup",
    _buying,
    "want take in credit back again",
    in_a_tournament,
    unless="pay",
)


def rebuy(night: Night, running: Tournament, command: Command) -> None:
    """The cashier's `rebuy`, while a tournament runs."""
    if not command.players or "earlier" in command.words:
        raise Illegal("In a tournament, `rebuy` takes names, and `cash` or `credit`.")
    if command.amount not in (None, running.price, running.price + running.bounty):
        raise Illegal(
            f"A rebuy costs {night.money(running.price)}. For another price, type `addon NAME 10 chips 2500`."
        )
    for player in command.players:
        if player not in running.entrants:
            raise Illegal(f"{player} has not entered. Type `enter {typed(player)}`.")
    _sell(night, running, "rebuy", command.players, running.price, running.chips, "".join(command.words))


def _read_addon(read: Reader) -> Command:
    players = () if read.take("all") else read.players("cash", "credit", "chips", whole=True)
    how = read.take("cash", "credit")
    price = read.amount() if read.at_amount() else None
    chips = (Clause(amount=read.amount()),) if read.take("chips") else ()
    return Command(players=players, amount=price, clauses=chips, word=how or read.take("cash", "credit"))


def _ask_about_addon(night: Night, command: Command) -> Question | None:
    """Ask about a player's second add-on, and about one with no price when the last was not like the entry."""
    if not (running := night.tournament):
        return None
    sold = [each for each in running.purchases if each.kind == "add-on"]
    again = [player for player in command.players or running.still_in if any(e.player == player for e in sold)]
    asked = [f"Is another add-on meant for {listed(again)}?"] if again else []
    gives_a_price = command.amount or command.clauses
    if gives_a_price or not sold or (sold[-1].price, sold[-1].chips) == (running.price, running.chips):
        return Question(asked[0], seldom_meant=True) if again else None

    price, chips = sold[-1].price, sold[-1].chips
    buyers = map(Name, command.players) if command.players else ["all"]
    line = ("addon", *buyers, plain(price), "chips", plain(chips), *command.word.split())
    asked.append(f"Is it like the last add-on, {night.money(price)} for {night.tournament_chips.money(chips)}?")
    return Question(" ".join(asked), {"yes": [replace(command, line=line)]}, seldom_meant=bool(again))


@Verb[Night](
    "addon add-on",
    TOURNAMENT,
    _read_addon,
    "addon Ann | addon Ann 10 chips 2500 | addon all cash",
    "More chips for one who is still in: by default the entry's, for its price, with no bounty.",
    name_first="argument",
    when=SEATED,
    fits=in_a_tournament,
    asks=_ask_about_addon,
)
def addon(night: Night, command: Command) -> None:
    running = night.running("addon")
    running.check_still_in(players := command.players or running.still_in)
    chips = command.clauses[0].amount if command.clauses else running.chips
    _sell(night, running, "add-on", players, command.amount or running.price, chips, command.word)


def take_back(night: Night, entry: Entry) -> str:
    """Take back a purchase that is struck from the log, apart from its money. Returns a sentence about that."""
    running = night.tournament
    if not running or not (bought := next((e for e in running.purchases if e.number == entry.number), None)):
        raise Illegal("That tournament is over. `undo` can go back into it, and `cancel tournament N` drops it.")
    player = bought.player
    _check_no_prize(running)
    brought_back = next((out for out in running.outs if out.back.get(player) == entry.number), None)
    if bought.kind == "entry" or brought_back:
        since = running.outs[running.outs.index(brought_back) + 1 :] if brought_back else running.outs
        if any(player in (*out.unstruck, *chain(*out.unstruck.values())) for out in since):
            raise Illegal(f"{player} has gone out or knocked someone out since then. `undo` that first.")
        if later := [each.number for each in running.purchases if each.player == player and each.number > entry.number]:
            raise Illegal(f"{player} has bought more since then. `strike {later[-1]}` first.")
    if night.driver and player in night.driver.hand.players:
        raise Illegal(f"{player} is in this hand, so `strike` waits for it to end.")
    running.purchases.remove(bought)
    if brought_back:
        del brought_back.back[player]
    if running.is_over:
        raise Illegal("That would leave one player. To drop the tournament, type `cancel`.")
    stacks = night.tournament_chips
    stacks.move((STACK, player), DIFFERENCE, chips := min(bought.chips, stacks.balance(STACK, player)), "struck")
    prizes.credit(night, running)
    return f" {stacks.money(chips)} leave play{when(brought_back, f', and {player} is out again')}."


def _read_cancel(read: Reader) -> Command:
    return Command(number=read.number() if read.take("tournament") and read else 0)


@Verb[Night](
    "cancel",
    TOURNAMENT,
    _read_cancel,
    "cancel | cancel tournament 1",
    "Drop the tournament, or one that is over: every entry, bounty and prize goes back.",
    when=SEATED,
    fits=in_a_tournament,
)
def cancel(night: Night, command: Command) -> None:
    state = night.state
    numbered = {each.number: each for each in state.tournaments}
    if command.number and command.number not in numbered:
        raise Illegal(f"There is no tournament {command.number} tonight.")
    if numbered and not (command.number or night.tournament):
        raise Illegal(f"The tournament is over. To drop it all the same, type `cancel tournament {max(numbered)}`.")
    dropped = numbered.get(command.number) or night.running("cancel")
    if dropped is night.tournament:
        deals.end_game_for(night, "cancel")
        prizes.back_to_cash(night, dropped)
    purchases, dropped.purchases, dropped.outs, dropped.deal, dropped.amounts = dropped.purchases, [], [], {}, []
    prizes.credit(night, dropped)
    for each in purchases:
        night.bank.move(POOL, (BOUGHT, each.player), each.price + each.bounty, "cancelled")
    state.books.struck += [each.number for each in purchases]
    state.tournaments.remove(dropped)
    cash = when(cash_in_box(night), " Cash that was paid in is due from the box.")
    night.note(f"The tournament is cancelled, and every entry goes back.{cash} `undo` brings it back.")


def count(night: Night, tournament: Tournament, counts: Sequence[Clause]) -> None:
    chips = night.tournament_chips
    tournament.check_still_in([clause.player for clause in counts])
    for clause in counts:
        deals.make_free(night, clause.player, "count")
        chips.count(clause.player, clause.amount)
    found = sum(chips.balance(STACK, player) for player in tournament.still_in) + chips.balance(*POT)
    off = found - tournament.in_play
    against = f"{chips.money(abs(off))} {'more' if off > 0 else 'less'} than the {chips.money(tournament.in_play)}"
    text = "Counted: " + ", ".join(f"{each.player} {chips.money(each.amount)}" for each in counts) + "."
    night.say(f"{text} The stacks come to {chips.money(found)}: {against if off else 'all that are'} in play.")
