"""A tap is worked out while the finger is down. One that is never finished must leave no trace."""

import random

import pytest

from tests.rules.ambush.sample import book_bytes
from tests.tools.web import gallery, journeys
from tests.tools.web.finger import Finger
from tests.tools.web.handset import Handset

pytestmark = pytest.mark.rig

_WATCH = """
  window.noticed = { writes: 0, sounds: 0, locks: 0 };
  const count = (owner, call, what) => {
    const original = owner[call];
    owner[call] = function (...values) {
      noticed[what]++;
      return original.apply(this, values);
    };
  };
  count(IDBObjectStore.prototype, 'put', 'writes');
  count(OscillatorNode.prototype, 'start', 'sounds');
  count(navigator.wakeLock, 'request', 'locks');
"""
# So that a rehearsal outlasts a test's checks on a slow machine.
_PATIENT = """
  const wait = setTimeout;
  window.setTimeout = (work, delay) => wait(work, delay === 1000 ? 60000 : delay);
"""
# Puts a finger on each of a few buttons, and gives how many of them had a screen made ready.
_HESITATE = """async (picks) => {
  await new Promise((next) => setTimeout(next, 40));
  const buttons = document.querySelectorAll('#screen button');
  return picks.filter((pick) => {
    buttons[buttons.length - 1 - (pick % buttons.length)].dispatchEvent(new PointerEvent('pointerdown'));
    return document.querySelector('.next');
  }).length;
}"""
# The runtime and its files with no firmware running. `rehearse(code)` runs Python and rewinds it.
_BARE = """async () => {
  const load = (name) => import(document.querySelector('script').src.replace('main', name));
  window.python = await (await load('firmware')).loadRuntime();
  window.disk = new (await load('disk')).Disk(python.FS, { read: async () => [], write: async () => {} });
  await disk.mount('/umpire');
  window.rehearse = (code) => {
    const [rewind, endFiles] = [python.checkpoint(), disk.checkpoint()];
    python.runPython(code);
    const reached = python.globals.get('seen');
    endFiles(true);
    rewind();
    return reached;
  };
}"""
_MEDDLING = """
import gc, os, random
def listed(path):
    if os.stat(path)[0] & 0x4000:
        return {name: listed(path + '/' + name) for name in sorted(os.listdir(path))}
    with open(path) as stream:
        return stream.read()
def write(path, mode):
    with open(path, mode) as stream:
        stream.write(str(random.getrandbits(20)))
def meddle(seed):
    random.seed(seed)
    place = lambda: '/umpire/test/' + '/'.join([random.choice('ab') for _ in range(random.randint(1, 2))])
    calls = [os.mkdir, os.rmdir, os.remove, lambda path: os.rename(path, place())]
    calls += [lambda path: write(path, 'w'), lambda path: write(path, 'a')]
    for _ in range(12):
        try:
            random.choice(calls)(place())
        except OSError:
            pass
os.mkdir('/umpire/test')
"""


class Hesitant(Handset):
    chance = None
    prepared = 0

    def tap_at(self, x, y):
        picks = [0, 1, self.chance.randrange(100)]  # the last two are most often the main button and Undo
        self.prepared += self.page.evaluate(_HESITATE, picks)
        super().tap_at(x, y)


@pytest.fixture
def bare(browser, server):
    page = gallery.stage(browser, server.url + "club/umpire/")
    page.evaluate(_BARE)
    return page


def run(page, code):
    """Gives what the Python left in `seen`."""
    return page.evaluate("(code) => (python.runPython(code), python.globals.get('seen'))", code)


def rest_on(handset, selector):
    """Leaves a finger on the button, and gives the screen that is made ready."""
    handset.wait_for_rest()
    box = handset.page.locator(selector).bounding_box()
    handset.send_touch("touchStart", [{"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}])
    return handset.page.wait_for_selector(".next", state="attached")


@pytest.mark.parametrize("name", ["club_game", "ambush"])
def test_a_hesitant_finger_plays_the_same_game(name, context, server, tmp_path):
    finger = Finger(tmp_path / "twin", journeys.SEED)
    journeys.ALL[name](finger)
    handset = Hesitant(context, f"{server.url}club/umpire/?seed={journeys.SEED}")
    handset.chance = random.Random(1)
    handset.offer(tmp_path / "booklet.book", book_bytes())
    handset.says("#outcome", "has its book")
    handset.page.tap("#close-files")
    assert handset.follow(finger).state() == finger.state()
    assert handset.prepared > 10
    handset.reload()
    assert handset.state() == finger.state() and len(handset.kept()) == 2
    assert handset.faults == []


def test_nothing_is_shown_stored_or_heard_until_the_finger_lifts(context, url, finger):
    context.add_init_script(_WATCH + _PATIENT)
    handset = Handset(context, url).follow(finger.tap("Settings").set("Sound", "on").home())
    page = handset.page
    rest_on(handset, "#screen [data-row='Dice tray']")
    assert page.evaluate("noticed.locks") == 0
    handset.send_touch("touchEnd", [])
    handset.catch_up(finger.tap("Dice tray")).follow(finger.home().corinth())
    handset.wait_for_rest()
    picture, before = (
        page.screenshot(clip={"x": 0, "y": 0, "width": 390, "height": 770}),
        page.evaluate("noticed"),
    )
    tree = handset.devtools.send("Accessibility.getFullAXTree")["nodes"]
    ready = rest_on(handset, "#screen .primary")
    assert page.screenshot(clip={"x": 0, "y": 0, "width": 390, "height": 770}) == picture
    spoken = lambda nodes: [node.get("name", {}).get("value") for node in nodes if not node["ignored"]]  # noqa: E731
    assert set(spoken(handset.devtools.send("Accessibility.getFullAXTree")["nodes"])) <= set(spoken(tree))
    assert page.evaluate("noticed") == before
    handset.send_touch("touchEnd", [])
    handset.catch_up(finger.go()).follow(finger)
    assert ready.evaluate(
        "(screen) => screen === document.querySelector('#screen')"
    )  # nothing was done twice
    assert all(page.evaluate("noticed")[what] > before[what] for what in ("writes", "sounds"))
    assert handset.state() == finger.state()


@pytest.mark.parametrize("ending", ["slides off", "opens Files", "loses the tab"])
def test_a_press_that_is_no_tap_leaves_the_game_as_it_was(ending, context, url, finger):
    handset = Handset(context, url).follow(finger.corinth())
    rest_on(handset, "#screen .primary")
    if ending == "loses the tab":
        handset.page.close()
        handset = Handset(context, url).catch_up(finger.restart())
    else:
        handset.send_touch("touchCancel", [])
    if ending == "opens Files":
        handset.page.dispatch_event("#screen .open-files", "click")
    else:
        handset.page.wait_for_selector(".next", state="detached")
    assert handset.state() == finger.state()
    assert handset.follow(finger.go()).state() == finger.state()


def test_a_long_press_is_still_one_tap(context, url, finger):
    handset = Handset(context, url).follow(finger.corinth())
    rest_on(handset, "#screen .primary")
    handset.page.wait_for_selector(".next", state="detached")
    handset.send_touch("touchEnd", [])
    assert handset.catch_up(finger.go()).follow(finger).state() == finger.state()


def test_a_doubled_end_phase_is_timed_from_the_lifting_of_a_slow_finger(context, url, finger):
    context.add_init_script("window.now = 0; performance.now = () => now;" + _PATIENT)
    handset = Handset(context, url).follow(finger.corinth().phase().home())
    handset.page.evaluate("now += 5000")
    rest_on(handset, "#screen [data-action=x]")
    handset.page.evaluate("now += 450")
    handset.send_touch("touchEnd", [])
    handset.catch_up(finger.phase()).follow(finger.home()).wait_for_rest()
    handset.page.evaluate("now += 200")
    handset.touch("#screen [data-action=x]")
    handset.wait_for_rest()
    assert handset.state() == finger.state()


def test_a_finger_that_was_down_on_another_screen_taps_nothing(context, url, finger):
    handset = Handset(context, url).follow(finger.corinth().phase().home())
    rest_on(handset, "#screen [data-action=x]")
    handset.page.keyboard.press("y")
    handset.says("#screen h1", "Menu")
    handset.page.evaluate("window.sent = 0; addEventListener('click', () => sent++)")
    handset.send_touch("touchEnd", [])
    handset.page.wait_for_function("() => sent")
    handset.wait_for_rest()
    handset.says("#screen h1", "Menu")
    assert handset.state() == finger.state()


def test_a_rewind_undoes_any_change_to_the_files(bare):
    look = "\nseen = str(sorted([(name, str(listed('/umpire/test/' + name))) for name in os.listdir('/umpire/test')]))"
    run(bare, _MEDDLING + look)
    changed = 0
    for seed in range(60):
        before = run(bare, f"meddle({seed})" + look)
        bare.evaluate("disk.save()")
        changed += bare.evaluate("rehearse", f"meddle({seed + 1000})" + look) != before
        assert run(bare, look) == before and not bare.evaluate("disk.changed")
    assert changed > 30


def test_a_rewind_reopens_a_closed_file_and_undoes_the_growth_of_the_heap(bare):
    run(bare, "print('abcdef', file=(book := open('/umpire/book', 'w+')))\nbook.seek(2)\nseen = kept = 'old'")
    bare.evaluate("disk.save()")
    code = (
        "seen = book.read(3)\nbook.close()\nopen('/lib/new', 'w')\nkept = [bytes(1 << 20) for _ in range(24)]"
    )
    for _ in range(2):
        assert bare.evaluate("rehearse", code) == "cde"
    assert (
        run(bare, "import gc\ngc.collect()\nseen = kept + book.read(2) + str(len(bytes(5 << 20)))")
        == "oldcd5242880"
    )
