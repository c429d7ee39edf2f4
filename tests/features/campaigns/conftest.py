from tests.store.conftest import store, twin

__all__ = ["store", "twin"]
