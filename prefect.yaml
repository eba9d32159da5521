# For your own Prefect server and work pool; `make serve` does not read this file.
# See docs/deployment.md. The workers need this package installed.
name: singular-they

pull:
  - prefect.deployments.steps.set_working_directory:
      directory: "{{ $AUGMENT_CHECKOUT }}"

definitions:
  work_pool: &work_pool
    name: "{{ $AUGMENT_WORK_POOL }}"

deployments:
  - name: build-gap2
    entrypoint: flows/build.py:build_gap2
    parameters: {config: configs/gap2.yaml}
    schedules: [{cron: "0 3 * * 1", timezone: UTC}]
    work_pool: *work_pool

  - name: build-gap2-reviewed
    entrypoint: flows/build.py:build_gap2_reviewed
    parameters: {config: configs/gap2-reviewed.yaml}
    schedules: [{cron: "0 5 * * 1", timezone: UTC}]
    work_pool: *work_pool

  - name: build-winonb
    entrypoint: flows/build.py:build_winonb
    parameters: {config: configs/winonb.yaml}
    schedules: [{cron: "0 4 * * 1", timezone: UTC}]
    work_pool: *work_pool

  - name: build-nli
    entrypoint: flows/build.py:build_nli
    parameters: {config: configs/nli.yaml}
    schedules: [{cron: "0 6 * * 1", timezone: UTC}]
    work_pool: *work_pool

  - name: augment-corpus
    entrypoint: flows/corpus.py:augment_corpus
    work_pool: *work_pool

  - name: evaluate
    entrypoint: flows/evaluate.py:evaluate
    parameters: {config: configs/evaluate.yaml}
    work_pool: *work_pool
