#include "base/libraries.h"

#include "base/file.h"
#include "base/strings.h"

#include <link.h>

typedef struct {
  Arena *arena;
  const char *prefix;
  LoadedLibraries found;
} Search;

static size_t padded(size_t size) {
  return (size + 3) & ~(size_t)3;
}

static Hash build_id_in(const char *notes, size_t length) {
  ElfW(Nhdr) note;
  for (size_t at = 0; at + sizeof note <= length; at += padded(note.n_descsz)) {
    memcpy(&note, notes + at, sizeof note);
    at += sizeof note + padded(note.n_namesz);
    if (note.n_type == NT_GNU_BUILD_ID && at + note.n_descsz <= length)
      return hash_bytes(notes + at, note.n_descsz);
  }
  return 0;
}

/* Without a build id, the code and constants that were loaded stand for the file. */
static Hash build_of(const struct dl_phdr_info *library, ElfW(Word) type) {
  Hash build = 0;
  for (const ElfW(Phdr) *part = library->dlpi_phdr; part < library->dlpi_phdr + library->dlpi_phnum; part++) {
    if (part->p_type != type || part->p_flags & PF_W || !(part->p_flags & PF_R))
      continue;
    const char *bytes = (const char *)(library->dlpi_addr + part->p_vaddr);
    build ^= type == PT_NOTE ? build_id_in(bytes, part->p_filesz) : hash_bytes(bytes, part->p_filesz);
  }
  return build;
}

static int visit(struct dl_phdr_info *library, size_t size, void *data) {
  Search *search = data;
  if (starts_with(path_name(library->dlpi_name), search->prefix)) {
    Hash build = build_of(library, PT_NOTE);
    PUSH(search->arena, search->found,
         (LoadedLibrary){arena_strdup(search->arena, library->dlpi_name),
                         build ? build : build_of(library, PT_LOAD)});
  }
  return 0;
}

LoadedLibraries loaded_libraries(Arena *arena, const char *name_prefix) {
  Search search = {.arena = arena, .prefix = name_prefix};
  dl_iterate_phdr(visit, &search);
  return search.found;
}

Hash library_search_state(void) {
  Arena scratch = {0};
  const char *folders = getenv("LD_LIBRARY_PATH"), *preloaded = getenv("LD_PRELOAD");
  Strings places = strings_split(
      &scratch,
      arena_printf(&scratch, "/etc/ld.so.cache:%s:%s", folders ? folders : "", preloaded ? preloaded : ""),
      ":;");
  Hash state = 0;
  EACH (place, places)
    state = hash_combine(hash_combine(state, hash_string(place)), file_info(place).stamp);
  arena_release(&scratch);
  return state;
}
