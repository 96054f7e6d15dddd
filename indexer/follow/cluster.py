"""Where a source's cluster is. An address and its login come from the environment together, never from the store."""

from pathlib import Path
from typing import Any

from pydantic import Field, SecretStr, create_model

from indexer.follow.source import SourceError
from indexer.settings import Settings, StoreSettings
from indexer.store import server_endpoint
from indexer.store.elastic.endpoint import Endpoint


def endpoint_of(cluster: str | None) -> Endpoint:
    """From MATOME_SOURCE_<cluster> and its companions alone. For None, the store's own."""
    if cluster is None:
        if own := server_endpoint(StoreSettings.load()):
            return own
        raise SourceError(
            "The store is a file, so the index's cluster needs naming. Put its address in a variable such as "
            "MATOME_SOURCE_PLANT=https://HOST:9200, and give --cluster PLANT."
        )
    stem = f"source_{cluster.lower()}"
    fields: dict[str, Any] = {
        stem: (SecretStr, SecretStr("")),
        f"{stem}_user": (str, ""),
        f"{stem}_password": (SecretStr, SecretStr("")),
        f"{stem}_api_key": (SecretStr, SecretStr("")),
        f"{stem}_ca_file": (Path | None, None),
        f"{stem}_timeout": (float, Field(default=30, gt=0, le=3600)),
    }
    settings = create_model("ClusterSettings", __base__=Settings, **fields).load()
    url, user, password, api_key, ca_file, timeout = (getattr(settings, name) for name in fields)
    variable = f"MATOME_{stem.upper()}"
    if not url.get_secret_value():
        raise SourceError(f"{variable} is not set. Give it the cluster's address wherever a pass runs.")
    return Endpoint.parse(
        url.get_secret_value(),
        user=user,
        password=password.get_secret_value(),
        api_key=api_key.get_secret_value(),
        ca_file=ca_file,
        timeout=timeout,
        settings=variable,
    )
