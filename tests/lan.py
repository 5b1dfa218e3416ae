"""A home network made of network namespaces, with the faults that real ones have.

    with PrivateLan(4) as lan:
        subprocess.run(lan.command(0, ["lanhearts", "tables"]))

Hosts are numbered from 0. The switch has a namespace of its own and nothing leads out of it, so no
packet can reach this machine's real interfaces. Needs root, iproute2 and nftables.
"""

import os
import subprocess
import uuid

_NEEDS_ANSWERING = "tcp flags & (syn | ack) == syn"


def _run(*argv, script=None):
    done = subprocess.run(argv, input=script, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(f"{' '.join(argv)} failed: {done.stderr.strip()}")


class PrivateLan:
    def __init__(self, hosts):
        self.hosts = range(hosts)
        self._prefix = f"lanhearts-{os.getpid()}-{uuid.uuid4().hex[:6]}"
        self._switch = f"{self._prefix}-switch"
        self._addresses = {}
        self._guarded = set()

    def __enter__(self):
        try:
            self._build()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        script = "".join(f"netns delete {name}\n" for name in self._namespaces())
        subprocess.run(
            ["ip", "-force", "-batch", "-"], input=script, text=True, capture_output=True
        )

    def command(self, host, argv):
        """The command that runs argv on a host, under the same pid, on all of its interfaces."""
        enter = ["ip", "netns", "exec", self._namespace(host)]
        return [*enter, "env", "-u", "LANHEARTS_INTERFACE", *map(str, argv)]

    def address(self, host):
        return self._addresses[host]

    def cut(self, *hosts):
        """Silently drop everything between these hosts and the others."""
        side = "{ " + ", ".join(f'"port{host}"' for host in hosts) + " }"
        self._drop(f"iifname {side} oifname != {side}", f"oifname {side} iifname != {side}")

    def cut_between(self, one, other):
        """Silently drop everything between two hosts. Both still reach the rest."""
        self._drop(*(f"iifname port{a} oifname port{b}" for a, b in ((one, other), (other, one))))

    def loss(self, percent):
        self._drop(f"numgen random mod 100 < {percent}")

    def no_multicast(self):
        self._drop("ip daddr 224.0.0.0/4", "ether type ip6")

    def no_broadcast(self):
        self._drop("ether type ip ether daddr ff:ff:ff:ff:ff:ff")

    def isolate_clients(self):
        """Pass announcements but nothing addressed to one host, as some access points do."""
        self._drop("ether type ip meta pkttype != { broadcast, multicast }")

    def firewall(self, host, *, deaf=False):
        """Drop connections to a host. If deaf, also the broadcasts and multicasts that it hears."""
        rules = [_NEEDS_ANSWERING, *["meta pkttype { broadcast, multicast }"] * deaf]
        self._guarded.add(host)
        self._nft(
            self._namespace(host),
            "add table ip guard",
            "add chain ip guard input { type filter hook input priority 0; }",
            *(f"add rule ip guard input iifname wlan0 {rule} drop" for rule in rules),
        )

    def readdress(self, host, address=None):
        """Give a host a new address, as a new lease would, and return it."""
        self._addresses[host] = address or f"192.168.77.{self._last_octet(host) + 50}"
        self._configure(
            self._namespace(host),
            "address flush dev wlan0",
            f"address add {self._addresses[host]}/24 broadcast + dev wlan0",
            "route replace default dev wlan0",
        )
        return self._addresses[host]

    def unplug(self, host):
        """Take a host's address away, until `readdress`."""
        self._configure(self._namespace(host), "address flush dev wlan0")

    def vpn(self, host, *, takes=None):
        """Give a host a dead-end address that is listed first, and return it.

        `takes` is "default" to send the default route there, or "lan" for the home subnet too.
        """
        address = f"10.8.{host}.2"
        routes = {
            None: [],
            "default": ["default"],
            "lan": ["default", "192.168.77.0/25", "192.168.77.128/25"],
        }[takes]
        self._configure(
            self._namespace(host),
            f"address add {address}/24 dev tun0",
            "link set tun0 up",
            *(f"route replace {route} dev tun0" for route in routes),
        )
        return address

    def mend(self):
        """Undo every cut, loss, filter and firewall."""
        self._nft(self._switch, "flush chain bridge faults forward")
        while self._guarded:
            self._nft(self._namespace(self._guarded.pop()), "delete table ip guard")

    def _build(self):
        _run("ip", "-batch", "-", script="".join(f"netns add {n}\n" for n in self._namespaces()))
        wiring = ["link add switch up type bridge mcast_snooping 0"]
        for host in self.hosts:
            there = self._namespace(host)
            # Adapters are listed by index, so the VPN's is made first. Its far end stays unplugged.
            wiring += [
                f"link add tunnel{host} up type veth peer name tun0 index 1000 netns {there}",
                f"link add port{host} up master switch type veth"
                f" peer name wlan0 index 1001 netns {there}",
            ]
        self._configure(self._switch, *wiring)
        self._nft(
            self._switch,
            "add table bridge faults",
            "add chain bridge faults forward { type filter hook forward priority 0; }",
        )
        for host in self.hosts:
            self._configure(self._namespace(host), "link set lo up", "link set wlan0 up")
            self.readdress(host, f"192.168.77.{host + 10}")

    def _last_octet(self, host):
        return int(self._addresses[host].rpartition(".")[2])

    def _namespace(self, host):
        return f"{self._prefix}-{self.hosts[host]}"

    def _namespaces(self):
        return [self._switch, *map(self._namespace, self.hosts)]

    def _drop(self, *matches):
        self._nft(self._switch, *(f"add rule bridge faults forward {m} drop" for m in matches))

    def _configure(self, namespace, *lines):
        _run("ip", "-netns", namespace, "-batch", "-", script="\n".join(lines) + "\n")

    def _nft(self, namespace, *lines):
        _run("ip", "netns", "exec", namespace, "nft", "-f", "-", script="\n".join(lines) + "\n")
