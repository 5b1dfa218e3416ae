"""This machine's key pair, as a TLS certificate and as a signature."""

import os
import ssl
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path

from cryptography import x509
from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from lanhearts.net.framing import BadFrame

_PEM = serialization.Encoding.PEM


class Identity:
    def __init__(self, secret_key: bytes) -> None:
        self._secret = Ed25519PrivateKey.from_private_bytes(secret_key)
        self.key = self._secret.public_key().public_bytes_raw()
        name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "lanhearts")])
        self._certificate = x509.CertificateBuilder(
            issuer_name=name,
            subject_name=name,
            public_key=self._secret.public_key(),
            serial_number=1,
            not_valid_before=datetime(2020, 1, 1, tzinfo=UTC),
            not_valid_after=datetime(2120, 1, 1, tzinfo=UTC),
        ).sign(self._secret, None)
        # No authority vouches for a neighbour: TLS proves that it holds its certificate's key,
        # and that key is who it is.
        self.dialling = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        self.dialling.minimum_version = ssl.TLSVersion.TLSv1_3
        self.dialling.check_hostname = False
        self.dialling.verify_mode = ssl.CERT_NONE

    def listening(self) -> ssl.SSLContext:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.minimum_version = ssl.TLSVersion.TLSv1_3
        context.num_tickets = 0
        # `ssl` reads keys only from files, so the file's copy is locked with a one-time password.
        password = os.urandom(32).hex().encode()
        locked = self._secret.private_bytes(
            _PEM, serialization.PrivateFormat.PKCS8, serialization.BestAvailableEncryption(password)
        )
        with _scratch_file() as path:
            path.write_bytes(self._certificate.public_bytes(_PEM) + locked)
            context.load_cert_chain(path, password=password)
        return context

    def prove(self, nonce: bytes, certificate: bytes) -> bytes:
        """Sign for the listener that showed this nonce and certificate, and for no other."""
        return self._secret.sign(_statement(nonce, self.key, certificate))

    def check(self, key: bytes, signature: bytes, nonce: bytes) -> None:
        ours = self._certificate.public_bytes(serialization.Encoding.DER)
        try:
            Ed25519PublicKey.from_public_bytes(key).verify(signature, _statement(nonce, key, ours))
        except (InvalidSignature, ValueError):
            raise BadFrame("a false proof of identity") from None


def key_in(certificate: bytes) -> bytes:
    try:
        key = x509.load_der_x509_certificate(certificate).public_key()
    except (ValueError, UnsupportedAlgorithm, x509.InvalidVersion):
        raise BadFrame("a damaged certificate") from None
    if not isinstance(key, Ed25519PublicKey):
        raise BadFrame("not an Ed25519 certificate")
    return key.public_bytes_raw()


def _statement(nonce: bytes, key: bytes, certificate: bytes) -> bytes:
    return b"lanhearts link proof\0" + nonce + key + sha256(certificate).digest()


@contextmanager
def _scratch_file() -> Iterator[Path]:
    """In memory where the system allows it, so that a full disk does not stop us listening."""
    if hasattr(os, "memfd_create") and os.path.isdir("/proc/self/fd"):
        with open(os.memfd_create("lanhearts"), "rb") as memory:
            yield Path(f"/proc/self/fd/{memory.fileno()}")
    else:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            yield Path(folder, "link.pem")
