# >>> adv-review: does nothing until `adv-review install --gate pre-push` is run in a clone
adv_review_gate="$(git rev-parse --git-common-dir)/adv-review-pre-push"
if [ -f "$adv_review_gate" ]; then
  adv_review_refs=$(cat)
  printf '%s\n' "$adv_review_refs" | sh "$adv_review_gate" "$@" || exit 1
  # The rest of this hook reads the same refs.
  [ -z "$adv_review_refs" ] || exec <<ADV_REVIEW_REFS
$adv_review_refs
ADV_REVIEW_REFS
fi
# <<< adv-review
