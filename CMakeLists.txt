cmake_minimum_required(VERSION 3.22)
project(cudalens VERSION 0.1.0 LANGUAGES C DESCRIPTION "The language server for CUDA")

option(CUDALENS_STRICT "Treat warnings as errors" OFF)
option(CUDALENS_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(CUDALENS_FUZZ "Build the libFuzzer targets; needs clang" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)

find_package(LibClang REQUIRED)
include(Libraries)

add_compile_options(-Wall -Wextra -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes
                    -Wno-unused-parameter)
if(WIN32)
  set(CMAKE_LIBRARY_ARCHITECTURE x86_64-linux-gnu) # of the standard headers that the bundle brings along
  include_directories(BEFORE base/windows/include)
  add_compile_options("$<$<COMPILE_LANGUAGE:C>:-include;gnu.h>" -Wno-float-conversion) # for mingw's isnan
  add_compile_definitions(WIN32_LEAN_AND_MEAN NOGDI NOUSER NOMINMAX)
endif()
add_compile_definitions(_GNU_SOURCE MULTIARCH="${CMAKE_LIBRARY_ARCHITECTURE}"
                        CUDALENS_VERSION="${PROJECT_VERSION}")
if(CUDALENS_STRICT)
  add_compile_options(-Werror)
endif()
if(CUDALENS_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
  add_link_options(-fsanitize=fuzzer-no-link)
endif()
if(CUDALENS_SANITIZE OR CUDALENS_FUZZ)
  add_compile_definitions(CUDALENS_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer -g)
  add_link_options(-fsanitize=address,undefined)
endif()

# Writes MACRO(name) for each file that matches, so that adding a rule or a feature is adding a file.
function(list_files output macro pattern)
  file(GLOB lines CONFIGURE_DEPENDS ${pattern})
  list(TRANSFORM lines REPLACE ".*/(.*)\\.c" "${macro}(\\1)\n")
  list(SORT lines)
  list(JOIN lines "" content)
  file(CONFIGURE OUTPUT generated/${output} CONTENT "${content}")
endfunction()
list_files(rule_list.inc RULE analysis/rules/*/*.c)
list_files(feature_list.inc FEATURE server/lsp/features/*.c)

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS base/*.c analysis/*.c protocol/*.c server/*.c)
file(GLOB_RECURSE worker_sources CONFIGURE_DEPENDS analysis/extract/*.c)
list(REMOVE_ITEM core_sources ${worker_sources} ${PROJECT_SOURCE_DIR}/server/main.c)
string(TOLOWER ${CMAKE_SYSTEM_NAME} system)
file(GLOB_RECURSE foreign_sources base/linux/*.c base/windows/*.c)
list(FILTER foreign_sources EXCLUDE REGEX "/base/${system}/[^/]*$")
list(REMOVE_ITEM core_sources ${foreign_sources})

add_library(core STATIC ${core_sources})
target_include_directories(core PUBLIC ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(core PUBLIC libraries m)
if(WIN32)
  enable_language(RC)
  target_sources(core INTERFACE ${PROJECT_SOURCE_DIR}/base/windows/program.rc)
endif()

# Only the worker links libclang, so a fault in clang costs one process and a cached run never loads it.
add_executable(cudalens-worker ${worker_sources})
target_link_libraries(cudalens-worker PRIVATE core LibClang::LibClang)
file(STRINGS ${LibClang_INCLUDE_DIR}/clang-c/Index.h base_queries REGEX clang_visitCXXMethods)
if(base_queries)
  target_compile_definitions(cudalens-worker PRIVATE HAS_BASE_QUERIES)
endif()
add_executable(cudalens server/main.c)
target_link_libraries(cudalens PRIVATE core)
add_dependencies(cudalens cudalens-worker)

# The build folder is laid out as an installation is, with a link to the program at its top.
set_target_properties(cudalens PROPERTIES RUNTIME_OUTPUT_DIRECTORY bin)
set_target_properties(cudalens-worker PROPERTIES RUNTIME_OUTPUT_DIRECTORY lib/cudalens)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/lib/cudalens)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/include ${PROJECT_BINARY_DIR}/lib/cudalens/include SYMBOLIC)
file(CREATE_LINK bin/cudalens ${PROJECT_BINARY_DIR}/cudalens SYMBOLIC)

include(Packaging)
add_subdirectory(tests)
