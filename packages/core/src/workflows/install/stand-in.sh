#!/bin/sh
[ ! -x "$0.before-adv-review" ] || exec "$0.before-adv-review" "$@"
# Git LFS uploads from this hook, and cannot add its own while this one is here.
if [ -n "$(git config lfs.storage || ls "$(git rev-parse --git-common-dir)/lfs/objects" 2>/dev/null)" ]; then
  if command -v git-lfs >/dev/null; then
    git lfs pre-push "$@" || exit
  else
    echo "git-lfs is not on PATH, so the content of any LFS file in this push was NOT uploaded." >&2
  fi
fi
