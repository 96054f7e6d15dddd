"""Signing in with a token, and out again."""

from typing import Annotated

from fastapi import APIRouter, Form, Response
from fastapi.responses import RedirectResponse

from matome.web.access import Access
from matome.web.door import cookie_name
from matome.web.refusals import Refusal
from matome.web.sessions import SESSION_SECONDS
from matome.web.site import ThisSite
from matome.web.view import ThisView, View

router = APIRouter()


def form(view: View, destination: str, refusal: Refusal | None = None, *, was_tried: bool = False) -> Response:
    """The destination is in the form's language, which its reader may have changed since."""
    if view.chosen_language:
        destination = view.in_language(view.chosen_language, destination)
    other = view.language.other
    return view.render(
        "sign_in.html",
        refusal,
        destination=destination,
        was_tried=was_tried,
        in_other_language=view.url("/sign-in", lang=other, next=destination),
    )


@router.get("/sign-in")
async def sign_in_page(site: ThisSite, view: ThisView, next: str = "") -> Response:
    return form(view, view.local(next)) if site.settings.has_token else view.redirect("/")


@router.post("/sign-in")
async def sign_in(
    site: ThisSite, view: ThisView, token: Annotated[str, Form()] = "", next: Annotated[str, Form()] = ""
) -> Response:
    if not site.settings.has_token:
        return view.redirect("/")
    try:
        access = await site.door.by_token(view.request, token.strip())
        if access is Access.NONE:
            raise Refusal("unauthorized", "That token is not right.")
        cookie = await site.door.sign_in(view.request, access)
    except Refusal as refusal:
        return form(view, view.local(next), refusal, was_tried=True)
    response = RedirectResponse(view.local(next), 303)
    # A proxy that ends TLS hides the scheme from us, but the browser states it.
    is_https = view.request.headers.get("origin", view.request.scope["scheme"]).startswith("https")
    response.set_cookie(
        cookie_name(view.request, site.settings),
        cookie,
        max_age=SESSION_SECONDS,
        path=view.base_path or "/",
        secure=is_https,
        httponly=True,
        samesite="lax",
    )
    return response


@router.post("/sign-out")
async def sign_out(site: ThisSite, view: ThisView) -> Response:
    await site.door.sign_out(view.request)
    response = view.redirect("/sign-in")
    name = cookie_name(view.request, site.settings)
    response.delete_cookie(name, path=view.base_path or "/", httponly=True, samesite="lax")
    return response
