"""Pack the installed package as a wheel, which needs neither its repository nor PyPI."""

import base64
import hashlib
from importlib.metadata import distribution
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

_INSTALLED = distribution("nnchap")
_PACKAGE = Path(__file__).parents[1]
_INFO = f"nnchap-{_INSTALLED.version}.dist-info"
NAME = f"nnchap-{_INSTALLED.version}-py3-none-any.whl"


def _contents() -> dict[str, bytes]:
    files = {
        path.relative_to(_PACKAGE.parent).as_posix(): path.read_bytes()
        for path in sorted(_PACKAGE.rglob("*"))
        if path.is_file() and path.parent.name != "__pycache__"
    }
    licences = [f"licenses/{name}" for name in _INSTALLED.metadata.get_all("License-File", [])]
    for name in ["METADATA", "WHEEL", *licences]:
        text = _INSTALLED.read_text(name)
        if text is None:
            raise FileNotFoundError(f"{_INFO} has no {name}. Install nnchap again, with pip.")
        files[f"{_INFO}/{name}"] = text.encode()
    return files


def _record(name: str, data: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
    return f"{name},sha256={digest},{len(data)}\n"


def write(folder: Path) -> None:
    files = _contents()
    record = "".join(_record(name, data) for name, data in files.items())
    files[f"{_INFO}/RECORD"] = f"{record}{_INFO}/RECORD,,\n".encode()
    with ZipFile(folder / NAME, "w") as wheel:
        for name, data in files.items():
            entry = ZipInfo(name)  # with a fixed date, so that the same files give the same wheel
            entry.external_attr = 0o100644 << 16
            wheel.writestr(entry, data, ZIP_DEFLATED)
