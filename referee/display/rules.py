"""A rules page, and the list of games, laid out for the terminal."""

import re

from referee.display.layout import wrap
from referee.display.output import Report
from referee.games.setup.pages import Page, players_text
from referee.games.setup.variations import on_offer
from referee.hand.game import Game
from referee.night.lookups import GameList

_NO_BREAK = "\N{NO-BREAK SPACE}"


def page_result(page: Page, width: int) -> Report:
    lines = [*wrap(page.title, width), *wrap(page.lead, width)]
    for section in page.filled():
        lines += ["", *wrap(section.heading, width)]
        for mark, item in section.marked():
            lines += _wrapped(f"  {mark}{item}", width, " " * (2 + len(mark)))
    sections = {each.heading: [item for _, item in each.marked()] for each in page.filled()}
    return Report(lines, {"title": page.title, "summary": page.lead, "sections": sections, "text": "\n".join(lines)})


def _wrapped(text: str, width: int, indent: str) -> list[str]:
    """Wrap the text, without breaking anything in backticks that fits on one line."""

    def unbroken(code: re.Match[str]) -> str:
        return code[0].replace(" ", _NO_BREAK) if len(indent + code[0]) < width - 2 else code[0]

    return [line.replace(_NO_BREAK, " ") for line in wrap(re.sub("`[^`]*`", unbroken, text), width, indent)]


def games_result(listing: GameList, width: int) -> Report:
    """List the games: all their names by family, or a summary of each that a search found."""
    families, own, mistakes = listing.families, listing.own, listing.mistakes
    every = listing.found or [game for games in families.values() for game in games]
    if listing.found:
        lists = [f"{game.name}: {game.summary}" for game in every]
    else:
        lists = [f"{name}: {', '.join(game.name for game in games)}" for name, games in families.items() if games]
    last = "More: `games stud`, `rules GAME`; rules betting, ranking, etiquette or floor."
    return Report(
        [*wrap("\n".join(lists), width, "  "), "", *wrap(last, width)],
        {"games": [_facts(game) | {"own": game in own} for game in every], "mistakes": mistakes},
        ["name", "title", "players", "aliases", "variations", "settings"],
        [[game.name, game.title, players_text(game), *map(" ".join, _lists(game).values())] for game in every],
    )


def _lists(game: Game) -> dict[str, list[str]]:
    variations = [each.name for each in on_offer(game)]
    return {"aliases": [*game.aliases], "variations": variations, "settings": [*game.settings]}


def _facts(game: Game) -> dict[str, object]:
    return {
        "name": game.name,
        "title": game.title,
        "summary": game.summary,
        "players": game.seats.usual,
        **_lists(game),
    }
