- id: cudalens
  name: cudalens
  description: Find faults across a CUDA program's files. Needs cudalens on PATH.
  entry: cudalens check
  language: system
  files: \.(cu|cuh|h|hpp|c|cc|cpp|cxx)$|CMakeLists\.txt$
  # A change in one file can break another, so the whole workspace is reported.
  pass_filenames: false
