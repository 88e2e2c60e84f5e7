"""Draws docs/table.svg and docs/watch.svg from the screens of the real program: `python -m scripts.picture`."""

import tempfile
from html import escape
from itertools import groupby

from tests.helpers import ROOT, SAMPLES, run
from tests.terminal import Terminal

BEFORE = "date 2026-03-13\nseat Ann Bob Cy Dee\nbuyin all 100\ndeal omaha8\np f f c\nb15 c\nrest check\nc\n"
TYPED = ["b20", "call", "board 2c 4d 8s Ts Jc", "show bo As3s4c5d; show cy Ac3dThTd", "deal 213", "c b2 p"]
COLUMNS, ROWS, WIDE, HIGH, MARGIN = 80, 35, 8.4, 18, 14
PAPER, INK = "#14201b", "#dfe8e2"
BLOCKS = {"█": (0, 1), "▀": (0, 0.5), "▄": (0.5, 0.5)}
COLOURS = {"green": "#6fd68a", "brightred": "#ff7a70", "brightblue": "#7db7ff"}


def table():
    with tempfile.TemporaryDirectory() as folder:
        run("table", "--db", f"{folder}/ledger.db", input=BEFORE)
        with Terminal("table", "--db", f"{folder}/ledger.db", columns=COLUMNS, rows=ROWS, NO_COLOR="") as terminal:
            for line in TYPED:
                terminal.type(line, answer=f"> {line}")
            terminal.until(lambda: terminal.screen.display[-1].startswith("2-1-3"))
            return cells_of(terminal)


def watch():
    night = (SAMPLES / "tournament.txt").read_text("utf-8").partition("prize pool")[0]
    with tempfile.TemporaryDirectory() as folder:
        run("table", "--db", f"{folder}/ledger.db", input=night + "clock set 12.6")
        with Terminal("watch", "--db", f"{folder}/ledger.db", columns=100, rows=30) as terminal:
            terminal.sees("bounty $5")
            return cells_of(terminal)


def cells_of(terminal):
    screen = terminal.screen
    return [[screen.buffer[y][x] for x in range(screen.columns)] for y in range(screen.lines)]


def row(cells, y):
    if cells[0].reverse:
        yield f'<rect y="{y - HIGH + 5}" width="100%" height="{HIGH}" fill="{INK}"/>'
    words = groupby(enumerate(cells), lambda each: (each[1].data == " ", each[1].fg, each[1].bold, each[1].reverse))
    for (blank, colour, bold, reverse), word in words:
        places, letters = zip(*[(f"{MARGIN + x * WIDE:.1f}", cell.data) for x, cell in word], strict=True)
        style = f'fill="{PAPER if reverse else COLOURS.get(colour, INK)}"' + ' font-weight="bold"' * bold
        if set(letters) <= BLOCKS.keys():  # A font would leave gaps between them.
            for place, letter in zip(places, letters, strict=True):
                top, high = (HIGH * part for part in BLOCKS[letter])
                yield f'<path d="M{place} {y - HIGH + 4 + top:.0f}h{WIDE + 1}v{high + 1}h-{WIDE + 1}z"/>'
        elif not blank:
            yield f'<text x="{" ".join(places)}" y="{y}" {style}>{escape("".join(letters))}</text>'


def picture(screen):
    size = f"{len(screen[0]) * WIDE + 2 * MARGIN:.0f} {len(screen) * HIGH + 2 * MARGIN}"
    font = 'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="14"'
    lines = [f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size}" width="700" fill="{INK}" {font}>']
    lines.append(f'<rect width="100%" height="100%" rx="8" fill="{PAPER}"/>')
    lines += ["".join(row(cells, MARGIN + (y + 1) * HIGH - 4)) for y, cells in enumerate(screen)]
    return "\n".join([*filter(None, lines), "</svg>\n"])


if __name__ == "__main__":
    for draw in (table, watch):
        (ROOT / "docs" / f"{draw.__name__}.svg").write_text(picture(draw()), encoding="utf-8")
