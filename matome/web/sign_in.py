"""Signing in with a token, and out again."""

import re
from typing import Annotated

from fastapi import APIRouter, Form, Response
from fastapi.responses import RedirectResponse

from matome.web.access import COOKIE, SESSION_SECONDS, Access, access_by_token, session_cookie
from matome.web.refusals import Refusal
from matome.web.site import ThisSite
from matome.web.view import ThisView, View

# Browsers read //host and /\host as another site, and drop tabs and line breaks before they look.
_LOCAL_ADDRESS = re.compile(r"(?:/[\w~%-][\w.~%-]*)*/?(?:\?[\w.~%&=+-]*)?", re.ASCII)

router = APIRouter()


def form(view: View, destination: str, refusal: Refusal | None = None, *, was_wrong: bool = False) -> Response:
    return view.render("sign_in.html", refusal, destination=destination, was_wrong=was_wrong)


@router.get("/sign-in")
async def sign_in_page(site: ThisSite, view: ThisView) -> Response:
    return form(view, view.url("/")) if site.settings.has_token else view.redirect("/")


@router.post("/sign-in")
async def sign_in(
    site: ThisSite, view: ThisView, token: Annotated[str, Form()] = "", next: Annotated[str, Form()] = ""
) -> Response:
    is_local = next.startswith(f"{view.base_path}/") and _LOCAL_ADDRESS.fullmatch(next)
    destination = next if is_local else view.url("/")
    access = access_by_token(site.settings, token.strip())
    if access is Access.NONE:
        return form(view, destination, Refusal("unauthorized", "That token is not right."), was_wrong=True)
    response = RedirectResponse(destination, 303)
    # A proxy that ends TLS hides the scheme from us, but the browser states it.
    is_https = view.request.headers.get("origin", view.request.scope["scheme"]).startswith("https")
    response.set_cookie(
        COOKIE,
        session_cookie(site.settings, access),
        max_age=SESSION_SECONDS,
        path=view.base_path or "/",
        secure=is_https,
        httponly=True,
        samesite="lax",
    )
    return response


@router.post("/sign-out")
async def sign_out(view: ThisView) -> Response:
    response = view.redirect("/sign-in")
    response.delete_cookie(COOKIE, path=view.base_path or "/", httponly=True, samesite="lax")
    return response
