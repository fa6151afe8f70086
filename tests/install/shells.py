"""Asks each shell what it offers at the end of a line, given the installed completion."""
import os
import shlex

from tap import run

# Bash has no way to ask without a terminal, so this calls the function as readline would.
BASH = r"""
source "$1/share/bash-completion/completions/larch"
compopt() { compgen -f -- "${COMP_WORDS[-1]}"; }
shift
COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
read -r _ _ function _ < <(complete -p larch)
"$function" larch "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
printf '%s\n' "${COMPREPLY[@]}"
"""

# This types the line into a second zsh, with a key that inserts every match and another that prints the line.
ZSH = r"""
zmodload zsh/zpty
zpty inner zsh -f -i
zpty -w inner "fpath=(${(q)1}/share/zsh/site-functions \$fpath); autoload -U compinit; compinit -u -D"
[[ $3 ]] && zpty -w inner "source <(${(q)3} completion zsh)"
zpty -w inner 'every() { _main_complete; compstate[insert]=all; compstate[list]= }; zle -C every complete-word every'
zpty -w inner 'tell() { print -r -- "<"">$BUFFER<""/>" }; zle -N tell; bindkey "^A" every "^B" tell; print RE""ADY'
zpty -r inner seen '*READY*'
zpty -w -n inner "$2"$'\C-a\C-b'
zpty -r inner seen '*</>*'
zpty -d inner
print -r -- ${${seen##*<>}%%</>*}
"""


def bash(prefix, line, folder):
    return run("bash", "-c", BASH, "bash", prefix, *line.split(" "), cwd=folder).stdout.split()


def zsh(prefix, line, folder, printer=""):
    completed = run("zsh", "-f", "-c", ZSH, "zsh", prefix, line, printer, cwd=folder, timeout=60).stdout.split()
    return [word.rstrip("=") for word in completed[line.count(" "):]]


def sourced_zsh(prefix, line, folder):
    """With no script installed where it looks."""
    return zsh(folder, line, folder, prefix / "bin/larch")


def fish(prefix, line, folder):
    script = prefix / "share/fish/vendor_completions.d/larch.fish"
    done = run("fish", "--no-config", "-c", f"source {shlex.quote(str(script))}; complete -C $argv[1]", line, cwd=folder,
               env=dict(os.environ, HOME=str(prefix.parent)))
    assert not done.stderr, done.stderr
    return [offer.split("\t")[0] for offer in done.stdout.splitlines()]
