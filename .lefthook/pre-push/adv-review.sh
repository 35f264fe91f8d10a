#!/bin/sh
# The pre-push gate, for lefthook (lefthook-gate.yml) and pre-commit (.pre-commit-hooks.yaml). Lefthook looks here.
# The user's own copy comes first, since it keeps the ledger that `dismiss` writes to.
command -v adv-review >/dev/null && exec adv-review hook pre-push "$@"
exec node "$(dirname "$0")/../../bin/adv-review.cjs" hook pre-push "$@"
