name: Publish to GitHub Pages

# First set the repository's Settings > Pages > Source to "GitHub Actions". See docs/hosting/static-site.md.
on:
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency:
  group: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: python -m pip install -c constraints.txt .
      - name: Export
        env:
          RULES: ${{ vars.FLASHDOWN_RULES }}
          SERVER: ${{ vars.FLASHDOWN_SERVER }}
          RELAYS: ${{ vars.FLASHDOWN_RELAYS }}
          ICE: ${{ vars.FLASHDOWN_ICE }}
        run: |
          set -f # The two lists are split at spaces and new lines, and a ? in them is no pattern.
          IFS=$' \t\r\n'
          flags=()
          for url in $RELAYS; do flags+=(--relay "$url"); done
          for url in $ICE; do flags+=(--ice "$url"); done
          flashdown export "$RUNNER_TEMP/site" ${RULES:+--rules "$RULES"} ${SERVER:+--server "$SERVER"} "${flags[@]}"
      - uses: actions/upload-pages-artifact@v3
        with:
          path: ${{ runner.temp }}/site
      - id: deploy
        uses: actions/deploy-pages@v4
