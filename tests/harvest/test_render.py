import socket
from collections import Counter
from contextlib import closing
from ipaddress import ip_network

import pytest

from pagecomb.harvest.errors import Dropped
from pagecomb.harvest.fetch import Fetcher
from pagecomb.harvest.labels import label_page
from pagecomb.harvest.render import Renderer
from pagecomb.harvest.settings import Settings
from pagecomb.page import read_page
from pagecomb.training.corpus import examples
from tests.harvest import pages

SETTINGS = Settings(delay=0, timeout=120, allow=(ip_network("127.0.0.1"),))


@pytest.fixture(scope="module")
def renderer():
    with closing(Renderer(SETTINGS, Fetcher(SETTINGS).resource)) as renderer:
        yield renderer


def typed(content_type, body):
    return lambda request: request.reply(200, body, Content_Type=content_type)


def test_a_page_reaches_no_address_that_the_guard_refuses(renderer, serve):
    inner = serve({}, host="127.0.0.2")
    with socket.socket(type=socket.SOCK_DGRAM) as stun:
        stun.bind(("127.0.0.2", 0))
        stun.setblocking(False)
        site = serve({"/hop.js": lambda request: request.reply(302, Location=inner.url), "/robots.txt": ""})
        html = f"""<link rel=preconnect href={inner.url}><link rel=stylesheet href={inner.url}/s.css>
            <p>Here</p><img src={inner.url}/i><iframe src={inner.url}/f></iframe><script src=/hop.js></script>
            <script>
              fetch("{inner.url}/x"); navigator.sendBeacon("{inner.url}/b"); new EventSource("{inner.url}/e");
              new WebSocket("{inner.url.replace("http", "ws")}"); window.open("{inner.url}/w");
              new Worker(URL.createObjectURL(new Blob(['fetch("{inner.url}/k")'])));
              const peer = new RTCPeerConnection({{iceServers: [{{urls: "stun:127.0.0.2:{stun.getsockname()[1]}"}}]}});
              peer.createDataChannel("d"); peer.setLocalDescription();
              document.querySelector("p").append(" and done");
            </script>"""
        assert read_page(renderer.render(f"{site.url}/", html).capture).text == "Here and done"
        assert site.times("/hop.js")
        assert inner.connections == 0
        with pytest.raises(BlockingIOError):
            stun.recv(100)


def test_a_page_that_hangs_costs_only_itself(renderer, serve, monkeypatch):
    url = serve({}).url
    with monkeypatch.context() as patch, pytest.raises(Dropped, match="too slow to render"):
        patch.setattr(renderer, "_settings", Settings(timeout=2))
        renderer.render(url, "<p>Busy</p><script>for (;;);</script>")
    assert read_page(renderer.render(url, "<p>Next</p>").capture).text == "Next"


def test_labels_in_invisible_and_zero_size_elements_are_dropped(renderer, serve):
    item = pages.event(1)
    style = "<style>.where { font-size: 0 } main p:last-child { display: none }</style>"
    capture = renderer.render(serve({}).url, pages.page(pages.event_body(item), item, head=style)).capture
    counts = Counter()
    (event,) = label_page(read_page(capture), counts)["events"]
    assert (event["name"], event["location"], event["description"]) == (item["name"], None, None)
    assert +counts == {"kept": 2, "zero-size element": 1, "invisible element": 1}


def test_a_scripted_page_is_harvested_with_its_layout(serve, spawn, tmp_path):
    item = pages.recipe(1)
    head = "<link rel=stylesheet href=/style.css><script defer src=/app.js></script><script src=/private.js></script>"
    script = "fetch('/data').then(r => r.text()).then(t => document.querySelector('main').innerHTML = t)"
    site = serve({
        "/": pages.page("", item, head=head),
        "/robots.txt": "User-agent: *\nDisallow: /private",
        "/style.css": typed("text/css", "h1 { font-size: 40px; color: rgb(200, 0, 0) }"),
        "/app.js": typed("text/javascript", script),
        "/data": pages.recipe_body(item),
    })  # fmt: skip
    (tmp_path / "urls.txt").write_text(site.url)
    options = "--render --allow 127.0.0.1 --delay 0 --timeout 120 --workers 1"
    assert spawn("pagecomb", "harvest", tmp_path / "urls.txt", "--out", tmp_path, *options.split()).wait() == 0
    (example,) = examples(tmp_path, "recipes")
    layout = example.page().tagged("h1")[0].layout
    assert (layout.font_size, layout.color) == (40, "rgb(200, 0, 0)")
    assert example.label["recipes"][0]["ingredients"] == item["recipeIngredient"]
    assert not site.times("/private.js")
