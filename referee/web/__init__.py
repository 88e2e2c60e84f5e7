"""The table on phones and a television: routes, templates, style sheets and scripts. It holds no rule."""
