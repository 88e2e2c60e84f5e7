"""What a page shows of the night, as HTML. Call these with the ledger's lock held."""

from markupsafe import Markup

from referee.table.table import Table
from referee.web.links import Role
from referee.web.templates import TEMPLATES


def screen(table: Table, role: Role, table_link: str) -> Markup:
    """The part that every change redraws. It is the same for all who hold one link."""
    return Markup(TEMPLATES.get_template("screen.html").render(view=table.view(), role=role, table_link=table_link))


def rules(table: Table) -> str:
    """The whole page of the rules of the game that was called."""
    return ""
