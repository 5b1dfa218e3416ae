"""A process that plays the sounds which it reads from its input.

Opening an audio device can take seconds, during which pygame stops every thread, and the system's
sound libraries print their complaints. Here neither reaches the window.
"""

import struct
import sys
import threading
from contextlib import suppress
from queue import Empty, Queue

RATE = 44100
HEADER = struct.Struct("!I")  # the length of 16-bit mono samples; none means "fall silent"
READY = b"\n"
IDLE_S = 20.0


def main() -> None:
    sys.modules["numpy"] = None  # type: ignore[assignment]  # pygame would load it for nothing
    import pygame

    pygame.mixer.pre_init(RATE, -16, 1, allowedchanges=0)
    pygame.mixer.init()
    sys.stdout.buffer.write(READY)
    sys.stdout.flush()
    sounds = Queue[bytes | None](1)  # what a slow device holds up waits, and ages, in the window
    threading.Thread(target=_read, args=[sounds], daemon=True).start()
    while True:
        try:
            samples = sounds.get(timeout=IDLE_S if pygame.mixer.get_init() else None)
        except Empty:
            # An open device mixes silence all evening, and can keep a laptop from sleeping.
            pygame.mixer.quit()
            continue
        if samples is None:
            return
        with suppress(pygame.error):  # the device is unplugged; the next sound tries again
            if samples:
                pygame.mixer.init()
                pygame.mixer.Sound(buffer=samples).play()
            else:
                pygame.mixer.stop()


def _read(sounds: Queue[bytes | None]) -> None:
    while len(header := sys.stdin.buffer.read(HEADER.size)) == HEADER.size:
        sounds.put(sys.stdin.buffer.read(*HEADER.unpack(header)))
    sounds.put(None)
