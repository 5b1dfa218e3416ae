"""Baselines: what the libraries under the game cost with no game on top."""

import os
import socket
import sqlite3
import statistics
import sys
import time
from contextlib import closing
from pathlib import Path

from lanhearts.fair import CARD_POINTS, Secret
from lanhearts.net.identity import Identity

EVENT_BYTES = 150  # about one signed card
ROUNDS = 200
GAP_S = 0.005  # between two measurements, here and at a table, so that both start from rest

_LIBRARIES = """
import asyncio, sqlite3, ssl, sys
import cryptography.x509, msgpack, msgspec, numpy, zeroconf
listening = zeroconf.Zeroconf(ip_version=zeroconf.IPVersion.V4Only)
print(flush=True)
sys.stdin.read()
"""
LIBRARIES = (sys.executable, "-c", _LIBRARIES)


def durable_commit_s(folder: Path) -> float:
    times = []
    with closing(sqlite3.connect(folder / "bare.db", isolation_level=None)) as db:
        db.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
            "CREATE TABLE IF NOT EXISTS log (data BLOB)"
        )
        for _ in range(ROUNDS):
            time.sleep(GAP_S)
            began = time.perf_counter()
            db.execute("INSERT INTO log VALUES (?)", (bytes(EVENT_BYTES),))
            times.append(time.perf_counter() - began)
    return statistics.median(times)


def masking_s(keepers: int) -> float:
    """All the keepers' shuffling and unmasking, in one process."""
    began = time.perf_counter()
    secrets, deck = [Secret(os.urandom(32)) for _ in range(keepers)], tuple(CARD_POINTS)
    for secret in secrets:
        deck = secret.shuffle(deck)
    for secret in secrets:
        deck = secret.unmask(deck)
    return time.perf_counter() - began


def _echo(address: tuple[str, int]) -> None:
    with socket.create_server(address) as listening:
        print(flush=True)
        plain, _ = listening.accept()
    plain.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    link = Identity(os.urandom(32)).listening().wrap_socket(plain, server_side=True)
    while data := link.recv(EVENT_BYTES):
        link.sendall(data)


def _print_round_trip_s(address: tuple[str, int]) -> None:
    times = []
    with Identity(os.urandom(32)).dialling.wrap_socket(socket.create_connection(address)) as link:
        link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        for _ in range(ROUNDS):
            time.sleep(GAP_S)
            began = time.perf_counter()
            link.sendall(bytes(EVENT_BYTES))
            link.recv(EVENT_BYTES)
            times.append(time.perf_counter() - began)
    print(statistics.median(times))


if __name__ == "__main__":
    {"echo": _echo, "call": _print_round_trip_s}[sys.argv[1]]((sys.argv[2], 4000))
