FROM python:3.11-slim

COPY requirements/postgres.txt /tmp/
RUN pip install --no-cache-dir --requirement /tmp/postgres.txt
COPY . /source
RUN pip install --no-cache-dir --no-deps /source \
    && useradd --system tiltyard \
    && install --directory --owner=tiltyard --mode=700 /data

USER tiltyard
ENV TILTYARD_DATA=/data
VOLUME /data
# So that `tiltyard backup FILE` writes where it may, and where the file will last.
WORKDIR /data
EXPOSE 8000
HEALTHCHECK --start-period=60s \
    CMD ["python", "-c", "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["tiltyard", "serve", "--host", "0.0.0.0", "--workers", "2"]
