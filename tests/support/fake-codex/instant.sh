#!/bin/sh
# Stands in for `codex` in benchmarks. It costs next to nothing, so that what is timed is adv-review.
case " $* " in
*" exec "*)
  receipts=$(grep -o 'rcpt-[0-9a-f]\{8\}')
  list=
  for receipt in $receipts; do list="$list${list:+,}\\\"$receipt\\\""; done
  printf '%s\n' '{"type":"thread.started","thread_id":"019a0000-0000-7000-8000-000000000000"}' \
    "{\"type\":\"item.completed\",\"item\":{\"type\":\"agent_message\",\"text\":\"{\\\"receipts\\\":[$list],\\\"summary\\\":\\\"Ship.\\\",\\\"findings\\\":[]}\"}}" \
    '{"type":"turn.completed"}'
  ;;
*" --version "*) echo 'codex-cli 0.177.4' ;;
*" models "*) echo '{"models":[{"slug":"gpt-fake"}]}' ;;
esac
