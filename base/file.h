/* Blocking file access, through libuv. */
#pragma once
#include "base/buffer.h"
#include "base/error.h"
#include "base/hash.h"
#include "base/list.h"
#include "base/path.h"

enum { FILE_SIZE_LIMIT = 256 << 20 };

typedef enum { FILE_MISSING, FILE_REGULAR, FILE_FOLDER, FILE_SPECIAL } FileKind;

typedef struct {
  FileKind kind;
  bool is_link;         /* the path's last part is; all else describes the link's target */
  uint64_t size, names; /* hard links give a file more names than one */
  int64_t modified;     /* nanoseconds since 1970 */
  int64_t changed;      /* likewise, but no program can set it back */
  unsigned mode, owner;
  Hash identity; /* equal for all names of one file */
  Hash stamp;    /* changes when the file is written or replaced; 0 if it is missing */
} FileInfo;

FileInfo file_info(const char *path);
int64_t file_clock(void); /* now, as `changed` counts */
/* Clocks tick slowly, so a file that has just been written can be written again and keep its stamp. */
bool file_is_recent(FileInfo info);
bool file_exists(const char *path); /* as a regular file */
bool folder_exists(const char *path);
bool file_is_writable(const char *path); /* or a folder */

/* Absolute, with links resolved as far as the path exists. */
Path file_resolve(const char *path);
/* Hard links have no real name, so we choose: while the two are one file, `name` resolves to `chosen`. */
typedef struct {
  Path name, chosen;
} Twin;
typedef LIST(Twin) Twins;
void file_declare_twins(Twins twins);

/* For a name that a user wrote, relative to `folder` unless it is absolute. One that does not exist as it
 * stands is read as on Windows: with backslashes between its parts, and in any letter case. */
Path file_find(const char *folder, const char *name);
const char *file_spelling(Arena *arena, const char *folder, const char *name); /* on the disk; or NULL */

/* Both fill an empty buffer, and refuse all but regular files within FILE_SIZE_LIMIT, so they never block on
 * a FIFO. */
bool file_read(const char *path, Buffer *text, Error *error); /* valid UTF-16 becomes UTF-8 with a BOM */
bool file_read_bytes(const char *path, Buffer *contents, Error *error);

bool file_rename(const char *from, const char *to, Error *error);
Hash file_hash(const char *path);          /* of its text; 0 if it cannot be read */
Hash file_hash_in_parts(const char *path); /* for a large one of our own; it differs from file_hash */
void file_touch(const char *path);         /* renews `changed`, and not `modified` */
void file_remove(const char *path);        /* or an empty folder */

/* For files of our own; see rewrite.h for a user's. Readers see the old contents or the new, never a part. */
bool file_write(const char *path, const void *bytes, size_t length, Error *error);

bool folder_create(const char *path, Error *error); /* with its parents */

typedef struct {
  const char *name;
  FileKind kind; /* of what a link points to */
  bool is_link;
} FolderEntry;
typedef LIST(FolderEntry) FolderEntries;

FolderEntries folder_list(Arena *arena, const char *path); /* sorted by name; empty if unreadable */

/* Until it is set to NULL, `observe` hears of each path before anything here looks at it. What it looks at
 * itself is not reported. */
typedef enum { LOOK_AT_PATH = 1, LOOK_AT_CONTENTS = 2 } Look;
typedef void FileObserver(void *owner, const char *path, Look look);
void file_set_observer(FileObserver *observe, void *owner);
