"""The bundled network, and what a user has taught beyond it."""

import base64
import json
from dataclasses import dataclass
from functools import cache, lru_cache
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from summarizer.roles.labels import Role
from summarizer.roles.network import Network

NETWORK_FILE = Path(__file__).with_name("model") / "roles.npz"


@cache
def bundled_network() -> Network:
    return Network.load(NETWORK_FILE)


class Part(NamedTuple):
    """A network, the roles for which it replaces the bundled one, and the checksums of what it learned from."""

    roles: list[Role]
    network: Network
    seen: frozenset[int] = frozenset()


@dataclass(frozen=True, slots=True, eq=False)
class Lesson:
    """No role is in two parts."""

    parts: tuple[Part, ...] = ()

    def with_part(self, part: Part) -> "Lesson":
        others = [each._replace(roles=[role for role in each.roles if role not in part.roles]) for each in self.parts]
        return Lesson(tuple(each for each in (*others, part) if each.roles))

    def has_seen(self, role: Role, checksum: int) -> bool:
        return any(role in each.roles and checksum in each.seen for each in self.parts)

    def encode(self) -> bytes:
        return json.dumps(
            [[[role.name for role in roles], _encoded(network), sorted(seen)] for roles, network, seen in self.parts]
        ).encode()

    @staticmethod
    @lru_cache(maxsize=2)
    def decode(data: bytes) -> "Lesson":
        return Lesson(
            tuple(
                Part([Role[name] for name in names], Network.load(BytesIO(base64.b64decode(network))), frozenset(seen))
                for names, network, seen in json.loads(data)
            )
        )


def _encoded(network: Network) -> str:
    network.save(file := BytesIO())
    return base64.b64encode(file.getvalue()).decode()
