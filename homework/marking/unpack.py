"""Copy the downloads, with each zip as a folder of the same name."""

import os
import shutil
import time
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

CLUTTER = (".", "__MACOSX", "Thumbs.db", "desktop.ini")


def open_archive(archive: Path, folder: Path) -> list[str]:
    """Unpack all that can be, with its dates. Return the members that cannot, or "" for all."""
    failed = []
    try:
        with zipfile.ZipFile(archive) as zipped:
            for member in zipped.infolist():
                try:
                    date = time.mktime((*member.date_time, 0, 0, -1))
                    os.utime(zipped.extract(member, folder), (date, date))
                except Exception:  # damage, a password or an unknown compression
                    failed.append(member.filename.lstrip("/"))
    except Exception:
        return [""]
    return failed


def unpack(source: Path, target: Path) -> list[Path]:
    """Copy `source` to `target`. Return the paths of what could not be unpacked."""
    if source.is_dir():
        target.mkdir(exist_ok=True)
        children = [child for child in source.iterdir() if not child.name.startswith(CLUTTER)]
        return [path for child in children for path in unpack(child, target / child.name)]
    if source.suffix.lower() == ".zip":
        with TemporaryDirectory() as folder:
            failed = [target / name for name in open_archive(source, Path(folder))]
            return failed + unpack(Path(folder), target)
    try:
        shutil.copyfile(source, target)
        os.utime(target, (source.stat().st_mtime,) * 2)
    except OSError:
        return [target]
    return []
