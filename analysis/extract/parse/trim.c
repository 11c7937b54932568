/* To tell which text of a unit is inactive, libclang also opens every precompiled header that has an inactive
 * part: a fifth of an edit's time. So the saved list of those parts is made to repeat its first entry. */
#include "analysis/extract/parse/trim.h"

#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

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
  int file = open(saved_path, O_RDWR | O_CLOEXEC);
  if (file < 0)
    return;
  size_t length = (size_t)lseek(file, 0, SEEK_END);
  char *bytes = mmap(NULL, length, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  close(file);
  if (bytes == MAP_FAILED)
    return;
  CXSourceRangeList *ranges = clang_getAllSkippedRanges(unit);
  repeat_first_range(bytes, length, ranges);
  clang_disposeSourceRangeList(ranges);
  munmap(bytes, length);
}
