FROM python:3.13-slim

COPY pyproject.toml README.md /src/
COPY bot /src/bot
COPY cogs /src/cogs
COPY deploy/docker-start /usr/local/bin/
RUN pip install --no-cache-dir /src \
    && chmod 755 /usr/local/bin/docker-start \
    && useradd --uid 10001 --no-create-home aces-up \
    && install -d -o aces-up -g aces-up -m 700 /data

USER 10001
ENV ACES_UP_DATA_DIR=/data
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=60s --start-period=120s CMD ["aces-up", "health"]
ENTRYPOINT ["docker-start"]
CMD ["run"]
