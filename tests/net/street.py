"""Starts residents on the hosts of a private LAN, and asks them what they see."""

import json
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from tests.lan import PrivateLan
from tests.needs import need

PATIENCE_S = 60


class Street(PrivateLan):
    def __init__(self, hosts, errors):
        super().__init__(hosts)
        self.residents = {}
        self._errors = errors

    def move_in(self, *hosts, **options):
        for host in hosts or self.hosts:
            settings = json.dumps({"name": str(host), **options})
            self.residents[host] = subprocess.Popen(
                self.command(host, [sys.executable, "-m", "tests.net.resident", settings]),
                cwd=Path(__file__).parents[2],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._errors,
                text=True,
            )

    def configure(self, host, *lines):
        self._configure(self._namespace(host), *lines)

    def switch_off_wifi(self, host, off=True):
        """The host keeps its address, as Linux does when the signal goes."""
        self._configure(self._switch, f"link set port{host} {'down' if off else 'up'}")

    def state(self, host):
        resident = self.residents[host]
        print(file=resident.stdin, flush=True)
        return json.loads(resident.stdout.readline())

    def wait(self, host, condition):
        deadline = time.monotonic() + PATIENCE_S
        while not condition(state := self.state(host)):
            assert time.monotonic() < deadline, state
            time.sleep(0.05)
        return state

    def hears(self, host, *others):
        """Wait until new frames come to a host from each of the others."""
        before = self.state(host)["beats"]
        names = [str(other) for other in others]
        return self.wait(
            host, lambda now: all(now["beats"].get(n, 0) > before.get(n, 0) + 1 for n in names)
        )

    def all_hear_each_other(self):
        everyone = self.residents.keys()
        return all(self.hears(host, *(everyone - {host})) for host in everyone)


@contextmanager
def street(hosts):
    """Fails if any resident wrote to stderr."""
    need("netns")
    with tempfile.TemporaryFile() as errors, Street(hosts, errors) as lan:
        try:
            yield lan
        finally:
            for resident in lan.residents.values():
                resident.kill()
                resident.communicate()
            errors.seek(0)
            assert errors.read().decode() == ""
