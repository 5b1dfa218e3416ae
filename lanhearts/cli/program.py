"""Picks the command, loads only its module, and turns every ending into an exit status."""

import argparse
import io
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from difflib import get_close_matches
from importlib import import_module
from types import ModuleType
from typing import NoReturn

from lanhearts import __version__, i18n, settings
from lanhearts.cli.errors import Failure, UsageError
from lanhearts.i18n import _
from lanhearts.text import plain
from lanhearts.ui.stdin import is_closed_pipe

COMMANDS = {
    "play": "quick match: join an open table, or open one with the others who are looking",
    "host": "open a table",
    "join": "take a seat at a table",
    "watch": "watch a table",
    "resume": "return to an unfinished match, or list them",
    "tables": "list the tables on this network",
    "doctor": "find out why computers cannot see or reach each other",
    "report": "write a text file to send with a bug report",
    "stats": "show your statistics for each variant",
    "standings": "show everyone's matches, wins and rating",
    "history": "list past matches, or export one",
    "replay": "step through a match record with all hands open",
    "verify": "check a match record",
    "judge": "read positions, one a line, and answer with the legal cards and the scores",
    "advise": "read positions, one a line, and answer with a bot's move",
    "arena": "measure one bot against another",
}
INTERRUPTED = 130


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {plain(message, 500).rstrip('.')} (see {self.prog} --help)\n")


def main(argv: Sequence[str] | None = None) -> int:
    _speak_utf8()
    with suppress(ValueError):  # Only the main thread may set a handler.
        signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    try:
        status = _run(list(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
        return status
    except SystemExit as stop:
        return stop.code if isinstance(stop.code, int) else _fail(str(stop.code))
    except KeyboardInterrupt:
        return INTERRUPTED
    except Failure as failure:
        return _fail(str(failure))
    except Exception as error:
        if is_closed_pipe(error):
            _drop_output()
            return 0
        if os.environ.get("LANHEARTS_DEBUG"):
            raise
        if isinstance(error, OSError):
            _drop_output()
            cause = ": ".join(map(str, filter(None, (error.filename, error.strerror or error))))
            return _fail(_("Reading or writing failed ({cause}).").format(cause=cause))
        sentence = _("Something unexpected went wrong ({cause}); LANHEARTS_DEBUG=1 shows where.")
        return _fail(sentence.format(cause=f"{type(error).__name__}: {error}"))


def _run(argv: list[str]) -> int:
    name = _take_command(argv)
    parser = _parser(name)
    if name is None:
        _refuse_strays(parser, argv)
    args = parser.parse_args(argv)
    language = getattr(args, "lang", None) or settings.load()[0].language
    i18n.set_language(language or settings.system_language())
    if os.environ.get("LANHEARTS_DEBUG"):
        from lanhearts import journal  # logging is slow to import

        journal.show()
    try:
        return int(_command(name).run(args))
    except UsageError as error:
        parser.error(str(error))


def _take_command(argv: list[str]) -> str | None:
    """Options may stand before the command, so `--name play` must not be taken for one."""
    doubtful = None
    for at, word in enumerate(argv):
        if word in COMMANDS:
            before = argv[at - 1] if at else ""
            if not before.startswith("--") or "=" in before or _options(word).get(before) == 0:
                return argv.pop(at)
            if before not in _options(word) | _options(None):
                doubtful = at
    return None if doubtful is None else argv.pop(doubtful)


def _options(name: str | None) -> dict[str, int | str | None]:
    """A command's options, each with its `nargs`."""
    actions = _parser(name)._actions
    return {option: action.nargs for action in actions for option in action.option_strings}


def _refuse_strays(parser: argparse.ArgumentParser, argv: list[str]) -> None:
    """Without a command: name the one that was meant, or those that have this option."""
    if argv and not argv[0].startswith("-"):
        guesses = get_close_matches(argv[0], COMMANDS, n=1)
        advice = f"did you mean {guesses[0]}?" if guesses else f"use {', '.join(COMMANDS)}"
        parser.error(f"{argv[0]!r} is not a command; {advice}")
    for word in parser.parse_known_args(argv)[1]:
        option = word.partition("=")[0]
        if owners := [name for name in COMMANDS if option in _options(name)]:
            parser.error(f"{option} needs a command, one of: {', '.join(owners)}")
        _refuse_strays(parser, [] if word.startswith("-") else [word])


def _command(name: str | None) -> ModuleType:
    return import_module(f"lanhearts.cli.{name or 'lobby'}")


def _parser(name: str | None) -> argparse.ArgumentParser:
    if name:
        parser = _Parser(f"lanhearts {name}", description=COMMANDS[name], allow_abbrev=False)
    else:
        commands = "".join(f"\n  {name:11}{summary}" for name, summary in COMMANDS.items())
        parser = _Parser(
            "lanhearts",
            usage="lanhearts [COMMAND] [options]",
            description="Hearts for people in one home. Without a command, opens the window."
            f"\n\ncommands:{commands}",
            epilog="lanhearts COMMAND --help lists that command's options.",
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
    parser.add_argument("--version", action="version", version=f"lanhearts {__version__}")
    _command(name).add_arguments(parser)
    return parser


def _speak_utf8() -> None:
    """Pipes on Windows, and the C locale, would otherwise fail on a suit sign or a name."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


def _drop_output() -> None:
    """Python flushes stdout as it exits, and would complain of a stream that has failed."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _fail(sentence: str) -> int:
    print(plain(sentence, 2000), file=sys.stderr)
    return 1
