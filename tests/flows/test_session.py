import logging

import pytest

from flows.session import prefect_session


@pytest.mark.slow
def test_a_draining_queue_is_quiet_but_its_faults_are_not(caplog):
    logger = logging.getLogger("EventsWorker")
    with prefect_session():
        logger.warning("Still processing items: 13 items remaining...")
        logger.warning("The queue is full")
    said = [record.getMessage() for record in caplog.records if record.name == logger.name]
    assert said == ["The queue is full"]
