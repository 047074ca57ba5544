name: Build compiled wheels

# See "The compiled wheel" in docs/programming/simulator.md.
on:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  wheels:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: python -m pip install cibuildwheel
      - run: python -m cibuildwheel --output-dir wheels
        env:
          CIBW_BUILD: cp311-* cp312-* cp313-*
          CIBW_ARCHS: auto64
          CIBW_SKIP: "*-musllinux*"
          CIBW_ENVIRONMENT: HATCH_BUILD_HOOKS_ENABLE=1
          CIBW_TEST_COMMAND: python -m flashdown simulate --rounds 100
      - uses: actions/upload-artifact@v4
        with:
          name: wheels-${{ matrix.system }}
          path: wheels
