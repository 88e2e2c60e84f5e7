"""A game with its variations applied, unless they cannot combine."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from referee.errors import Illegal, Unreadable
from referee.games.common.aims import BY_DECLARATION
from referee.games.setup import catalogue
from referee.hand.game import Game, Variation
from referee.text import did_you_mean, listed, quoted


def with_variations(game: Game, words: Sequence[str], settings: Mapping[str, str]) -> Game:
    known = {name: each for each in game.variations for name in (each.name, *each.aliases)}
    asked = {setting.answers: f"{key}=" for key, setting in game.settings.items() if key in settings}
    added: list[Variation] = []
    spoken = " ".join(words)
    for name in known:  # `beat the deck`, as it is said.
        spoken = f" {spoken} ".replace(f" {name.replace('-', ' ')} ", f" {name} ").strip()
    for word in (*game.chosen, *spoken.split()):
        if word not in known:
            offered = f" It takes {listed([each.name for each in game.variations], 'or')}." if known else ""
            hint = did_you_mean(word, known) or offered
            raise Unreadable(f"{game.title} has no variation {quoted(word)}.{hint}")
        variation = known[word]
        for question in variation.answers:
            if asked.setdefault(question, variation.name) != variation.name:
                raise Illegal(f"`{asked[question]}` and `{variation.name}` cannot combine: both say {question}.")
        if variation not in added and not game.has(variation.name):
            added.append(variation)

    for variation in added:
        if variation.name in game.becomes:
            return with_variations(catalogue.game_named(game.becomes[variation.name]), words, settings)
    for variation in added:
        game = replace(game, **variation.change)
        game = replace(game, title=f"{game.title}, {variation.name}", chosen=(*game.chosen, variation.name))
    if game.declared and game.way != "hilo":
        raise Illegal("`declare` needs a split game. Add `hilo`.")
    return game


def on_offer(game: Game) -> list[Variation]:
    """The variations that can be added to the plain game. Razz, say, is always for low."""
    plain = catalogue.plain_game(game)
    settled = {question for each in plain.variations if plain.has(each.name) for question in each.answers}
    return [
        each
        for each in plain.variations
        if not (plain.has(each.name) or settled & set(each.answers) or (each is BY_DECLARATION and plain.way == "low"))
    ]
