import json

import pytest

from perfect_play.delivery import DeliveryError
from perfect_play.delivery.copying import MANIFEST, place

A, B = "00_a.ipynb", "01_b.ipynb"


@pytest.fixture
def folder(tmp_path):
    """A learner's folder that holds the first edition of two lessons."""
    folder = tmp_path / "my lessons" / "课程"
    assert place(folder, edition(1)).added == [A, B]
    return folder


def edition(number):
    return [(name, f"{name} edition {number}".encode()) for name in (A, B)]


def contents(folder):
    return [(path.name, path.read_bytes()) for path in sorted(folder.glob("*.ipynb"))]


def test_an_upgrade_replaces_only_what_the_learner_left_alone(folder):
    (folder / A).write_bytes(b"my answers")
    for number in (2, 3):
        outcome = place(folder, edition(number))
        assert (outcome.kept, outcome.updated) == ([A], [B])
        assert contents(folder) == [(A, b"my answers"), edition(number)[1]]
    assert A in str(outcome) and "rename yours" in str(outcome)


def test_a_second_copy_rewrites_nothing(folder):
    before = {path: path.stat().st_ino for path in folder.iterdir()}
    assert place(folder, edition(1)).current == [A, B]
    assert {path: path.stat().st_ino for path in folder.iterdir()} == before


def test_deleting_a_lesson_gets_a_fresh_one(folder):
    (folder / A).unlink()
    assert place(folder, edition(1)).added == [A]
    assert contents(folder) == edition(1)


@pytest.mark.parametrize(
    "damage", [None, b"", b'{"format": 1, "fi', b"\xff\xfe\xfd", b"[]", b'{"format":1,"files":3}']
)
def test_without_a_manifest_edits_are_kept_and_the_rest_is_adopted(folder, damage):
    (folder / A).write_bytes(b"my answers")
    if damage is None:
        (folder / MANIFEST).unlink()
    else:
        (folder / MANIFEST).write_bytes(damage)
    assert place(folder, edition(1)).kept == [A]
    assert place(folder, edition(2)).updated == [B]
    assert (folder / A).read_bytes() == b"my answers"


def test_a_manifest_from_the_future_is_refused_and_left_alone(folder):
    assert json.loads((folder / MANIFEST).read_bytes())["format"] == 1
    (folder / MANIFEST).write_text('{"format": 2}')
    with pytest.raises(DeliveryError, match="newer"):
        place(folder, edition(2))
    assert contents(folder) == edition(1)
    assert (folder / MANIFEST).read_text() == '{"format": 2}'


def test_an_interrupted_upgrade_can_be_followed_by_another(folder):
    def interrupted():
        yield edition(2)[0]
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        place(folder, interrupted())
    assert place(folder, edition(3)).updated == [A, B]


def test_a_full_disk_leaves_whole_files_and_no_litter(folder, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(DeliveryError, match=f"{A}: No space left"):
        place(folder, edition(2))
    assert contents(folder) == edition(1)
    assert {path.name for path in folder.iterdir()} == {A, B, MANIFEST}


def test_links_are_neither_followed_nor_replaced(folder, tmp_path):
    (folder / A).rename(tmp_path / "moved")
    (folder / B).unlink()
    try:
        (folder / A).symlink_to(tmp_path / "moved")
        (folder / B).symlink_to(tmp_path / "nowhere")
    except OSError:
        pytest.skip("this account cannot make symbolic links")
    assert place(folder, edition(2)).kept == [A, B]
    assert (folder / A).is_symlink() and (folder / A).read_bytes() == edition(1)[0][1]
    assert not (tmp_path / "nowhere").exists()


def test_a_folder_with_a_lessons_name_is_kept(folder):
    (folder / A).unlink()
    (folder / A).mkdir()
    assert place(folder, edition(2)).kept == [A]
