from graphlib import TopologicalSorter

import grimp


def test_no_module_is_in_a_circle():
    """The import contracts compare siblings, and so miss a package's `__init__` in a circle with its own module."""
    graph = grimp.build_graph("matome", "worker", "indexer", "summarizer", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) > 200
