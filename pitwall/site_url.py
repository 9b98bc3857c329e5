from collections.abc import Sequence


def guess(hosts: Sequence[str], port: int, *, is_proxied: bool) -> str:
    """The site's address, going by the first name that it answers to."""
    host = next((host.lstrip(".") for host in hosts if host != "*"), "127.0.0.1")
    return f"https://{host}" if is_proxied else f"http://{host}:{port}"
