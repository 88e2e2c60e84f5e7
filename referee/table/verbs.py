"""Every verb that a table takes: those of the night and the hand, those that only look, and its own four."""

from referee.games.setup import catalogue
from referee.hand.commands import HAND_VERBS
from referee.language.command import Command
from referee.language.reader import Reader, nothing
from referee.language.verbs import ALWAYS, CORRECTIONS, LOOKING, SEATED, Saying, Verb, Vocabulary, verbs_in
from referee.night.commands import NIGHT_VERBS
from referee.table import queries


def _read_rename(read: Reader) -> Command:
    return Command(players=(read.name(whole=True),), word=read.new_name())


# These four act on the table and not on the night, so they have no handlers.
UNDO = Verb(
    "undo",
    CORRECTIONS,
    nothing,
    "undo",
    "Take back the last line that changed anything. Repeat it to go further.",
    when=ALWAYS,
    sayings=(
        Saying(
            "undo, take back, scrap, scratch, cancel, go back, ignore, delete, strike that, revert, rewind, back up, "
            "forget that, disregard",
            "undo",
            "last line one entry wait action oops whoops mistake",
        ),
        Saying("oops, whoops, wrong", "undo", sure=False),
    ),
)
REDO = Verb("redo", CORRECTIONS, nothing, "redo", "Put back what `undo` took.", when=ALWAYS)
RENAME = Verb(
    "rename",
    CORRECTIONS,
    _read_rename,
    'rename Bob "Bob K"',
    "Give a seated player another name, on every night. The old one is free for a newcomer.",
    when=(*SEATED, "closed"),
    players=lambda night: night.state.seats,
)
QUIT = Verb("quit exit", LOOKING, nothing, "quit", "Leave. The night stays open.", when=ALWAYS, looks=lambda *_: True)

QUERIES = verbs_in(queries)
OWN_VERBS = {"undo": UNDO, "redo": REDO, "rename": RENAME, **QUERIES, "quit": QUIT}
TABLE_VERBS = Vocabulary(NIGHT_VERBS | HAND_VERBS | OWN_VERBS | catalogue.GAME_VERBS)
