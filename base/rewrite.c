/* A file is replaced by a copy, which no kill can leave half written. Where a copy would not be the same file
 * to others, as with hard links or an owner that we cannot give it, the file is overwritten in place. */
#include "base/rewrite.h"

#include "base/file.h"
#include "base/strings.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <linux/fs.h>
#include <linux/limits.h>
#include <signal.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>
#include <uv.h>

/* In the root, while files are written: it lists the copies, and its lock keeps two runs apart. */
#define JOURNAL ".cudalens-journal"
#define COPY_PREFIX ".cudalens-copy-"

/* -1 if there is none, or with LOCK_NB if it is in use. */
static int lock_journal(const char *path, int open_flags, int lock_flags) {
  for (;;) {
    int file = open(path, O_RDWR | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC | open_flags, 0666);
    if (file < 0)
      return file;
    /* Some network file systems have no locks. */
    bool is_taken = flock(file, LOCK_EX | lock_flags) < 0 && errno == EWOULDBLOCK;
    struct stat status;
    bool is_usable =
        !is_taken && fstat(file, &status) == 0 && S_ISREG(status.st_mode) && status.st_nlink <= 1;
    if (is_usable && status.st_nlink)
      return file;
    close(file);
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
  close(file);
}

void rewrite_clean_up(Path root) {
  Arena scratch = {0};
  close_journal(&scratch, root, lock_journal(path_join(&scratch, root, JOURNAL), 0, LOCK_NB));
  arena_release(&scratch);
}

static bool write_at(int file, Bytes bytes, size_t offset) {
  for (size_t done = 0; done < bytes.length;) {
    ssize_t count = pwrite(file, bytes.bytes + done, bytes.length - done, (off_t)(offset + done));
    if (count < 0)
      return false;
    done += (size_t)count;
  }
  return true;
}

static Strings attribute_names(Arena *arena, int file) {
  char list[XATTR_LIST_MAX];
  ssize_t length = flistxattr(file, list, sizeof list);
  Strings names = {0};
  for (const char *name = list; length > 0 && name < list + length; name += strlen(name) + 1)
    PUSH(arena, names, arena_strdup(arena, name));
  return names;
}

/* Access lists and security labels are among the attributes, and a new file inherits some from its folder. */
static bool copy_attributes(Arena *arena, int from, int to) {
  Strings wanted = attribute_names(arena, from), inherited = attribute_names(arena, to);
  EACH (name, inherited)
    if (!strings_contain(wanted, name) && fremovexattr(to, name) < 0)
      return false;
  EACH (name, wanted) {
    char value[XATTR_SIZE_MAX];
    ssize_t length = fgetxattr(from, name, value, sizeof value);
    if (length < 0 || fsetxattr(to, name, value, (size_t)length, 0) < 0)
      return false;
  }
  return true;
}

static bool make_alike(Arena *arena, int original, int copy) {
  struct stat status;
  long flags = 0, copys_flags = 0;
  ioctl(original, FS_IOC_GETFLAGS, &flags);
  ioctl(copy, FS_IOC_GETFLAGS, &copys_flags);
  return fstat(original, &status) == 0 && status.st_nlink == 1 && flags == copys_flags &&
         fchown(copy, status.st_uid, status.st_gid) == 0 && copy_attributes(arena, original, copy) &&
         fchmod(copy, status.st_mode & 07777) == 0;
}

typedef struct {
  Rewrite rewrite;
  const char *copy;
  bool has_copy;
} Plan;

/* False only if the new contents cannot be stored. */
static bool prepare_copy(Arena *arena, Plan *plan, Bytes contents) {
  int original = open(plan->rewrite.path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
  int copy = original < 0 ? -1 : open(plan->copy, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  bool is_stored = copy < 0 ? errno != ENOSPC && errno != EDQUOT : write_at(copy, contents, 0);
  plan->has_copy = is_stored && copy >= 0 && make_alike(arena, original, copy);
  is_stored = is_stored && (!plan->has_copy || fsync(copy) == 0);
  int cause = errno;
  if (copy >= 0)
    close(copy);
  if (original >= 0)
    close(original);
  if (copy >= 0 && !(is_stored && plan->has_copy))
    file_remove(plan->copy);
  errno = cause;
  return is_stored;
}

/* It grows by blanks first and sheds them last, so that it is whole source between any two calls. */
static bool overwrite(Arena *arena, Path path, Bytes from, Bytes to) {
  size_t length = from.length > to.length ? from.length : to.length;
  char *padded = memset(arena_alloc(arena, length), ' ', length);
  int file = open(path, O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
  if (file < 0)
    return false;
  bool is_written = write_at(file, (Bytes){padded, length - from.length}, from.length);
  memcpy(padded, to.bytes, to.length);
  is_written = is_written && write_at(file, (Bytes){padded, length}, 0) &&
               ftruncate(file, (off_t)to.length) == 0 && fsync(file) == 0;
  int cause = errno;
  if (!is_written) {
    write_at(file, from, 0);
    cause = ftruncate(file, (off_t)from.length) == 0 ? cause : errno;
  }
  close(file);
  errno = cause;
  return is_written;
}

static bool replace(Arena *arena, const Plan *plan, Bytes from, Bytes to) {
  Path path = plan->rewrite.path;
  /* A file that is mounted by itself, as containers do, cannot be renamed over. */
  if (!plan->has_copy || rename(plan->copy, path) < 0)
    return (!plan->has_copy || errno == EBUSY || errno == EXDEV) && overwrite(arena, path, from, to);
  /* The order must outlast a power cut. */
  int folder = open(path_folder(arena, path), O_RDONLY | O_CLOEXEC);
  if (folder >= 0) {
    fsync(folder);
    close(folder);
  }
  return true;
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

static bool fail_to_write(Path path, Error *error) {
  return fail(error, "cannot write %s: %s", path, uv_strerror(uv_translate_sys_error(errno)));
}

/* The last goes back first, and a failure stops it, for the order that was asked for holds here too. */
static bool undo(Arena *arena, Plan *plans, uint32_t count) {
  while (count--) {
    Rewrite rewrite = plans[count].rewrite;
    if (!holds(rewrite.path, rewrite.after))
      return false;
    plans[count].has_copy &= prepare_copy(arena, &plans[count], rewrite.before);
    if (!replace(arena, &plans[count], rewrite.after, rewrite.before))
      return false;
  }
  return true;
}

static bool carry_out(Arena *arena, Plan *plans, uint32_t count, Error *error) {
  bool is_sound = true;
  for (Plan *plan = plans; is_sound && plan < plans + count; plan++)
    is_sound = may_rewrite(plan->rewrite, error) &&
               (prepare_copy(arena, plan, plan->rewrite.after) || fail_to_write(plan->rewrite.path, error));
  uint32_t done = 0;
  while (is_sound && done < count) {
    Rewrite rewrite = plans[done].rewrite;
    is_sound = is_unchanged(rewrite, error) && (replace(arena, &plans[done], rewrite.before, rewrite.after) ||
                                                fail_to_write(rewrite.path, error));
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
  sigset_t all, before;
  sigfillset(&all);
  sigprocmask(SIG_BLOCK, &all, &before);
  const char *journal_path = path_join(&scratch, root, JOURNAL);
  int journal = lock_journal(journal_path, O_CREAT, 0);
  if (journal >= 0) {
    remove_copies(&scratch, root, journal_path);
    write_at(journal, (Bytes){names.bytes, names.length}, 0);
  }
  bool is_written = carry_out(&scratch, plans, rewrites.count, error);
  close_journal(&scratch, root, journal);
  sigprocmask(SIG_SETMASK, &before, NULL);
  buffer_release(&names);
  arena_release(&scratch);
  return is_written;
}
