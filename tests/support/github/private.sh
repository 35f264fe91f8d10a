# Serves a bare repository over git's `ext::` transport, but only to a git that has a password for the host.
host=$1 bare=$2 log=$3
printf 'protocol=https\nhost=%s\n' "$host" | git credential fill >/dev/null || exit 128
printf . >>"$log"
unset GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE GIT_CONFIG_COUNT GIT_CONFIG_PARAMETERS
exec git upload-pack "$bare"
