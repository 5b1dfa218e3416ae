"""The cryptography of a fair deal: commitments, masks, sealed messages and escrow shares."""

from lanhearts.fair.points import CARD_POINTS
from lanhearts.fair.sealing import seal
from lanhearts.fair.secret import Secret, commitment, is_usable, xor
from lanhearts.fair.signing import Signer, is_signed

__all__ = ["CARD_POINTS", "Secret", "Signer", "commitment", "is_signed", "is_usable", "seal", "xor"]
