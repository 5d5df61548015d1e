"""pisti.mjs, in Node and in a browser, against the native build as it now is."""

import json
import re
import shutil
import subprocess

import pytest

from solver._bench import workloads
from tests.cli.running import ROOT, timeless
from tests.site.questions import native_answers, questions

_ANSWER = """
async function answer(address, asked, language) {
  const { load, InputError } = await import(address);
  const engine = await load({ language });
  return JSON.stringify(asked.map(([command, ...given]) => {
    try {
      return engine[command](...given);
    } catch (error) {
      return { isInputError: error instanceof InputError, code: error.code, field: error.field };
    }
  }));
}
"""


def node(*arguments, **settings):
    ran = subprocess.run(["node", *arguments], capture_output=True, encoding="utf-8", **settings)
    assert ran.returncode == 0, ran.stderr[-2000:]
    return ran.stdout


def in_node(site, asked, language="en"):
    given = json.dumps([(site / "pisti.mjs").as_uri(), asked, language])
    return json.loads(node("-", input=f"{_ANSWER} answer(...{given}).then(console.log)"))


@pytest.fixture(params=["node", "browser"])
def ask(request, site):
    if request.param == "node":
        return lambda asked: in_node(site, asked)
    browser, host = map(request.getfixturevalue, ("browser", "host"))
    host.clear()
    script = f"{_ANSWER} answer(arguments[0], arguments[1]).then(arguments[2])"
    run = browser.driver.execute_async_script
    return lambda asked: json.loads(run(script, f"{host.address}pisti.mjs", asked))


@pytest.fixture(scope="module")
def native():
    return [
        ([command, position], answer)
        for command, positions in questions(20).items()
        for position, answer in zip(positions, native_answers(command, positions), strict=True)
    ]


def test_seeded_answers_and_signatures_are_the_native_builds(ask, native):
    *answers, bench = ask([*(question for question, _answer in native), ["bench"]])
    assert len(answers) == 240
    for (question, expected), answer in zip(native, answers, strict=True):
        assert timeless(answer) == expected, question
    assert bench["signature"] == workloads.signature()
    assert bench["expert_signature"] == workloads.expert_signature()


def test_a_line_turkish_and_a_refusal(site):
    search = {"seed": 1, "iterations": 200}
    asked = [["hint", "pisti:hand=7J/pile=7", search], ["solve", {"hnds": "7H"}], ["hint"]]
    hint, refusal, empty = in_node(site, asked, "tr")
    [expected] = native_answers("hint", [{"hand": "7 J", "pile": "7"} | search], "--lang", "tr")
    assert timeless(hint) == expected
    assert refusal == {"isInputError": True, "code": "unknown_key", "field": "hnds"}
    assert empty["isInputError"]


def test_the_docs_example_runs_and_is_well_typed(site, tmp_path):
    """With only the files that the page says to copy."""
    page = (ROOT / "docs" / "javascript.md").read_text("utf-8")
    [example] = re.findall(r"(?ms)^```js\n(.*?)^```", page)
    for file in (*site.glob("pisti.*"), *site.glob("engine-*.xz")):
        shutil.copy(file, tmp_path)
    (tmp_path / "example.mjs").write_text(example, "utf-8")
    assert node("example.mjs", cwd=tmp_path).splitlines() == re.findall(r"// (.*)", example)
    checks = "--noEmit", "--strict", "--checkJs", "--target", "es2022", "--module", "nodenext"
    node(ROOT / "node_modules/typescript/bin/tsc", *checks, "example.mjs", cwd=tmp_path)
