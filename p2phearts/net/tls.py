"""TLS 1.3 with no authorities: a peer signs its certificate with its table key, which the dialler pins."""

import secrets
import ssl
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from cryptography import x509
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
from cryptography.hazmat.primitives.serialization import BestAvailableEncryption, Encoding, PrivateFormat

from p2phearts.crypto.signing import Signer
from p2phearts.system.sockets import OUT_OF_HANDLES, is_out_of_handles
from p2phearts.wire.codec import Malformed

from .errors import NetworkError


def listening_context(signer: Signer) -> ssl.SSLContext:
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "p2phearts")])
    # Nobody reads the dates, so a computer with a wrong clock can still play.
    dates = datetime(2020, 1, 1, tzinfo=UTC), datetime(2120, 1, 1, tzinfo=UTC)
    certificate = x509.CertificateBuilder(name, name, signer.private.public_key(), 1, *dates)
    password = secrets.token_hex(32).encode()
    locked = BestAvailableEncryption(password)
    pem = certificate.sign(signer.private, None).public_bytes(Encoding.PEM)
    pem += signer.private.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, locked)

    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.num_tickets = 0
    try:
        # The ssl module loads keys only from a file, hence the password that never leaves memory.
        # On Windows a virus scanner may hold the file open, so that it cannot be removed.
        with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            path = Path(folder, "table.pem")
            path.write_bytes(pem)
            context.load_cert_chain(path, password=password)
    except ssl.SSLError as error:
        raise NetworkError(
            f"This Python's TLS library ({ssl.OPENSSL_VERSION}) cannot use Ed25519 keys. "
            "Use a Python from python.org, or one that uv installs."
        ) from error
    except OSError as error:
        why = f"Cannot write a temporary file: {error.strerror}."
        raise NetworkError(OUT_OF_HANDLES if is_out_of_handles(error) else why) from error
    return context


@cache
def dialling_context() -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    return context


def key_of(certificate: bytes) -> bytes:
    """The key that the listener has just proven, in the TLS handshake, to hold."""
    try:
        key = x509.load_der_x509_certificate(certificate).public_key()
    except (ValueError, UnsupportedAlgorithm, x509.InvalidVersion) as error:
        raise Malformed("an unreadable certificate") from error
    if not isinstance(key, Ed25519PublicKey):
        raise Malformed("a certificate without an Ed25519 key")
    return key.public_bytes_raw()
