"""Every verb that a table takes: those of the night and the hand, those that only look, and its own six."""

from functools import cache

from referee.errors import Unknown
from referee.games.setup import catalogue
from referee.hand.commands import HAND_VERBS
from referee.language.command import Command
from referee.language.reader import Misspelt, Reader, are_cards, nothing
from referee.language.talk.english import stem_of
from referee.language.talk.phrasebook import Phrasebook
from referee.language.talk.talk import ANY, Talk
from referee.language.verbs import ALWAYS, CORRECTIONS, GAME, LOOKING, SEATED, Saying, Verb, Vocabulary, verbs_in
from referee.money.amounts import looks_like_amount
from referee.night.commands import NIGHT_VERBS
from referee.table import queries
from referee.text import when

_BESIDE_UNDO = "last line entry wait action oops whoops mistake correction sorry actually"


def _read_rename(read: Reader) -> Command:
    return Command(players=(read.name(whole=True),), word=read.new_name())


def _read_times(read: Reader) -> Command:
    if not read.peek().isdecimal():
        return Command()
    if not (times := read.number()):
        raise Misspelt("The number of lines is 1 or more.")
    return Command(number=times)


def _read_save(read: Reader) -> Command:
    if read.could_be_name("save") and read.words and _may_be_table_talk(read.words[0]):
        raise Unknown("That may be about a player.", 'To save a game under that name, quote it: `save "NAME"`.')
    if read.words[1:]:
        read.take("it", "this", "that")
        read.take("as")
    return Command(word=read.pop("A name for the game").strip('"').lower())


def _may_be_table_talk(word: str) -> bool:
    """As in `Save folded`, `Save 20` or `Save AsKs`, of a player called Save."""
    known = phrasebook().known
    return word[0] != '"' and (stem_of(word.lower(), known) in known or looks_like_amount(word) or are_cards(word))


def _taking_back(talk: Talk, night: object) -> str:
    """`scratch the last two`. Without `last`, a number may be an entry's or a hand's."""
    lines = talk.amount(ANY) if "last" in talk.stems else when(talk.take("one"), "1")
    return "undo" if lines in ("", "1") else f"undo {lines}"


# These six act on the table and not on the night, so they have no handlers.
UNDO = Verb(
    "undo",
    CORRECTIONS,
    _read_times,
    "undo | undo 3",
    "Take back the last line that changed anything, or so many. Repeat it to go further.",
    when=ALWAYS,
    sayings=(
        Saying(
            "undo, scrap, scratch, cancel, go back, ignore, delete, strike that, revert, rewind, back up, "
            "forget that, disregard",
            _taking_back,
            _BESIDE_UNDO,
        ),
        Saying("take back", _taking_back, _BESIDE_UNDO, unless="i we"),  # `I take that back` withdraws a remark.
        Saying("oops, whoops, wrong", "undo", sure=False),
        Saying(
            "take back, undo, scratch, cancel",
            "undo",
            "last correction sorry bet raise call fold check card",
            sure=False,
        ),
    ),
)
REDO = Verb("redo", CORRECTIONS, _read_times, "redo | redo 3", "Put back what `undo` took.", when=ALWAYS)
RENAME = Verb(
    "rename",
    CORRECTIONS,
    _read_rename,
    'rename Bob "Bob K"',
    "Give a seated player another name, on every night. The old one is free for a newcomer.",
    when=(*SEATED, "closed"),
    players=lambda night: night.state.seats,
)
SAVE = Verb(
    "save",
    GAME,
    _read_save,
    "save tuesday",
    "Add the last game, with the settings of its `deal` line, to games.toml under that name.",
    when=SEATED,
    fits=lambda night: bool(night.state.last_deal),
)
QUIT = Verb("quit exit", LOOKING, nothing, "quit", "Leave. The night stays open.", when=ALWAYS, looks=lambda *_: True)
LINKS = Verb(
    "links",
    LOOKING,
    nothing,
    "links",
    "With `referee table --serve`, the links for phones and the television, and their QR codes.",
    when=ALWAYS,
    looks=lambda *_: True,
)

QUERIES = verbs_in(queries)
OWN_VERBS = {"undo": UNDO, "redo": REDO, "rename": RENAME, "save": SAVE, **QUERIES, "links": LINKS, "quit": QUIT}
TABLE_VERBS = Vocabulary(NIGHT_VERBS | HAND_VERBS | OWN_VERBS | catalogue.GAME_VERBS)


@cache
def phrasebook() -> Phrasebook:
    return Phrasebook(TABLE_VERBS)
