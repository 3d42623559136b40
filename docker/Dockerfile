# One image for the API, the workers and the command line. Build it from the repository's root.
FROM python:3.11-slim-bookworm AS build
# "[gpu]" adds PyTorch.
ARG EXTRAS=""
COPY . /source
RUN python -m venv /opt/dispositive \
    && /opt/dispositive/bin/pip install --no-cache-dir --constraint /source/constraints.txt \
        "/source$EXTRAS"

FROM python:3.11-slim-bookworm
# Debian keeps only a package's newest version, so a pin would break the build.
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install --yes --no-install-recommends tesseract-ocr \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home dispositive
COPY --from=build /opt/dispositive /opt/dispositive
# hadolint ignore=DL3064
ENV PATH=/opt/dispositive/bin:$PATH \
    DISPOSITIVE_HOME=/tmp/dispositive \
    OMP_NUM_THREADS=1 \
    OPENBLAS_NUM_THREADS=1 \
    TOKENIZERS_PARALLELISM=false
USER 10001
WORKDIR /home/dispositive
EXPOSE 8642
CMD ["gunicorn", "dispositive.search_api.app:create_app()", "--bind=0.0.0.0:8642", "--workers=2", \
     "--threads=8", "--timeout=120", "--graceful-timeout=10", "--no-control-socket"]
