"""The package as a stranger gets it, away from the checkout."""

import os
import shutil
import subprocess
import sys
import zipfile

import pytest
from hatchling.builders.sdist import SdistBuilder

from tests.samples import INPUTS, ROOT
from tooling import wheels
from tooling.places import WORK

WHEEL = next(WORK.glob("kappa_core-*.whl"))


def run(*command, **options):
    command = [str(part) for part in command]
    return subprocess.run(
        command, check=True, capture_output=True, encoding="utf-8", **options
    ).stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as a git repository, with nothing that git ignores."""
    folder = tmp_path_factory.mktemp("repository")
    ignored = shutil.ignore_patterns("*.mo", "__pycache__")
    for name in ("kappa_core", "tooling"):
        shutil.copytree(ROOT / name, folder / name, ignore=ignored)
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    identity = ("-c", "user.name=test", "-c", "user.email=test@example.org")
    for command in (["init"], ["add", "."], [*identity, "commit", "-m", "All"]):
        run("git", *command, cwd=folder)
    return folder


@pytest.mark.parametrize("form", ["wheel", "sdist", "git"])
def test_it_installs_and_runs_with_its_translations(form, repository, tmp_path):
    source = {"wheel": WHEEL, "git": f"git+{repository.as_uri()}"}.get(form)
    if source is None:
        (source,) = SdistBuilder(str(repository)).build(directory=str(tmp_path))
    target = tmp_path / "installed"
    offline = ("--no-index", "--no-deps", "--no-build-isolation")
    run(sys.executable, "-m", "pip", "install", *offline, "--target", target, source)
    # With -S the checkout is out of reach, and the dependencies come from their own wheels.
    path = os.pathsep.join(map(str, [target, *wheels.download("runtime")]))
    command = (sys.executable, "-S", "-m", "kappa_core", "--lang", "it")
    workbook = INPUTS / "workbook_title_row_two_sheets.xlsx"
    output = run(*command, workbook, cwd=tmp_path, env=os.environ | {"PYTHONPATH": path})
    assert "0,627, sostanziale" in output
    assert (target / "kappa_core" / "py.typed").exists()


def test_the_wheel_is_pure_python():
    assert WHEEL.name.endswith("-py3-none-any.whl")
    endings = {
        name.rpartition(".")[2] for name in zipfile.ZipFile(WHEEL).namelist() if "-info" not in name
    }
    assert endings == {"py", "mo", "typed"}


def test_a_closed_pipe_is_not_an_error():
    command = [sys.executable, "-m", "kappa_core", INPUTS / "matrix_commas.txt"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_importing_loads_no_large_library():
    check = "import sys, kappa_core; kappa_core.cohen_kappa([1, 2], [1, 2]); print(*sys.modules)"
    loaded = set(run(sys.executable, "-c", check).split())
    assert "kappa_core" in loaded
    assert not loaded & {"numpy", "pandas", "scipy", "openpyxl", "bs4"}


def test_a_second_build_elsewhere_gives_the_same_bytes(repository, tmp_path):
    copy = shutil.copytree(repository, tmp_path / "copy")
    for name in ("web", "docs", "requirements"):
        shutil.copytree(ROOT / name, copy / name)
    shutil.copytree(WORK, copy / WORK.name, ignore=shutil.ignore_patterns("library", "drivers"))
    shutil.copytree(
        ROOT / "node_modules", copy / "node_modules", symlinks=True, copy_function=_link
    )
    for name in ("package.json", "tsconfig.json"):
        shutil.copy(ROOT / name, copy)
    run(sys.executable, "-m", "tooling", "build", cwd=copy)
    built = [path.relative_to(ROOT) for path in [WHEEL, *(ROOT / "dist").rglob("*.*")]]
    assert len(built) > 6
    assert [
        path for path in built if (ROOT / path).read_bytes() != (copy / path).read_bytes()
    ] == []


def _link(source, target):
    try:
        os.link(source, target)
    except OSError:  # another file system
        shutil.copy2(source, target)
