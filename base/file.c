#include "base/file.h"

#include "base/encoding.h"
#include "base/map.h"
#include "base/strings.h"

#include <unistd.h>
#include <uv.h>

/* The result of a blocking libuv call whose request holds nothing else of use. */
static int finish(uv_fs_t *request, int result) {
  uv_fs_req_cleanup(request);
  return result;
}

static struct {
  FileObserver *observe;
  void *owner;
} observer;

void file_set_observer(FileObserver *observe, void *owner) {
  observer.observe = observe;
  observer.owner = owner;
}

static void announce(const char *path, Look look) {
  FileObserver *observe = observer.observe;
  observer.observe = NULL;
  if (observe)
    observe(observer.owner, path, look);
  observer.observe = observe;
}

static const int64_t SECOND = 1000000000;

FileInfo file_info(const char *path) {
  announce(path, LOOK_AT_PATH);
  uv_fs_t request;
  const uv_stat_t *status = &request.statbuf;
  if (finish(&request, uv_fs_lstat(NULL, &request, path, NULL)) < 0)
    return (FileInfo){0};
  bool is_link = (status->st_mode & S_IFMT) == S_IFLNK;
  if (is_link && finish(&request, uv_fs_stat(NULL, &request, path, NULL)) < 0)
    return (FileInfo){.is_link = true};
  uint64_t type = status->st_mode & S_IFMT;
  FileInfo info = {.kind = type == S_IFREG   ? FILE_REGULAR
                           : type == S_IFDIR ? FILE_FOLDER
                                             : FILE_SPECIAL,
                   .is_link = is_link,
                   .size = status->st_size,
                   .names = status->st_nlink,
                   .modified = (int64_t)((uint64_t)status->st_mtim.tv_sec * (uint64_t)SECOND +
                                         (uint64_t)status->st_mtim.tv_nsec),
                   .changed = status->st_ctim.tv_sec * SECOND + status->st_ctim.tv_nsec,
                   .mode = (unsigned)(status->st_mode & 07777),
                   .owner = (unsigned)status->st_uid,
                   .identity = hash_combine(status->st_dev, status->st_ino)};
  uint64_t stamp[] = {info.size, status->st_ino, (uint64_t)info.changed, (uint64_t)info.modified};
  info.stamp = hash_bytes(stamp, sizeof stamp);
  return info;
}

int64_t file_clock(void) {
  uv_timeval64_t now;
  uv_gettimeofday(&now);
  return now.tv_sec * SECOND + now.tv_usec * INT64_C(1000);
}

bool file_is_recent(FileInfo info) {
  /* FAT counts in steps of two seconds. */
  return llabs(file_clock() - info.changed) < 2 * SECOND;
}

bool file_is_writable(const char *path) {
  uv_fs_t request;
  return finish(&request, uv_fs_access(NULL, &request, path, W_OK, NULL)) == 0;
}

bool file_exists(const char *path) {
  return file_info(path).kind == FILE_REGULAR;
}

bool folder_exists(const char *path) {
  return file_info(path).kind == FILE_FOLDER;
}

static struct {
  Arena arena;
  Map chosen; /* Path -> Path */
} twins_known;

void file_declare_twins(Twins twins) {
  EACH (twin, twins) {
    map_put(&twins_known.arena, &twins_known.chosen, POINTER_KEY(twin.name), twin.chosen);
    map_put(&twins_known.arena, &twins_known.chosen, POINTER_KEY(twin.chosen), NULL);
  }
}

static Path chosen_name(Path path) {
  Path chosen = map_get(&twins_known.chosen, POINTER_KEY(path));
  FileInfo info = chosen ? file_info(chosen) : (FileInfo){0};
  return info.names > 1 && !info.is_link && info.identity == file_info(path).identity ? chosen : path;
}

Path file_resolve(const char *path) {
  announce(path, LOOK_AT_PATH);
  Arena scratch = {0};
  uv_fs_t request;
  Path resolved;
  if (uv_fs_realpath(NULL, &request, path, NULL) == 0) {
    resolved = chosen_name(path_intern(path_join(&scratch, "/", request.ptr)));
  } else if (string_equal(path, ".") || path_is_root(path)) {
    resolved = path_intern(path_join(&scratch, "/", path)); /* a deleted folder, or an absent drive */
  } else {
    const char *folder = path_folder(&scratch, path);
    resolved = path_intern(path_join(&scratch, file_resolve(*folder ? folder : "."), path_name(path)));
  }
  uv_fs_req_cleanup(&request);
  arena_release(&scratch);
  return resolved;
}

/* NULL if the folder has nothing of that name in any letter case. */
static const char *child_in_any_case(Arena *arena, const char *folder, const char *name) {
  if (file_info(arena_printf(arena, "%s/%s", folder, name)).kind != FILE_MISSING)
    return name;
  FolderEntries entries = folder_list(arena, folder);
  const char *folded = fold_case(arena, name);
  EACH (entry, entries)
    if (string_equal(fold_case(arena, entry.name), folded))
      return entry.name;
  return NULL;
}

const char *file_spelling(Arena *arena, const char *folder, const char *name) {
  size_t root = path_root_length(name);
  const char *spelling = arena_strndup(arena, name, root),
             *start = root ? "" : arena_printf(arena, "%s/", folder);
  name += root;
  while (spelling && *name) {
    size_t length = strcspn(name, "/\\");
    const char *part = arena_strndup(arena, name, length);
    part = length ? child_in_any_case(arena, arena_printf(arena, "%s%s", start, spelling), part) : part;
    spelling = part ? arena_printf(arena, "%s%s%s", spelling, part, name[length] ? "/" : "") : NULL;
    name += length + (name[length] != '\0');
  }
  return spelling;
}

Path file_find(const char *folder, const char *name) {
  Arena scratch = {0};
  const char *start = path_is_absolute(name) ? "" : arena_printf(&scratch, "%s/", folder);
  bool exists = file_info(arena_printf(&scratch, "%s%s", start, name)).kind != FILE_MISSING;
  const char *spelling = exists ? NULL : file_spelling(&scratch, folder, name);
  Path path = file_resolve(arena_printf(&scratch, "%s%s", start, spelling ? spelling : name));
  arena_release(&scratch);
  return path;
}

static int read_all(uv_file file, Buffer *contents) {
  char chunk[64 * 1024];
  uv_buf_t target = uv_buf_init(chunk, sizeof chunk);
  uv_fs_t request;
  int count;
  buffer_puts(contents, "");
  while ((count = finish(&request, uv_fs_read(NULL, &request, file, &target, 1, -1, NULL))) > 0) {
    buffer_append(contents, chunk, (size_t)count);
    if (contents->length > FILE_SIZE_LIMIT)
      return UV_EFBIG;
  }
  return count;
}

bool file_read_bytes(const char *path, Buffer *contents, Error *error) {
  announce(path, LOOK_AT_CONTENTS);
  FileInfo info = file_info(path);
  if (info.kind == FILE_FOLDER || info.kind == FILE_SPECIAL)
    return fail(error, "cannot read %s: it is not a regular file", path);
  if (info.size > FILE_SIZE_LIMIT)
    return fail(error, "cannot read %s: it is larger than %d MiB", path, FILE_SIZE_LIMIT >> 20);
  uv_fs_t request;
  uv_file file = finish(&request, uv_fs_open(NULL, &request, path, UV_FS_O_RDONLY, 0, NULL));
  int status = file;
  if (file >= 0) {
    status = read_all(file, contents);
    finish(&request, uv_fs_close(NULL, &request, file, NULL));
  }
  return status == 0 || fail(error, "cannot read %s: %s", path, uv_strerror(status));
}

bool file_read(const char *path, Buffer *text, Error *error) {
  if (!file_read_bytes(path, text, error))
    return false;
  const char *encoding = marked_encoding(text->bytes, text->length);
  if (encoding)
    transcode(text, encoding, "UTF-8");
  return true;
}

static int write_all(uv_file file, const char *bytes, size_t length) {
  while (length) {
    uv_fs_t request;
    uv_buf_t source = uv_buf_init((char *)bytes, (unsigned)length);
    int count = finish(&request, uv_fs_write(NULL, &request, file, &source, 1, -1, NULL));
    if (count < 0)
      return count;
    bytes += count;
    length -= (size_t)count;
  }
  return 0;
}

/* Writes a new file beside `path`, and returns its name. */
static const char *stage(Arena *arena, const char *path, const void *bytes, size_t length, Error *error) {
  uv_fs_t request;
  const char *pattern = path_join(arena, path_folder(arena, path), ".cudalens-XXXXXX");
  uv_file file = uv_fs_mkstemp(NULL, &request, pattern, NULL);
  const char *staged = arena_strdup(arena, request.path);
  int status = finish(&request, file);
  if (file >= 0) {
    status = write_all(file, bytes, length);
    if (status == 0)
      status = finish(&request, uv_fs_fchmod(NULL, &request, file, 0644, NULL));
    int closed = finish(&request, uv_fs_close(NULL, &request, file, NULL));
    status = status < 0 ? status : closed;
    if (status == 0)
      return staged;
    file_remove(staged);
  }
  fail(error, "cannot write %s: %s", path, uv_strerror(status));
  return NULL;
}

bool file_rename(const char *from, const char *to, Error *error) {
  uv_fs_t request;
  int status = finish(&request, uv_fs_rename(NULL, &request, from, to, NULL));
  return status == 0 || fail(error, "cannot write %s: %s", to, uv_strerror(status));
}

void file_remove(const char *path) {
  uv_fs_t request;
  if (finish(&request, uv_fs_unlink(NULL, &request, path, NULL)) < 0)
    finish(&request, uv_fs_rmdir(NULL, &request, path, NULL));
}

bool file_write(const char *path, const void *bytes, size_t length, Error *error) {
  Arena scratch = {0};
  const char *staged = stage(&scratch, path, bytes, length, error);
  bool written = staged && file_rename(staged, path, error);
  if (staged && !written)
    file_remove(staged);
  arena_release(&scratch);
  return written;
}

bool folder_create(const char *path, Error *error) {
  if (!*path || folder_exists(path))
    return true;
  if (path_is_root(path))
    return fail(error, "cannot create %s: there is no such drive", path);
  Arena scratch = {0};
  bool has_parent = folder_create(path_folder(&scratch, path), error);
  arena_release(&scratch);
  if (!has_parent)
    return false;
  uv_fs_t request;
  int status = finish(&request, uv_fs_mkdir(NULL, &request, path, 0777, NULL));
  return status == 0 || folder_exists(path) || fail(error, "cannot create %s: %s", path, uv_strerror(status));
}

FolderEntries folder_list(Arena *arena, const char *path) {
  announce(path, LOOK_AT_CONTENTS);
  FolderEntries entries = {0};
  uv_fs_t request;
  uv_dirent_t found;
  bool readable = uv_fs_scandir(NULL, &request, path, 0, NULL) >= 0;
  while (readable && uv_fs_scandir_next(&request, &found) == 0) {
    FileKind kind = found.type == UV_DIRENT_FILE  ? FILE_REGULAR
                    : found.type == UV_DIRENT_DIR ? FILE_FOLDER
                                                  : file_info(path_join(arena, path, found.name)).kind;
    PUSH(arena, entries, (FolderEntry){arena_strdup(arena, found.name), kind, found.type == UV_DIRENT_LINK});
  }
  uv_fs_req_cleanup(&request);
  return entries;
}

Hash file_hash(const char *path) {
  Buffer contents = {0};
  Hash hash = file_read(path, &contents, NULL) ? hash_bytes(contents.bytes, contents.length) : 0;
  buffer_release(&contents);
  return hash;
}

Hash file_hash_in_parts(const char *path) {
  char part[64 * 1024];
  uv_buf_t target = uv_buf_init(part, sizeof part);
  uv_fs_t request;
  uv_file file = finish(&request, uv_fs_open(NULL, &request, path, UV_FS_O_RDONLY, 0, NULL));
  if (file < 0)
    return 0;
  Hash hash = 0;
  for (int count; (count = finish(&request, uv_fs_read(NULL, &request, file, &target, 1, -1, NULL))) > 0;)
    hash = hash_combine(hash, hash_bytes(part, (size_t)count));
  finish(&request, uv_fs_close(NULL, &request, file, NULL));
  return hash;
}

void file_touch(const char *path) {
  uv_fs_t request;
  uv_fs_chmod(NULL, &request, path, (int)file_info(path).mode, NULL);
  uv_fs_req_cleanup(&request);
}
