# Copy this to .github/workflows/cudalens.yml, and name the repository that holds cudalens in place of OWNER.
name: cudalens
on: pull_request
jobs:
  cudalens:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: OWNER/cudalens@main
