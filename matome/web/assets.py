"""The style sheet, the script and the icon, served from memory."""

import hashlib
from pathlib import Path

from fastapi import APIRouter, Response

from matome.web.refusals import no_address

_TYPES = {"page.css": "text/css", "page.js": "text/javascript", "icon.svg": "image/svg+xml"}
_CONTENTS = {name: (Path(__file__).with_name("static") / name).read_bytes() for name in _TYPES}

# Part of each asset's address, so that a browser may keep it for good.
VERSION = hashlib.sha256(b"".join(_CONTENTS.values())).hexdigest()[:10]

router = APIRouter()


@router.get("/static/{name}")
async def asset(name: str) -> Response:
    if name not in _TYPES:
        raise no_address()
    return Response(_CONTENTS[name], media_type=_TYPES[name], headers={"Cache-Control": "max-age=31536000, immutable"})
