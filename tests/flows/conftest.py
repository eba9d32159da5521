import pytest

from flows.session import prefect_session


@pytest.fixture(scope="session")
def prefect_server():
    """One private server for all flow tests. Subprocesses find it in PREFECT_API_URL."""
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("PREFECT_API_URL", raising=False)
        with prefect_session() as url:
            patch.setenv("PREFECT_API_URL", url)
            yield url
