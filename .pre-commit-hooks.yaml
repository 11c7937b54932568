- id: cudalens
  name: cudalens
  description: Find faults across a CUDA program's files. Needs cudalens on PATH.
  entry: cudalens check
  language: system
  files: \.(cu|cuh|h|hpp|c|cc|cpp|cxx)$|CMakeLists\.txt$
  # A change in one file can break another, so the whole workspace is reported.
  pass_filenames: false
- id: cudalens-bundle
  name: cudalens
  description: The same with nothing installed. The first of `args` is the path or URL of a Linux bundle.
  entry: integrations/from-bundle.sh
  language: script
  files: \.(cu|cuh|h|hpp|c|cc|cpp|cxx)$|CMakeLists\.txt$
  pass_filenames: false
