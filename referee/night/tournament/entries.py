"""Starting a tournament, buying and counting its chips, and taking a purchase or the whole of it back."""

from collections.abc import Sequence
from itertools import chain

from msgspec.structs import replace

from referee.calculators.structure import usual_seconds
from referee.errors import Illegal
from referee.language.command import Clause, Command, Name
from referee.language.names import typed
from referee.language.question import Question
from referee.language.reader import Reader
from referee.language.verbs import SEATED, TOURNAMENT, Saying, Verb
from referee.money.amounts import Player, plain
from referee.money.bank import BOUGHT, CASH_BOX, DIFFERENCE, PAID, POOL, POT, SHARED, SPENT, STACK, Books, Entry
from referee.night import deals
from referee.night.dues import cash_in_box
from referee.night.night import Night
from referee.night.tournament import clock, prizes, spoken_prices, terms
from referee.night.tournament.clock import in_a_tournament
from referee.night.tournament.record import Kind, Purchase, Terms, Tournament
from referee.night.tournament.view import tournament_view
from referee.text import listed, when

USUAL_HOURS = 3
_SELDOM_TIMES_THE_ENTRY = 10


@Verb[Night](
    "tournament",
    TOURNAMENT,
    terms.read_tournament,
    "tournament 20 chips 5000 | tournament 20 chips 10k cash bounty 5 minutes 15 hours 3 | "
    "tournament 20 chips 5000 rebuy 10 chips 3000 addon 10 chips 4000 until 4 fee 2 to Ann | tournament until 6 | "
    "tournament",
    "Everyone at the table enters. With no price, it changes `rebuy`, `addon` or `until` from now on. Alone: the "
    "level, the pool, the prizes and the places so far.",
    when=(*SEATED, "closed"),
    fits=lambda night: night.state.tournaments or night.phase == "between games",
    looks=lambda night, command: not command.clauses,
    sayings=(
        *spoken_prices.SET_UPS,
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
    if not command.clauses:
        night.check_had_a_tournament()
        night.bank.events.append(tournament_view(night))
        return
    if night.phase == "closed":
        raise Illegal("The night is closed. `reopen` it first.")
    if command.amount is None:
        terms.declare(running := night.running(f"tournament {command.line[1]}"), command)
        _tell_the_terms(night, running)
        return
    night.check_no_tournament("tournament")
    deals.require_no_game(night, "tournament")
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
        fee=given.get("fee", 0),
        fee_to=next((clause.player for clause in command.clauses if clause.word == "fee"), None),
    )
    terms.declare(new, command)
    state.tournaments.append(new)
    state.last_deal, state.last_big_blind = (), None
    _sell(night, new, "entry", players, new.terms("entry"), ())
    _tell_the_terms(night, new)
    clock.propose(night, new)
    night.say("`clock start` runs the clock, and `bust NAME` puts a player out. `levels` and `payouts` change those.")


def _tell_the_terms(night: Night, tournament: Tournament) -> None:
    told = [
        f"Each {kind} is {night.money(price)} for {night.tournament_chips.money(chips)}."
        for kind, (price, chips) in tournament.declared.items()
    ]
    told += [f"Entries and rebuys close when level {tournament.until} ends."] if tournament.until else []
    if told:
        night.say(" ".join(told))


def buy(night: Night, running: Tournament, kind: Kind, command: Command) -> None:
    """Carry out an `enter`, `rebuy` or `addon` line. A price or chips that it leaves out are the usual ones."""
    if kind != "entry" or running.outs:
        _check_no_prize(running)
    if kind != "add-on" and running.is_closed and "anyway" not in command.words:
        refusal = Illegal(f"Entries and rebuys closed when level {running.until} ended.")
        refusal.offer = f"{command.text} anyway"
        refusal.advice = f"To allow it, type `{refusal.offer}`."
        raise refusal
    players = command.players or running.still_in
    _sell(night, running, kind, players, _terms_of(running, kind, command), command.words)


def _terms_of(running: Tournament, kind: Kind, command: Command) -> Terms:
    """The price and chips of this purchase. A typed amount that is the usual price plus the bounty means just that."""
    usual = running.terms(kind)
    buys_a_bounty = kind != "add-on" and not {*command.players} & {*running.still_in}
    is_the_whole_cost = buys_a_bounty and command.amount == usual.price + running.bounty
    price = usual.price if is_the_whole_cost else command.amount or usual.price
    return Terms(price, command.clauses[0].amount if command.clauses else usual.chips)


def _sell(
    night: Night, tournament: Tournament, kind: Kind, players: Sequence[Player], sold: Terms, how: Sequence[str]
) -> None:
    """Charge each player, log the purchase, and give her the chips."""
    (price, chips), bank, stacks = sold, night.bank, night.tournament_chips
    cash = "cash" in how or (tournament.cash and "credit" not in how)
    fee_to = tournament.fee_to if kind == "entry" else None
    waits = False
    for player in players:
        is_in = player in tournament.still_in
        bounty = 0 if is_in else tournament.bounty
        moves = [bank.move((BOUGHT, player), POOL, price + bounty, kind)]
        moves += [bank.move(CASH_BOX, (PAID, player), price + bounty, "cash buy-in")] if cash else []
        moves += [bank.move((SHARED, player), (SPENT, fee_to), tournament.fee, "fee")] if fee_to else []
        number = bank.log(kind, player, price + bounty, *moves).number
        tournament.purchases.append(Purchase(number, kind, player, price, bounty, chips))
        for out in tournament.outs:
            if player in out.players:
                out.back[player] = number
        stacks.move(DIFFERENCE, (STACK, player), chips - (0 if is_in else stacks.balance(STACK, player)), kind)
        waits |= bool(night.driver and night.driver.top_up(player, chips))
        night.state.away = [each for each in night.state.away if each != player or kind == "add-on"]
        night.rejoin_for_tournament(player)
    prizes.credit(night, tournament)
    costs = {each.price + each.bounty for each in tournament.purchases[-len(players) :]}
    verb = {"entry": "enter{}", "rebuy": "rebuy{}", "add-on": "add{} on"}[kind].format("s" * (len(players) == 1))
    text = f"{listed(players)} {verb} for {listed(map(night.money, sorted(costs)), 'or')}"
    gets = "gets" if len(players) == 1 else "each get"
    text += f" {'in cash' if cash else 'on credit'}, and {gets} {stacks.money(chips)}."
    text += when(fee_to, f" Each entry owes {fee_to} a fee of {night.money(tournament.fee)} on top.")
    if cash_players := [player for player in players if kind != "add-on" and night.stack(player)]:
        text += f" The cash chips of {listed(cash_players)} wait meanwhile."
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


def rebuy(night: Night, running: Tournament, command: Command) -> None:
    """Carry out `rebuy` while a tournament runs."""
    if not command.players or "earlier" in command.words:
        raise Illegal("In a tournament, `rebuy` takes names, a price, `chips`, and `cash` or `credit`.")
    for player in command.players:
        if player not in running.entrants:
            raise Illegal(f"{player} has not entered. Type `enter {typed(player)}`, or `buyin` for cash chips.")
    buy(night, running, "rebuy", command)


def _read_addon(read: Reader) -> Command:
    return terms.read_purchase(read, () if read.take("all") else read.players(*terms.ends_of_names(read), whole=True))


def ask_about_price(night: Night, kind: Kind, command: Command) -> Question | None:
    """Ask if a large price was meant as chips, or if a line with no price repeats the last sale's unusual one."""
    if not (running := night.tournament):
        return None

    def meaning(*figures: str) -> dict[str, list[Command]]:
        buyers = map(Name, command.players) if command.players else ["all"]
        return {"yes": [replace(command, line=(command.verb, *buyers, *figures, *command.words))]}

    usual, chips = running.terms(kind), night.tournament_chips
    if command.amount and not command.clauses and command.amount > _SELDOM_TIMES_THE_ENTRY * usual.price:
        text = f"Is that {chips.money(command.amount)} in chips, and not a price of {night.money(command.amount)}?"
        return Question(text, meaning("chips", plain(command.amount)), seldom_meant=True)
    last = next((each for each in reversed(running.purchases) if each.kind == kind), None)
    is_settled = command.amount or command.clauses or kind == "entry" or kind in running.declared
    if is_settled or not last or (last.price, last.chips) == usual:
        return None
    text = f"Is it like the last {kind}, {night.money(last.price)} for {chips.money(last.chips)}?"
    return Question(text, meaning(plain(last.price), "chips", plain(last.chips)))


def _ask_about_addon(night: Night, command: Command) -> Question | None:
    """Ask about a player's second add-on, as well as about its price."""
    if not (running := night.tournament):
        return None
    about_price = ask_about_price(night, "add-on", command)
    have_one = {each.player for each in running.purchases if each.kind == "add-on"}
    if not (again := [player for player in command.players or running.still_in if player in have_one]):
        return about_price
    text = f"Is another add-on meant for {listed(again)}?"
    if about_price:
        return replace(about_price, text=f"{text} {about_price.text}", seldom_meant=True)
    return Question(text, seldom_meant=True)


@Verb[Night](
    "addon add-on",
    TOURNAMENT,
    _read_addon,
    "addon Ann | addon Ann 10 chips 2500 | addon all cash",
    "More chips for one who is still in: by default as on the `tournament` line, with no bounty.",
    name_first="argument",
    when=SEATED,
    fits=in_a_tournament,
    asks=_ask_about_addon,
)
def addon(night: Night, command: Command) -> None:
    running = night.running("addon")
    running.check_still_in(command.players)
    buy(night, running, "add-on", command)


def take_back(night: Night, entry: Entry) -> str:
    """Remove a struck purchase and its chips from the tournament, and return a sentence that says so.

    The caller reverses the money.
    """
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
        deals.require_no_game(night, "cancel")
        prizes.back_to_cash(night, dropped)
    purchases = dropped.purchases
    prizes.credit(night, replace(dropped, purchases=[], outs=[], deal={}, agreed={}, result={}, amounts=[]))
    for each in purchases:
        night.bank.move(POOL, (BOUGHT, each.player), each.price + each.bounty, "cancelled")
        if each.kind == "entry" and dropped.fee_to:
            night.bank.move((SPENT, dropped.fee_to), (SHARED, each.player), dropped.fee, "cancelled")
    state.books.struck += [each.number for each in purchases]
    state.tournaments.remove(dropped)
    cash = when(cash_in_box(night), " Cash that was paid in is due from the box.")
    night.note(f"The tournament is cancelled, and every entry goes back.{cash} `undo` brings it back.")


def count(night: Night, tournament: Tournament, counts: Sequence[Clause]) -> None:
    chips = night.tournament_chips
    tournament.check_still_in([clause.player for clause in counts])
    for clause in counts:
        deals.check_may_leave(night, clause.player, "count")
        chips.count(clause.player, clause.amount)
    found = sum(chips.balance(STACK, player) for player in tournament.still_in) + chips.balance(*POT)
    off = found - tournament.in_play
    against = f"{chips.money(abs(off))} {'more' if off > 0 else 'less'} than the {chips.money(tournament.in_play)}"
    text = "Counted: " + ", ".join(f"{each.player} {chips.money(each.amount)}" for each in counts) + "."
    night.say(f"{text} The stacks come to {chips.money(found)}: {against if off else 'all that are'} in play.")
