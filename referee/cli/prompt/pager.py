"""A long answer, a page at a time. The prompt stays live under each page, so no key is lost to a pager."""

from shutil import get_terminal_size

from referee.text import counted

PROMPT_ROWS = 4  # The line, its preview and the status bar.
SHORTEST_PAGE = 5


class Pager:
    def __init__(self) -> None:
        self.unread: list[str] = []

    @property
    def hint(self) -> str:
        return f"{counted(len(self.unread), 'more line')}: Space shows more, q stops. Or just type on."

    def first_page(self, text: str) -> str:
        self.unread = text.split("\n")
        return self.next_page()

    def next_page(self) -> str:
        room = max(get_terminal_size().lines - PROMPT_ROWS, SHORTEST_PAGE)
        size = room if len(self.unread) <= room else room - 1  # The status bar may take a second row.
        page, self.unread = self.unread[:size], self.unread[size:]
        return "\n".join(page)

    def stop(self) -> None:
        self.unread = []
