FROM python:3.13-slim AS build
RUN pip install --no-cache-dir uv
WORKDIR /source
COPY . .
RUN UV_PROJECT_ENVIRONMENT=/opt/cubilete \
    uv sync --frozen --no-dev --no-editable --compile-bytecode --extra postgres

FROM python:3.13-slim
RUN useradd --uid 10001 cubilete && install -d -m 700 -o cubilete /data
COPY --from=build /opt/cubilete /opt/cubilete
ENV PATH=/opt/cubilete/bin:$PATH DATABASE_URL=/data/cubilete.db
USER cubilete
WORKDIR /data
VOLUME /data
ENTRYPOINT ["cubilete"]
