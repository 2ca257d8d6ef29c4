FROM python:3.12-slim
COPY . /source
RUN pip install --no-cache-dir -c /source/constraints.txt '/source[postgres]' \
    && rm -r /source && useradd --system armybuilder && install -d -o armybuilder /data
USER armybuilder
ENV ARMYBUILDER_DATA=/data
VOLUME /data
WORKDIR /data
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["armybuilder"]
CMD ["serve", "--host", "0.0.0.0"]
