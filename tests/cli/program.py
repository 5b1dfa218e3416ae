"""Runs the command line, in this process or as a real one."""

import io
import subprocess
import sys
from typing import NamedTuple
from unittest.mock import patch

from lanhearts.cli import main

LANHEARTS = [sys.executable, "-m", "lanhearts"]
PATIENCE_S = 120


class Ran(NamedTuple):
    status: int
    out: str
    err: str


def call(*arguments, stdin=b""):
    streams = [io.TextIOWrapper(io.BytesIO(data), "ascii") for data in (stdin, b"", b"")]
    with (
        patch.multiple(sys, stdin=streams[0], stdout=streams[1], stderr=streams[2]),
        patch("signal.signal"),
    ):
        status = main(list(map(str, arguments)))
    for stream in streams:
        stream.seek(0)
    return Ran(status, streams[1].read(), streams[2].read())


def spawn(*arguments, **options):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([*LANHEARTS, *map(str, arguments)], encoding="utf-8", **pipes | options)


def finish(process, stdin=""):
    try:
        out, err = process.communicate(stdin, timeout=PATIENCE_S)
    finally:
        process.kill()
    return Ran(process.returncode, out, err)
