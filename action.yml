name: cudalens
description: Find faults in CUDA programs, with no GPU and no toolkit, and annotate the pull request.
inputs:
  path:
    description: The workspace to check.
    default: .
  since:
    description: Report only what this revision did not have. Empty reports everything.
    default: ${{ github.event.pull_request.base.sha }}
  sarif:
    description: Also write a SARIF report of all findings to this file.
    default: ""
  arguments:
    description: More options for `cudalens check`, separated by spaces.
    default: ""
  bundle:
    description: "The path or URL of a Linux bundle to use in place of a build, with #sha256=HEX after it to pin it."
    default: ""
runs:
  using: composite
  steps:
    - id: key
      shell: bash
      run: '"$GITHUB_ACTION_PATH/integrations/action.sh" key'
      env:
        INPUT_BUNDLE: ${{ inputs.bundle }}
    - uses: actions/cache@v4
      with:
        path: ${{ runner.temp }}/cudalens
        key: cudalens-${{ steps.key.outputs.version }}-${{ github.sha }}
        restore-keys: cudalens-${{ steps.key.outputs.version }}-
    - shell: bash
      run: '"$GITHUB_ACTION_PATH/integrations/action.sh" check'
      env:
        INPUT_PATH: ${{ inputs.path }}
        INPUT_SINCE: ${{ inputs.since }}
        PULL_REQUEST_BASE: ${{ github.event.pull_request.base.sha }}
        PULL_REQUEST_HEAD: ${{ github.event.pull_request.head.sha }}
        INPUT_SARIF: ${{ inputs.sarif }}
        INPUT_ARGUMENTS: ${{ inputs.arguments }}
        INPUT_BUNDLE: ${{ inputs.bundle }}
    # The cache is saved only if the job succeeds, and findings fail it.
    - if: failure()
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/cudalens
        key: cudalens-${{ steps.key.outputs.version }}-${{ github.sha }}
