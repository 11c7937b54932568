# Defines the target `libraries`: the system's, or for a bundle static ones from the folder CUDALENS_SOURCES.
add_library(libraries INTERFACE)
if(NOT CUDALENS_SOURCES)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(Libraries REQUIRED IMPORTED_TARGET libuv>=1.43 libcjson libxxhash libutf8proc expat
                    libpcre2-8)
  target_link_libraries(libraries INTERFACE PkgConfig::Libraries)
  return()
endif()

set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
foreach(option IN ITEMS EXPAT_SHARED_LIBS EXPAT_BUILD_TOOLS EXPAT_BUILD_EXAMPLES EXPAT_BUILD_TESTS EXPAT_BUILD_DOCS
                        PCRE2_BUILD_PCRE2GREP PCRE2_BUILD_TESTS PCRE2_SHOW_REPORT)
  set(${option} OFF CACHE BOOL "")
endforeach()
add_subdirectory(${CUDALENS_SOURCES}/libuv1 libuv EXCLUDE_FROM_ALL)
target_compile_options(uv_a PRIVATE -w)
add_subdirectory(${CUDALENS_SOURCES}/expat/expat expat EXCLUDE_FROM_ALL)
# Debian's patches expect a value here, as Autotools gives it.
file(APPEND ${PROJECT_BINARY_DIR}/expat/expat_config.h "#undef XML_DTD\n#define XML_DTD 1\n")
add_subdirectory(${CUDALENS_SOURCES}/pcre2 pcre2 EXCLUDE_FROM_ALL)
add_library(single_files STATIC ${CUDALENS_SOURCES}/cjson/cJSON.c ${CUDALENS_SOURCES}/xxhash/xxhash.c
                                ${CUDALENS_SOURCES}/utf8proc/utf8proc.c)
target_compile_definitions(single_files PUBLIC CJSON_HIDE_SYMBOLS UTF8PROC_STATIC PCRE2_STATIC)
target_link_libraries(libraries INTERFACE uv_a expat pcre2-8-static single_files)
target_include_directories(libraries SYSTEM INTERFACE
  ${CUDALENS_SOURCES} ${CUDALENS_SOURCES}/libuv1/include ${CUDALENS_SOURCES}/xxhash ${CUDALENS_SOURCES}/utf8proc
  ${CUDALENS_SOURCES}/expat/expat/lib ${PROJECT_BINARY_DIR}/pcre2)
