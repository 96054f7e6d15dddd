"""The ASGI application: the routes, behind the guard."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from anyio import to_thread
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp

from indexer.store.protocol import Store
from matome import __version__
from matome.web import api, assets, document_page, handouts, pages, patterns_api, search_page, sign_in, training
from matome.web.guard import Guard, is_api, most_requests
from matome.web.refusals import Refusal, refusal_for
from matome.web.settings import WebSettings
from matome.web.site import Site
from matome.web.spread import Helpers, Spread
from matome.web.view import View
from summarizer.document import well_formed
from summarizer.errors import MatomeError
from worker.background import Background


def create_app(store: Store, settings: WebSettings, background: Background, helpers: Helpers | None = None) -> ASGIApp:
    site = Site(store, settings, background)
    routes = create_routes(site)
    guarded = Guard(
        Spread(routes, site, helpers) if helpers else routes, settings, site.door, partial(_refuse, settings)
    )
    if not settings.cors_origins:
        return guarded
    return CORSMiddleware(
        guarded,
        allow_origins=settings.cors_origins,
        allow_methods=("GET", "POST", "PUT", "DELETE"),
        allow_headers=("Authorization", "Content-Type"),
        expose_headers=("Location", "Retry-After"),
    )


def create_routes(site: Site) -> FastAPI:
    settings, background = site.settings, site.background

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        # A thread for each request that the guard admits, so that none waits for one.
        to_thread.current_default_thread_limiter().total_tokens = most_requests(settings)
        background.start(resume=bool(settings.token or not settings.read_token))
        yield
        background.stop()

    async def answer_error(request: Request, error: Exception) -> Response:
        return _refuse(settings, request, refusal_for(error))

    app = FastAPI(
        title="matome",
        version=__version__,
        summary="Search Japanese documents, and get summaries in which every word points to its source.",
        servers=[{"url": settings.base_path}] if settings.base_path else None,
        openapi_url="/api/openapi.json",
        docs_url=None,  # Both of FastAPI's pages load their scripts from another site.
        redoc_url=None,
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
        lifespan=lifespan,
    )
    app.state.site = site
    for router in (api.open_router, api.router, patterns_api.router, handouts.router, training.router):
        app.include_router(router)
    for module in (search_page, document_page, pages, sign_in, assets):
        app.include_router(module.router, include_in_schema=False)
    app.include_router(handouts.page_router, include_in_schema=False)
    for kind in (MatomeError, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, answer_error)
    return app


def _refuse(settings: WebSettings, request: Request, refusal: Refusal) -> Response:
    if is_api(request):
        fault = {"code": refusal.code, "message": well_formed(refusal.message)}
        return JSONResponse({"error": fault}, refusal.status, refusal.headers)
    view = View(request, settings)
    if refusal.code == "unauthorized":
        return sign_in.form(view, view.here, refusal)
    return view.render("refusal.html", refusal=refusal)
