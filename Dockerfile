# The server, as an image. compose.yaml runs it, and docs/hosting/home.md says how.
ARG BASE=python:3.13-slim

FROM ${BASE} AS build
WORKDIR /source
COPY . .
# Every dependency has wheels for amd64 and arm64, so there is no compiler here.
# The tool that builds our own wheel is installed first, or the pins would not hold for it.
RUN python -m venv /tools \
    && /tools/bin/pip install --no-cache-dir --constraint constraints.txt hatchling \
    && /tools/bin/hatchling build --target wheel \
    && python -m venv /opt/flashdown \
    && /opt/flashdown/bin/pip install --no-cache-dir --only-binary :all: --constraint constraints.txt \
        "$(echo dist/*.whl)[postgres]"

FROM ${BASE}
# A new volume takes its owner from this folder. The number must never change, since old volumes have it.
RUN useradd --uid 10001 --user-group --create-home flashdown \
    && install --directory --owner flashdown --group flashdown --mode 700 /data
COPY --from=build /opt/flashdown /opt/flashdown
ENV PATH=/opt/flashdown/bin:$PATH
ENV FLASHDOWN_DATA=/data
ENV FLASHDOWN_PORT=8000
ENV FLASHDOWN_NO_BROWSER=1
USER 10001:10001
VOLUME /data
EXPOSE 8000

# Unlike urllib, http.client ignores any proxy that Docker passes in.
HEALTHCHECK --interval=30s --timeout=10s --start-period=30s \
    CMD ["python", "-c", "import http.client, os; game = http.client.HTTPConnection('127.0.0.1', int(os.environ['FLASHDOWN_PORT'])); game.request('GET', '/healthz'); raise SystemExit(game.getresponse().status != 200)"]

# Left to guess, the server would put the container's own address in its links, and no phone can open that.
# With `exec`, SIGTERM reaches the server and not the shell.
CMD ["sh", "-c", "exec flashdown serve --public-url \"${FLASHDOWN_PUBLIC_URL:?set it to the address that phones will open, such as 192.168.1.20:8000}\""]
