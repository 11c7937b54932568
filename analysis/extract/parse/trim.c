/* To tell which text of a unit is inactive, libclang also opens every precompiled header that has an inactive
 * part: a fifth of an edit's time. So the saved list of those parts is made to repeat its first entry. */
#include "analysis/extract/parse/trim.h"

#include "base/file.h"
#include "base/platform.h"

#include <string.h>
#include <uv.h>

/* As clang saves it: each place is shifted left by one bit. */
typedef struct {
  uint64_t begin, end;
} SavedRange;

static bool is_saved_list(const char *bytes, const CXSourceRangeList *ranges) {
  for (unsigned i = 0; i < ranges->count; i++) {
    uint64_t begin = (uint64_t)ranges->ranges[i].begin_int_data << 1;
    if (memcmp(bytes + i * sizeof(SavedRange), &begin, sizeof begin) != 0)
      return false;
  }
  return true;
}

static void repeat_first_range(char *bytes, size_t length, const CXSourceRangeList *ranges) {
  enum { FEWEST_RANGES = 16, WORD = 4 }; /* fewer could match by chance; the list starts on a word */
  size_t size = ranges->count * sizeof(SavedRange);
  for (size_t at = 0; ranges->count >= FEWEST_RANGES && at + size <= length; at += WORD)
    if (is_saved_list(bytes + at, ranges)) {
      for (unsigned i = 1; i < ranges->count; i++)
        memcpy(bytes + at + i * sizeof(SavedRange), bytes + at, sizeof(SavedRange));
      return;
    }
}

void trim_skipped_ranges(CXTranslationUnit unit, const char *saved_path) {
  uv_fs_t request;
  int file = uv_fs_open(NULL, &request, saved_path, UV_FS_O_RDWR, 0, NULL);
  uv_fs_req_cleanup(&request);
  if (file < 0)
    return;
  size_t length = file_info(saved_path).size;
  char *bytes = map_file(file, length);
  uv_fs_close(NULL, &request, file, NULL);
  if (!bytes)
    return;
  CXSourceRangeList *ranges = clang_getAllSkippedRanges(unit);
  repeat_first_range(bytes, length, ranges);
  clang_disposeSourceRangeList(ranges);
  unmap_file(bytes, length);
}
