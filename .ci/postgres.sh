# A throwaway PostgreSQL from Debian's package, reached by a socket in a folder of its own.
as_postgres() {
  local program
  program=$(printf '%s\n' /usr/lib/postgresql/*/bin | sort -V | tail -n 1)/$1
  shift
  # PostgreSQL refuses to run as root.
  if [ "$(id -u)" = 0 ]; then (cd / && runuser -u postgres -- "$program" "$@"); else "$program" "$@"; fi
}

start_postgres() {
  postgres_folder=$(mktemp -d)
  [ "$(id -u)" != 0 ] || chown postgres "$postgres_folder"
  as_postgres initdb -D "$postgres_folder/data" -U postgres -A trust -E UTF8 --locale=C.UTF-8 >/dev/null
  as_postgres pg_ctl -D "$postgres_folder/data" -l "$postgres_folder/log" -w start \
    -o "-c listen_addresses='' -c fsync=off -k $postgres_folder" >/dev/null
  POSTGRES_URL="postgres://postgres@${postgres_folder//\//%2F}/postgres"
}

stop_postgres() {
  [ -n "${postgres_folder:-}" ] || return 0
  as_postgres pg_ctl -D "$postgres_folder/data" -m immediate stop >/dev/null || true
  rm -rf "$postgres_folder"
}
