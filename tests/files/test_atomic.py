import errno
import os
import sys
from pathlib import Path

import pytest

from margin_gui.core.errors import InputError
from margin_gui.files.disk import write_atomically

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions and links")


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "work.margin"
    path.write_bytes(b"old")
    return path


@pytest.mark.parametrize(
    ("owner", "call", "code", "cause"),
    [
        (os, "fsync", errno.ENOSPC, "the disk is full"),
        (Path, "open", errno.EROFS, "the disk is read-only"),
        (Path, "replace", errno.EACCES, "permission is denied"),
    ],
)
def test_a_failure_leaves_the_old_file_and_nothing_else(old, monkeypatch, owner, call, code, cause):
    def fail(*_):
        raise OSError(code, os.strerror(code))

    with monkeypatch.context() as patch:
        patch.setattr(owner, call, fail)
        with pytest.raises(InputError, match=f"work.margin could not be written: {cause}"):
            write_atomically(old, b"new")
    assert old.read_bytes() == b"old"
    assert list(old.parent.iterdir()) == [old]


def test_a_missing_folder_and_a_folder_are_named(tmp_path):
    with pytest.raises(InputError, match="no such file or folder"):
        write_atomically(tmp_path / "nowhere" / "a", b"")
    with pytest.raises(InputError, match="could not be written: it is a folder"):
        write_atomically(tmp_path, b"")


@posix_only
def test_a_link_and_the_permissions_survive(old):
    old.chmod(0o640)
    link = old.with_name("link")
    link.symlink_to(old)
    write_atomically(link, b"new")
    assert link.is_symlink()
    assert old.read_bytes() == b"new"
    assert old.stat().st_mode & 0o777 == 0o640


def test_a_protected_file_is_not_replaced(old, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)  # An administrator may write to anything.
    with pytest.raises(InputError, match="permission is denied"):
        write_atomically(old, b"new")
    assert old.read_bytes() == b"old"
