"""The manual says what the product does: its examples run, its links lead somewhere, and nothing is left out."""

import doctest
import re
import shlex
from pathlib import Path

import pytest
import typer

import matome
from indexer.settings import StoreSettings
from matome.cli import app
from matome.web import api, handouts, patterns_api, training
from matome.web.settings import WebSettings
from worker.settings import BrokerSettings, ScheduleSettings, SearchSettings, WorkerSettings

ROOT = Path(__file__).parents[1]
PAGES = {
    str(path.relative_to(ROOT)): path.read_text(encoding="utf-8")
    for pattern in ("*.md", "docs/*.md")
    for path in ROOT.glob(pattern)
}


def blocks(page, language):
    found = re.findall(rf"```{language}\n(.*?)```", PAGES[page], re.DOTALL)
    assert found
    return found


def commands(group, path="matome"):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, f"{path} {name}")
        else:
            yield f"{path} {name}", command


def anchors(path):
    headings = re.findall(r"^#+ (.+)", path.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", ["README.md", "README.ja.md", "docs/search.md"])
def test_commands_print_what_the_page_shows(page, cli, tmp_path):
    (tmp_path / "matome").symlink_to(ROOT / "matome")
    for example in re.split(r"^\$ matome ", "".join(blocks(page, "console")), flags=re.MULTILINE)[1:]:
        arguments, _, shown = example.partition("\n")
        printed = cli(*shlex.split(arguments)).stdout
        assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed


def test_python_gives_what_the_page_shows():
    page = "docs/python.md"
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page, page, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted and not failed


@pytest.mark.parametrize(("name", "command"), list(commands(typer.main.get_command(app))))
def test_every_command_and_option_is_documented(name, command):
    assert f"`{name}" in PAGES["docs/cli.md"]
    telling = "".join(text for page, text in PAGES.items() if page.startswith("docs/") and name in text)
    options = [option for parameter in command.params for option in parameter.opts if option.startswith("--")]
    assert [option for option in options if not re.search(rf"`{option}(?![\w-])", telling)] == []


def test_the_api_page_lists_exactly_the_endpoints():
    routers = api.open_router, api.router, patterns_api.router, handouts.router, training.router
    served = {(method, route.path_format) for each in routers for route in each.routes for method in route.methods}
    listed = set()
    for cell in re.findall(r"^\| (`[A-Z]+\b.*?) \|", PAGES["docs/http-api.md"], re.MULTILINE):
        methods = []
        for waiting, method, path in re.findall(r"(?:`([A-Z]+)`, )?`(?:([A-Z]+) )?(/api/\S+)`", cell):
            methods = [each for each in (waiting, method) if each] or methods
            listed |= {(each, path) for each in methods}
    assert listed == served


def test_the_changelog_opens_with_this_version():
    assert re.findall(r"^## (.+)", PAGES["CHANGELOG.md"], re.MULTILINE)[0] == matome.__version__


def test_the_settings_page_lists_exactly_the_settings():
    classes = StoreSettings, WorkerSettings, BrokerSettings, ScheduleSettings, SearchSettings, WebSettings
    names = {f"MATOME_{field.upper()}" for each in classes for field in each.model_fields}
    assert set(re.findall(r"`(MATOME_\w+)`", PAGES["docs/settings.md"])) == names


def test_every_public_name_is_documented():
    assert [name for name in matome.__all__ if not re.search(rf"\b{name}\b", PAGES["docs/python.md"])] == []


@pytest.mark.parametrize("page", sorted(PAGES))
def test_links_lead_somewhere_and_the_readme_lists_the_page(page):
    for target in re.findall(r"\]\((?!https?:)([^)]+)\)", PAGES[page]):
        name, _, anchor = target.partition("#")
        path = (ROOT / page).parent / name if name else ROOT / page
        assert path.exists(), target
        assert not anchor or anchor in anchors(path), target
    assert page == "README.md" or f"]({page})" in PAGES["README.md"]
