- id: adv-review
  name: adv-review
  description: Has another vendor's model review the commits of each push.
  entry: .lefthook/pre-push/adv-review.sh
  language: script
  stages: [pre-push]
  minimum_pre_commit_version: 3.2.0
  always_run: true
  pass_filenames: false
  # Otherwise the warning that a push was not reviewed is hidden.
  verbose: true
