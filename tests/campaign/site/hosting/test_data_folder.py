import os

from campaign.site.cleanup import clean_up


def test_the_sweep_takes_an_old_upload_and_leaves_one_in_use(settings, tmp_path, db):
    settings.DATA = tmp_path
    (tmp_path / "tmp").mkdir()
    old, new = tmp_path / "tmp/a.upload.json", tmp_path / "tmp/b.upload.json"
    old.touch()
    new.touch()
    os.utime(old, (0, 0))
    clean_up()
    assert list((tmp_path / "tmp").iterdir()) == [new]
