"""The names on a `seat` line: which words are names, which make one name, and whom the ledger may already know."""

import re
from itertools import pairwise, takewhile

from msgspec.structs import replace

from referee.errors import Unreadable
from referee.language import lines
from referee.language.command import Clause, Command, Name
from referee.language.names import Names, is_reserved, key, typed
from referee.language.question import Question
from referee.language.reader import Reader
from referee.money.amounts import Player
from referee.night.night import Night
from referee.text import listed, quoted

# No word that is also a name belongs here, such as Will, Guy, Chip, Mark, An or So.
_FILLER = """
    again along already also am are around arrive arrived arrives at be been both came clockwise come comes coming
    down evening everybody everyone finally first folks followed got has have he here in is it it's its join joined
    joining joins just last lastly now ok okay only order our play played player players playing plays please plus
    poker present ready round seated seats she sit sits sitting table thanks that's the then there there's these they
    this today tonight too us want wants was we we'll we're we've well were with
"""
_NEGATIONS = "aren't arent but can't cant except isn't isnt later maybe not perhaps without won't wont"
FILLER, NEGATIONS = frozenset(_FILLER.split()), frozenset(_NEGATIONS.split())
_AFTER_WILL = ("be", "come", "join", "play", "sit")
_BETWEEN_COMMAS = re.compile(r'(?:"[^"]*"|[^,"])+')
_MOST_WORDS_IN_A_NAME = 3


def read_seat(read: Reader) -> Command:
    """Read `seat`.

    `players` has one name for each word. `words` has the likelier reading, such as `Big Al` for two words between
    commas, which `ask_who` offers.
    """
    likelier = _likelier_names(read.raw, read.names)
    before = _before_after(read.words)
    words, place = _without_filler(before, read.names), read.words[len(before) :]
    if any(" " in name for name in likelier) and _cannot_each_be_a_name(words):
        refusal = Unreadable("A name with a space takes double quotes.")
        refusal.offer = " ".join(["seat", *map(typed, likelier), *place])
        refusal.advice = f"Did you mean `{refusal.offer}`?"
        raise refusal
    read.words = words + place
    names = [read.new_name()]
    while read and not read.at("after"):
        names.append(read.new_name())
    after = (Clause(players=(read.name(),)),) if read.take("after") else ()
    return Command(players=tuple(names), words=tuple(likelier), clauses=after)


def _before_after(words: list[str]) -> list[str]:
    return [*takewhile(lambda word: word.lower() != "after", words)]


def _cannot_each_be_a_name(words: list[str]) -> bool:
    """Whether the words cannot each be a name: one comes twice, or is an initial like the `R` of `raise`."""
    return len({*map(key, words)}) < len(words) or any(_is_initial(word) and is_reserved(word) for word in words)


def _is_initial(word: str) -> bool:
    return len(word.removesuffix(".")) == 1 and word[0].isalpha()


def is_filler(word: str) -> bool:
    """Whether the word is filler on a `seat` line, such as `tonight` or `playing`."""
    return word.lower().rstrip(".!:") in FILLER


def name_on_a_seat_line(player: Player) -> Name:
    """The name for a stored `seat` line, in quotes if it would otherwise be skipped as filler."""
    return Name(player, quoted=not player.istitle() and (is_filler(player) or player.lower() in NEGATIONS))


def _is_a_player(word: str, names: Names) -> bool:
    return key(word) in names.known or names.called(word) is not None


def _without_filler(words: list[str], names: Names) -> list[str]:
    """Drop the filler words. A capitalized word or a known player's name is never filler."""
    kept = []
    for word, following in pairwise([*words, ""]):
        if (word[0].isupper() and not word.isupper()) or _is_a_player(word, names):
            kept.append(word)
        elif word.lower() in NEGATIONS:
            raise Unreadable(f"With {quoted(word)} in it, that seats nobody.", "Type only the names of those who sit.")
        elif not (is_filler(word) or (word == "will" and following in _AFTER_WILL)):
            kept.append(word)
    return kept


def _likelier_names(text: str, names: Names) -> list[Player]:
    """The names as a person would read them, with commas between players and filler words dropped."""
    parts: list[list[str]] = []
    for part in _BETWEEN_COMMAS.findall(text):
        parts.append([])
        said = lines.words(part)
        for word in _without_filler(_before_after(said), names):
            if word.lower() in ("and", "&"):
                parts.append([])
            elif not is_filler(word) or _is_a_player(word, names) or (word.istitle() and any(parts)):
                parts[-1].append(word)
        if "after" in map(str.lower, said):
            break
    has_commas = len(_BETWEEN_COMMAS.findall(text)) > 1
    joined = (" ".join(name.strip('"').split()) for part in parts for name in _joined(part, names, has_commas))
    return [name for name in joined if name]


def _joined(words: list[str], names: Names, has_commas: bool) -> list[str]:
    """Join words into names: all those between two commas, a name and its initial, or a known name of two words."""
    all_are_players = all(key(word) in names.known for word in words)
    has_quotes = any(word[0] == '"' for word in words)
    if has_commas and words and len(words) <= _MOST_WORDS_IN_A_NAME and not (all_are_players or has_quotes):
        return [" ".join(words)]
    joined: list[str] = []
    for word in words:
        last = joined[-1] if joined else ""
        takes_an_initial = len(last) > 2 and last.isalpha() and _is_initial(word) and key(word) not in names.known
        if takes_an_initial or key(f"{last} {word}") in names.known:
            joined[-1] += f" {word}"
        else:
            joined.append(word)
    return joined


def ask_who(night: Night, command: Command) -> Question | None:
    """Ask if two words may be one player, or a new name may be one that the ledger knows."""
    names = list(command.words or command.players)
    asked = [f"Is {name} one player?" for name in names if name not in command.players]
    asked += [
        f"Is {quoted(word)} only a word, and no player?"
        for word in command.players
        if is_filler(word) and word not in names and not asked
    ]
    likeliest, others = list(names), dict[Player, int]()
    for at, name in enumerate(names):
        if known := [player for player in _players_like(night, name) if key(player) not in map(key, likeliest)]:
            asked.append(f"By {name}, do you mean {listed(known, 'or')}, and not a new player?")
            likeliest[at] = known[0]
            others |= dict.fromkeys(known, at)
    if not asked:
        return None

    def seating(players: list[Player]) -> list[Command]:
        line = ("seat", *map(Name, players), *command.line[1 + len(command.players) :])
        return [replace(command, line=line, players=tuple(players))]

    meanings = {player: seating([*likeliest[:at], player, *likeliest[at + 1 :]]) for player, at in others.items()}
    return Question(" ".join(asked), meanings or {"yes": seating(likeliest)})


def _players_like(night: Night, name: Player) -> list[Player]:
    """The known players without a seat whose names resemble this new one, the most regular first."""
    known = night.names.known
    if night.names.called(name) or (key(name) in known and night.archive.nights_played(known[key(name)])):
        return []
    alike = {player for other, player in known.items() if other != key(name) and are_alike(key(name), other)}
    nights = {player: night.archive.nights_played(player) for player in sorted(alike) if not night.names.called(player)}
    return sorted(filter(nights.__getitem__, nights), key=lambda player: -nights[player])


def are_alike(new: str, known: str) -> bool:
    """Whether one name is short for the other, or one typo from it. Tim and Tom, or Dan K and Dan R, are not."""
    from rapidfuzz.distance import OSA

    if new in known.split() or new.replace(".", "") == known.replace(".", ""):
        return True
    shorter, longer = sorted((new, known), key=len)
    if not (new + known).isalpha() or len(shorter) < 3 or new[0] != known[0]:
        return False
    one_letter_differs = len(new) == len(known) and sorted(new) != sorted(known)
    is_a_slip = OSA.distance(new, known) == 1 and len(longer) >= (5 if one_letter_differs else 4)
    return longer.startswith(shorter) or is_a_slip
