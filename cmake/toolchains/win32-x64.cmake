# For Windows, with mingw-w64.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
# The oldest interface, so that the worker starts with any libclang.dll from 19 on.
set(LibClang_INCLUDE_DIR /usr/lib/llvm-19/include CACHE PATH "")
set(LibClang_LIBRARY ${CMAKE_BINARY_DIR}/libclang.dll.a CACHE FILEPATH "")
