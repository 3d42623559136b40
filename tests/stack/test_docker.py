"""What can be checked of docker/ without a container engine."""

import re
import tomllib
from pathlib import Path

import pytest
import yaml

from dispositive.core.settings import Settings
from dispositive.stack.downloads import ELASTICSEARCH_VERSION, REDIS_VERSION
from dispositive.workers.readiness import READY_FILE

DOCKER = Path(__file__).parents[2] / "docker"
COMPOSE, DOCKERFILE = ((DOCKER / name).read_text() for name in ("compose.yaml", "Dockerfile"))
SERVICES = yaml.safe_load(COMPOSE)["services"]


def test_the_servers_are_the_versions_that_we_test():
    assert SERVICES["elasticsearch"]["image"] == f"elasticsearch:{ELASTICSEARCH_VERSION}"
    assert SERVICES["redis"]["image"] == f"redis:{REDIS_VERSION}"


def test_every_variable_is_a_setting():
    named = set(re.findall(r"DISPOSITIVE_(\w+)", COMPOSE + DOCKERFILE))
    assert named
    assert {name.lower() for name in named} <= set(Settings.model_fields)


def test_no_secret_has_a_default():
    assert set(re.findall(r"\$\{\w+_(?:PASSWORD|KEY)(..)", COMPOSE)) == {":?"}


@pytest.mark.parametrize("name", SERVICES)
def test_a_service_has_a_health_check_no_root_and_no_public_port(name):
    service = SERVICES[name]
    user = re.search(r"^USER (\w+)", DOCKERFILE, re.M)[1] if "build" in service else service["user"]
    assert user.partition(":")[0] not in ("0", "root")
    assert service["healthcheck"]["test"]
    assert all(port.startswith("127.0.0.1:") for port in service.get("ports", ()))


def test_a_worker_is_healthy_once_its_model_is_loaded():
    home = re.search(r"DISPOSITIVE_HOME=(\S+)", DOCKERFILE)[1]
    assert SERVICES["worker"]["healthcheck"]["test"][-1] == f"{home}/{READY_FILE}"


def test_the_image_installs_the_locked_versions():
    lock = re.search(r"--constraint /source/(\S+)", DOCKERFILE)[1]
    assert (DOCKER.parent / lock).is_file()
    assert f"!{lock}" in (DOCKER / "Dockerfile.dockerignore").read_text().split()


def test_a_log_level_is_still_one_when_elasticsearch_has_read_it_as_yaml():
    settings = SERVICES["elasticsearch"]["environment"]
    levels = {yaml.safe_load(value) for name, value in settings.items() if "logger." in name}
    assert levels == {"FATAL"}


def test_the_gpu_file_asks_for_an_extra_that_exists():
    worker = yaml.safe_load((DOCKER / "compose.gpu.yaml").read_text())["services"]["worker"]
    ((argument, extra),) = worker["build"]["args"].items()
    project = tomllib.loads((DOCKER.parent / "pyproject.toml").read_text())["project"]
    assert f"/source${argument}" in DOCKERFILE
    assert extra.strip("[]") in project["optional-dependencies"]
