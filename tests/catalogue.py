"""Compare the Turkish catalogue with the text that the source marks for translation.

python -m tests.catalogue            list what is missing, wrong or no longer used
python -m tests.catalogue --update   add empty entries for what is missing, and drop the unused
"""

import ast
import sys
from pathlib import Path
from string import Formatter

import click
from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po
from jinja2 import Environment
from jinja2.ext import extract_from_ast

from solver.cli.command import PLACEHOLDER
from solver.cli.program import COMMANDS, program

ROOT = Path(__file__).parents[1]
TURKISH = ROOT / "pisti_fast" / "locale" / "tr" / "LC_MESSAGES" / "pisti.po"
TEMPLATES = ROOT / "solver" / "_app" / "templates"
HEADER = rb"""# Turkish for pisti-fast. To find what is missing: python -m tests.catalogue
msgid ""
msgstr ""
"Project-Id-Version: pisti-fast\n"
"Language: tr\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\n"
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=utf-8\n"
"Content-Transfer-Encoding: 8bit\n"

"""
MARKERS = {"_": 1, "N_": 1, "Message": 1, "ngettext": 2}  # how many arguments are text


def marked_in(source):
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        texts = call.args[: MARKERS.get(getattr(call.func, "id", None), 0)]
        assert not any(isinstance(text, ast.JoinedStr) for text in texts), ast.unparse(call)
        if texts and all(isinstance(text, ast.Constant) for text in texts):
            yield texts[0].value if len(texts) == 1 else tuple(text.value for text in texts)


def marked():
    """Each text (a pair, if it has a plural) and the first file that has it, in source order."""
    files = [
        file for top in ("pisti_fast", "solver") for file in sorted(ROOT.glob(f"{top}/**/*.py"))
    ]
    found = {}
    for file in files:
        for text in marked_in(file.read_text("utf-8")):
            found.setdefault(text, file.relative_to(ROOT).as_posix())
    for file in sorted(TEMPLATES.rglob("*.html")):
        template = Environment().parse(file.read_text("utf-8"))
        for _line, _marker, text in extract_from_ast(template, ("_", "N_")):
            if text:
                found.setdefault(text, file.relative_to(ROOT).as_posix())
    context = click.Context(program, **program.context_settings)
    commands = {f"commands/{name}": program.get_command(context, name) for name in COMMANDS}
    for name, command in {"__init__": program, **commands}.items():
        shown = [param for param in command.params if not getattr(param, "hidden", False)]
        options = [param for param in shown if isinstance(param, click.Option)]
        usage = command.collect_usage_pieces(context)
        usage += [option.get_help_record(context)[0] for option in options]
        texts = [command.short_help, *command.paragraphs(), *(option.help for option in options)]
        for text in filter(None, texts + PLACEHOLDER.findall(" ".join(usage))):
            found.setdefault(text, f"solver/cli/{name}.py")
    return found


def translations():
    with TURKISH.open("rb") as stream:
        return read_po(stream, abort_invalid=True)


def fields(text):
    return {(name, spec) for _text, name, spec, _how in Formatter().parse(text) if name is not None}


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def faults(texts, catalogue):
    """A line for each text that would not be shown in sound Turkish, and each unused entry."""
    for text, file in texts.items():
        entry = catalogue.get(forms(text)[0])
        if entry is None or entry.fuzzy or not all(forms(entry.string)):
            yield f"missing, from {file}: {text!r}"
        elif any(fields(form) != fields(forms(text)[-1]) for form in forms(entry.string)):
            yield f"fields differ, from {file}: {text!r}"
        elif len(forms(entry.string)) != len(forms(text)):
            yield f"plural forms differ, from {file}: {text!r}"
    used = {forms(text)[0] for text in texts}
    for entry in catalogue:
        if entry.id and forms(entry.id)[0] not in used:
            yield f"no longer used: {entry.id!r}"


def update():
    old, new = translations(), Catalog("tr")
    for text, file in marked().items():
        entry = old.get(forms(text)[0])
        added = new.add(text, entry.string if entry else None, [(file, None)])
        added.flags.clear()  # Babel takes any % for a format of the old kind
    with TURKISH.open("wb") as stream:
        stream.write(HEADER)
        write_po(stream, new, width=100, omit_header=True)


if __name__ == "__main__":
    if sys.argv[1:] == ["--update"]:
        update()
    found = list(faults(marked(), translations()))
    print("\n".join(found) or "The Turkish catalogue is complete.")
    sys.exit(bool(found))
