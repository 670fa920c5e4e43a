# SPDX-License-Identifier: GPL-2.0
"""make site: the handout's pages as a web site, which so has no answers."""

import json
import os
import re
from pathlib import Path, PurePosixPath

from system import cache, host, packages

from . import handout, sources
from .exercises import LABS, STEPS

TARGET = host.ROOT / "build/site"
# A block of code is matched only so that it is left alone.
LINK = re.compile(r"^```.*?^```$|(?<=\]\()(?![a-z]+:|#)([^)#\s]+)", re.M | re.S)
LANGUAGES = {".c": "c", ".h": "c", ".py": "python", ".sh": "bash"}
SETTINGS = {
    "site_name": "/dev/sudoku",
    "use_directory_urls": False,
    "theme": {
        "name": "material",
        "font": False,  # it would come from another site
        "features": ["navigation.sections"],
    },
    "markdown_extensions": [
        "md_in_html",
        "pymdownx.highlight",
        "pymdownx.superfences",
        {"toc": {"permalink": True}},
    ],
}


def as_page(name: str, files: sources.Files) -> str:
    """A source file, or all the files of a folder."""
    text = f"# {name}\n"
    for path in (path for path in files if path == name or path.startswith(f"{name}/")):
        heading = "" if path == name else f"\n## {path.removeprefix(f'{name}/')}\n"
        language = LANGUAGES.get(PurePosixPath(path).suffix, "text")
        text += f"{heading}\n````{language}\n{files[path].decode()}````\n"
    return text


def pages(files: sources.Files) -> sources.Files:
    """The pages, their figures, and a page for each source file that they link to."""
    site = {name: content for name, content in files.items() if name.endswith(".svg")}
    for name in (name for name in files if name.endswith(".md")):
        folder = os.path.dirname(name)

        def relink(found: re.Match[str], folder: str = folder) -> str:
            if not found[1] or found[1].endswith((".md", ".svg")):
                return found[0]
            target = os.path.normpath(os.path.join(folder, found[1]))
            if any(path == target or path.startswith(f"{target}/") for path in files):
                site[f"source/{target}.md"] = as_page(target, files).encode()
            return os.path.relpath(f"source/{target}.md", folder or ".")

        text = LINK.sub(relink, files[name].decode())
        site[name] = text.replace("<details>", '<details markdown="1">').encode()
    return site


def menu(readme: str) -> list[object]:
    """The README's groups of pages, with the steps and the labs."""
    groups: list[object] = [{"Start": "README.md"}]
    for group, links in re.findall(r"^\| (.*?) \| (\[.*) \|$", readme, re.M):
        entries = re.findall(r"\[(.*?)\]\((.*?\.md)\)", links)
        groups.append({group: [{title[0].upper() + title[1:]: page} for title, page in entries]})
    for at, title, exercises in ((2, "Steps", STEPS), (3, "Labs", LABS)):
        entries = [(f"{each.number}. {each.title}", each.folder) for each in exercises]
        groups.insert(at, {title: [{text: f"{folder}/README.md"} for text, folder in entries]})
    return groups


def build(files: sources.Files, target: Path) -> None:
    packages.require("mkdocs", "mkdocs-material")
    with cache.scratch() as folder:
        sources.write(pages(files), folder / "docs")
        settings = SETTINGS | {"nav": menu(files["README.md"].decode())}
        (folder / "mkdocs.yml").write_text(json.dumps(settings))  # JSON is YAML too
        host.run(["mkdocs", "build", "--strict", "--site-dir", target], cwd=folder)


def main() -> int:
    build(handout.contents(), TARGET)
    print(f"The site is in {sources.short(TARGET)}/. To read and search it on this machine:")
    print(f"  python3 -m http.server --bind 127.0.0.1 --directory {sources.short(TARGET)}")
    return 0


if __name__ == "__main__":
    host.main(main)
