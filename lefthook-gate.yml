# The pre-push gate, for the `remotes` of a project's lefthook.yml.
pre-push:
  # Not a `run` command, which lefthook skips when the checked-out branch changes no file, whatever is pushed.
  scripts:
    adv-review.sh:
      runner: sh
      use_stdin: true
