"""Liar's Poker: claim a higher hand among everyone's cards, or challenge the last claim."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from referee.cards.card import ACE, RANKS, Cards, Rank, pretty, rank_letter, rank_of, rank_plural, suit_of
from referee.errors import Illegal
from referee.hand.cards import need_suits
from referee.hand.game import Game, Play, Script, Seats
from referee.hand.hand import Hand
from referee.hand.rules import Rules
from referee.hand.steps.paying import take_pot
from referee.hand.steps.step import Ask, Step, check_turn
from referee.language.command import Command, Name
from referee.language.names import typed
from referee.language.options import NewCards, OneOf, Option, with_examples
from referee.language.reader import Reader, nothing, some_cards
from referee.language.verbs import STEPS, Saying, Verb
from referee.money.amounts import Player
from referee.text import cards_text

# From low to high, with how many of each named rank it takes.
KINDS: dict[str, tuple[int, ...]] = {
    "high": (1,),
    "pair": (2,),
    "two pair": (2, 2),
    "trips": (3,),
    "straight": (1,),
    "flush": (1,),
    "full house": (3, 2),
    "quads": (4,),
    "straight flush": (1,),
}
LOWEST_TOP = {"straight": 5, "flush": 6, "straight flush": 5}
LIVES = 2


class Claim(Struct, frozen=True):
    kind: str
    ranks: tuple[Rank, ...]

    def __str__(self) -> str:
        return " ".join([self.kind, *map(rank_letter, self.ranks)])

    def beats(self, other: "Claim") -> bool:
        return ([*KINDS].index(self.kind), self.ranks) > ([*KINDS].index(other.kind), other.ranks)

    def is_in(self, pool: Cards, wild: frozenset[Rank]) -> bool:
        """Whether the claimed hand can be picked from the pool, with wild cards for any that are missing."""
        naturals = [card for card in pool if rank_of(card) not in wild]
        suits = range(4) if "flush" in self.kind else (None,)
        held = [Counter(rank_of(card) for card in naturals if suit in (None, suit_of(card))) for suit in suits]
        return min(map(self._lacks, held)) <= len(pool) - len(naturals)

    def _lacks(self, held: Counter[Rank]) -> int:
        top = self.ranks[0]
        if "straight" in self.kind:
            return sum(not held[rank if rank > 1 else ACE] for rank in range(top - 4, top + 1))
        if self.kind == "flush":
            return (not held[top]) + max(0, 4 - sum(rank < top for rank in held))
        return sum(max(0, count - held[rank]) for rank, count in zip(self.ranks, KINDS[self.kind], strict=True))


def checked_claim(kind: str, cards: Cards) -> Claim:
    ranks = tuple(map(rank_of, cards))
    if len(ranks) != len(KINDS[kind]) or len(set(ranks)) < len(ranks):
        example = "K 9" if len(KINDS[kind]) == 2 else "9"
        raise Illegal(f"Type it like `claim {kind} {example}`: each rank once, and no kickers.")
    if ranks[0] < LOWEST_TOP.get(kind, 2):
        raise Illegal(f"A {kind} is named by its top card, which is at least {LOWEST_TOP[kind]}.")
    return Claim(kind, tuple(sorted(ranks, reverse=True)) if kind == "two pair" else ranks)


def claims_above(last: Claim | None, player: Player) -> Iterator[Option]:
    """One option for each kind of hand, and for each first rank of a kind that names two."""
    for kind, counts in KINDS.items():
        firsts: list[tuple[Rank, ...]] = [(rank,) for rank in RANKS] if counts[1:] else [()]
        for first in firsts:
            ranks = range(LOWEST_TOP.get(kind, 2), first[0] if kind == "two pair" else ACE + 1)
            higher = [
                rank for rank in ranks if rank not in first and (not last or Claim(kind, (*first, rank)).beats(last))
            ]
            if higher:
                yield Option(
                    "claim", [*kind.split(), *map(rank_letter, first), OneOf(tuple(map(rank_letter, higher)))], player
                )


def read_claim(read: Reader) -> Command:
    first, *others = [word.lower() for word in read.words] or [""]
    plurals = {rank_plural(rank): rank_letter(rank) for rank in RANKS}
    if first:  # `three kings`, `pair of nines`
        read.words = [{"three": "trips", "four": "quads"}.get(first, first)]
        read.words += [plurals.get(word, word) for word in others if word != "of"]
    kind = read.keyword(*dict.fromkeys(kind.split()[0] for kind in KINDS))
    if kind in ("two", "full"):
        kind += " " + read.keyword("pair" if kind == "two" else "house")
    elif kind == "straight" and read.take("flush"):
        kind = "straight flush"
    return Command(word=kind, cards=read.cards())


CLAIM = Verb(
    "claim claims",
    STEPS,
    read_claim,
    "claim pair 8 | claim two pair K 9",
    "Liar's Poker: claim a higher hand.",
    name_first="turn",
)
CHALLENGE = Verb(
    "challenge challenges",
    STEPS,
    nothing,
    "challenge",
    "Liar's Poker: doubt the last claim.",
    name_first="turn",
    sayings=(Saying("call, liar, bluff, bs", "{who?} challenge", as_answer=True),),
)
POOL = Verb("pool", STEPS, some_cards, "pool 8c Qs 8d Jh", "Liar's Poker: everyone's cards, after a challenge.")


def play(hand: Hand) -> Script:
    lives = hand.carry.lives = hand.carry.lives or dict.fromkeys(hand.players, LIVES)
    standing = ", ".join(f"{player} {lives[player]}" for player in hand.players)
    hand.cue(f"Shuffle, and deal a card face down for each life: {standing}.")
    if not hand.carry.hands:
        hand.cue(f"Claims, from low to high: {', '.join(KINDS)}. Whoever is wrong at a challenge loses a life.")
    claimant, claim = yield from Claiming(hand, hand.carry.starter or hand.players[0])
    challenger = hand.left_of(claimant)
    hand.cue(f"{challenger} challenges {claimant}'s {claim}. Pool all the cards, face up.")
    is_true = yield from Pooling(hand, claim, claimant, challenger)
    loser = challenger if is_true else claimant

    hand.winners.append(claimant if is_true else challenger)
    lives[loser] -= 1
    hand.result(f"{loser} loses a life, and {'has one left' if lives[loser] else 'is out'}.")
    hand.carry.starter = loser if lives[loser] else hand.left_of(loser)
    if len(alive := [player for player in hand.players if lives[player]]) == 1:
        take_pot(hand, alive, f"{alive[0]} is the last one left.")


class Claiming(Step[tuple[Player, Claim]]):
    """The result is the claim that was challenged, and who made it."""

    verbs = ("claim", "challenge")

    def __init__(self, hand: Hand, turn: Player) -> None:
        super().__init__(hand)
        self.turn = turn
        self.last: Claim | None = None

    def ask(self) -> Ask:
        turn, claims = self.turn, [*claims_above(self.last, self.turn)]
        if not self.last:
            return Ask(f"{turn} to claim", with_examples(claims, {"claim": "claim pair 8"}), turn=turn)
        options = [*with_examples(claims, {"claim": "claim"}), Option("challenge", by=turn, example="challenge")]
        wording = "{} and a higher hand, or {}" if claims else "{}"
        return Ask(f"{turn} to beat {self.last}, or challenge", options, wording, turn)

    def take(self, command: Command) -> None:
        check_turn(command, self.turn)
        if command.verb == "challenge":
            if not self.last:
                raise Illegal(f"There is no claim to challenge. {self.turn} starts, with `claim pair 8` or the like.")
            self.hand.record(self.turn, "challenge")
            self.done = True
            return
        claim = checked_claim(command.word, command.cards)
        if self.last and not claim.beats(self.last):
            raise Illegal(f"`{claim}` is not higher than `{self.last}`. Claim more, or `challenge`.")
        self.hand.record(self.turn, f"claim {claim}")
        self.result = (self.turn, claim)
        self.last, self.turn = claim, self.hand.left_of(self.turn)


class Pooling(Step[bool]):
    """The result is whether the claim is true."""

    verbs = ("pool", "win")

    def __init__(self, hand: Hand, claim: Claim, claimant: Player, challenger: Player) -> None:
        super().__init__(hand)
        self.claim, self.rivals = claim, (claimant, challenger)
        self.size = sum(hand.carry.lives.values())

    def ask(self) -> Ask:
        options = [Option("pool", [NewCards(self.size, self.size)], example="pool CARDS")]
        options += [Option("win", [Name(player)], example=f"win {typed(player)}") for player in self.rivals]
        return Ask(f"Is {self.claim} among the {cards_text(self.size)}?", options, "{}; or {} if it is, {} if not")

    def take(self, command: Command) -> None:
        hand, pool = self.hand, command.cards
        if command.verb == "win":
            if command.players not in (self.rivals[:1], self.rivals[1:]):
                raise Illegal(f"The challenge is between {' and '.join(self.rivals)}. Name the one who is right.")
            self.result = command.player == self.rivals[0]
        else:
            if len(pool) != self.size:
                raise Illegal(f"{cards_text(self.size)} are out, not {len(pool)}. Type them all.")
            if "flush" in self.claim.kind:
                need_suits(pool)
            hand.cards.place(pool, "in the pool")
            self.result = self.claim.is_in(pool, hand.rules.wild)
        verdict = f"The claim, {self.claim}, is {'true' if self.result else 'false'}"
        hand.result(f"{verdict}: {pretty(pool)}." if pool else f"{verdict}.")
        self.done = True


DIFFER = [
    "Some let a claim name kickers. Here it cannot.",
    "Some tell only what a wrong challenge costs. Here a false claim costs the claimant a life too.",
]


def page(game: Game, rules: Rules) -> Play:
    steps = [
        f"Everyone starts with {LIVES} lives. Shuffle, and deal each player one card face down for each life left.",
        "The player at the dealer's left names a poker hand, claiming that it can be made from everyone's cards "
        "together. Each in turn makes a higher claim, or challenges the last.",
        "On a challenge, pool all the cards face up. If the hand is there, the challenger loses a life; if not, the "
        "claimant does. A player with no lives is out.",
        "Deal again. The loser claims first, or the next player if the loser is out.",
    ]
    winning = [
        "The last player with a life takes the pot.",
        "Claims, from low to high: `high K`, `pair 8`, `two pair K 9`, `trips 5`, `straight 9`, `flush K`, "
        "`full house K 9`, `quads 5`, `straight flush 9`. A straight or a flush is named by its top card.",
        "A claim is true if exactly that hand can be picked out. A king does not make `high Q` true, but a straight "
        "flush is both a straight and a flush.",
    ]
    typing = ["`claim pair 8` or `challenge`, in turn.", "`pool CARDS`, or `win Ann` for the one who was right."]
    return Play(steps, typing, winning, differ=DIFFER)


LIARS = Game(
    name="liars",
    title="Liar's Poker",
    summary="Two lives each. Claim a higher hand among everyone's cards, or challenge.",
    aliases=("liar", "liar's", "liars-poker", "liar's-poker"),
    seats=Seats((3, 10)),
    play=play,
    page=page,
    antes=LIVES,
    one_hand=False,
    cards=LIVES,
    contest=None,
)
