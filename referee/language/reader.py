"""A cursor over the words of one sentence, and the shapes of argument that many verbs share."""

from collections.abc import Callable

from referee.cards.card import Cards, read_cards, spell
from referee.errors import Unreadable
from referee.language.command import Clause, Command, Name, Word
from referee.language.names import Names, new_name
from referee.money.amounts import Money, Player, in_thousands, looks_like_amount, plain, read_amount
from referee.text import listed, quoted

HELP_FLAGS = frozenset({"--help", "-h"})
CURSOR = "\0"  # Stands for the word that is about to be typed. No clean line holds it.


class Misspelt(Unreadable):
    """The words are not in the order that the command takes. The parser adds how to type it."""


class Missing(Misspelt):
    """The sentence ends before a word that the command needs."""

    def __init__(self, wanted: str) -> None:
        super().__init__(f"{wanted} is missing.")
        self.wanted = wanted


class Unfinished(Unreadable):
    """A `Missing` to which the parser has added an example. The preview shows it as a hint, and not as an error."""

    wanted: str
    example: str


class Reader:
    """Reads a verb's arguments, word by word.

    `resolved` collects what was read, with whole names and exact amounts. For completion the last word is `CURSOR`, and
    `keywords_wanted` and `name_wanted` then say what would fit there.
    """

    def __init__(self, words: list[str], raw: str, names: Names, colours: dict[str, Money]) -> None:
        self.said = words
        self.words = without_ands(words)
        self.raw = raw  # All that follows the verb, as typed.
        self.spelling = ""  # Of the verb, as typed.
        self.names = names
        self.colours = colours
        self.resolved: list[Word] = []
        self.keywords_wanted: list[str] = []
        self.name_wanted = False
        self.named: list[Player] = []  # In the list of players that is being read.

    def __bool__(self) -> bool:
        return bool(self.words)

    def peek(self, ahead: int = 0) -> str:
        return self.words[ahead].lower() if len(self.words) > ahead else ""

    def pop(self, wanted: str) -> str:
        if not self.words:
            raise Missing(wanted)
        return self.words.pop(0)

    def at(self, *keywords: str) -> bool:
        """Whether the next word is one of these."""
        if self.peek() == CURSOR:
            self.keywords_wanted += keywords
        return self.peek() in keywords

    def take(self, *keywords: str) -> str:
        """Consume and return the next word if it is one of these. Otherwise return an empty string."""
        if not self.at(*keywords):
            return ""
        self.resolved.append(word := self.words.pop(0).lower())
        return word

    def keyword(self, *keywords: str) -> str:
        """Consume and return the next word, which must be one of these."""
        if word := self.take(*keywords):
            return word
        found = f"{quoted(self.words[0])} does not fit" if self.words else "A word is missing"
        raise Misspelt(f"{found}: it takes {listed(keywords, 'or')}.")

    def rest(self) -> tuple[str, ...]:
        words, self.words = tuple(self.words), []
        self.resolved += words
        return words

    def split_at_equals(self) -> None:
        """Split each unquoted word at its `=`, so that `Ann=12` reads as `Ann 12`."""
        self.words = [
            part for word in self.words for part in ([word] if word[0] == '"' else word.split("=", 1)) if part
        ]

    def end(self) -> None:
        if self.words:
            raise Misspelt(f"{quoted(self.words[0])} does not belong here.")

    def name(self, *, whole: bool = False) -> Player:
        word = self.pop("A name")
        self.name_wanted = word == CURSOR
        if looks_like_amount(word) and not self.names.whole(f'"{word}"'):
            raise Misspelt(f"A name comes before {quoted(word)}.")
        player = self.names.find(word, whole=whole)
        self.resolved.append(Name(player))
        self.named.append(player)
        return player

    def party(self, *, whole: bool = True) -> Clause:
        """A player, or the cash box."""
        return Clause("box") if self.take("box") else Clause(players=(self.name(whole=whole),))

    def new_name(self) -> Player:
        player = new_name(self.pop("A name"))
        self.resolved.append(Name(player))
        return player

    def players(self, *until: str, whole: bool = False) -> tuple[Player, ...]:
        """One name or more, up to an amount or one of the words `until`."""
        self.named = []
        players = [self.name(whole=whole)]
        while self.words and not self.at(*until) and not self.at_amount():
            players.append(self.name(whole=whole))
        return each_once(players)

    def is_colour(self, word: str) -> bool:
        return word.lower() in self.colours or word.lower().removesuffix("s") in self.colours

    def at_amount(self) -> bool:
        return bool(self.words) and looks_like_amount(self.words[0])

    def amount(self, *, signed: bool = False, zero: bool = False) -> Money:
        amount = read_amount(self.pop("An amount"), signed=signed)
        if not (amount or zero or signed):
            raise Unreadable("The amount must be more than zero.")
        self.resolved.append(plain(amount))
        return amount

    def chips(self, *, zero: bool = False) -> Money:
        """An amount of chips, which may be typed like `10k`."""
        if (thousands := in_thousands(self.peek())) is not None:
            self.words[0] = plain(thousands)
        return self.amount(zero=zero)

    def maybe_amount(self) -> Money | None:
        return self.amount() if self.words else None

    def number(self) -> int:
        word = self.pop("A number")
        if not (word.isascii() and word.isdigit() and len(word) < 10):
            raise Misspelt(f"{quoted(word)} is not a whole number.")
        self.resolved.append(word)
        return int(word)

    def cards(self, until: Callable[[str], bool] = lambda word: False) -> Cards:
        cards = read_cards(self.pop("A card"))
        while self.words and not until(self.words[0]):
            cards += read_cards(self.words.pop(0))
        if not cards:
            raise Misspelt("A card is missing.")
        self.resolved.append(spell(cards))
        return cards

    def could_be_name(self, word: str) -> bool:
        return word == CURSOR or bool(self.names.whole(word) or self.names.starting(word))

    def at_last_name(self) -> bool:
        return len(self.words) == 1 and self.names.whole(self.words[0]) is not None


def without_ands(words: list[str]) -> list[str]:
    """The words without `and` and `&`, which only separate items."""
    return [word for word in words if word.lower() not in ("and", "&")]


def are_cards(word: str) -> bool:
    try:
        read_cards(word)
    except Unreadable:
        return False
    return True


def each_once(players: list[Player]) -> tuple[Player, ...]:
    if len(set(players)) < len(players):
        twice = next(player for player in players if players.count(player) > 1)
        raise Unreadable(f"{twice} is named twice.")
    return tuple(players)


def each_named_once(clauses: list[Clause]) -> tuple[Clause, ...]:
    each_once([name for clause in clauses for name in clause.players])
    return tuple(clauses)


def names_with_amounts(read: Reader) -> tuple[Clause, ...]:
    """Read pairs like `Ann 70 Bob 58`, to the end of the sentence."""
    clauses: list[Clause] = []
    while read or not clauses:
        clauses.append(Clause(players=(read.name(whole=True),), amount=read.amount(zero=True)))
    return each_named_once(clauses)


def nothing(read: Reader) -> Command:
    return Command()


class FreeWords:
    """A reader for at least `least` words of any kind, among which may be these `--option VALUE`s and `--flag`s."""

    def __init__(self, least: int = 0, options: tuple[str, ...] = (), flags: tuple[str, ...] = ()) -> None:
        self.least, self.options, self.flags = least, options, flags

    def __call__(self, read: Reader) -> Command:
        words, options = [], []
        while read:
            word = self._word(read)
            name, _, value = word.removeprefix("--").partition("=")
            if not word.startswith("--") or name == "help":
                words.append(word)
            elif name in self.flags:
                options.append((name, "on"))
            elif name not in self.options:
                raise Misspelt(f"There is no option {quoted('--' + name)} here.")
            elif value := value or (self._word(read) if read else ""):
                options.append((name, value))
            else:
                raise Misspelt(f"`--{name}` needs a value.")
        if len(words) < self.least and HELP_FLAGS.isdisjoint(words):
            raise Missing("Something")
        return Command(words=tuple(words), options=tuple(options))

    @staticmethod
    def _word(read: Reader) -> str:
        """The next word without its quotes. `Ann="As Ks"` and `"Big Al"=AsKs` are one word each."""
        word = read.pop("A word")
        while (word.endswith("=") and read.peek().startswith('"')) or (word[-1] == '"' and read.peek().startswith("=")):
            word += read.pop("A word")
        if word.count('"') % 2:
            raise Unreadable("A double quote is not closed.")
        read.resolved.append(word)
        return word.replace('"', "")


def a_player(read: Reader) -> Command:
    return Command(players=(read.name(),))


def some_players(read: Reader) -> Command:
    return Command(players=read.players())


def an_amount(read: Reader) -> Command:
    return Command(amount=read.amount())


def maybe_an_amount(read: Reader) -> Command:
    return Command(amount=read.maybe_amount())


def a_number(read: Reader) -> Command:
    return Command(number=read.number())


def some_cards(read: Reader) -> Command:
    return Command(cards=read.cards())
