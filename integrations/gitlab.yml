# Include this, and set the variable CUDALENS_REPOSITORY to the git URL of cudalens.
cudalens:
  image: debian:12
  cache:
    key: cudalens
    paths: [.cudalens-cache/*/*.facts]
    when: always
  script:
    - apt-get -qq update && apt-get -qq install -y git
    - git clone --quiet --depth 1 "$CUDALENS_REPOSITORY" /tmp/cudalens
    - /tmp/cudalens/dev run check --cache-dir .cudalens-cache --format gitlab > cudalens.json
  artifacts:
    when: always
    reports:
      codequality: cudalens.json
