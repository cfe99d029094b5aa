# Include this in .gitlab-ci.yml, and set OFFLOAD_ESTIMATE_URL and OFFLOAD_ARGUMENTS for the job.
# For the note, add a masked variable OFFLOAD_GITLAB_TOKEN: a project token with the scope `api`.
offload-estimate:
  stage: test
  image: debian:12
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: "0"
    OFFLOAD_ESTIMATE_URL: "" # Of the .deb that `cpack` builds; empty if the image has it.
    OFFLOAD_ARGUMENTS: "" # Such as `-p build`, or `src -- -fopenmp`.
  before_script:
    - |
      if [ -n "$OFFLOAD_ESTIMATE_URL" ]; then
        apt-get update
        apt-get install --yes --no-install-recommends ca-certificates curl git python3
        curl --fail --location --output /tmp/offload-estimate.deb "$OFFLOAD_ESTIMATE_URL"
        apt-get install --yes --no-install-recommends /tmp/offload-estimate.deb
      fi
  script:
    - |
      set -f # OFFLOAD_ARGUMENTS is split into words, and no more.
      status=0
      rm -rf offload-review
      env -u OFFLOAD_GITLAB_TOKEN offload-estimate review --base "$CI_MERGE_REQUEST_DIFF_BASE_SHA" \
        --fail-on regression --artifacts offload-review $OFFLOAD_ARGUMENTS || status=$?
      prefix=$(dirname "$(command -v offload-estimate)")/..
      if [ -f offload-review/summary.md ]; then
        "$prefix/share/offload-estimate/integrations/post/post-review" gitlab offload-review
      fi
      exit "$status"
  artifacts:
    when: always
    expose_as: offload-estimate review
    paths:
      - offload-review/
    reports:
      codequality: offload-review/code-quality.json
