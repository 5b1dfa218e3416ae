"""Starts a node and the chosen UI."""

import argparse
import getpass
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from lanhearts import settings
from lanhearts.cli.errors import Failure, UsageError
from lanhearts.cli.records import NumberedRecords, writable
from lanhearts.cli.seating import bot_level
from lanhearts.i18n import _
from lanhearts.node.config import Config
from lanhearts.text import NAME_LIMIT, plain
from lanhearts.ui.stdin import is_interactive
from lanhearts.views.intents import Intent, Resume, ServePhones, Setup
from lanhearts.views.ports import Client


def launch(args: argparse.Namespace, first: Sequence[Intent], setup: Setup | None = None) -> int:
    """Run until the player is done. `first` is what the command line asked for."""
    scripted = args.ui in ("json", "none")
    if args.matches and not scripted:
        raise UsageError("--matches goes with --ui json or --ui none; people stay while they like")
    attended = args.ui == "window" or (args.ui == "text" and is_interactive())
    record = None if args.record is None else writable(args.record)
    saved, problems = settings.load()
    for problem in problems:
        print(problem, file=sys.stderr)
    name = args.name or saved.name or (_ask_name() if args.ui == "text" else "")
    chosen = replace(saved, name=saved.name or name, language=args.lang or saved.language)
    if chosen != saved:
        with suppress(settings.SettingsError):  # The node says what is wrong with the folder.
            settings.save(chosen)
    config = Config(
        name=name or _account_name(),
        portrait=saved.portrait,
        interface=args.interface,
        auto=args.auto,
        level=bot_level(args),
        think_s=args.think,
        record=record,
        finish_settled=args.ui != "json",
        follow=scripted,
        reads_scores=attended,
        matches=None if attended else args.matches or 1,
        always_ready=args.ui == "none",
        resuming=any(isinstance(intent, Resume) for intent in first),
        resumes=next((intent.match for intent in first if isinstance(intent, Resume)), ""),
    )
    setup = setup or Setup(bots=config.level, password=args.password)
    records = NumberedRecords(record)
    if args.ui == "window":
        status = _in_window(config, first, setup, records, ask_name=not name)
    else:
        status = _in_terminal(args.ui, config, first, setup, records, chosen)
    if records.failure:
        raise Failure(records.failure)
    return status


def _in_window(
    config: Config, first: Sequence[Intent], setup: Setup, records: NumberedRecords, ask_name: bool
) -> int:
    from lanhearts.ui import window
    from lanhearts.ui.bridge import NodeProcess

    if not config.auto and not window.explain_firewall(config.interface):
        return 0
    client = NodeProcess(config)  # The node starts up while pygame loads.
    try:
        records.follow(client)
        if any(isinstance(intent, ServePhones) for intent in first):
            client.send(ServePhones())
        try:
            status = window.run(
                client,
                first_intent=first[0] if first else None,
                setup=setup,
                interface=config.interface,
                ask_name=ask_name,
            )
        except window.NoDisplay as error:
            raise Failure(str(error)) from None
    finally:
        client.close()
    if client.failure:
        raise Failure(client.failure)
    return status


def _in_terminal(
    ui: str,
    config: Config,
    first: Sequence[Intent],
    setup: Setup,
    records: NumberedRecords,
    saved: settings.Settings,
) -> int:
    from lanhearts.ui.console import Console
    from lanhearts.ui.running import run_node

    if ui == "text":
        _explain_firewall(saved, config.interface)

    async def play(node: Client) -> str | None:
        records.follow(node)
        if ui == "text":
            from lanhearts.ui.text import TextUi

            return await TextUi(node, Console(), first, setup, saved).run()
        from lanhearts.ui.json import JsonUi
        from lanhearts.ui.lineui import LineUi

        return await (JsonUi if ui == "json" else LineUi)(node, Console(), first).run()

    if failure := run_node(config, play):
        raise Failure(failure)
    return 0


def _explain_firewall(saved: settings.Settings, interface: str | None) -> None:
    """The system asks as soon as the node listens."""
    from lanhearts.ui import firewall, words

    if firewall.will_ask(saved, interface):
        print(words.firewall_warning(), file=sys.stderr)
        with suppress(settings.SettingsError):
            settings.save(replace(saved, firewall_explained=True))


def _ask_name() -> str:
    if not (sys.stdin and sys.stdin.isatty()):
        return ""
    try:
        typed = input(_("Your name [{name}]: ").format(name=_account_name()))
    except (EOFError, UnicodeError):
        return ""
    return plain(typed, NAME_LIMIT) or _account_name()


def _account_name() -> str:
    with suppress(OSError, KeyError, ImportError):
        if name := plain(getpass.getuser(), NAME_LIMIT):
            return name
    return _("Player")
