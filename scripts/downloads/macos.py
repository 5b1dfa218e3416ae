"""What makes a folder a Mac app: its property list, launcher and icon."""

import plistlib
from pathlib import Path

from lanhearts import __version__
from lanhearts.net.discovery import mdns
from scripts.downloads import icons
from scripts.downloads.program import write
from scripts.downloads.targets import FILES, MACOS, Target

_WHY_THE_NETWORK = {
    "en": "Hearts looks for the other laptops and phones in your home, to play with them.",
    "hy": "Հարթսը փնտրում է տանդ մյուս համակարգիչներն ու հեռախոսները, որ միասին խաղաք։",
}


def add_launchers(target: Target, root: Path) -> None:
    about = {
        "CFBundleName": "Hearts",
        "CFBundleDisplayName": "Hearts",
        "CFBundleIdentifier": "app.lanhearts.hearts",
        "CFBundleExecutable": "Hearts",
        "CFBundleIconFile": "Hearts.icns",
        "CFBundlePackageType": "APPL",
        "CFBundleInfoDictionaryVersion": "6.0",
        "CFBundleDevelopmentRegion": "en",
        "CFBundleShortVersionString": __version__,
        "CFBundleVersion": __version__,
        "LSApplicationCategoryType": "public.app-category.card-games",
        # A script has no architecture of its own, and without this macOS may ask for Rosetta.
        "LSArchitecturePriority": ["arm64" if target.machine == "arm64" else "x86_64"],
        "LSMinimumSystemVersion": MACOS,
        "NSHighResolutionCapable": True,
        "NSLocalNetworkUsageDescription": _WHY_THE_NETWORK["en"],
        "NSBonjourServices": [mdns.SERVICE.removesuffix(".local.")],
    }
    write(root / "Contents/Info.plist", plistlib.dumps(about))
    write(root / "Contents/PkgInfo", b"APPL????")
    write(root / "Contents/MacOS/Hearts", (FILES / "macos.sh").read_bytes(), executable=True)
    write(root / "Contents/Resources/Hearts.icns", icons.icns())
    for language, why in _WHY_THE_NETWORK.items():
        strings = f'"NSLocalNetworkUsageDescription" = "{why}";\n'.encode("utf-16")
        write(root / f"Contents/Resources/{language}.lproj/InfoPlist.strings", strings)
