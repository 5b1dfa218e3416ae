"""A process on a private LAN that sits in a room and answers each line of input with its state.

It uses its Lan as a node does: it sends heartbeats, and redials a peer that has gone quiet.
"""

import asyncio
import json
import os
import sys
import time

from lanhearts.net import Address, Lan, versions


class Resident:
    def __init__(self):
        self.heard_at = {}
        self.beats = {}
        self.joins = 0
        self.refusals = []

    def neighbours_changed(self):
        pass

    def note(self, peer, data):
        pass

    def peer_joined(self, peer):
        self.joins += 1
        self.heard_at[peer] = time.monotonic()

    def peer_left(self, peer):
        del self.heard_at[peer]

    def frame(self, peer, data):
        self.heard_at[peer] = time.monotonic()
        self.beats[data.decode()] = self.beats.get(data.decode(), 0) + 1

    def refused(self, where, reason, peer):
        self.refusals.append(reason)

    def state(self, lan):
        cards = {key: neighbour.advert.decode() for key, neighbour in lan.neighbours.items()}
        return {
            "peers": sorted(cards[key] for key in self.heard_at if key in cards),
            "where": {cards[key]: n.addresses[0].host for key, n in lan.neighbours.items()},
            "addresses": [str(address) for address in lan.addresses],
            "problems": [code for code, _ in lan.problems],
            "versions": {cards[key]: n.version for key, n in lan.neighbours.items()},
            "other_versions": lan.other_versions,
            "twin": lan.twin,
            "offline": lan.offline,
            "beats": self.beats,
            "joins": self.joins,
            "refusals": self.refusals,
        }

    async def beat(self, lan, name):
        while True:
            await asyncio.sleep(0.2)
            for peer, heard_at in self.heard_at.items():
                lan.send(peer, name.encode())
                if time.monotonic() - heard_at > 2:
                    lan.redial(peer)


async def main(name, interface=None, seek=None, password="", speaks=None, secret=None, room="room"):
    versions.SPOKEN = versions.Versions(*speaks or versions.SPOKEN)
    resident = Resident()
    lan = await Lan.start(secret.encode() * 32 if secret else os.urandom(32), interface, resident)
    lan.publish(name.encode())
    lan.enter(room.encode(), password)
    if seek:
        lan.seek([Address.parse(seek)])
    beating = asyncio.create_task(resident.beat(lan, name))
    while await asyncio.to_thread(sys.stdin.readline):
        print(json.dumps(resident.state(lan)), flush=True)
    beating.cancel()
    await lan.close()


if __name__ == "__main__":
    asyncio.run(main(**json.loads(sys.argv[1])))
