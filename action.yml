name: adv-review
description: Adversarial review of a pull request by a model behind an OpenAI-compatible API

inputs:
  base-url:
    description: The API's base URL, such as https://api.x.ai/v1
    required: true
  model:
    description: The model's id at that API
    required: true
  api-key:
    description: The API's key, from a secret. Leave it out for an endpoint that needs none
  author:
    description: Who wrote the change, beside the agents that its commits name, as for --author
  pr:
    description: The pull request's number or URL
    default: ${{ github.event.pull_request.number }}
  base:
    description: Review everything since the merge base with this ref, in place of a pull request
  focus:
    description: What to weigh most
  effort:
    description: Reasoning effort
  max-calls:
    description: Refuse a review that needs more model calls
  fail-on:
    description: Fail the step on a finding at least this grave (P0 to P3, or never). The default is the project's failOn, or P1
  post:
    description: Publish the review on the pull request, and keep the ledger there for later pushes. Needs the permission pull-requests write
    default: "false"
  sarif:
    description: Upload a complete review to code scanning. Needs the permission security-events write
    default: "true"
  github-token:
    description: The token that reads the pull request, posts and uploads
    default: ${{ github.token }}

outputs:
  status:
    description: reviewed, partial, degraded, failed, or skipped when only files such as lockfiles changed
    value: ${{ steps.review.outputs.status }}
  verdict:
    description: SHIP, REVIEW_NEEDED or DO_NOT_MERGE, and empty when no review took place
    value: ${{ steps.review.outputs.verdict }}
  exit-code:
    description: The review's exit code
    value: ${{ steps.review.outputs.exit-code }}
  result:
    description: The path of the result as JSON
    value: ${{ steps.review.outputs.result }}

runs:
  using: composite
  steps:
    # A step of its own, so that no key is in the environment while packages are installed.
    - name: Build adv-review
      shell: bash
      run: node "$GITHUB_ACTION_PATH/scripts/build.cjs" --if-missing

    - name: Review
      id: review
      shell: bash
      run: node "$GITHUB_ACTION_PATH/scripts/action.cjs"
      env:
        INPUT_BASE_URL: ${{ inputs.base-url }}
        INPUT_MODEL: ${{ inputs.model }}
        INPUT_API_KEY: ${{ inputs.api-key }}
        INPUT_AUTHOR: ${{ inputs.author }}
        INPUT_PR: ${{ inputs.pr }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_FOCUS: ${{ inputs.focus }}
        INPUT_EFFORT: ${{ inputs.effort }}
        INPUT_MAX_CALLS: ${{ inputs.max-calls }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_POST: ${{ inputs.post }}
        INPUT_SARIF: ${{ inputs.sarif }}
        INPUT_GITHUB_TOKEN: ${{ inputs.github-token }}

    # It follows a review that failed the gate too. A repository without code scanning must not fail for it.
    - name: Upload to code scanning
      if: ${{ !cancelled() && steps.review.outputs.sarif != '' }}
      continue-on-error: true
      uses: github/codeql-action/upload-sarif@v4
      with:
        sarif_file: ${{ steps.review.outputs.sarif }}
        category: adv-review
        checkout_path: ${{ steps.review.outputs.checkout-path }}
        ref: ${{ steps.review.outputs.ref }}
        sha: ${{ steps.review.outputs.sha }}
        token: ${{ inputs.github-token }}
