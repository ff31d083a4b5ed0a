"""Who may reach the viewer's server, and how long it runs."""

import asyncio
import json
import signal
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from helpers import CASES, serving
from tornado.httpclient import HTTPClientError, HTTPRequest
from tornado.websocket import websocket_connect

from mazewalk._cli.viewer.server import MOST_BYTES

CLASSIC = CASES / "classic-1.ini"
READ = json.dumps({"ask": "read", "flags": ""})


def finish(talk):
    """On a thread of its own, since Playwright keeps a loop running on this one."""
    with ThreadPoolExecutor(1) as pool:
        pool.submit(asyncio.run, asyncio.wait_for(talk, 60)).result()


def status(address, path=None, method="GET", **headers):
    url = urlsplit(address)
    (connection := HTTPConnection(url.netloc, timeout=20)).request(method, path or url.path, headers=headers)
    with connection.getresponse() as response:
        return response.status


async def connected(address, **headers):
    headers = {"Origin": f"http://{urlsplit(address).netloc}"} | headers
    sent = {name: value for name, value in headers.items() if value}
    return await websocket_connect(HTTPRequest(f"ws{address[4:]}library", headers=sent))


def test_only_its_own_page_is_answered():
    with serving(CLASSIC) as (_, address):
        url = urlsplit(address)
        assert (url.hostname, len(url.path) > 30, status(address)) == ("127.0.0.1", True, 200)
        assert status(address, Host="localhost:9") == 200
        strangers = [{"Host": f"evil.example:{url.port}"}, {"Origin": "http://evil.example"}, {"Origin": "null"}]
        assert [status(address, **headers) for headers in strangers] == [403] * 3
        assert [status(address, path) for path in (url.path[:-2] + "/", "/%C3%A9/")] == [403] * 2
        assert [status(address, path) for path in ("/", f"{url.path}../{CLASSIC.name}", url.path + "app.js")] == [
            404
        ] * 3
        assert status(address, method="POST") in (403, 405)
        with pytest.raises(OSError):  # another address of this machine
            socket.create_connection(("127.0.0.2", url.port), timeout=2)

        async def talk():
            others = [
                {"Origin": None},
                {"Origin": "http://127.0.0.1:9"},
                {"Host": "a.example", "Origin": "http://a.example"},
            ]
            for where, headers in [*((address, it) for it in strangers + others), (address[:-2] + "/", {})]:
                with pytest.raises(HTTPClientError, match="403"):
                    await connected(where, **headers)
            page = await connected(address)
            await page.write_message(READ)
            assert json.loads(await page.read_message())["maze"]["rows"] == 6
            # A frame's header alone, which claims more than an upload may hold.
            await page.protocol.stream.write(b"\x81\xff" + (2 * MOST_BYTES).to_bytes(8) + bytes(4))
            assert (await page.read_message(), page.close_code) == (None, 1009)

        finish(talk())


def test_it_stops_soon_after_its_last_page_closes():
    with serving() as (server, address):

        async def talk():
            first, second = await connected(address), await connected(address)
            first.close()
            second.close()
            await asyncio.sleep(0.5)
            reloaded = await connected(address)
            await asyncio.sleep(3.5)
            await reloaded.write_message(READ)
            assert json.loads(await reloaded.read_message())["name"] is None
            reloaded.close()
            await asyncio.sleep(0.1)

        finish(talk())
        assert (server.wait(30), server.stderr.read()) == (0, "")


@pytest.mark.skipif(sys.platform == "win32", reason="there a signal cannot be sent to one process")
def test_ctrl_c_stops_it_in_a_search(tmp_path):
    (tmp_path / "open.txt").write_text(("." * 700 + "\n") * 700)
    with serving(tmp_path / "open.txt", env={"MAZEWALK_ENGINE": "python"}) as (server, address):

        async def talk():
            page, flags = await connected(address), "--run 3,9 --break-walls 3"
            await page.write_message(json.dumps({"ask": "read", "flags": flags}))
            await page.read_message()
            await page.write_message(
                json.dumps({"ask": "answer", "flags": flags, "placed": {}, "block": [], "unblock": []})
            )
            await asyncio.sleep(0.5)
            server.send_signal(signal.SIGINT)
            assert await page.read_message() is None

        finish(talk())
        assert (server.wait(30), server.stderr.read()) == (0, "")


def test_it_opens_a_browser_and_reads_standard_input():
    with CLASSIC.open() as maze, serving("-", env={"BROWSER": "echo"}, stdin=maze) as (server, address):
        assert [server.stdout.readline().strip() for _ in range(2)][1] == address

        async def talk():
            for _ in range(2):
                await (page := await connected(address)).write_message(READ)
                assert json.loads(await page.read_message())["maze"]["rows"] == 6

        finish(talk())


def test_a_missing_file_is_an_error_at_once(run):
    result = run("view", "nowhere.png")
    assert (result.exit_code, "Check the name" in result.stderr) == (2, True)
