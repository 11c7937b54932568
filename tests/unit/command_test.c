#include "analysis/project/command.h"
#include "base/file.h"
#include "base/strings.h"
#include "tests/unit/check.h"

static Unit unit_of(const char *source, const char *command) {
  Unit unit = {.path = path_intern(source)};
  assert_true(command_read(&arena, words_from(&arena, command_split(&arena, command), (Provenance){0}),
                           "/absent", &unit, NULL));
  return unit;
}

static void nvcc_lists_split_at_commas(void **state) {
  Unit unit = unit_of("/absent/a.cu", "nvcc -DA=1,B=2 -D C -UA '-DD=x\\,y' -Xcompiler -DE,-O2 -c a.cu");
  assert_string_equal(strings_join(&arena, unit.macros, " "), "-DA=1 -DB=2 -DC -UA -DD=x,y -DE");
}

static void folders_are_resolved_in_every_spelling(void **state) {
  Unit unit = unit_of("/absent/a.cu", "ccache nvcc -Ia -I=b --include-path \"c d\" -isystem=/e -c a.cu");
  assert_int_equal(unit.include_folders.count, 3);
  assert_string_equal(unit.include_folders.items[2], file_resolve("/absent/c d"));
  assert_string_equal(unit.system_folders.items[0], file_resolve("/e"));
}

static void the_last_word_on_rdc_wins(void **state) {
  assert_int_equal(unit_of("/absent/a.cu", "nvcc -dc a.cu").rdc, RDC_ON);
  assert_int_equal(unit_of("/absent/a.cu", "nvcc -rdc true -c a.cu").rdc, RDC_ON);
  assert_int_equal(unit_of("/absent/a.cu", "nvcc -rdc=true -rdc=false -c a.cu").rdc, RDC_OFF);
  assert_int_equal(unit_of("/absent/a.cu", "clang++ -fgpu-rdc -c a.cu").rdc, RDC_ON);
}

static void language_architecture_and_host_compiler(void **state) {
  assert_int_equal(unit_of("/absent/a.cpp", "nvcc -c a.cpp").language, LANGUAGE_CXX);
  assert_int_equal(unit_of("/absent/a.cpp", "nvcc -x cu -c a.cpp").language, LANGUAGE_CUDA);
  assert_int_equal(unit_of("/absent/a.cu", "nvcc -gencode arch=compute_86,code=sm_86 -c a.cu")
                       .architectures.items[0]
                       .number,
                   86);
  assert_int_equal(unit_of("/absent/a.cu", "nvcc -ccbin cl.exe -c a.cu").host_compiler, HOST_MSVC);
  assert_true(unit_of("/absent/a.cu", "nvcc -ptx a.cu").is_module);
}

static void the_object_names_the_cmake_target(void **state) {
  assert_string_equal(unit_of("/absent/a.cu", "nvcc -c a.cu -o src/CMakeFiles/solver.dir/a.cu.o").target,
                      "solver");
}

RUN(TEST(nvcc_lists_split_at_commas), TEST(folders_are_resolved_in_every_spelling),
    TEST(the_last_word_on_rdc_wins), TEST(language_architecture_and_host_compiler),
    TEST(the_object_names_the_cmake_target))
