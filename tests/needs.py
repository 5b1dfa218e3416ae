"""What some tests need from the machine. Missing, they skip; in CI they fail instead."""

import os
import shutil
import subprocess
import sys
from functools import cache

import pytest


def chromium_path():
    """The headless shell is the same engine without the browser around it, and far cheaper."""
    return shutil.which("chromium-headless-shell") or shutil.which("chromium")


@cache
def _missing(what):
    if what == "netns":
        if sys.platform != "linux" or os.geteuid() != 0:
            return "network namespaces need root on Linux"
        if not (shutil.which("ip") and shutil.which("nft")):
            return "a private LAN needs iproute2 and nftables"
        allowed = subprocess.run(["unshare", "--net", "true"], capture_output=True).returncode == 0
        return None if allowed else "this machine does not allow network namespaces"
    if what == "downloads":
        built = os.environ.get("LANHEARTS_DOWNLOADS")
        return None if built else "LANHEARTS_DOWNLOADS names no folder of built downloads"
    if what == "chromium":
        return None if chromium_path() else "chromium is not installed"
    program = {"xvfb": "Xvfb"}.get(what, what)
    return None if shutil.which(program) else f"{program} is not installed"


def need(*things):
    for what in things:
        if reason := _missing(what):
            if os.environ.get("LANHEARTS_NO_SKIPS"):
                pytest.fail(reason)
            pytest.skip(reason)
