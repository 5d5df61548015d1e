"""python -m solver._site.builder, at the top of a checkout, writes build/site."""

import shutil
from pathlib import Path

from solver._site.builder import engine, pages, tools

if __name__ == "__main__":  # Cython's worker processes may import this file
    tools.fetch()
    tools.WORK.mkdir(parents=True, exist_ok=True)
    engine.try_out(packed := engine.archive())
    files, folder = pages.site_files(packed), Path("build", "site")
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for name, data in files.items():
        (folder / name).write_bytes(data)
    print(f"The site is in {folder}. To try it: python3 -m http.server -b 127.0.0.1 -d {folder}")
