// Older clang includes this header, which CUDA 13 no longer has.
