name: Check

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  # In Debian and as root, where ./check installs what it needs.
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    container:
      image: mambaorg/micromamba:debian12-slim
      # The capabilities let the tests of WebRTC make their closed network.
      options: --user root --init --shm-size 2g --cap-add SYS_ADMIN --cap-add NET_ADMIN
    steps:
      - name: Install Python and git
        run: |
          apt-get update -qq
          apt-get install -qq --yes --no-install-recommends ca-certificates gcc git libc6-dev python3 python3-dev python3-venv
      - uses: actions/checkout@v4
      - run: .ci/run

  # ./check would skip what needs nginx, Caddy or PostgreSQL, and a skip fails in CI.
  macos:
    runs-on: macos-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: ./check --quick

  # The package as a host installs it, away from the clone.
  installed:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.13"]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 10
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: python -m pip install -c constraints.txt .
      - name: Run demo, simulate and serve
        working-directory: ${{ runner.temp }}
        run: |
          python -m flashdown demo --seed 2
          python -m flashdown simulate --rounds 100 --jobs 2
          python -m flashdown serve --host 127.0.0.1 --port 8000 --no-browser --data data &
          trap 'kill $!' EXIT
          curl --fail --retry 30 --retry-delay 1 --retry-connrefused --output page.html http://127.0.0.1:8000/
          grep "<title>Flashdown</title>" page.html

  # The recipes of docs/hosting/home.md in a real Docker, which ./check does without.
  container:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - run: |
          echo FLASHDOWN_PUBLIC_URL=192.168.1.20:8000 > .env
          docker compose --file compose.https.yaml config --quiet
          docker compose up --detach --wait
          curl --fail http://127.0.0.1:8000/healthz
          docker compose exec -T game flashdown tables > links
          deploy/backup.sh backups
          docker compose down --volumes
          docker compose up --detach --wait
          deploy/restore.sh backups/*.backup
          docker compose up --detach --wait
          docker compose exec -T game flashdown tables | diff links -
