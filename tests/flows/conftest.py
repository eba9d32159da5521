import time

import pytest


@pytest.fixture
def stages_of_last_run(prefect_server):
    """The names of the tasks that Prefect's server has for a flow's latest run, in order."""
    from prefect.client.orchestration import get_client
    from prefect.client.schemas import filters, sorting

    def stages(flow):
        with get_client(sync_client=True) as client:
            [run] = client.read_flow_runs(
                flow_filter=filters.FlowFilter(name={"any_": [flow]}),
                sort=sorting.FlowRunSort.START_TIME_DESC,
                limit=1,
            )
            # The server records tasks from events, a moment after they ran.
            for _ in range(300):
                tasks = client.read_task_runs(
                    flow_run_filter=filters.FlowRunFilter(id={"any_": [run.id]}),
                    sort=sorting.TaskRunSort.EXPECTED_START_TIME_ASC,
                )
                if (names := [task.name.rpartition("-")[0] for task in tasks])[-1:] == ["publish"]:
                    break
                time.sleep(0.2)
        return names

    return stages
