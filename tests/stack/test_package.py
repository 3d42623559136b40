"""What an installation outside the checkout gets."""

import ast
import json
import os
import shutil
import subprocess
import sys
import tomllib
import zipfile
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
EXTRAS = [line for lines in PROJECT["optional-dependencies"].values() for line in lines]


def package_files():
    return {
        Path(folder, name).relative_to(ROOT).as_posix()
        for package in ("dispositive", "dispositive_client")
        for folder, _, names in os.walk(ROOT / package, followlinks=True)
        for name in names
        if "__pycache__" not in folder
    }


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Built from only what the Docker image's build is given."""
    source = tmp_path_factory.mktemp("source")
    given = (ROOT / "docker" / "Dockerfile.dockerignore").read_text().split()
    for path in (ROOT / line[1:] for line in given if line.startswith("!")):
        if path.is_dir() and not path.is_symlink():
            shutil.copytree(path, source / path.name, True, shutil.ignore_patterns("__pycache__"))
        else:
            shutil.copy(path, source, follow_symlinks=False)
    build = "import setuptools.build_meta as backend; backend.build_wheel('dist')"
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True, capture_output=True)
    with zipfile.ZipFile(next(source.glob("dist/*.whl"))) as built:
        yield built


def test_the_wheel_holds_every_file_of_the_two_packages_and_no_other(wheel):
    assert {name for name in wheel.namelist() if ".dist-info/" not in name} == package_files()


def test_the_wheel_analyses_an_opinion_outside_the_checkout(wheel, tmp_path):
    wheel.extractall(tmp_path)
    (tmp_path / "ruling.txt").write_text("The defendant appeals. The judgment is reversed.")
    program = "from dispositive import cli; print(cli.__file__); cli.main()"
    command = [sys.executable, "-c", program, "analyze", "ruling.txt", "--json"]
    place, case = subprocess.check_output(command, cwd=tmp_path, text=True).splitlines()
    assert Path(place).is_relative_to(tmp_path)
    assert json.loads(case)["disposition"] == "reversed"


def test_every_dependency_is_imported():
    imported = {"gunicorn"}  # which is run
    for name in filter(lambda name: name.endswith(".py"), package_files()):
        for node in ast.walk(ast.parse((ROOT / name).read_bytes())):
            if isinstance(node, ast.Import):
                imported |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and node.module:
                imported.add(node.module.partition(".")[0])
    providers = packages_distributions()
    used = {canonicalize_name(each) for module in imported for each in providers.get(module, ())}
    assert {Requirement(line).name for line in PROJECT["dependencies"]} - used == set()


def test_the_lock_pins_every_dependency_and_names_no_address():
    pins = [Requirement(line) for line in (ROOT / "constraints.txt").read_text().splitlines()]
    assert [pin for pin in pins if pin.url] == []
    for wanted in map(Requirement, [*PROJECT["dependencies"], *EXTRAS]):
        versions = [
            each.version for pin in pins if pin.name == wanted.name for each in pin.specifier
        ]
        assert versions, f"Run `make lock` for {wanted}"
        assert all(version in wanted.specifier for version in versions), wanted


def test_analysis_starts_no_telemetry(tmp_path):
    """ONNX Runtime's would leave a device id and a queue of events in the user's home."""
    program = "import dispositive; print(dispositive.analyze('We affirm.').dispute.disposition)"
    said = subprocess.check_output([sys.executable, "-c", program], env={"HOME": str(tmp_path)})
    assert said == b"affirmed\n"
    assert list(tmp_path.iterdir()) == []
