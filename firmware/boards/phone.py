"""The board that is a web page, on MicroPython's WebAssembly build.

The page calls `Phone.step` once for each slice of work. That build collects garbage only between such calls,
so nothing here runs for long. Files go to a file system in memory; after each step the page copies what changed
to the browser's storage, tells `Phone.stored` how that went, and only then shows the picture, or the
controls that `Phone.news` describes.
"""

import gc
import json

from firmware import games
from firmware.app import App
from firmware.board import TICKS_MASK, Board
from firmware.boards.phone_files import Files
from firmware.keypad import UNDO_HOLD_MS
from firmware.keys import NAMES, RELEASED, Y
from firmware.recovery import Recovery
from firmware.storage import files
from firmware.storage.settings import read_blob, write_blob
from firmware.ui.canvas.palette import RGB
from firmware.ui.screens.library import Library
from firmware.ui.view import remote
from firmware.ui.view.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from firmware.ui.canvas import Canvas
    from firmware.ui.view.shell import Scenario

_COLLECT_AFTER = 1024 * 1024  # bytes. The build's own 16 KB would put a collection into most taps.
_BRISK_MS = 15  # between steps, while a key may repeat or dice tumble
_CALM_MS = 250
_SHARED = ("rules", "storage", "ui.screens", "ui.tray", "ui.coc.setup")
_TRAY = "firmware.ui.tray"


class PhoneBoard(Board):
    """`page` has `entropy()` in hex, `date()`, `show()`, `light(level)`, `beep(hertz, milliseconds)`, `playing(bool)`,
    and `linger()`, which lets the picture reach the glass before the next step.
    """

    has_sound = True
    imports_files = True

    def __init__(self, page: "Any", canvas: "Canvas", root: str, seed: str) -> None:
        self.canvas = canvas
        self.root = root
        self.seed = seed.encode()
        self.now = 0
        self.change = 0
        self.trouble = ""  # why the browser has not stored the latest files
        self._page = page

    def key(self) -> int:
        change = self.change
        self.change = 0
        return change

    def ticks(self) -> int:
        return self.now

    def entropy(self) -> bytes:
        return bytes.fromhex(self._page.entropy())

    def date(self) -> str:
        return str(self._page.date())

    def show(self) -> None:
        self._page.show()

    def light(self, level: int) -> None:
        self._page.light(level)

    def beep(self, hertz: int, milliseconds: int) -> None:
        self._page.beep(hertz, milliseconds)


class _PhoneApp(App):
    """A write to memory always works, so the journal learns of the browser's trouble from the board."""

    changed = True  # since the page was last told what is on the screen
    rolled = False

    def refresh(self) -> None:
        self.changed = True
        super().refresh()

    def redraw(self) -> None:
        self.changed = True
        super().redraw()

    def rattle(self) -> None:
        super().rattle()
        if not self.painting:  # the page tumbles its own dice
            self.rolled = bool(self.renderer.spin)
            self.renderer.spin = 0

    def step(self) -> bool:
        if not self.painting:  # a banner stays until the next tap, so that nothing moves under a finger
            self._said = self.board.ticks()
        return super().step()

    def tap(self, verb: str, name: str = "", value: "Any" = None) -> None:
        """What `tools/web/page/touch.js` sends."""
        self.now = self.keypad.pressed = self.board.ticks()
        self.keypad.timing = (self.keypad.timing * 31 + self.now % 1009) & 0xFFFFFF
        self.banner.clear()
        self.redraw()
        if verb == "activate":
            remote.activate(self, name, value)
        elif verb == "set":
            remote.set_value(self, name, value)
        elif verb == "step":
            remote.step_value(self, name, value)
        elif verb == "act":
            remote.act(self, name, value)
        elif verb == "back" and len(self.screens) > 1:
            remote.act(self, "b")
        elif verb == "menu":
            self.toggle_menu()
        elif verb == "undo":
            self.undo()
        elif verb == "beside" and self.beside() and not self.game.agenda.question:
            self.go_home()
            remote.activate(self, name, value, self.beside())

    def beside(self) -> "Screen | None":
        """None among the screens that lead to another game."""
        away = [each for each in self.screens if isinstance(each, Library) or hasattr(each, "draft")]
        screen = self.home.beside() if self.session and not away else None
        if screen:
            screen.refresh()
        return screen

    def warn(self) -> None:
        self.session.journal.trouble = self.board.trouble  # type: ignore[attr-defined]
        super().warn()

    def _enter(self, folder: str, scenario: "Scenario | None", sure: bool = False) -> None:
        super()._enter(folder, scenario, sure)
        if self.session:
            _load_package("firmware.ui." + self.session.name)

    def lively(self) -> bool:
        """Whether a key may repeat or dice are tumbling."""
        return bool(self.keypad.held or self.renderer.spin)

    def retry(self) -> None:
        self._warned = ""  # the page tries again after every key, and its answer is to be shown
        self.refresh()


class Phone:
    """What the page calls. `given` is a folder of the table values that were built into the site."""

    def __init__(self, page: "Any", canvas: "Canvas", root: str, given: str, seed: str = "") -> None:
        self.board = PhoneBoard(page, canvas, root, seed)
        self.app: Any = None  # None while it waits for a key after repeated crashes
        self.files = Files(self)
        self._touch = self._wide = False
        self._beside = ""  # as last described, and then whether the page has yet to hear it
        self._beside_due = self._beside_new = False
        self._page = page
        self._playing = False
        self._jumped = 0
        self._recovery = Recovery(self.board)
        _offer_tables(given, root + "/tables")
        self._guarded(self._start)

    def step(self, now: int, change: str = "") -> int:
        """`change` is a key's name, with "-" before it on release, "undo", or a tap as a JSON list.

        Gives the ms until the next step.
        """
        if self._take(now, change):
            return _BRISK_MS if change else 0
        if self.app and self.app.lively():
            return _BRISK_MS
        return 0 if self._guarded(self._look_aside) or self._guarded(self._tidy) else _CALM_MS

    def _take(self, now: int, change: str) -> bool:
        board = self.board
        board.now = (now + self._jumped) & TICKS_MASK
        if change[:1] == "[":
            return self._guarded(lambda: self._tap(json.loads(change)))
        if change == "undo":
            self._take(now, NAMES[Y])
            self._jumped = (self._jumped + UNDO_HOLD_MS) & TICKS_MASK
            self._take(now, "")
            return self._take(now, "-" + NAMES[Y])
        if change:
            board.change = NAMES.index(change[1:]) + RELEASED if change[0] == "-" else NAMES.index(change)
        if self.app:
            return self._guarded(self.advance)
        if not 0 < board.key() < RELEASED:
            return False
        self._recovery.started = board.now
        return self._guarded(self._start)

    def stored(self, trouble: str) -> None:
        """How the latest copy to the browser's storage went: "" if it worked."""
        mended = self.board.trouble and not trouble
        self.board.trouble = trouble
        app = self.app
        if app and app.session and (mended or trouble):
            if mended:
                app.say("*Saved")
            app.warn()
            app.refresh()
            self._guarded(self.advance)

    def dress(self, touch: bool, wide: bool) -> None:
        """Whether the page shows controls or the handheld's picture, and whether it has room for a second pane."""
        self._touch = touch
        self._wide = wide
        if self.app:
            self.app.painting = not touch
            self.app.renderer.forget()
            self.app.refresh()
            self.settle()

    def news(self) -> str:
        """JSON: how deep the screens go and whether there is sound, with the `view` and `beside` if they are new."""
        app = self.app
        told: dict[str, object] = {"depth": 1}
        if app:
            told = {"depth": len(app.screens), "sound": app.setting("sound")}
        if self._touch and app and app.changed:
            self._guarded(lambda: self._describe(told))
        if self._touch and not self.app:
            told["stopped"] = self._recovery.notice
        if self._beside_new:
            self._beside_new = False
            return json.dumps(told)[:-1] + ', "beside": ' + self._beside + "}"
        return json.dumps(told)

    def restart(self, resume: bool) -> None:
        """Begin again, with the game last played or with none."""
        self._recovery.notice = ""
        self._recovery.resume = resume
        self._guarded(self._start)

    def settle(self) -> None:
        self._guarded(self.advance)

    def _tap(self, words: "list[Any]") -> bool:
        if not self.app:
            self._recovery.started = self.board.now
            return self._start()
        if not self.app.waiting:
            self.app.tap(*words)
        if self.app.waiting:  # its message is shown first
            self._page.linger()
            return True
        return self.advance()

    def _describe(self, told: "dict[str, object]") -> bool:
        app = self.app
        view = told["view"] = remote.describe(app)
        view["busy"] = bool(app.waiting)
        view["rolled"] = app.rolled
        view["undoes"] = bool(app.session) or type(app.screen).undo is not Screen.undo
        app.changed = app.rolled = False
        self._beside_due = True
        return True

    def _look_aside(self) -> bool:
        """The second pane follows the answer to a tap."""
        if not (self._beside_due and self.app):
            return False
        self._beside_due = False
        screen = self.app.beside() if self._wide else None
        beside = json.dumps(screen and remote.describe(self.app, screen))
        self._beside_new = beside != self._beside
        self._beside = beside
        return True

    def _start(self) -> bool:
        self.app = _PhoneApp(self.board, self._recovery.notice, self._recovery.resume)
        self.app.painting = not self._touch
        return self.advance()

    def advance(self) -> bool:
        app = self.app
        worked: bool = app.step()
        if self.board.change:  # the step went to drawing
            worked = app.step()
        if app.session and app.session.journal.trouble != self.board.trouble:  # a write has cleared it
            app.warn()
            app.refresh()
            app.step()
        if app.waiting:
            self._page.linger()
        in_tray = [screen for screen in app.screens if type(screen).__module__.startswith(_TRAY)]
        if self._playing != bool(app.session or in_tray):
            self._playing = not self._playing
            self._page.playing(self._playing)
        return worked

    def _tidy(self) -> bool:
        """Housekeeping comes straight after a tap's answer, when the next tap is furthest off."""
        return bool(self.app and self.app.session and self.app.session.journal.tidy())

    def _guarded(self, work: "Callable[[], bool]") -> bool:
        while True:
            try:
                return work()
            except Exception as error:
                self.app = None
                self.board.change = 0
                if not self._recovery.crashed(error):
                    return True
                work = self._start


def _offer_tables(given: str, tables: str) -> None:
    """Hand each to its game once, as a deploy does, so that a value changed on the phone since then stands."""
    for name in files.names(given):
        with open(given + "/" + name, "rb") as stream:
            cells = stream.read()
        receipt = tables + "/" + name + "-taken"
        if read_blob(receipt) != cells:
            write_blob(receipt, cells)
            files.write(tables + "/" + name, (cells,))


def _load_package(package: str) -> None:
    """All its compiled modules at once, so that no tap waits for one."""
    for name in files.names(str(games.module(package).__file__).rsplit("/", 1)[0]):
        if name.endswith(".mpy") and name[0] != "_":
            __import__(package + "." + name[:-4])


class _Page:
    """Looks each function up once. A look-up leaves a proxy in JavaScript, which the page could not rewind."""

    def __init__(self, page: "Any") -> None:
        self._whole = page
        for name in ("screen", "entropy", "date", "show", "light", "beep", "playing", "linger"):
            setattr(self, name, getattr(page, name))


def switch_on(page: "Any", root: str, given: str, seed: str) -> Phone:
    """Tells `page.screen` where the pixels are in the runtime's memory, and their colours as JSON."""
    from uctypes import addressof

    from firmware.boards.phone_canvas import PhoneCanvas

    gc.threshold(_COLLECT_AFTER)  # type: ignore[attr-defined]
    games.unload = lambda package: None  # memory is plentiful here, and importing is slow
    for package in _SHARED:
        _load_package("firmware." + package)
    canvas = PhoneCanvas()
    page = _Page(page)
    page.screen(addressof(canvas.pixels), json.dumps(RGB))
    return Phone(page, canvas, root, given, seed)
