"""Money that changes hands beside the game: shared expenses, and payments."""

import re
from itertools import pairwise

from msgspec.structs import replace

from referee.books.records import Payment
from referee.books.statement import Receipt
from referee.errors import Illegal, Unreadable
from referee.language.command import Clause, Command
from referee.language.lines import LONGEST_TITLE
from referee.language.names import key
from referee.language.question import Question
from referee.language.reader import Reader, without_ands
from referee.language.talk.talk import USUAL_FOR_AN_AMOUNT, Talk
from referee.language.verbs import MONEY, SEATED, Saying, Verb
from referee.money.amounts import Money, Player, money
from referee.money.bank import (
    BOX,
    CASH_BOX,
    SHARED,
    SPENT,
    Box,
    Party,
    paid_account,
)
from referee.money.payments import dues_of
from referee.money.pots import divide
from referee.night import settlement
from referee.night.dues import account_of, book_of, cash_in_box, dues, post
from referee.night.night import Night
from referee.text import label, listed, quoted, subject, when


def _at_without(read: Reader) -> bool:
    """Whether `without` and a player's name come next. In `pizza without olives` the word is part of the note."""
    return read.peek() == "without" and bool(read.words[1:] and read.names.whole(read.words[1]))


def _may_name_sharers(read: Reader) -> bool:
    """Whether the note's last word is a name, as in `pizza not Cy` or `pizza forCy`.

    Such a line is refused, since the dealer probably meant to say who shares.
    """
    word = re.sub("^(?:for|except)", "", read.peek())
    is_a_name = word in ("all", "everyone", "everybody") or (word[0] != '"' and read.names.whole(word))
    return bool(is_a_name) and not read.words[1:]


def _read_expense(read: Reader) -> Command:
    read.words = list(read.said)  # The note is the dealer's own words, `and` among them.
    payer, cost, note = read.party(), read.amount(signed=True), []
    if not cost:
        raise Unreadable("The amount must be more than zero, or below it for a refund.")
    while read and not read.at("for", "except") and not _at_without(read):
        if _may_name_sharers(read):
            raise Unreadable(
                f"{quoted(read.words[0])} is not clear here.",
                "Put `for` or `except` before a name, or the note in quotes.",
            )
        note.append(read.pop("A note").replace('"', ""))
    text = " ".join(filter(None, note))[:LONGEST_TITLE]
    read.resolved += [f'"{text}"'] if text else []
    read.words = without_ands(read.words)
    sharers, everyone = tuple[Player, ...](), ""
    if read.take("for") and not (everyone := read.take("all", *["everyone"] * (not read.names.whole("everyone")))):
        sharers = read.players("except", "without", whole=True)
    left_out = Clause(players=read.players(whole=True) if read.take("except", "without") else ())
    return Command(players=sharers, amount=cost, word=text, words=tuple(everyone.split()), clauses=(payer, left_out))


def _ask_who_shares(night: Night, command: Command) -> Question | None:
    """Ask whether those who have cashed out share an expense that does not say."""
    gone = [player for player in night.state.left if player not in command.clauses[1].players]
    if not gone or command.players or command.words or night.phase == "closed":
        return None
    at = command.line.index("except") if "except" in command.line else len(command.line)
    for_all = replace(command, line=(*command.line[:at], "for", "all", *command.line[at:]))
    text = f"{'Do' if gone[1:] else 'Does'} {listed(gone)}, who cashed out, share it?"
    return Question(text, {"yes": [for_all]})


GOODS = (
    "pizza beer food drink snack takeaway takeout curry ice wing taco burger wine whisky soda crisp dinner sandwich "
    "booze coffee sushi donut cigar whiskey liquor kebab"
)


def _expense_line(talk: Talk, night: Night) -> str:
    """Turn table talk into an `expense` line, or "".

    The payer is the subject, or the only name. Other names share it only where a word such as `for` says so.
    """
    if any(token.text.lower() in ("each", "apiece") for token in talk.tokens):  # Then the amount is not the cost.
        return ""
    if any(
        a.text.lower() in ("was", "is", "got", "gets") and b.text.lower() == "paid" for a, b in pairwise(talk.tokens)
    ):
        return ""
    if "have" in talk.stems and talk.stems.isdisjoint(_PAYING.split()):  # `Bob had 3 beers`
        return ""
    if any(
        (a.stem, b.stem) in (("his", "share"), ("her", "share"))
        or (a.stem == "get" and b.amount and "for" in talk.stems)
        for a, b in pairwise(talk.tokens)
    ):
        return ""  # That is one who pays for a share, or is paid back.
    paying = [a for a, b in pairwise(talk.tokens) if a.player and b.stem in _PAYING.split()]
    stems, left_out = talk.stems, talk.names("except")
    if "not" in stems:
        after_not = talk.tokens[[token.stem for token in talk.tokens].index("not") + 1 :]
        left_out += [token.text for token in after_not if token.player]
        if not all(token.player or token.stem in (",", "and", "for") for token in after_not) or not left_out:
            return ""
        talk.tokens = talk.tokens[: -len(after_not) - 1]
    sharers = talk.names("for", "between", "among")
    if stems & {"split", "share"}:
        sharers += [*talk.names("with"), *[token.text for token in paying if "with" in stems]]
    is_treat = stems & {"buy", "get"} and any(token.player and token.role == "object" for token in talk.tokens)
    sharers += talk.names("object") if is_treat and paying else []
    others = list(dict.fromkeys(talk.every_name("subject", "object", "from", "on")))
    payers = [token.text for token in paying] or others or [talk.take("box")]
    if others[1:] and not stems & {"split", "share"}:
        return ""
    among = " ".join(dict.fromkeys([*sharers, *others * bool(others[1:])])) or when(talk.take("all"), "all")
    amount = talk.amount(*USUAL_FOR_AN_AMOUNT, "to", "at", "in")
    note = " ".join([token.text for token in talk.tokens if token.stem in GOODS.split()] or talk.unknown())
    whose = when(among, f"for {among}") + when(left_out, f" except {' '.join(left_out)}")
    return when(len(payers) == 1 and payers[0] and amount and note, f'expense {payers[0]} {amount} "{note}" {whose}')


_PAYING = "pay buy get cover spend order bring pick grab"


@Verb[Night](
    "expense",
    MONEY,
    _read_expense,
    "expense Ann 30 pizza | expense box 30 pizza for Ann Bob | expense Ann 30 pizza for all except Cy | "
    "expense Ann -6 deposit",
    "Someone paid for something that those named, or all who are here, share equally. `for all` includes those who "
    "have cashed out. Below zero, it is a refund.",
    when=(*SEATED, "closed"),
    asks=_ask_who_shares,
    players=lambda night: night.state.seats,
    sayings=(
        Saying(
            GOODS.replace(" ", ", "),
            _expense_line,
            f"{_PAYING} cost split share between among rest up chip in evenly equally come expense bill total was",
        ),
        Saying("expense, pay for split, pay for share", _expense_line, "split share between among rest"),
        Saying("spend, pay for", _expense_line, "split share between among rest", sure=False),
    ),
)
def expense(night: Night, command: Command) -> None:
    state, bank = night.state, night.bank
    payer, named, cost = command.clauses[0].party, command.players, command.amount or 0
    among = named or (state.seats if state.status == "closed" or command.words else night.present)
    sharers = [each for each in state.seats + state.guests if each in among and each not in command.clauses[1].players]
    if not sharers:
        raise Illegal("Nobody is at the table to share it. Name them: `expense Ann 30 pizza for Ann Bob`.")
    _check_cash(night, payer, cost)
    shares = [share if cost > 0 else -share for share in divide(abs(cost), len(sharers), night.unit)]
    target = CASH_BOX if isinstance(payer, Box) else (SPENT, payer)
    moves = [bank.move((SHARED, each), target, share, "expense") for each, share in zip(sharers, shares, strict=True)]
    bank.log("expense", payer, cost, *moves, note=command.word)
    more = "a cent" if night.unit == 1 else night.money(night.unit)
    each = night.money(abs(shares[-1])) + when(shares[0] != shares[-1], f" or {more} more")
    what = f" for {command.word}" if command.word else ""
    verb = "paid" if cost > 0 else "got back"
    night.say(f"{subject(payer)} {verb} {night.money(abs(cost))}{what}: {each} each for {listed(sharers)}.")
    if state.status == "closed":
        settlement.post_dues(night)
    elif state.left and not (named or command.words):
        night.say(f"That leaves out {listed(state.left)}, who cashed out. `for all` includes them.")


def _read_paid(read: Reader) -> Command:
    payer = read.party()
    if read.at_amount() and read.peek(1) == "for":
        raise Unreadable(f"For something that the table shares, type `expense {read.resolved[0]} 30 pizza`.")
    return Command(clauses=(payer, read.party()), amount=read.amount(), word=read.take("another"))


@Verb[Night](
    "paid",
    MONEY,
    _read_paid,
    "Bob paid Ann 20 | paid box Ann 20 | Bob paid Ann 20 another",
    "Money changed hands. `another`: a second payment like one of today, which is no longer owed.",
    name_first="argument",
    when=(*SEATED, "closed"),
    players=lambda night: night.state.seats,
    sayings=(
        Saying(
            "pay, venmo, paypal, zelle, cashapp, revolut, send, transfer, settle, repay, give cash, hand cash, hand "
            "owe",
            "{who:subject box} paid {who:object to with box} {amount}",
            "back cash in up via by over bank app venmo paypal zelle cashapp revolut transfer",
        ),
        Saying("hand", "{who} paid {who:object to} {amount}", "over", sure=False),
        Saying(
            "pay, receive, get, collect", "{who:from box} paid {who:subject object box} {amount}", "cash in", sure=False
        ),
    ),
)
def paid(night: Night, command: Command) -> None:
    payer, payee = (clause.party for clause in command.clauses)
    amount, currency = command.amount or 0, night.bank.currency
    number, today = night.archive.number(), night.archive.today
    if payer == payee:
        raise Illegal(f"{subject(payer)} is named as both the payer and the payee.")
    _check_cash(night, payer, amount)
    # A box belongs to its night, and so does all that a night file says.
    is_for_this_night = BOX in (payer, payee) or not today
    payment = Payment(
        payer, payee, amount, currency, today or night.state.date, night=number if is_for_this_night else None
    )
    if night.state.status == "open":
        payment = replace(payment, during=number)
    if today and not command.word:
        book = book_of(night)
        if earlier := book.repeated_by(payment, -dues(night, book)[payer] if payment.during else 0):
            raise already_paid(earlier, f"type `{command.text} another`")
    move = night.bank.move(paid_account(payee), paid_account(payer), amount, "payment")
    post(night, payment := replace(payment, entry=night.bank.log("payment", payer, amount, move).number))
    night.bank.events.append(_receipt(night, payment))


def already_paid(payment: Payment, way: str) -> Illegal:
    """The refusal of a repeated payment. `way` says how to record it all the same."""
    what = f"{subject(payment.payer)} has already paid {label(payment.payee)} {money(payment.amount, payment.currency)}"
    return Illegal(f"{what} on {payment.date}, and does not owe it again.", f"If this is a second payment, {way}.")


def _receipt(night: Night, payment: Payment) -> Receipt:
    """The answer to `paid`: the payment, and the balances of both parties with tonight included."""
    book, merged = book_of(night), night.archive.merged()
    is_first_time_open = not (account := account_of(night, book)).was_closed
    balances: dict[Party, dict[str, Money]] = {}
    # Chips in the pot, or stacks that nobody has counted, would make a winner look as if she owed.
    is_unknown = is_first_time_open and bool(night.driver or night.tournament or not night.rules.stacks)
    for party in (payment.payer, payment.payee):
        if isinstance(party, Box):
            balances[party] = {payment.currency: -cash_in_box(night, book)}
            continue
        if is_unknown:
            continue
        hers = balances[party] = book.balances_of(merged.get(party, party))
        if is_first_time_open:  # The book has nothing of the night yet but what was paid early, which is in the dues.
            tonight = dues(night, book)[party] + dues_of(account.paid_early).get(merged.get(party, party), 0)
            hers[payment.currency] = hers.get(payment.currency, 0) + tonight
    note = (
        "It will be taken into account when the night is settled."
        if is_unknown
        else "That is with tonight as it stands."
    )
    notes = (note,) if is_first_time_open else ()
    return Receipt([replace(payment, night=None)], balances, notes=notes)


def add_guest(night: Night, guest: Player) -> None:
    """Add a guest: one who never sat, but pays or is paid after the close. Exported nights need this."""
    state = night.state
    if state.status != "closed":
        raise Illegal(f"{guest} has no seat on that night, and it is not closed.")
    if key(guest) in night.names.by_key:
        raise Illegal(f"Another player was called {guest} on that night. Give this one a name of their own first.")
    state.guests.append(guest)
    night.read_names()


def _check_cash(night: Night, payer: Party, amount: Money) -> None:
    if payer == BOX and amount > cash_in_box(night):
        raise Illegal(f"The box holds only {night.money(cash_in_box(night))}. `log` lists what went in and out.")
