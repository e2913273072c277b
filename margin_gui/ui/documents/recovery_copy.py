"""A copy of an unsaved scene or lesson on the disk. Its lock tells a living window's copy from one left by a kill."""

import shutil
import uuid
import zlib
from contextlib import suppress
from pathlib import Path
from typing import TypeAlias

import msgspec
from PySide6.QtCore import QLockFile, QSysInfo, QUrl

from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr
from margin_gui.core.steps import Steps
from margin_gui.files.disk import cause_of, naming, write_atomically
from margin_gui.files.scenes.scene_file import decode_json, read_document, write_document
from margin_gui.lessons.draft import Draft
from margin_gui.ui.state.history import Origin, Work
from margin_gui.ui.state.preferences import preferences

Unsaved: TypeAlias = Work | Draft


class Label(msgspec.Struct):
    """The file's first line. The work follows in the same file, so that the two cannot disagree."""

    name: str
    path: str | None
    stamp: str
    is_lesson: bool = False


def recovery_folder() -> Path:
    return Path(preferences().fileName()).with_name("recovery")


class RecoveryCopy:
    def __init__(self, name: str | None = None) -> None:
        self._folder = recovery_folder() / (name or uuid.uuid4().hex)
        self.file = self._folder / "work"
        # Only its own machine can tell that a lock is stale. So another's copy, as in a roaming profile, counts as
        # abandoned, and a second lock keeps this machine's windows from offering it twice.
        lock = Path(f"{self._folder}.lock")
        self.is_foreign = _is_from_another_machine(lock)
        self._lock = QLockFile(f"{self._folder}.{_machine_tag()}.lock" if self.is_foreign else str(lock))
        self._lock.setStaleLockTime(0)  # stale when its process is gone, and never by age

    def claim(self) -> bool:
        return self._lock.isLocked() or self._lock.tryLock(0)

    def release(self) -> None:
        self._lock.unlock()

    def discard(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)
        self.release()
        if self.is_foreign:
            with suppress(OSError):
                Path(f"{self._folder}.lock").unlink()

    def adopted(self) -> "RecoveryCopy":
        """This window's copy from now on. Another machine's gets a new name, since its window may still be open."""
        if not self.is_foreign:
            return self
        own = RecoveryCopy()
        own.claim()
        try:
            self._folder.rename(own._folder)
        except OSError:
            own.release()
            return self
        self.discard()
        return own

    def write(self, work: Unsaved | None) -> Steps[None]:
        """None removes the copy."""
        if work is None:
            self.discard()
            return
        origin, content = yield from _encoded(work)
        try:
            self._folder.parent.mkdir(parents=True, exist_ok=True)
            self.claim()
            self._folder.mkdir(mode=0o700, exist_ok=True)
        except OSError as error:
            raise InputError(
                tr("{file} could not be written: {cause}.", file=self.file, cause=cause_of(error))
            ) from error
        # A file's name need not be valid Unicode, which JSON must be.
        name = origin.name.encode(errors="replace").decode()
        label = Label(name, origin.path.as_uri() if origin.path else None, origin.stamp, isinstance(work, Draft))
        write_atomically(self.file, msgspec.json.encode(label) + b"\n" + content)

    def label(self) -> Label:
        """A damaged one is blank. Reading the copy tells what is wrong, and it can still be discarded."""
        try:
            with naming(self.file), self.file.open("rb") as stream:
                return decode_json(stream.readline(1 << 16), Label)
        except InputError:
            return Label("", None, "")

    def read(self) -> Steps[Unsaved]:
        with naming(self.file):
            first_line, _, content = self.file.read_bytes().partition(b"\n")
            label = decode_json(first_line, Label)
            path = Path(QUrl(label.path).toLocalFile()) if label.path else None
            if label.is_lesson:
                from margin_gui.lessons.lesson import read_draft

                return Draft((yield from read_draft(content)), None, path, label.stamp)
            return Work((yield from read_document(content)), Origin(label.name, path, stamp=label.stamp))


def _machine() -> tuple[bytes, bytes]:
    return QSysInfo.machineHostName().encode(), bytes(QSysInfo.machineUniqueId().data())


def _machine_tag() -> str:
    return f"{zlib.crc32(b' '.join(_machine())):08x}"


def _is_from_another_machine(lock: Path) -> bool:
    """As QLockFile decides it. Its lines are the process, the program, the host's name and the machine's id."""
    try:
        host, machine_id = [*lock.read_bytes().splitlines(), *[b""] * 4][2:4]
    except OSError:
        return False
    our_host, our_id = _machine()
    return machine_id != our_id if machine_id and our_id else host not in (b"", our_host)


def _encoded(work: Unsaved) -> Steps[tuple[Origin, bytes]]:
    if isinstance(work, Work):
        return work.origin, (yield from write_document(work.document))
    from margin_gui.lessons.lesson import write_draft

    return Origin(work.lesson.title.strip(), work.path, stamp=work.stamp), (yield from write_draft(work.lesson))


def abandoned_copies() -> list[RecoveryCopy]:
    """Those whose windows are gone, the newest first. They are not claimed."""
    found = []
    for name in {path.name.partition(".")[0] for path in recovery_folder().glob("[!.]*")}:
        copy = RecoveryCopy(name)
        if copy.claim():
            if copy.file.is_file():
                found.append((copy.file.stat().st_mtime, name, copy))
                copy.release()
            else:
                copy.discard()
    return [copy for *_, copy in sorted(found, reverse=True)]
