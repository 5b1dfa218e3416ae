"""A process that plays the sounds which it reads from its input.

Opening an audio device can take seconds, during which pygame stops every thread, and the system's
sound libraries print their complaints. Here neither reaches the window.
"""

import struct
import sys

RATE = 44100
HEADER = struct.Struct("!I")  # the length of 16-bit mono samples; none means "fall silent"
READY = b"\n"


def main() -> None:
    sys.modules["numpy"] = None  # type: ignore[assignment]  # pygame would load it for nothing
    import pygame

    pygame.mixer.init(RATE, -16, 1, allowedchanges=0)
    sys.stdout.buffer.write(READY)
    sys.stdout.flush()
    while header := sys.stdin.buffer.read(HEADER.size):
        if samples := sys.stdin.buffer.read(*HEADER.unpack(header)):
            pygame.mixer.Sound(buffer=samples).play()
        else:
            pygame.mixer.stop()
