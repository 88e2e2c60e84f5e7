"""The three links, each with its secret."""

from typing import Literal

Role = Literal["table", "dealer", "host"]
ROLES: tuple[Role, ...] = ("table", "dealer", "host")
