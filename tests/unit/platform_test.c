/* Runs on both systems, and expects what is right for each. */
#include "analysis/project/command.h"
#include "analysis/project/patterns.h"
#include "base/encoding.h"
#include "base/file.h"
#include "base/platform.h"
#include "base/rewrite.h"
#include "base/strings.h"
#include "base/temporary.h"
#include "protocol/lsp/uri.h"
#include "tests/unit/check.h"

#include <stdio.h>
#include <uv.h>

#define EITHER(on_linux, on_windows) (IS_WINDOWS ? (on_windows) : (on_linux))

static void drives_and_shares_are_roots_on_windows(void **state) {
  assert_string_equal(path_join(&arena, "/w", "c:\\a\\..\\b"), EITHER("/w/c:\\a\\..\\b", "C:/b"));
  assert_string_equal(path_join(&arena, "C:/a", "../../.."), EITHER("/", "C:/"));
  assert_string_equal(path_join(&arena, "//host/share/a", "../../b"), EITHER("/host/b", "//host/share/b"));
  assert_string_equal(path_folder(&arena, "C:/a"), EITHER("C:", "C:/"));
  assert_string_equal(path_name("a/b\\c.cu"), EITHER("b\\c.cu", "c.cu"));
  assert_string_equal(path_relative(&arena, "C:/a", "D:/b"), EITHER("../../D:/b", "D:/b"));
  assert_int_equal(path_is_root(path_folder(&arena, "//host/share/a")), IS_WINDOWS);
  assert_true(path_is_root("/") && !path_is_root("") && !path_is_absolute("C:a"));
  assert_true(ends_with(file_resolve("q:/absent/a.cu"), EITHER("/q:/absent/a.cu", "Q:/absent/a.cu")));
}

static void uris_name_drives_and_shares_on_windows(void **state) {
  assert_string_equal(uri_to_path(&arena, "file:///c%3A/a%20b/x.cu"), EITHER("/c:/a b/x.cu", "C:/a b/x.cu"));
  assert_int_equal(uri_equal("file:///c%3A/x.cu", "file:///C:/x.cu"), IS_WINDOWS);
  assert_true(string_equal(uri_to_path(&arena, "file://host/share/x.cu"), EITHER(NULL, "//host/share/x.cu")));
  assert_string_equal(uri_from_path(&arena, EITHER("/a b", "C:/a b")),
                      EITHER("file:///a%20b", "file:///C:/a%20b"));
  assert_string_equal(uri_from_path(&arena, "//host/share/x"),
                      EITHER("file:////host/share/x", "file://host/share/x"));
}

static void a_command_keeps_the_name_of_a_share_on_windows(void **state) {
  assert_string_equal(command_split(&arena, "-I\\\\host\\share").items[0],
                      EITHER("-I\\host\\share", "-I\\\\host\\share"));
}

static void wildcards_and_searches_are_glibcs(void **state) {
  assert_true(name_fits("a1x.cu", "?[0-9]*.c[!p]") && name_fits("a*]", "a\\*[]]") && name_fits("[a", "[a*"));
  assert_false(name_fits("a.cuh", "*.cu") || name_fits("A.cu", "a*") || name_fits("", "?"));
  assert_string_equal(strcasestr("blockIdx", "IDX"), "Idx");
  assert_string_equal(memmem("a\0bc", 4, "bc", 2), "bc");
  assert_null(memmem("a\0bc", 3, "bc", 2));
}

static void utf16_goes_there_and_back(void **state) {
  Buffer text = {0};
  buffer_puts(&text, "é😀");
  assert_true(transcode(&text, "UTF-8", "UTF-16BE"));
  assert_memory_equal(text.bytes, "\0\xE9\xD8\x3D\xDE\0", 6);
  text.length = 4;
  assert_false(transcode(&text, "UTF-16BE", "UTF-8"));
  text.length = 2;
  assert_true(transcode(&text, "UTF-16BE", "UTF-8"));
  assert_string_equal(buffer_finish(&text, &arena), "é");
}

static Rewrite change_of(Path folder, const char *name) {
  assert_true(file_write(path_join(&arena, folder, name), "old\r\n", 5, NULL));
  return (Rewrite){file_resolve(path_join(&arena, folder, name)), {"old\r\n", 5}, {"newer\n", 6}};
}

static const char *text_of(const char *path) {
  Buffer text = {0};
  assert_true(file_read_bytes(path, &text, NULL));
  return buffer_finish(&text, &arena);
}

static void files_are_rewritten_though_open_or_linked_or_else_none_is(void **state) {
  Path folder = temporary_folder_create();
  Rewrite changes[] = {change_of(folder, "é.cu"), change_of(folder, "open.cu"),
                       change_of(folder, "linked.cu")};
  Rewrites all = {changes, COUNT_OF(changes), 0};
  const char *twin = path_join(&arena, folder, "twin.cu");
  Hash first = file_info(changes[0].path).identity;
  uv_fs_t request;
  Error error = {0};
  assert_int_equal(uv_fs_link(NULL, &request, changes[2].path, twin, NULL), 0);
  uv_fs_chmod(NULL, &request, changes[1].path, 0444, NULL);
  assert_false(rewrite_files(folder, all, &error));
  assert_non_null(strstr(error.message, "open.cu is read-only; no file was changed"));
  assert_string_equal(text_of(changes[0].path), "old\r\n");
  uv_fs_chmod(NULL, &request, changes[1].path, 0644, NULL);
  FILE *reader = fopen(changes[1].path, "rb");
  assert_true(rewrite_files(folder, all, &error));
  assert_true(reader && fclose(reader) == 0);
  EACH (change, all)
    assert_string_equal(text_of(change.path), "newer\n");
  assert_string_equal(text_of(twin), "newer\n");
  assert_int_not_equal(file_info(changes[0].path).identity, first);
  assert_int_equal(folder_list(&arena, folder).count, 4);
  error_release(&error);
  temporary_folder_remove(folder);
  assert_false(folder_exists(folder));
}

static void a_name_in_another_case_leads_to_the_same_path(void **state) {
  Path folder = temporary_folder_create(), path = change_of(folder, "Grid.cuh").path;
  assert_ptr_equal(file_find(folder, ".\\GRID.cuh"), path);
  assert_int_equal(file_resolve(path_join(&arena, folder, "grid.CUH")) == path, IS_WINDOWS);
  temporary_folder_remove(folder);
}

RUN(TEST(drives_and_shares_are_roots_on_windows), TEST(uris_name_drives_and_shares_on_windows),
    TEST(a_command_keeps_the_name_of_a_share_on_windows), TEST(wildcards_and_searches_are_glibcs),
    TEST(utf16_goes_there_and_back), TEST(files_are_rewritten_though_open_or_linked_or_else_none_is),
    TEST(a_name_in_another_case_leads_to_the_same_path))
