"""Tables and wrapped lines, measured as a terminal shows them."""

from collections.abc import Collection, Iterable, Sequence

from wcwidth import wcswidth

from referee.text import printable

WIDTH = 80
_NARROWEST = 7  # The least of a title or a name that is worth showing.


def width_of(text: str) -> int:
    return wcswidth(printable(text))


def columns(rows: Sequence[Sequence[str]], right: Collection[int] = (), gap: int = 2) -> list[str]:
    """Align rows of equal length, `gap` spaces apart. A column that is empty throughout takes no room."""
    kept = [at for at, column in enumerate(zip(*rows, strict=True)) if any(column)]
    return _tabulated(rows, kept, right, gap=gap) if kept else [""] * len(rows)


def fits(lines: Sequence[str], width: int) -> bool:
    return all(width_of(line) <= width for line in lines)


def fitted(
    headers: Sequence[str],
    rows: Iterable[Sequence[object]],
    width: int,
    numbers: Collection[str] = (),
    spare: Sequence[str] = (),
    prose: Sequence[str] = (),
    table_format: str | None = None,
) -> list[str]:
    """A table's lines. Until they fit, the `spare` columns go, one by one, and then the `prose` columns are cut.

    `numbers` are aligned to the right. `table_format` is one of tabulate's; without one, the table is compact.
    """
    cells = [["" if cell is None else str(cell) for cell in row] for row in rows]
    right = [at for at, header in enumerate(headers) if header in numbers]
    for dropped in range(len(spare) + 1):
        kept = [at for at, header in enumerate(headers) if header not in spare[:dropped]]
        if fits(lines := _tabulated([headers, *cells], kept, right, table_format), width):
            return lines
    if cells and (places := [at for at in kept if headers[at] in prose]):
        _cut(cells, places, excess=max(map(width_of, lines)) - width)
        return _tabulated([headers, *cells], kept, right, table_format)
    return lines


def _tabulated(
    rows: Sequence[Sequence[str]],
    kept: list[int],
    right: Collection[int],
    table_format: str | None = None,
    gap: int = 2,
) -> list[str]:
    """Lay out the `kept` columns, all as text. Only a named format sets the first row apart, and pads it."""
    from tabulate import simple_separated_format, tabulate

    body = [[printable(row[at]) for at in kept] for row in rows]
    headers = body.pop(0) if table_format else []
    align = ["right" if at in right else "left" for at in kept] if body else None
    style = table_format or simple_separated_format(" " * gap)
    return tabulate(body, headers, style, disable_numparse=True, colalign=align, preserve_whitespace=True).split("\n")


def _cut(cells: list[list[str]], places: list[int], excess: int) -> None:
    """Take so much width out of these columns, always from the widest."""
    widths = {at: max(width_of(row[at]) for row in cells) for at in places}
    for _ in range(excess):
        widths[max(widths, key=widths.__getitem__)] -= 1
    for row in cells:
        for at, room in widths.items():
            row[at] = shortened(row[at], max(room, _NARROWEST))


def shortened(text: str, width: int) -> str:
    """Cut to fit, with `…` for what is left off."""
    if width_of(text) <= width:
        return text
    while text and width_of(text) >= width:
        text = text[:-1]
    return text.rstrip(" ,") + "…"


def wrap(text: str, width: int, indent: str = "") -> list[str]:
    """Break at spaces. Lines after the first start with `indent`."""
    lines: list[str] = []
    for paragraph in text.split("\n"):
        if width_of(paragraph) <= width:
            lines.append(paragraph)
            continue
        words = paragraph.lstrip(" ")
        lead = paragraph[: len(paragraph) - len(words)]
        hanging = indent or (f"{lead}  " if words.startswith("- ") else lead)
        first, *rest = words.split(" ")
        lines.append(lead + first)
        for word in rest:
            if width_of(lines[-1]) + 1 + width_of(word) <= width:
                lines[-1] += " " + word
            elif word:
                lines[-1] = lines[-1].rstrip()
                lines.append(hanging + word)
    return lines


def packed(parts: Sequence[str], width: int, indent: str = "  ") -> list[str]:
    """As many parts to a line as fit, with a dot between them."""
    lines = list(parts[:1])
    for part in parts[1:]:
        longer = f"{lines[-1]} · {part}"
        lines[-1:] = [longer] if fits([longer], width) else [lines[-1], indent + part]
    return [each for line in lines for each in wrap(line, width, indent)]
