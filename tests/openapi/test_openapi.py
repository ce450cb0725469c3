"""Holds a running server to docs/openapi.yaml: its routes, parameters and replies.

$TRILHA names the program to test.
"""

import json
import os
import re
import subprocess
from collections.abc import Iterator
from http.client import HTTPConnection
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import jsonschema
import openapi_spec_validator
import pytest
import yaml

REPOSITORY = Path(__file__).parents[2]
DESCRIPTION = yaml.safe_load((REPOSITORY / "docs/openapi.yaml").read_text())
OPERATIONS = [(method, path) for path, methods in DESCRIPTION["paths"].items() for method in methods]

WIN_IN_THREE = "......B..W...B..B..W..W. w 0 0"
OWES_A_REMOVAL = "WWWBB................... w 1 2 x"
LOST_GAME = f'[White "Ana"] [FEN "{WIN_IN_THREE}"] 1. d2-b2 0-1\n'
ILLEGAL_GAME = "1. d6 d6 *\n"
UNSOLVED_GAME = '[Variant "Morabaraba"] 1. d6 *\n'

Json = Any


def resolved(node: Json) -> Json:
    """What a reference points to, or else the node itself."""
    if "$ref" not in node:
        return node
    _, _, section, name = node["$ref"].split("/")
    return DESCRIPTION["components"][section][name]


def closed(node: Json) -> Json:
    """A copy in which objects have no fields but the listed ones. For clients they may gain some."""
    if isinstance(node, list):
        return [closed(child) for child in node]
    if not isinstance(node, dict):
        return node
    closing = {"additionalProperties": False} if "properties" in node else {}
    return closing | {key: closed(child) for key, child in node.items()}


COMPONENTS = closed(DESCRIPTION["components"])


def parameters_of(method: str, path: str) -> dict[str, Json]:
    """The schema of each parameter of the query string."""
    schemas = {}
    for parameter in map(resolved, DESCRIPTION["paths"][path][method]["parameters"]):
        if parameter["in"] == "query":
            schema = parameter["schema"]
            schemas |= schema.get("properties", {parameter["name"]: schema})
    return schemas


class Client:
    """Checks each reply against the description, and notes which operations have succeeded."""

    def __init__(self, address: str) -> None:
        self.address = address
        self.succeeded: set[tuple[str, str]] = set()

    def ask(
        self,
        operation: str,
        status: int = 200,
        *,
        body: str = "",
        room: str = "-",
        token: str = "",
        **query: object,
    ) -> Json:
        method, path = operation.split()
        connection = HTTPConnection(self.address, timeout=120)
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        connection.request(
            method.upper(), f"{path.format(room=room)}?{urlencode(query)}", body.encode(), headers
        )
        reply = connection.getresponse()
        text = reply.read().decode()
        connection.close()
        assert reply.status == status, text

        responses = DESCRIPTION["paths"][path][method]["responses"]
        media_type = reply.headers.get_content_type()
        schema = resolved(responses.get(str(status), responses["default"]))["content"][media_type]["schema"]
        validator = jsonschema.Draft202012Validator(closed(schema) | {"components": COMPONENTS})
        documents = [json.loads(line) for line in text.splitlines()]
        for document in documents:
            validator.validate(document)
        if status == 200:
            self.succeeded.add((method, path))
        return documents[0]


@pytest.fixture(scope="module")
def client(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Client]:
    trilha = [
        os.environ["TRILHA"],
        "--men",
        "4",
        "--quiet",
        "--tables",
        str(tmp_path_factory.mktemp("tables")),
    ]
    subprocess.run([*trilha, "solve"], check=True)
    with subprocess.Popen([*trilha, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout is not None
            yield Client(server.stdout.readline().strip().removeprefix("http://"))
        finally:
            server.kill()


def test_the_description_is_valid_openapi() -> None:
    openapi_spec_validator.validate(DESCRIPTION)


def test_every_route_is_described() -> None:
    source = "".join(file.read_text() for file in (REPOSITORY / "src/server").rglob("*.rs"))
    assert set(re.findall(r'\.route\(\s*"(/api/[^"]*)"', source)) == set(DESCRIPTION["paths"])


@pytest.mark.parametrize(("method", "path"), OPERATIONS)
def test_an_operation_takes_the_parameters_that_are_described(client: Client, method: str, path: str) -> None:
    refusal = client.ask(f"{method} {path}", 400, room="0" * 32, unheard_of=1)
    assert set(refusal["problem"]["known"]) == set(parameters_of(method, path))


def test_every_described_value_of_a_rule_is_taken(client: Client) -> None:
    for name, schema in parameters_of("get", "/api/rules").items():
        for value in ["true", "false"] if schema.get("type") == "boolean" else schema.get("enum", ["5"]):
            asked = client.ask("get /api/rules", **{name: value})["rule_sets"][0]
            assert str(asked["preset" if name == "rules" else name]).lower() == value


def test_every_operation_replies_as_described(client: Client) -> None:
    for position in ("start", WIN_IN_THREE, f"{WIN_IN_THREE} 48", f"{WIN_IN_THREE} 50", OWES_A_REMOVAL):
        client.ask("get /api/query", position=position)
        client.ask("get /api/query", position=position, value_only="true")
        client.ask("get /api/game", position=position)
    client.ask("get /api/query", position="start", moves="a7 a1 d7")
    client.ask("post /api/query", body=f"start\nnonsense\n{OWES_A_REMOVAL}")
    client.ask("post /api/query", body="start", men=9)
    client.ask("get /api/bot", position="start", level=1, seed=1)
    client.ask("get /api/bot", position=f"{WIN_IN_THREE} 50")
    client.ask("get /api/rules")
    client.ask("get /api/codes")
    client.ask("post /api/analyse", body=LOST_GAME + ILLEGAL_GAME + UNSOLVED_GAME)
    assert client.ask("get /api/puzzles", seed=1, count=2)["puzzles"]
    client.ask("post /api/puzzles", body=LOST_GAME)
    assert client.ask("get /api/try", position=WIN_IN_THREE, move="d2-b2")["mistake"]
    play_in_a_room(client)
    assert client.succeeded == set(OPERATIONS)


def play_in_a_room(client: Client) -> None:
    host = client.ask("post /api/rooms", side="black")
    room = host["room"]
    guest = client.ask("post /api/rooms/{room}/join", room=room, invitation=host["invitation"])
    client.ask("post /api/rooms/{room}/move", room=room, token=guest["token"], move="d6")
    client.ask("post /api/rooms/{room}/move", 403, room=room, move="f4")
    client.ask("post /api/rooms/{room}/resign", room=room, token=host["token"])
    for player in (host, guest):
        client.ask("post /api/rooms/{room}/rematch", room=room, token=player["token"])
    client.ask("get /api/rooms/{room}", room=room, after=0)


def test_refusals_are_as_described_and_as_the_manual_shows(client: Client) -> None:
    assert client.ask("get /api/query", 404, position="start", men=9)["missing"]["table"] == "0+9v0+9"
    [shown] = re.findall(r"```json\n(.*?)```", (REPOSITORY / "docs/serve.md").read_text(), re.DOTALL)
    assert client.ask("get /api/query", 400, position="start", moves="d6 d6") == json.loads(shown)
