FROM python:3.11-slim-bookworm AS build
RUN python -m venv /opt/matome
WORKDIR /source
COPY pyproject.toml constraints.txt README.md ./
COPY summarizer summarizer
COPY indexer indexer
COPY worker worker
COPY matome matome
RUN --mount=type=cache,target=/root/.cache/pip \
    /opt/matome/bin/pip install --constraint constraints.txt '.[opensearch]'

FROM python:3.11-slim-bookworm
RUN useradd --create-home --uid 1000 matome
COPY --from=build /opt/matome /opt/matome
ENV PATH=/opt/matome/bin:$PATH PYTHONUNBUFFERED=1
USER 1000
WORKDIR /home/matome
CMD ["matome", "--help"]
