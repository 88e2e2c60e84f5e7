"""The dealer's and the host's pad, as HTML. Call this with the ledger's lock held."""

from markupsafe import Markup

from referee.table.table import Table
from referee.web.links import Role
from referee.web.templates import TEMPLATES


def pad(table: Table, role: Role) -> Markup:
    return Markup(TEMPLATES.get_template("pad.html").render(view=table.view(), role=role))
