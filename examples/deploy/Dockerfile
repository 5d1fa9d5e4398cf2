# From the root of a checkout:
#   docker build -f examples/deploy/Dockerfile -t sekundant .
#   docker run -d --restart unless-stopped --stop-timeout 30 --env-file .env \
#     -v sekundant:/data --name sekundant sekundant

FROM python:3.11-slim AS build
RUN pip install --no-cache-dir uv==0.13.15
WORKDIR /src
COPY pyproject.toml README.md LICENSE ./
COPY bot bot
COPY models models
COPY nlp nlp
COPY rules rules
RUN UV_PROJECT_ENVIRONMENT=/opt/sekundant uv sync --no-dev --no-editable --compile-bytecode

FROM python:3.11-slim
COPY --from=build /opt/sekundant /opt/sekundant
RUN useradd --uid 10001 sekundant && install -d -o sekundant /data
USER sekundant
WORKDIR /data
VOLUME /data
ENV PATH=/opt/sekundant/bin:$PATH METRICS_LISTEN=9464
HEALTHCHECK --start-period=60s CMD ["python", "-c", "import os, urllib.request as web; port = os.environ['METRICS_LISTEN'].rpartition(':')[2]; web.urlopen(f'http://127.0.0.1:{port}/health', timeout=5)"]
ENTRYPOINT ["sekundant"]
CMD ["serve"]
