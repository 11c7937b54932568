# For the Linux bundle: links against the glibc 2.17 in CUDALENS_CONDA, which also holds libclang.
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES CUDALENS_CONDA)
set(CMAKE_SYSROOT ${CUDALENS_CONDA}/x86_64-conda-linux-gnu/sysroot)
set(CMAKE_LIBRARY_ARCHITECTURE x86_64-linux-gnu)
# Debian's gcc looks in its own library folders before a sysroot's.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static-libgcc -pthread -B${CMAKE_SYSROOT}/usr/lib64 \
-Wl,-rpath-link,${CMAKE_SYSROOT}/lib64:${CUDALENS_CONDA}/lib")
set(LibClang_LIBRARY ${CUDALENS_CONDA}/lib/libclang.so.13 CACHE FILEPATH "")
set(LibClang_INCLUDE_DIR /usr/lib/llvm-22/include CACHE PATH "")
