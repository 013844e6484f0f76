"""Refresh static/vendor/ from npm. Run it after changing a version or an icon here."""

import json
import re
import shutil
import subprocess
import tarfile
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENDOR = ROOT / "static" / "vendor"

BOOTSTRAP = "bootstrap@5.3.9"
IDIOMORPH = "idiomorph@0.8.0"
FONT = "@fontsource/libertinus-serif@5.3.0"
ICONS = "@iconify-json/game-icons@1.2.4"

FONT_STYLES = ("400", "400-italic", "700")
# The licence wants each artist named, and the package leaves them out. game-icons.net has them.
ICONS_BY_ARTIST = {
    "Delapouite": (
        "arm-bandage armor-punch charging-bull dice-twenty-faces-twenty enrage high-punch "
        "jump-across kimono knocked-out-stars push shield-bash"
    ),
    "Lorc": (
        "beams-aura bleeding-wound broken-bone coma crossed-swords foot-trip grab hammer-drop "
        "lob-arrow mailed-fist pierced-body shield-reflect spears sprint sword-break sword-clash "
        "sword-spin target-arrows thrown-knife"
    ),
    "Sbed": "falling weight-crush",
    "Skoll": "drop-weapon knockout mounted-knight",
}


class Package:
    def __init__(self, spec: str, scratch: str) -> None:
        command = ["npm", "pack", "--silent", spec]
        self.archive = Path(
            scratch, subprocess.check_output(command, cwd=scratch, text=True).strip()
        )

    def read(self, path: str) -> bytes:
        with tarfile.open(self.archive) as archive:
            member = archive.extractfile(f"package/{path}")
            assert member is not None
            return member.read()


def write(path: str, content: str | bytes) -> None:
    target = VENDOR / path
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_bytes(content.encode() if isinstance(content, str) else content)


def bootstrap(package: Package) -> None:
    css = package.read("dist/css/bootstrap.min.css").decode()
    # Django's manifest storage would look for the source map, which is not shipped.
    write("bootstrap/bootstrap.min.css", re.sub(r"/\*# sourceMappingURL=.*", "", css))
    write("bootstrap/LICENSE", package.read("LICENSE"))


def idiomorph(package: Package) -> None:
    write("idiomorph/idiomorph.min.js", package.read("dist/idiomorph.min.js"))
    write("idiomorph/LICENSE", package.read("LICENSE"))


def font(package: Package) -> None:
    css = "\n".join(package.read(f"{style}.css").decode() for style in FONT_STYLES)
    css = re.sub(r", url\([^)]+\.woff\) format\('woff'\)", "", css)
    for name in re.findall(r"url\(\./(files/[^)]+)\)", css):
        write(f"libertinus-serif/{name}", package.read(name))
    write("libertinus-serif/font.css", css)
    write("libertinus-serif/LICENSE", package.read("LICENSE"))


def icons(package: Package) -> None:
    drawings = json.loads(package.read("icons.json"))["icons"]
    for name in " ".join(ICONS_BY_ARTIST.values()).split():
        svg = '<svg xmlns="http://www.w3.org/2000/svg" id="icon" viewBox="0 0 512 512">'
        write(f"game-icons/{name}.svg", f"{svg}{drawings[name]['body']}</svg>\n")
    write(
        "game-icons/LICENSE",
        "Icons from https://game-icons.net, shown in other colours.\n"
        "Licensed under Creative Commons Attribution 3.0:\n"
        "https://creativecommons.org/licenses/by/3.0/\n\n"
        + "".join(f"Made by {artist}: {names}\n" for artist, names in ICONS_BY_ARTIST.items()),
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        packages = [Package(spec, scratch) for spec in (BOOTSTRAP, IDIOMORPH, FONT, ICONS)]
        shutil.rmtree(VENDOR, ignore_errors=True)
        for copy, package in zip((bootstrap, idiomorph, font, icons), packages, strict=True):
            copy(package)


if __name__ == "__main__":
    main()
