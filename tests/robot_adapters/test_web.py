import asyncio
from contextlib import asynccontextmanager

import aiohttp
import pytest

from aizuchi.robot_adapters import web
from aizuchi.robot_adapters.web import ServeError, WebServer


@pytest.fixture
def serve(tmp_path):
    folder = tmp_path / "page"
    folder.mkdir()
    (folder / "index.html").write_text("front page")
    (tmp_path / "private.txt").write_text("private")

    @asynccontextmanager
    async def serving(**settings):
        heard = []
        server = WebServer(folder, on_message=lambda page, message: heard.append(message), **settings)
        await server.start()
        jar = aiohttp.CookieJar(unsafe=True)
        try:
            async with aiohttp.ClientSession(f"http://127.0.0.1:{server.port}", cookie_jar=jar) as client:
                yield server, client, heard
        finally:
            await server.close()

    return serving


async def test_serves_the_page_and_nothing_beside_its_folder(serve):
    async with serve() as (server, client, _):
        assert server.url == f"http://127.0.0.1:{server.port}/"
        response = await client.get("/")
        assert await response.text() == "front page"
        assert "default-src 'self'" in response.headers["Content-Security-Policy"]
        assert (await client.get("/shared/link.js")).content_type == "text/javascript"
        assert (await client.get("/..%2fprivate.txt")).status in (403, 404)


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://elsewhere.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Host": "elsewhere.example"},
        {"Host": "localhost.elsewhere.example", "Origin": "http://localhost.elsewhere.example"},
    ],
)
async def test_foreign_hosts_and_origins_are_refused_on_pages_and_sockets(serve, headers):
    async with serve() as (_, client, _):
        assert (await client.get("/", headers=headers)).status == 403
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await client.ws_connect("/socket", headers=headers)


async def test_any_other_address_needs_the_token_which_then_travels_as_a_cookie(serve):
    async with serve(host="0.0.0.0") as (server, client, _):
        assert server.url.endswith(f"?token={server.token}")
        for path in ("/", "/?token=wröng", "/socket", "/shared/link.js"):
            assert (await client.get(path)).status == 403
        assert (await client.get("/", params={"token": server.token})).status == 200
        async with client.ws_connect("/socket"):
            assert len(server.pages) == 1


@pytest.mark.parametrize(("settings", "cause"), [({"token": "abc"}, "token"), ({"port": 70_000}, "port 70000")])
async def test_bad_settings_are_named(tmp_path, settings, cause):
    with pytest.raises(ServeError, match=cause):
        await WebServer(tmp_path, **settings).start()


async def test_a_busy_port_gives_way_to_a_free_one(serve):
    async with serve() as (first, _, _), serve(port=first.port) as (second, client, _):
        assert second.port != first.port
        assert (await client.get("/")).status == 200


@pytest.mark.parametrize(
    "text", ["not json", "[1]", "[" * 50_000, '{"a": "%s"}' % ("x" * web.MAX_MESSAGE_BYTES)], ids=len
)
async def test_a_malformed_or_oversized_message_closes_only_its_own_socket(serve, text):
    async with serve() as (_, client, heard), client.ws_connect("/socket") as socket:
        await socket.send_str(text)
        assert (await socket.receive()).type != aiohttp.WSMsgType.TEXT
        assert socket.closed and not heard
        assert (await client.get("/")).status == 200


async def test_a_flood_of_messages_is_cut_off(serve):
    async with serve() as (_, client, heard), client.ws_connect("/socket") as socket:
        for _ in range(10 * web.MAX_MESSAGES_PER_S):
            await socket.send_str("{}")
        assert (await socket.receive()).data == aiohttp.WSCloseCode.POLICY_VIOLATION
        assert web.MAX_MESSAGES_PER_S <= len(heard) < 10 * web.MAX_MESSAGES_PER_S


async def test_a_page_that_stops_reading_is_dropped_while_the_others_get_everything(serve):
    async with serve() as (server, client, _), client.ws_connect("/socket") as _stalled:
        reading = await client.ws_connect("/socket")
        for number in range(10 * web.MAX_BACKLOG):
            server.broadcast({"number": number, "padding": "x" * 20_000})
            assert (await reading.receive_json())["number"] == number
            if len(server.pages) == 1:
                break
            await asyncio.sleep(0)
        assert len(server.pages) == 1
