# Stands in for the official PostgreSQL image: it too starts as root, takes over its data and changes user.
# With git and psql but no Node, it also serves the tests as a project's own image.
ARG BASE_IMAGE
FROM ${BASE_IMAGE}

# Unpacked rather than installed, which spares the compiler that only JIT needs.
RUN apt-get update \
  && apt-get install --yes --no-install-recommends git libpq5 libreadline8 libxml2 \
  && major=$(apt-cache depends postgresql | sed -n 's/.*Depends: postgresql-//p') \
  && cd /tmp \
  && apt-get download "postgresql-$major" "postgresql-client-$major" \
  && for package in *.deb; do dpkg --extract "$package" /; done \
  && useradd --system postgres \
  && rm -rf *.deb /var/lib/apt/lists/* /usr/local/bin/* /usr/local/lib/node_modules \
  && ln -s "/usr/lib/postgresql/$major/bin" /opt/postgres

ENV PATH=/opt/postgres:${PATH}

CMD ["sh", "-ec", "\
  echo \"${POSTGRES_PASSWORD:?is not set}\" >/tmp/password; \
  install --directory --owner postgres /data; \
  as='setpriv --reuid postgres --regid postgres --clear-groups'; \
  $as initdb --no-sync --auth scram-sha-256 --pwfile /tmp/password /data; \
  exec $as postgres -D /data -k /tmp"]
