"""Every file of the site, around the engine's archive."""

import base64
import hashlib
import json
from pathlib import Path

from pisti_fast._base.language import LANGUAGES
from pisti_fast._records.store import MemoryStore
from solver._app.app import App
from solver._app.rendering import page_files, render
from solver._runtime.version import VERSION
from solver._site.builder import tools
from solver._site.builder.licences import licences
from solver._site.builder.scripts import SCRIPTS, bundle

_EARLY = ("/", "/rules")  # shown while the engine loads
_GREEN = "#17603f"  # the icon's
_ICON_SIZES = (192, 512)
_DRAW = """
const [svg, value, background] = JSON.parse(fs.readFileSync(0));
const resvg = require("@resvg/resvg-wasm");
resvg.initWasm(fs.readFileSync(require.resolve("@resvg/resvg-wasm/index_bg.wasm"))).then(() => {
  const picture = new resvg.Resvg(svg, { fitTo: { mode: "width", value }, background }).render();
  console.log(Buffer.from(picture.asPng()).toString("base64"));
});
"""


def site_files(engine: bytes) -> dict[str, bytes]:
    parts = page_files("versions", "site") | {
        "support.js": Path("solver", "_app", "scripts", "support.js").read_bytes(),
        "worker.js": bundle("worker.js"),
        "engine.xz": engine,
    }
    files = app_files(parts) | {
        "service-worker.js": bundle("service-worker.js"),
        "pisti.mjs": bundle("module.js", is_module=True, ENGINE=_hashed("engine.xz", engine)),
        "pisti.d.mts": (SCRIPTS / "pisti.d.mts").read_bytes(),
        "licences.txt": licences().encode("utf-8-sig"),
        "manifest.json": _manifest(),
    }
    return files | {f"icon-{size}.png": _png(parts["icon.svg"], size) for size in _ICON_SIZES}


def app_files(parts: dict[str, bytes]) -> dict[str, bytes]:
    """The page and its parts. Each is named for its content, so no page gets another version's."""
    names = {name: _hashed(name, data) for name, data in parts.items()}
    app = App(MemoryStore())
    site = {
        "digests": {names[name]: _integrity(data) for name, data in parts.items()},
        "worker": names["worker.js"],
        "engine": names["engine.xz"],
        "engineBytes": len(parts["engine.xz"]),
        "early": {
            language: {
                address: app.respond({"address": address, "preferences": {"language": language}})
                for address in _EARLY
            }
            for language in LANGUAGES
        },
    }
    context = {"files": names, "site": site}
    site["version"] = f"{VERSION}-{_digest(render('site', context).encode())}"
    page = render("site", context)
    return {names[name]: data for name, data in parts.items()} | {"index.html": page.encode()}


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:10]


def _hashed(name: str, data: bytes) -> str:
    return name.replace(".", f"-{_digest(data)}.")


def _integrity(data: bytes) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(data).digest()).decode()}"


def _manifest() -> bytes:
    icons = [
        {"src": f"icon-{size}.png", "sizes": f"{size}x{size}", "purpose": purpose}
        for size in _ICON_SIZES
        for purpose in ("any", "maskable")
    ]
    look = {"display": "standalone", "background_color": _GREEN, "theme_color": _GREEN}
    return json.dumps({"name": "Pişti", "start_url": ".", **look, "icons": icons}).encode()


def _png(svg: bytes, size: int) -> bytes:
    """A phone rounds the corners itself, and may cut off all but a circle of 80%."""
    roomy = svg.decode().replace('viewBox="0 0 32 32"', 'viewBox="-2 -2 36 36"')
    return base64.b64decode(tools.run("node", "-e", _DRAW, text=json.dumps([roomy, size, _GREEN])))
