FROM python:3.13-slim AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY bot bot
COPY cogs cogs
COPY engine engine
RUN python -m venv /opt/crazy8 \
    && /opt/crazy8/bin/pip install --no-cache-dir -c constraints.txt .

FROM python:3.13-slim
COPY --from=build /opt/crazy8 /opt/crazy8
RUN useradd --uid 10008 --no-create-home crazy8 \
    && install -d -o crazy8 -m 700 /data
USER 10008
WORKDIR /data
VOLUME /data
ENV PATH="/opt/crazy8/bin:$PATH" CRAZY8_DATABASE=/data/crazy8.db
HEALTHCHECK --interval=30s --timeout=5s --start-period=60s CMD ["crazy8", "health"]
ENTRYPOINT ["crazy8"]
CMD ["run"]
