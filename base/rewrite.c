/* A file is replaced by a copy, which no kill can leave half written. Where a copy would not be the same file
 * to others, as with hard links or an owner that we cannot give it, the file is overwritten in place. */
#include "base/rewrite.h"

#include "base/file.h"
#include "base/platform.h"
#include "base/strings.h"

#include <errno.h>
#include <inttypes.h>
#include <uv.h>

/* In the root, while files are written: it lists the copies, and its lock keeps two runs apart. */
#define JOURNAL ".cudalens-journal"
#define COPY_PREFIX ".cudalens-copy-"

/* Calls libuv and waits. Here and below, a negative int is one of its errors. */
static uv_fs_t request;
#define CALL(function, ...) cleaned_up(uv_fs_##function(NULL, &request, __VA_ARGS__, NULL))

static int cleaned_up(int result) {
  uv_fs_req_cleanup(&request);
  return result;
}

static int open_plain(const char *path, int flags, int mode) {
  /* Windows has no such flags. */
  return file_info(path).is_link ? UV_ELOOP
                                 : CALL(open, path, flags | UV_FS_O_NOFOLLOW | UV_FS_O_NONBLOCK, mode);
}

/* Negative if there is none, or if it is in use and we only look. */
static int lock_journal(const char *path, bool only_looks) {
  for (;;) {
    int file = open_plain(path, UV_FS_O_RDWR | (only_looks ? 0 : UV_FS_O_CREAT), 0666);
    if (file < 0)
      return file;
    const uv_stat_t *status = &request.statbuf;
    bool is_usable = lock_file(file, !only_looks) && CALL(fstat, file) == 0 &&
                     (status->st_mode & S_IFMT) == S_IFREG && status->st_nlink <= 1;
    if (is_usable && status->st_nlink)
      return file;
    CALL(close, file);
    if (!is_usable)
      return -1;
  }
}

/* A checkout can bring a journal along, so it is believed only about names like ours. */
static void remove_copies(Arena *arena, Path root, const char *journal) {
  Buffer names = {0};
  file_read_bytes(journal, &names, NULL);
  for (size_t at = 0; at < names.length; at += strlen(names.bytes + at) + 1) {
    Path copy = file_resolve(path_join(arena, root, names.bytes + at));
    if (path_inside(root, copy) && starts_with(path_name(copy), COPY_PREFIX))
      file_remove(copy);
  }
  buffer_release(&names);
}

static void close_journal(Arena *arena, Path root, int file) {
  if (file < 0)
    return;
  const char *journal = path_join(arena, root, JOURNAL);
  remove_copies(arena, root, journal);
  file_remove(journal);
  CALL(close, file);
}

void rewrite_clean_up(Path root) {
  Arena scratch = {0};
  close_journal(&scratch, root, lock_journal(path_join(&scratch, root, JOURNAL), true));
  arena_release(&scratch);
}

static int write_at(int file, Bytes bytes, size_t offset) {
  for (size_t done = 0; done < bytes.length;) {
    uv_buf_t rest = uv_buf_init((char *)bytes.bytes + done, (unsigned)(bytes.length - done));
    int count = CALL(write, file, &rest, 1, (int64_t)(offset + done));
    if (count < 0)
      return count;
    done += (size_t)count;
  }
  return 0;
}

typedef struct {
  Rewrite rewrite;
  const char *copy;
  bool has_copy;
} Plan;

/* Fails only if the new contents cannot be stored. */
static int prepare_copy(Plan *plan, Bytes contents) {
  int original = open_plain(plan->rewrite.path, UV_FS_O_RDONLY, 0);
  int copy =
      original < 0 ? original : open_plain(plan->copy, UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_EXCL, 0600);
  int status = copy >= 0 ? write_at(copy, contents, 0) : copy == UV_ENOSPC || copy == -EDQUOT ? copy : 0;
  plan->has_copy = !status && copy >= 0 && make_alike(original, copy);
  status = plan->has_copy ? CALL(fsync, copy) : status;
  if (copy >= 0)
    CALL(close, copy);
  if (original >= 0)
    CALL(close, original);
  if (copy >= 0 && (status || !plan->has_copy))
    file_remove(plan->copy);
  return status;
}

/* It grows by blanks first and sheds them last, so that it is whole source between any two calls. */
static int overwrite(Arena *arena, Path path, Bytes from, Bytes to) {
  size_t length = from.length > to.length ? from.length : to.length;
  char *padded = memset(arena_alloc(arena, length), ' ', length);
  int file = open_plain(path, UV_FS_O_WRONLY, 0);
  if (file < 0)
    return file;
  int status = write_at(file, (Bytes){padded, length - from.length}, from.length);
  memcpy(padded, to.bytes, to.length);
  status = status ? status : write_at(file, (Bytes){padded, length}, 0);
  status = status ? status : CALL(ftruncate, file, (int64_t)to.length);
  status = status ? status : CALL(fsync, file);
  if (status) {
    write_at(file, from, 0);
    CALL(ftruncate, file, (int64_t)from.length);
  }
  CALL(close, file);
  return status;
}

static int replace(Arena *arena, const Plan *plan, Bytes from, Bytes to) {
  Path path = plan->rewrite.path;
  int status = plan->has_copy ? CALL(rename, plan->copy, path) : 0;
  /* Nothing can be renamed over a file that a container mounts by itself, or on Windows over an open one. */
  if (!plan->has_copy || status == UV_EBUSY || status == UV_EXDEV || (IS_WINDOWS && status == UV_EPERM))
    return overwrite(arena, path, from, to);
  /* The order must outlast a power cut. */
  int folder = CALL(open, path_folder(arena, path), UV_FS_O_RDONLY, 0);
  if (folder >= 0) {
    CALL(fsync, folder);
    CALL(close, folder);
  }
  return status;
}

static bool holds(Path path, Bytes bytes) {
  Buffer now = {0};
  bool is_same = file_resolve(path) == path && file_read_bytes(path, &now, NULL) &&
                 now.length == bytes.length && memcmp(now.bytes, bytes.bytes, bytes.length) == 0;
  buffer_release(&now);
  return is_same;
}

static bool is_unchanged(Rewrite rewrite, Error *error) {
  return holds(rewrite.path, rewrite.before) || fail(error, "%s has changed since it was read", rewrite.path);
}

static bool may_rewrite(Rewrite rewrite, Error *error) {
  return is_unchanged(rewrite, error) &&
         ((file_info(rewrite.path).mode & 0222 && file_is_writable(rewrite.path)) ||
          fail(error, "%s is read-only", rewrite.path));
}

static bool is_written(int status, Path path, Error *error) {
  return !status || fail(error, "cannot write %s: %s", path, uv_strerror(status));
}

/* The last goes back first, and a failure stops it, for the order that was asked for holds here too. */
static bool undo(Arena *arena, Plan *plans, uint32_t count) {
  while (count--) {
    Rewrite rewrite = plans[count].rewrite;
    if (!holds(rewrite.path, rewrite.after))
      return false;
    if (prepare_copy(&plans[count], rewrite.before) < 0)
      plans[count].has_copy = false;
    if (replace(arena, &plans[count], rewrite.after, rewrite.before) < 0)
      return false;
  }
  return true;
}

static bool carry_out(Arena *arena, Plan *plans, uint32_t count, Error *error) {
  bool is_sound = true;
  for (Plan *plan = plans; is_sound && plan < plans + count; plan++)
    is_sound = may_rewrite(plan->rewrite, error) &&
               is_written(prepare_copy(plan, plan->rewrite.after), plan->rewrite.path, error);
  uint32_t done = 0;
  while (is_sound && done < count) {
    Rewrite rewrite = plans[done].rewrite;
    is_sound = is_unchanged(rewrite, error) &&
               is_written(replace(arena, &plans[done], rewrite.before, rewrite.after), rewrite.path, error);
    done += is_sound;
  }
  if (!is_sound)
    fail(error, "%s; %s", error->message,
         undo(arena, plans, done) ? "no file was changed" : "some other files were mended");
  for (Plan *plan = plans; plan < plans + count; plan++)
    file_remove(plan->copy);
  return is_sound;
}

bool rewrite_files(Path root, Rewrites rewrites, Error *error) {
  if (!rewrites.count)
    return true;
  Arena scratch = {0};
  Buffer names = {0};
  Plan *plans = NEW_ARRAY(&scratch, Plan, rewrites.count);
  for (uint32_t i = 0; i < rewrites.count; i++) {
    Path path = rewrites.items[i].path;
    const char *name = arena_printf(&scratch, COPY_PREFIX "%016" PRIx64, hash_string(path_name(path)));
    plans[i] = (Plan){rewrites.items[i], path_join(&scratch, path_folder(&scratch, path), name), false};
    buffer_puts(&names, path_display(root, plans[i].copy));
    buffer_putc(&names, '\0');
  }
  hold_interruptions(true);
  const char *journal_path = path_join(&scratch, root, JOURNAL);
  int journal = lock_journal(journal_path, false);
  if (journal >= 0) {
    remove_copies(&scratch, root, journal_path);
    write_at(journal, (Bytes){names.bytes, names.length}, 0);
  }
  bool is_done = carry_out(&scratch, plans, rewrites.count, error);
  close_journal(&scratch, root, journal);
  hold_interruptions(false);
  buffer_release(&names);
  arena_release(&scratch);
  return is_done;
}
