from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.db import DatabaseError, connection
from django.http import HttpResponse
from django.http.request import split_domain_port

from league.addresses import is_own_host
from league.keyring import Keyring

Handler = Callable[[Any], HttpResponse]


def own_hosts_only(get_response: Handler) -> Handler:
    """Refuse unknown Host headers, without which any website could read a home server."""

    def middleware(request: Any) -> HttpResponse:
        host, _ = split_domain_port(request.get_host())
        if settings.ALLOWED_HOSTS[:1] == ["*"] and not is_own_host(host):
            raise DisallowedHost(f"{host!r} is not one of this machine's addresses.")
        return get_response(request)

    return middleware


def never_stored(get_response: Handler) -> Handler:
    """Pages hold scores, links and one-time keys: no cache may keep them."""

    def middleware(request: Any) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return middleware


def close_failed_cursors(get_response: Handler) -> Handler:
    """Django leaves the cursor of a failed BEGIN to the garbage collector, on any thread.

    Freeing it there waits for its SQLite connection. If that thread holds the write lock, and
    that connection is waiting for it, every save stands still until the timeout.
    """

    def execute_or_close(execute: Callable[..., Any], *arguments: Any) -> Any:
        try:
            return execute(*arguments)
        except DatabaseError:
            *_, context = arguments
            context["cursor"].close()
            raise

    def middleware(request: Any) -> HttpResponse:
        with connection.execute_wrapper(execute_or_close):
            return get_response(request)

    return middleware


def carry_keyring(get_response: Handler) -> Handler:
    def middleware(request: Any) -> HttpResponse:
        request.keyring = Keyring.read(request)
        response = get_response(request)
        request.keyring.write(response, secure=request.is_secure())
        return response

    return middleware
