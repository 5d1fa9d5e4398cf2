"""An HTTP and a SOCKS5 proxy on loopback. Each asks for a password, and leads to one place."""

import asyncio
from base64 import b64encode
from contextlib import asynccontextmanager, suppress
from urllib.parse import quote, urlsplit

USER, PASSWORD = "the-operator", "s3cret:p@ss/word#1"


async def _counted(reader):
    return await reader.readexactly((await reader.readexactly(1))[0])


async def _greet_http(reader, writer):
    head = await reader.readuntil(b"\r\n\r\n")
    admitted = head.startswith(b"CONNECT ") and b64encode(f"{USER}:{PASSWORD}".encode()) in head
    writer.write(b"HTTP/1.1 200 OK\r\n\r\n" if admitted else b"HTTP/1.1 407 Who is it\r\n\r\n")
    return admitted


async def _greet_socks5(reader, writer):
    await reader.readexactly(1)
    await _counted(reader)  # the ways to log in
    writer.write(b"\x05\x02")
    await reader.readexactly(1)
    admitted = (await _counted(reader), await _counted(reader)) == (
        USER.encode(),
        PASSWORD.encode(),
    )
    writer.write(b"\x01\x00" if admitted else b"\x01\x01")
    if admitted:
        await reader.readexactly(10)  # connect to an IPv4 address and a port
        writer.write(b"\x05\x00\x00\x01" + bytes(6))
    return admitted


async def _pump(reader, writer):
    with suppress(ConnectionError):
        while chunk := await reader.read(2**16):
            writer.write(chunk)
    writer.close()


class Proxy:
    def __init__(self, scheme, target):
        self._scheme, self._target = scheme, urlsplit(target)
        self._clients = []
        self.port = 0
        self.working = True
        self.turned_away = 0

    def url(self, password=PASSWORD):
        return f"{self._scheme}://{quote(USER)}:{quote(password, safe='')}@127.0.0.1:{self.port}"

    def break_down(self):
        self.working = False
        for client in self._clients:
            client.close()

    async def serve(self, reader, writer):
        self._clients.append(writer)
        greet = _greet_http if self._scheme == "http" else _greet_socks5
        if self.working and await greet(reader, writer):
            back, forth = await asyncio.open_connection(self._target.hostname, self._target.port)
            await asyncio.gather(_pump(reader, forth), _pump(back, writer))
        else:
            self.turned_away += 1
            writer.close()


@asynccontextmanager
async def proxy_to(target, scheme):
    """Whatever address a client asks for, it gets `target`."""
    proxy = Proxy(scheme, target)
    async with await asyncio.start_server(proxy.serve, "127.0.0.1", 0) as server:
        proxy.port = server.sockets[0].getsockname()[1]
        try:
            yield proxy
        finally:
            proxy.break_down()
