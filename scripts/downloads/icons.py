"""The window's own icon, in the formats of Windows and macOS. Both are lists of PNGs."""

import io
import struct

import pygame

from lanhearts.ui.window.kit.icons import emblem

_ICO_SIZES = (16, 24, 32, 48, 64, 256)
_ICNS_SIZES = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic08": 256, b"ic09": 512, b"ic10": 1024}


def png(pixels: int) -> bytes:
    pygame.image.save(emblem(pixels), file := io.BytesIO(), "png")
    return file.getvalue()


def installer_side() -> bytes:
    picture = pygame.Surface((328, 628), depth=24)
    picture.fill("#0f4029")
    picture.blit(emblem(220), (54, 90))
    pygame.image.save(picture, file := io.BytesIO(), "bmp")
    return file.getvalue()


def ico() -> bytes:
    directory, pictures = struct.pack("<3H", 0, 1, len(_ICO_SIZES)), b""
    for size in _ICO_SIZES:
        picture, at = png(size), 6 + 16 * len(_ICO_SIZES) + len(pictures)
        directory += struct.pack("<4B2H2I", size % 256, size % 256, 0, 0, 1, 32, len(picture), at)
        pictures += picture
    return directory + pictures


def icns() -> bytes:
    def block(kind: bytes, content: bytes) -> bytes:
        return kind + struct.pack(">I", 8 + len(content)) + content

    return block(b"icns", b"".join(block(kind, png(size)) for kind, size in _ICNS_SIZES.items()))
