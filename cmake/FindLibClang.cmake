# Finds libclang 19 or later, the newest first. -DLibClang_ROOT=/usr/lib/llvm-19 picks another.
set(llvm_prefixes)
foreach(version RANGE 19 30)
  list(PREPEND llvm_prefixes /usr/lib/llvm-${version} /usr/lib64/llvm${version})
endforeach()
find_path(LibClang_INCLUDE_DIR clang-c/Index.h HINTS ${llvm_prefixes} PATH_SUFFIXES include)
find_library(LibClang_LIBRARY clang HINTS ${LibClang_INCLUDE_DIR}/.. PATH_SUFFIXES lib lib64)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(LibClang REQUIRED_VARS LibClang_LIBRARY LibClang_INCLUDE_DIR)

if(LibClang_FOUND AND NOT TARGET LibClang::LibClang)
  add_library(LibClang::LibClang UNKNOWN IMPORTED)
  set_target_properties(LibClang::LibClang PROPERTIES
    IMPORTED_LOCATION ${LibClang_LIBRARY}
    INTERFACE_INCLUDE_DIRECTORIES ${LibClang_INCLUDE_DIR})
endif()
