"""Sentences that say who wins a game. They are announced at the deal, and printed on the rules page."""

from functools import lru_cache

from referee.cards.card import ACE, JACK, RANKS, SUIT_NAMES, pretty, rank_letter, rank_name, rank_plural
from referee.cards.choice import Choice
from referee.cards.home_scales import AceMoved, CardOfASuit, HighBadugi, Holds, Soko, Total
from referee.cards.kinds import KIND_NAMES, PAIR, high_name
from referee.cards.scales import Badugi, DeuceToSeven, High, Low, Points, Scale, SuitedCard
from referee.hand.contest import Contest, Side
from referee.hand.game import Game, Variation
from referee.hand.hand import Hand
from referee.hand.rules import Rules
from referee.text import listed, when

HILO = Variation("hilo", "High and low split the pot.", ("who wins",), {"way": "hilo"}, ("hi-lo", "high-low"))
LOW = Variation("low", "The lowest hand wins.", ("who wins",), {"way": "low"}, ("lowball",))
BY_DECLARATION = Variation(
    "declare", "In a split game, players declare high, low or both before they show.", change={"declared": True}
)
SPLITS = (HILO, LOW, BY_DECLARATION)

PLAIN_POKER = ["The high hand wins."]
_GOALS = {
    ("high",): PLAIN_POKER[0],
    ("low",): "The lowest hand wins.",
    ("high", "low"): "High and low split the pot.",
    ("second best",): "The second-best {way} hand wins.",
    ("best", "second best"): "The best and the second-best {way} hands split the pot.",
}


def announce_aim(hand: Hand) -> None:
    """Say who wins, in a game's first hand, unless it is simply the high hand."""
    if not hand.carry.hands and (sentences := aim(hand.game, hand.rules)) != PLAIN_POKER:
        hand.cue(" ".join(sentences))


def points_text(hand: Hand, goal: int) -> str:
    return f"Points: {hand.points_so_far() or 'none yet'}; the first to {goal} takes the pot."


@lru_cache(maxsize=64)
def aim(game: Game, rules: Rules) -> list[str]:
    """The sentences that say who wins the game, and how its hands are made and ranked."""
    assert game.contest
    cards = game.shows.usual or max(game.sizes)
    contest = game.contest(game, rules, cards)
    scales = [_scale_text(side.scale, cards + game.board, game) for side in contest.sides]
    names = tuple(side.name for side in contest.sides)
    if names not in _GOALS or not all(side.is_plain for side in contest.sides):
        return _share_by_share(game, contest, scales)
    return [each for each in dict.fromkeys([_goal_text(game, contest), _choice_text(contest.choice), *scales]) if each]


def _share_by_share(game: Game, contest: Contest, scales: list[str]) -> list[str]:
    sides = contest.sides
    names = listed([f"`{side.name}`" for side in sides])
    sentences = [f"{names} share the pot equally{', by declaration' * game.declared}."] * (len(sides) > 1)
    for side, scale in zip(sides, scales, strict=True):
        source = {"all": "", "hand": " without the board", "down": " among the face-down cards"}[side.source]
        if side.part:
            source = f" with the {('first', 'second', 'third')[side.part - 1]} part{source}"
        share = f"`{side.name}`" if sides[1:] else "The pot"
        sentences.append(f"{share} goes to {_best_hand_text(side.scale)}{source}{_qualifier_text(side)}.")
        sentences += [
            _choice_text(side.choice) if side.choice else "",
            scale,
            when(side.scoops, "That takes the whole pot."),
        ]
    if all(side.has_qualifier for side in sides):
        then = {"best": "the best hand wins", "split": "the pot is split", "redeal": "it is dealt again"}
        sentences.append(f"If nobody qualifies, {then[contest.nobody]}.")
    return [each for each in dict.fromkeys([*sentences, _choice_text(contest.choice)]) if each]


def _best_hand_text(scale: Scale) -> str:
    match scale:
        case CardOfASuit():
            suit = SUIT_NAMES[scale.suit]
            return (
                f"the {'lowest' if scale.low else 'highest'} {suit} (aces are {'low' if scale.ace_is_low else 'high'})"
            )
        case Holds():
            return f"whoever holds {pretty(scale.cards)}"
        case Total(aim="nearest"):
            return f"the total nearest {scale.target / 100:g}, where under beats over"
        case Total():
            return f"the {scale.aim} points"
        case Badugi() | HighBadugi() | AceMoved(base=Badugi()):
            return "the best badugi"
    return "the lowest hand" if scale.is_low else "the high hand"


def _qualifier_text(side: Side) -> str:
    if side.needs_picture:
        return ", among those who hold a jack, a queen or a king, whether or not it plays"
    if not side.needs:
        return ""
    if side.scale.is_low:
        return f", if it has no pair and nothing above the {rank_name(side.needs[0])}"
    kind, *ranks = side.needs
    return f", if it is {'a ' * (kind == PAIR) + high_name(kind, ranks) if ranks else KIND_NAMES[kind]} or better"


def _card_values_text(scale: Total) -> str:
    ranks: dict[str, list[str]] = {}
    for rank, values in zip(RANKS, scale.points, strict=True):
        if values != (100 * rank,) or rank >= JACK:
            ranks.setdefault(" or ".join(f"{value / 100:g}" for value in values), []).append(rank_plural(rank))
    worth = "; ".join(f"{listed(names)} {value}" for value, names in ranks.items())
    return f"Cards count their pips; {worth}."


def _goal_text(game: Game, contest: Contest) -> str:
    goal = _GOALS[tuple(side.name for side in contest.sides)].format(way=game.way)
    return goal.replace(".", ", by declaration.") if game.declared else goal


def _choice_text(choice: Choice) -> str:
    source = "one line of the board" if choice.lines else "the board"
    if choice.whole_line:
        return "Play one whole line of the board, filled to five from your hand."
    if choice.whole_hand:
        return f"Every card that you hold must play, filled to {rank_name(choice.size)} from {source}."
    if choice.fewest is not None:
        return f"Play {choice.fewest} to {choice.hole} of your cards, with the rest of five from {source}."
    if choice.hole is not None:
        return f"Play exactly {choice.hole} of your cards with {choice.size - choice.hole} from {source}."
    return f"Play any five from your hand and {source}." if choice.lines else ""


def _scale_text(scale: Scale, cards: int, game: Game) -> str:
    match scale:
        case High(straights=True, trips_high=True):
            return f"A flush beats a full house, three of a kind beats a straight, and {_wheel(scale)} is a straight."
        case High(size=3) if game.earns_a_card:
            return f"Only the best three cards play; straights and flushes {'count' if scale.straights else 'do not'}."
        case High(straights=True, short_deck=True):
            return f"A flush beats a full house, and {_wheel(scale)} is a straight."
        case High(straights=True, size=3) if cards >= 3:
            return "Straights and flushes of three cards count."
        case High() if cards >= 3 and not scale.needs_suits(cards):
            return "Straights and flushes do not count."
        case High() if cards >= 5 and game.matches:
            return "Straights and flushes count."
        case Low(qualifier=int(top)):
            return f"A low holds no pair and nothing above the {rank_name(top)}; aces are low."
        case Low():
            pairs = ", and pairs count against you" if cards > 1 else ""
            return f"For low, an ace is the lowest card{pairs}."
        case DeuceToSeven():
            return "Aces are high, and pairs, straights and flushes count against you."
        case Badugi():
            return "Only cards of different ranks and suits play: the most, then the lowest. Aces are low."
        case AceMoved(base=Badugi()):
            return "In a badugi only cards of different ranks and suits play: the most, then the lowest. Aces are high."
        case AceMoved():
            return "Aces are low, and pairs, straights and flushes count against you: 6-4-3-2-A is best."
        case HighBadugi():
            return "Only cards of different ranks and suits play: the most, then the highest. Aces are high."
        case Soko():
            return "Four in a row beats a pair, four of a suit beats that, and two pair beats both."
        case Total():
            return _card_values_text(scale)
        case SuitedCard():
            suits = "Suits break ties: spades, then hearts, diamonds and clubs."
            return f"Aces are low. {suits}" if scale.low else suits
        case Points():
            return "Add up the cards left: faces are 10, and aces 11 for high or 1 for low."
    return ""


def _wheel(scale: High) -> str:
    return "-".join(map(rank_letter, (ACE, *range(scale.lowest, scale.lowest + 4))))
