# From the root of the repository: docker build -f deploy/Dockerfile -t moodwire .
ARG BASE=node:22-bookworm-slim

# node-rdkafka is here for Kerberos. It compiles librdkafka, which takes minutes, so it has a stage that no source change reaches.
FROM ${BASE} AS rdkafka
RUN apt-get update \
 && apt-get install -y --no-install-recommends g++ make python3 libcurl4-openssl-dev liblz4-dev libsasl2-dev \
    libssl-dev libzstd-dev zlib1g-dev
WORKDIR /opt
RUN echo '{"allowScripts":{"node-rdkafka":true}}' > package.json \
 && npm_config_nodedir=/usr/local npm install --prefix /opt --no-save --ignore-scripts=false node-rdkafka@3.6.1
RUN cd node_modules/node-rdkafka \
 && rm -rf deps src build/Release/obj.target build/deps/include build/deps/share build/deps/*.a \
 && strip --strip-unneeded build/deps/*.so.1 build/Release/*.node

FROM ${BASE} AS build
WORKDIR /src
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY . .
RUN npm run build \
 && mkdir /app \
 && npm pack --ignore-scripts \
 && tar -xzf moodwire-*.tgz -C /app --strip-components=1 \
 && cp package-lock.json /app \
 && npm ci --prefix /app --omit=dev --ignore-scripts
# --build-arg DEEP=true adds the 300 MB runtime that `--model deep` needs.
ARG DEEP=false
RUN if [ "$DEEP" = true ]; then cp -r node_modules/onnxruntime-node node_modules/onnxruntime-common /app/node_modules; fi

FROM ${BASE}
RUN apt-get update \
 && apt-get install -y --no-install-recommends ca-certificates libcurl4 liblz4-1 libsasl2-2 libsasl2-modules \
    libsasl2-modules-gssapi-mit libssl3 libzstd1 \
 && rm -rf /var/lib/apt/lists/*
COPY --from=rdkafka /opt/node_modules /opt/node_modules
COPY --from=build /app /opt/moodwire
WORKDIR /opt/moodwire
# librdkafka builds without a codec in silence when a header is missing. This makes that fail the build, and so
# does a base image on which DuckDB's binaries do not load.
RUN node -e "const {features} = require('node-rdkafka'); \
for (const name of ['gzip', 'snappy', 'lz4', 'zstd', 'ssl', 'sasl_scram', 'sasl_gssapi']) \
assert(features.includes(name), name)" \
 && node -e "require('@node-rs/crc32'); require('@duckdb/node-api').DuckDBInstance.create()" \
 && install -d -o 1000 -g 1000 /data \
 && chmod +x dist/cli.js \
 && ln -s /opt/moodwire/dist/cli.js /usr/local/bin/moodwire

# DuckDB's and librdkafka's threads would each get a malloc arena of their own.
ENV NODE_ENV=production MOODWIRE_HOST=0.0.0.0 MALLOC_ARENA_MAX=2 XDG_DATA_HOME=/data
# The base image's `node` user, by number so that Kubernetes can verify runAsNonRoot.
USER 1000:1000
EXPOSE 8080
ENTRYPOINT ["moodwire"]
CMD ["run"]
