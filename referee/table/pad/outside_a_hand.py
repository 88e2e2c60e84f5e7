"""The pad's buttons that belong to no hand: calling a game, and the host's seats, cash and tournament."""

from functools import cache

from referee.errors import Refused
from referee.games.setup import catalogue
from referee.language.names import typed
from referee.money.amounts import Player
from referee.night.commands import NIGHT_VERBS
from referee.night.night import Night
from referee.night.tournament import side_game
from referee.table.pad.choices import Choice, Item, Pick, Sum, menu, one_of, players, sum_of

_GAMES_SHOWN, _GAMES_LOOKED_AT = 5, 15
_PAYING = one_of({"": "Settle later", "cash": "Cash now"})


def fits(night: Night, verb: str) -> bool:
    return night.phase in NIGHT_VERBS[verb].when and bool(NIGHT_VERBS[verb].fits(night))


def games(night: Night) -> list[Choice]:
    """Buttons for the games last played, the latest first, and one that searches all games."""
    if not fits(night, "deal"):
        return []
    own = [Item(name, name) for name, each in night.shelf.read().items() if not isinstance(each, Refused)]
    last = [Choice(_title(words), ["deal", *words]) for words in _last_calls(night) or [catalogue.USUAL_GAME]]
    return [*last, Choice("Another game…", ["deal", Pick([*own, *_shipped_games()], or_typed="words")])]


def _last_calls(night: Night) -> list[tuple[str, ...]]:
    calls, hand = [night.state.last_deal], night.state.hands
    while len(calls) < _GAMES_LOOKED_AT and hand and (transcript := night.transcript(hand)):
        calls.append(transcript.progress.call.words)
        hand = transcript.progress.first_hand - 1
    return [*dict.fromkeys(filter(None, calls))][:_GAMES_SHOWN]


def _title(words: tuple[str, ...]) -> str:
    game = catalogue.find_game(words[0])
    return " · ".join([game.title if game else words[0], *words[1:]])


@cache
def _shipped_games() -> list[Item]:
    """Each game, and then each variation that has a name of its own."""
    names: dict[tuple[str, ...], list[str]] = {
        (game.name,): [game.name, *game.aliases] for game in catalogue.all_games()
    }
    for name, words in catalogue.usual_names().items():
        names.setdefault(words, []).append(name)
    return [Item(" ".join(words), _title(words), " ".join(aliases)) for words, aliases in names.items()]


def for_the_host(night: Night) -> tuple[list[Choice], list[Choice]]:
    """The host's own buttons, in two lists: those used often, and those used seldom."""
    if night.phase == "closed":
        return [], [Choice("Reopen the night", ["reopen"])]
    seat = [Choice("Seat a player…", ["seat", _newcomers(night)], prompts=["Name"])] * fits(night, "seat")
    if not night.state.seats or not seat:
        return seat, []
    moves = [
        *_player_choice(night, "Away…", "away"),
        *_player_choice(night, "Back…", "back"),
        *_player_choice(night, "Button…", "button"),
        *_player_choice(night, "Unseat…", "unseat"),
    ]
    if night.tournament:
        cash = _cash(night) if fits(night, "buyin") else []
        return _tournament(night), [*_player_choice(night, "Enter…", "enter"), *seat, *moves, *cash]
    return [*_cash(night), *seat, *_closing(night)], [*_player_choice(night, "Rebuy…", "rebuy"), *moves, *_start(night)]


def _newcomers(night: Night) -> Pick:
    known = sorted({*night.archive.known.values(), *night.state.left} - {*night.present})
    return Pick(players(known).items, or_typed="name")


def _among(night: Night, verb: str) -> list[Player]:
    named = NIGHT_VERBS[verb].players
    return [*named(night)] if named else night.present


def _player_choice(night: Night, label: str, verb: str, *parts: Pick | Sum, several: bool = False) -> list[Choice]:
    """A list of one button for a verb that takes a player, or an empty list if it fits nobody now."""
    if not (fits(night, verb) and (among := _among(night, verb))):
        return []
    return [Choice(label, [verb, players(among, several=several), *parts])]


def _cash(night: Night) -> list[Choice]:
    currency = night.bank.currency
    bought = [entry.amount for entry in reversed(night.entries()) if entry.kind == "buy-in"]
    buy_in = sum_of(currency, 1, usual=sorted([*dict.fromkeys(bought)][:4]))

    def for_each(verb: str, *after: Pick) -> list[Choice]:
        playing = side_game.players(night) if night.tournament else night.present
        stacks = {player: max(night.stack(player), 0) for player in playing}
        return [
            Choice(player, [verb, typed(player), sum_of(currency, 0, usual=[0, stack]), *after])
            for player, stack in stacks.items()
        ]

    return [
        *_player_choice(night, "Buy-in…", "buyin", buy_in, _PAYING, several=True),
        *menu("Count", [] if night.tournament else for_each("count")),
        *menu("Cash out", for_each("cashout", _PAYING)),
    ]


def _closing(night: Night) -> list[Choice]:
    """The ways to close the night. They are in a menu, so that no stray tap ends it."""
    ways = [Choice("Close the night", ["close"])]
    if night.difference:
        ways += [
            Choice("Share the difference", ["close", "share"]),
            Choice("Put it on the winners", ["close", "on", "winners"]),
            Choice("Put it on…", ["close", "on", players(night.state.seats, several=True)]),
            Choice("Keep the difference", ["close", "keep"]),
        ]
    return menu("Close", ways) if fits(night, "close") else []


def _start(night: Night) -> list[Choice]:
    chips = sum_of("", 1_00, usual=[1_500_00, 5_000_00, 10_000_00])
    parts: list[str | Sum] = ["tournament", sum_of(night.bank.currency, 0), "chips", chips]
    return [Choice("Start a tournament…", parts, prompts=["Buy-in", "Chips"])] * fits(night, "tournament")


def _tournament(night: Night) -> list[Choice]:
    tournament = night.running("clock")
    still_in = tournament.still_in
    bust = Choice("Bust…", ["bust", players(still_in)])
    if tournament.bounty:
        by = Pick(players(still_in).items, several=True, others=True)
        bust = Choice(bust.label, [*bust.parts, "by", by], prompts=["Who is out", "By whom"])
    is_running = tournament.ends is not None
    clock = [
        Choice("Next level", ["level", "up"]),
        Choice("Add a minute", ["clock", "add", "1"]),
        Choice("Add 5 minutes", ["clock", "add", "5"]),
        Choice("Take a break", ["break"])
        if tournament.break_left(night.archive.now()) is None
        else Choice("End the break", ["break", "over"]),
    ]
    return [
        *[bust] * fits(night, "bust"),
        *_player_choice(night, "Rebuy…", "rebuy", _PAYING),
        *_player_choice(night, "Add-on…", "addon", _PAYING, several=True),
        Choice("Pause clock", ["clock", "pause"]) if is_running else Choice("Start clock", ["clock", "start"]),
        *menu("Clock", clock),
    ]
