"""Reading what a tournament sells, and at what price: on the `tournament` line, and for one purchase."""

from referee.errors import Unreadable
from referee.language.command import Clause, Command, Name, Word
from referee.language.reader import Misspelt, Reader
from referee.money.amounts import Player, plain
from referee.night.tournament import clock
from referee.night.tournament.record import Kind, Terms, Tournament

VERB_OF: dict[Kind, str] = {"entry": "enter", "rebuy": "rebuy", "add-on": "addon"}
AFTER_THE_NAMES = ("cash", "credit", "chips", "anyway")
_CAN_CHANGE = ("rebuy", "addon", "until")
_AT_THE_START = ("chips", "bounty", "minutes", "hours", "fee", "cash", "credit")
_SPELLINGS = {"rebuys": "rebuy", "addons": "addon", "add-on": "addon", "add-ons": "addon"}


def read_tournament(read: Reader) -> Command:
    """Read `tournament`, with a clause for each setting. With no price, it changes the running one."""
    if not read:
        return Command()
    price = None if read.at(*_CAN_CHANGE) else read.amount()
    how, settings = "", dict[str, list[Clause]]()
    while read:
        read.words[0] = _SPELLINGS.get(read.peek(), read.words[0])
        word = read.keyword(*(_AT_THE_START if price else ()), *_CAN_CHANGE)
        if word in settings or (how and word in ("cash", "credit")):
            raise Misspelt(f"`{word}` is given twice.")
        if word in ("cash", "credit"):
            how = word
        else:
            settings[word] = _read_setting(read, word)
    if price and "chips" not in settings:
        raise Misspelt("Say how many chips each player gets, right after the price.")
    return Command(amount=price, word=how, clauses=tuple(each for setting in settings.values() for each in setting))


def _read_setting(read: Reader, word: str) -> list[Clause]:
    match word:
        case "minutes" | "hours":
            return [Clause(word, amount=clock.read_seconds(read, 60 if word == "minutes" else 3600))]
        case "until":
            read.take("level")
            if not 0 < (level := read.number()) <= clock.MOST_LEVELS:
                raise Unreadable(f"`until` takes a level's number, from 1 to {clock.MOST_LEVELS}.")
            return [Clause(word, amount=level)]
        case "fee":
            fee = read.amount()
            if not read.take("to"):
                raise Misspelt("Say who collects the fee, like `fee 2 to Ann`.")
            return [Clause(word, (read.name(whole=True),), fee)]
        case "rebuy" | "addon":
            price = [] if read.at("chips") else [Clause(word, amount=read.amount())]
            return price + ([Clause(f"{word} chips", amount=read.chips())] if read.take("chips") else [])
    return [Clause(word, amount=read.chips() if word == "chips" else read.amount(zero=True))]


def declare(tournament: Tournament, command: Command) -> None:
    """Set the prices of rebuys and add-ons, and the deadline, as far as the line gives them."""
    given = {clause.word: clause.amount for clause in command.clauses}
    tournament.until = given.get("until", tournament.until)
    for kind, word in VERB_OF.items():
        if word in given or f"{word} chips" in given:
            usual = tournament.terms(kind)
            tournament.declared[kind] = Terms(given.get(word, usual.price), given.get(f"{word} chips", usual.chips))


def starting_line(tournament: Tournament, fee_to: Player | None) -> Command:
    """The `tournament` line that starts another like this one. With nobody to collect it, there is no fee."""
    line: list[Word] = ["tournament", plain(tournament.price), "chips", plain(tournament.chips)]
    line += ["cash"] if tournament.cash else []
    line += ["bounty", plain(tournament.bounty)] if tournament.bounty else []
    line += ["minutes", plain(tournament.seconds * 100 // 60)]
    for kind, terms in tournament.declared.items():
        line += [VERB_OF[kind], plain(terms.price), "chips", plain(terms.chips)]
    line += ["until", str(tournament.until)] if tournament.until else []
    line += ["fee", plain(tournament.fee), "to", Name(fee_to)] if fee_to else []
    return Command(line=tuple(line))


def ends_of_names(read: Reader) -> list[str]:
    """The words that may follow a purchase's names, unless a player is called so."""
    return [word for word in AFTER_THE_NAMES if not read.names.whole(word)]


def read_purchase(read: Reader, players: tuple[Player, ...], *more: str) -> Command:
    """Read what follows the names: a price, `chips 2500`, and any of `cash`, `credit`, `anyway` and `more`."""
    price, chips, words = None, tuple[Clause, ...](), set[str]()
    while read:
        if price is None and read.at_amount():
            price = read.amount()
        elif not chips and read.take("chips"):
            chips = (Clause("chips", amount=read.chips()),)
        elif word := read.take(*(each for each in ("cash", "credit", *more) if each not in words)):
            words.add(word)
        else:
            break
    if {"cash", "credit"} <= words:
        raise Misspelt("Chips are bought for `cash` or on `credit`.")
    return Command(players=players, amount=price, clauses=chips, words=tuple(sorted(words)))
