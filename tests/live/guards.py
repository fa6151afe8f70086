"""Whom the server refuses, and what it does with requests that make no sense."""
import json
import re
from pathlib import Path

from rig import BRAIN, GAME, Tab, attached, of_kind, started
from tap import main, run

PAUSE = json.dumps({"do": "pause"}).encode()
POLL = "/poll?session=0&since=0"


def every_request(tab, **headers):
    return [tab.request("GET", f"/?token={tab.token}", **headers), tab.request("GET", POLL, **headers),
            tab.request("POST", "/command", PAUSE, **headers)]


def assert_refused(game, responses):
    assert [response.status for response in responses] == [403] * len(responses)
    assert not game("browser") and game("step", 1) == 1


def test_by_default_it_is_on_loopback_with_a_new_token():
    with started() as one, started() as other:
        assert re.fullmatch(r"http://127\.0\.0\.1:\d+/\?token=[0-9a-f]{32}", one.url)
        assert Tab(one.url).token != Tab(other.url).token
        table = Path(f"/proc/{one.process.pid}/net/tcp")
        if table.exists():
            listeners = re.findall(rf"(\w+):{Tab(one.url).port:04X} 0+:0+ 0A", table.read_text())
            assert listeners == ["0100007F"]


def test_the_page_is_served_with_its_marker_and_every_answer_is_guarded():
    with started() as game:
        tab = Tab(game.url)
        page = tab.request("GET", f"/?token={tab.token}", X_Larch_Token=None)
        assert page.getheader("Content-Type") == "text/html; charset=utf-8" and page.text.count("@LARCH_DATA@") == 1
        for response in *every_request(tab), tab.request("GET", "/"), tab.request("GET", "/other"):
            headers = dict(response.getheaders())
            assert headers.items() >= {"Cache-Control": "no-store", "Referrer-Policy": "no-referrer",
                                       "X-Content-Type-Options": "nosniff", "X-Frame-Options": "DENY"}.items()
            assert not any(name.startswith("Access-Control") for name in headers)


def test_a_missing_or_wrong_token_is_refused():
    with started() as game:
        tab = Tab(game.url)
        for wrong in None, "", tab.token[:-1], tab.token + "0", tab.token[:-1] + "x", tab.token * 9:
            assert_refused(game, [tab.request("GET", "/" if wrong is None else f"/?token={wrong}"),
                                  tab.request("GET", f"{POLL}&token={tab.token}", X_Larch_Token=wrong),
                                  tab.request("POST", "/command", PAUSE, X_Larch_Token=wrong)])


def test_another_origin_is_refused():
    with started() as game:
        tab = Tab(game.url)
        own = f"http://{tab.host}:{tab.port}"
        for origin in "null", "", "http://example.test", f"http://{tab.host}", own + "0", own.replace("http", "https"):
            assert_refused(game, every_request(tab, Origin=origin))
        assert_refused(game, [tab.request("OPTIONS", "/command", Origin="http://example.test", X_Larch_Token=None,
                                          Access_Control_Request_Method="POST")])
        assert [response.status for response in every_request(tab, Origin=own)] == [200, 200, 202]


def test_another_host_is_refused():
    with started() as game:
        tab = Tab(game.url)
        for host in f"example.test:{tab.port}", f"localhost.example.test:{tab.port}", tab.host, "localhost:1", "":
            assert_refused(game, every_request(tab, Host=host) + every_request(tab, Host=host, Origin=f"http://{host}"))
        assert_refused(game, every_request(tab, Host=None))
        local = f"localhost:{tab.port}"
        assert [each.status for each in every_request(tab, Host=local, Origin=f"http://{local}")] == [200, 200, 202]


def test_nothing_else_is_served():
    with started() as game:
        tab = Tab(game.url)
        for method, path in [("GET", str(game.brain)), ("GET", "/../orc.json"), ("GET", "/command"), ("POST", POLL),
                             ("PUT", "/new.txt"), ("PROPFIND", "/"), ("OPTIONS", "/command")]:
            assert tab.request(method, path).status == 404, (method, path)
        for query in "", "?session=0", "?session=-1&since=0", "?session=0&since=x", "?session=0&since=" + "9" * 30:
            assert tab.request("GET", "/poll" + query).status == 400, query


def test_what_is_not_http_is_refused():
    with started() as game:
        with Tab(game.url).connect("Hello there\r\n\r\n") as link, link.makefile() as answer:
            assert answer.readline().startswith("HTTP/1.1 400") and "Cache-Control: no-store\n" in answer.readlines()


def test_a_bad_or_oversized_body_is_refused():
    with attached() as (game, tab):
        for body in b"", b"pause", PAUSE[:-1], PAUSE + b"x", PAUSE + b"\0", b'{"do":"\xff"}', b"[" * 900 + b"]" * 900:
            assert tab.request("POST", "/command", body).status == 400, body
        assert tab.request("POST", "/command", PAUSE.ljust(16385)).status == 413
        assert tab.request("POST", "/command", b'{"do":"pause","do":"pause"}').status == 202
        assert [notice["error"] for notice in of_kind(tab.settle(), "notice")] == [True] and not tab.status["paused"]
        assert tab.request("POST", "/command", PAUSE.ljust(16384)).status == 202
        tab.settle()
        assert tab.status["paused"]


def test_commands_wait_for_the_game_only_up_to_a_limit():
    with attached() as (game, tab):
        game("freeze", 1)
        assert [tab.post({"do": "pause"}) for _ in range(258)] == [202] * 256 + [503] * 2
        game("freeze", 0)
        tab.settle()
        assert tab.status["paused"]


def test_the_game_can_choose_its_port_and_token():
    with started() as game:
        port = Tab(game.url).port
        taken = run(GAME, BRAIN, 1, 1000, port, status=1, input="")
        assert "cannot-debug" in taken.stderr and str(port) in taken.stderr, taken.stderr
    token = "My-own_token-" * 4 + "0123456789ab"
    with started(port=port, more=[token]) as game:
        assert game.url == f"http://127.0.0.1:{port}/?token={token}"
        assert [response.status for response in every_request(Tab(game.url))] == [200, 200, 202]


def test_a_bad_token_or_address_is_an_error():
    for more, word in (["short"], "token"), (["x" * 65], "token"), (["a&b" * 8], "token"), (["x" * 16, "here"], "address"):
        done = run(GAME, BRAIN, 1, 1000, 0, *more, status=1, input="")
        assert done.stderr.startswith("cannot-debug") and word in done.stderr, done.stderr


main(globals())
