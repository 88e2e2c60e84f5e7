"""Completion scripts that work in the shells as macOS ships them: zsh without `compinit`, and bash 3.2."""

from click.shell_completion import BashComplete, ShellComplete, ZshComplete, add_completion_class


class Zsh(ZshComplete):
    source_template = ZshComplete.source_template.replace(
        "\n", "\n(( $+functions[compdef] )) || { autoload -Uz compinit && compinit; }\n", 1
    )


class Bash(BashComplete):
    """Click's own script needs `compopt` and `-o nosort`, from bash 4.4. Where nothing fits, files are offered."""

    source_template = r"""%(complete_func)s() {
    local IFS=$'\n'
    COMPREPLY=($(env COMP_WORDS="${COMP_WORDS[*]}" COMP_CWORD=$COMP_CWORD %(complete_var)s=bash_complete "$1" |
        sed -n 's/^plain,//p'))
}
complete -o default -F %(complete_func)s %(prog_name)s
"""

    def source(self) -> str:
        return ShellComplete.source(self)  # Without click's complaint about the version.


def add_shells() -> None:
    add_completion_class(Zsh)
    add_completion_class(Bash)
