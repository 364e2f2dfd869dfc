"""Whom a TLS connection trusts."""

import ssl
from functools import cache


@cache
def tls_context(certificate: str | None) -> ssl.SSLContext:
    """The system's store; or, under any host name, that PEM certificate alone and whatever it signed."""
    context = ssl.create_default_context(cadata=certificate)
    if certificate:  # a camera's own certificate seldom names its address, or follows RFC 5280 strictly
        context.check_hostname, context.verify_flags = False, ssl.VERIFY_X509_PARTIAL_CHAIN
    return context


def distrust(error: BaseException | None) -> str | None:
    """Why a certificate was refused, if that is what caused the error."""
    if isinstance(error, ssl.SSLCertVerificationError):
        return f"its certificate is not trusted ({error.verify_message}); see the setting `certificate`"
    return distrust(error.__cause__ or error.__context__) if error else None
