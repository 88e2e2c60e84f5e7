"""A game's rules page, to be read aloud: what the game says of itself, and what follows from how it is set up."""

import re
from typing import Literal

from msgspec import Struct

from referee.cards.card import wild_names
from referee.games.common.aims import BY_DECLARATION, aim
from referee.games.common.layouts import drawn
from referee.games.common.pages import side_names
from referee.games.setup import catalogue
from referee.games.setup.variations import on_offer
from referee.hand.game import Game, Play
from referee.hand.rules import Rules
from referee.hand.steps.dealing import house_wild, wild_text
from referee.text import listed, when

CROWD = 20  # More players than this is as good as no limit.
_POT_RULES = {
    "standard": "call, and then raise by as much as the whole pot, with that call in it",
    "no-call": "raise by as much as the pot held before your call",
    "capped": "put in, call and raise together, as much as the pot holds",
}


class Section(Struct, frozen=True):
    """Part of a page. Empty items are left out, so that one which depends on a rule can be written with `when`."""

    heading: str
    items: list[str]
    style: Literal["list", "steps", "drawing"] = "list"

    def marked(self) -> list[tuple[str, str]]:
        """Each item after its number or dash."""
        if self.style == "drawing":
            return [("", row) for row in self.items]
        items = [item for item in self.items if item]
        return [(f"{at}. " if self.style == "steps" else "- ", item) for at, item in enumerate(items, start=1)]


class Page(Struct, frozen=True):
    title: str
    lead: str
    sections: list[Section]

    def filled(self) -> list[Section]:
        return [section for section in self.sections if section.marked()]


def page_of(game: Game, rules: Rules) -> Page:
    play = game.page(game, rules)
    lines = [f"{line.name}: {' '.join(str(place + 1) for place in line.places)}" for line in game.choice.lines]
    return Page(
        game.title,
        _lead(game),
        [
            Section("The stakes", _stakes(game, rules)),
            Section("The board, numbered in the order that it is turned and typed", drawn(game), "drawing"),
            Section("The lines that may be played", lines),
            Section("The play", play.steps, "steps"),
            Section("Who wins", _winning(game, rules, play)),
            Section("What the dealer types", play.typing),
            Section("Other variations" if game.chosen else "Variations", _variations(game)),
            Section("Settings", _settings(game, rules)),
            Section("Where tables differ", [_with_rules(text, rules) for text in play.differ]),
            *(Section(f"{way}. In games.toml:", toml.split("\n"), "drawing") for way, toml in play.other_ways.items()),
        ],
    )


def _with_rules(text: str, rules: Rules) -> str:
    """`{rules.pot_rule}` stands for the rule in force."""
    return re.sub(r"\{rules\.([a-z]\w*)\}", lambda found: str(getattr(rules, found[1], found[0])), text)


def _lead(game: Game) -> str:
    plain = catalogue.plain_game(game)
    # The summary tells of the plain game, so it would be wrong for a varied one.
    summary = when((game.cards, game.chosen) == (plain.cards, plain.chosen), f"{game.summary} ")
    names = listed([f"`{name}`" for name in (game.name, *game.aliases)], "or")
    return f"{summary}{_table_size(game)} `deal` knows it as {names}."


def _table_size(game: Game) -> str:
    players = f"{players_text(game)} players"
    if game.seats.most > CROWD:
        return f"Usually for {players}."
    if game.seats.usual == (game.seats.least, game.seats.most):
        return f"For {players}."
    return f"Usually for {players}, and never more than {game.seats.most}."


def players_text(game: Game) -> str:
    least, most = game.seats.usual
    return f"{least} or more" if most > CROWD else f"{least} to {most}"


def _stakes(game: Game, rules: Rules) -> list[str]:
    money, (small, big) = rules.money, rules.blinds
    ante = (game.bomb or rules.ante) * game.antes
    blinds = game.has_blinds(rules)
    once = when(game.matches, " when the game starts")
    if game.antes > 1:
        once = f": {money(rules.ante)} for each life"
    items = [
        when(not game.antes, f"There is no pot. A point is worth the ante: {money(rules.ante)}."),
        when(ante, f"Everyone antes {money(ante)}{once}."),
        when(game.dealer_ante, f"The dealer antes {money(game.dealer_ante)} for the table, which is no part of a bet."),
        when(
            blinds,
            f"The two players left of the dealer post blinds of {money(small)} and {money(big)}. With only two "
            "playing, the dealer posts the small one.",
        ),
        when(blinds and rules.bb_ante, f"The big blind also antes {money(rules.bb_ante)} for the table."),
    ]
    if game.rounds:
        items.append(limit_text(rules, len(game.rounds)))
    if game.matches:
        cap = f"Nobody pays more than {money(rules.cap)} at a time." if rules.cap else "There is no cap on a match."
        betting = when(not game.rounds, "There is no betting. ")
        items.append(f"{betting}{cap} What a stack cannot cover is a marker: chips bought on credit.")
        if rules.reante == "others" and not game.one_hand:
            items.append("Before each new hand, all who did not pay for the last one ante again.")
    return items


def limit_text(rules: Rules, rounds: int) -> str:
    money, limit, (early, late) = rules.money, rules.limit, rules.min_bet
    first = "the first round" if rounds == 2 else "the first two rounds"
    least = money(early) + when(early != late and rounds > 1, f" in {first} and {money(late)} after that")
    raises = when(rules.raises, f" Raises a round: at most {rules.raises}, with no cap once two players are left.")
    if limit.kind == "fixed":
        return f"Fixed limit: every bet and raise is {least}.{raises}"
    if limit.kind == "spread":
        return f"Spread limit: a bet or raise is at most {money(limit.high)}, and at least {least}.{raises}"
    if limit.kind == "none":
        return f"No limit: you may bet all that you have. The least bet is {least}."
    rounded = when(rules.round_pot, f", rounded up to {money(rules.round_pot)}")
    return f"Pot limit: you may {_POT_RULES[rules.pot_rule]}{rounded}. The least bet is {least}."


def _winning(game: Game, rules: Rules, play: Play) -> list[str]:
    """What is wild and who wins, told from the same contest that pays the pots."""
    items = [wild_text(game.wild) if game.wild and play.wild else "", *house_wild(rules), *play.winning]
    if not (game.contest and play.aim):
        return items
    return [" ".join(aim(game, rules)), *items, *(_split_pot_text(game, rules) if game.way == "hilo" else ())]


def _split_pot_text(game: Game, rules: Rules) -> list[str]:
    choosing = when(game.board or game.sizes == (7,), "You may use different cards for high and for low. ")
    no_low = when(rules.qualifier, "If nobody has a low, high takes it all. ")
    tie = "even a tie loses both halves" if rules.both_ties == "lose" else "a tie shares, but a loss loses both"
    declared = (
        "Each half goes to the best hand that declared for it, or to the other side if there is none. One who "
        f"declares both must win both: {tie}."
    )
    speaking = "The cards speak: nobody declares, and one hand may win both halves."
    first, second, *_ = side_names(game, rules)
    if (first, second) != ("high", "low"):
        choosing = "A share that nobody has a hand for goes to the others. "
    odd = "low" if second == rules.odd_half == "low" else first
    return [f"{choosing}{no_low}The odd chip goes to {odd}.", declared if game.declared else speaking]


def _variations(game: Game) -> list[str]:
    offered, items = on_offer(game), []
    for each in offered:
        rivals = [f"`{other.name}`" for other in offered if other != each and set(other.answers) & set(each.answers)]
        rivals += [f"`{key}=`" for key, setting in game.settings.items() if setting.answers in each.answers]
        needs = when(each is BY_DECLARATION and game.way != "hilo", " It needs `hilo`.")
        barred = when(rivals, f" Not with {listed(rivals, 'or')}.")
        if not game.has(each.name):
            items.append(f"`{each.name}`: {each.meaning}{needs}{barred}")
    return items


def _settings(game: Game, rules: Rules) -> list[str]:
    items = []
    for key, setting in game.settings.items():
        value = game.cards if key == "cards" else game.values[key]
        one_of = when(len(setting.choices) > 2, f" One of {listed(setting.choices, 'or')}.")
        if setting.amounts:
            value = rules.money(value) if value else "none"
        elif isinstance(value, frozenset | None):
            value = listed(wild_names(value or ())) or "none"
        items.append(f"`{key}=`: {setting.meaning}{one_of} Now: {value}.")
    apt = "cap=10" if game.matches else "limit=2/4" if game.rounds else "ante=2"
    return [*items, f"Any house rule, for this game alone: `{apt}`, `wild=2`."]
