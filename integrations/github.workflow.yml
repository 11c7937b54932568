# Copy this to .github/workflows/cudalens.yml, and name the repository that holds cudalens in place of OWNER.
name: cudalens
on: pull_request
jobs:
  cudalens:
    runs-on: ubuntu-24.04
    permissions:
      contents: read
      security-events: write
    steps:
      - uses: actions/checkout@v4
      - uses: OWNER/cudalens@main
        with:
          sarif: cudalens.sarif
      # Findings fail the step above, and the upload must still run. Without code scanning, leave it out.
      - if: ${{ !cancelled() && hashFiles('cudalens.sarif') != '' }}
        uses: github/codeql-action/upload-sarif@v3
        with:
          sarif_file: cudalens.sarif
