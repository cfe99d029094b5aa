name: offload-estimate review
description: Shows what a pull request does to GPU transfers and kernels.

inputs:
  base:
    description: The commit to compare with; by default, where the pull request left its target. A push is compared with itself.
    default: ${{ github.event.pull_request.base.sha || github.sha }}
  arguments:
    description: More arguments for `offload-estimate review`, such as `-p build` or `src -- -fopenmp`.
    default: ""
  fail-on-regression:
    description: Whether a regression fails the step.
    default: "true"
  upload-sarif:
    description: Whether to send the findings to code scanning.
    default: "true"
  token:
    description: Posts the comment. Only the posting step sees it.
    default: ${{ github.token }}

runs:
  using: composite
  steps:
    - name: Identify the sources of offload-estimate
      id: tool
      shell: bash
      run: |
        "$GITHUB_ACTION_PATH/install" --identify >>"$GITHUB_OUTPUT"

    - uses: actions/cache/restore@v4
      id: restore
      with:
        path: /opt/offload-estimate
        key: offload-estimate-${{ runner.arch }}-${{ steps.tool.outputs.digest }}

    - name: Install offload-estimate
      shell: bash
      run: |
        "$GITHUB_ACTION_PATH/install" /opt/offload-estimate

    # Saved now, since a job that fails its verdict saves nothing at its end.
    - uses: actions/cache/save@v4
      if: steps.restore.outputs.cache-hit != 'true'
      with:
        path: /opt/offload-estimate
        key: ${{ steps.restore.outputs.cache-primary-key }}

    - name: Review
      id: review
      shell: bash
      env:
        BASE: ${{ inputs.base }}
        ARGUMENTS: ${{ inputs.arguments }}
      run: |
        "$GITHUB_ACTION_PATH/review"

    - name: Post
      if: steps.review.outputs.folder != ''
      shell: bash
      env:
        GITHUB_TOKEN: ${{ inputs.token }}
        FOLDER: ${{ steps.review.outputs.folder }}
      run: |
        "$GITHUB_ACTION_PATH/../post/post-review" github "$FOLDER"

    - uses: actions/upload-artifact@v4
      if: steps.review.outputs.folder != ''
      with:
        name: offload-estimate-review
        path: ${{ steps.review.outputs.folder }}
        overwrite: true

    - uses: github/codeql-action/upload-sarif@v4
      id: sarif
      if: steps.review.outputs.folder != '' && inputs.upload-sarif == 'true'
      continue-on-error: true # Code scanning may be off for this repository.
      with:
        sarif_file: ${{ steps.review.outputs.folder }}/findings.sarif
        category: offload-estimate

    - name: Say why code scanning has nothing
      if: steps.sarif.outcome == 'failure'
      shell: bash
      run: |
        why="The findings did not reach code scanning. Turn it on and give the job 'security-events: write'"
        why+=" and, in a private repository, 'actions: read'; or set 'upload-sarif: false'."
        echo "::warning title=offload-estimate::$why"
        printf '\n%s\n' "$why" >>"$GITHUB_STEP_SUMMARY"

    - name: Verdict
      if: steps.review.outputs.status != '0' && (steps.review.outputs.status != '1' || inputs.fail-on-regression == 'true')
      shell: bash
      env:
        STATUS: ${{ steps.review.outputs.status }}
      run: |
        echo "The change has a regression, or could not be analysed; see the step 'Review'."
        exit "$STATUS"
