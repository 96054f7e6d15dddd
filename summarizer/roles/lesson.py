"""The bundled network, and what a user has taught beyond it."""

import base64
import json
from dataclasses import dataclass
from functools import cache, lru_cache
from io import BytesIO
from pathlib import Path

from summarizer.roles.labels import Role
from summarizer.roles.network import Network

NETWORK_FILE = Path(__file__).with_name("model") / "roles.npz"


@cache
def bundled_network() -> Network:
    return Network.load(NETWORK_FILE)


@dataclass(frozen=True, slots=True, eq=False)
class Lesson:
    """Each part is a network, with the roles for which it replaces the bundled one. No role is in two parts."""

    parts: tuple[tuple[list[Role], Network], ...] = ()

    def with_part(self, roles: list[Role], network: Network) -> "Lesson":
        others = [([role for role in own if role not in roles], each) for own, each in self.parts]
        return Lesson(tuple(part for part in (*others, (roles, network)) if part[0]))

    def encode(self) -> bytes:
        return json.dumps(
            [[[role.name for role in roles], _encoded(network)] for roles, network in self.parts]
        ).encode()

    @staticmethod
    @lru_cache(maxsize=2)
    def decode(data: bytes) -> "Lesson":
        return Lesson(
            tuple(
                ([Role[name] for name in names], Network.load(BytesIO(base64.b64decode(network))))
                for names, network in json.loads(data)
            )
        )


def _encoded(network: Network) -> str:
    network.save(file := BytesIO())
    return base64.b64encode(file.getvalue()).decode()
