#include "base/path.h"
#include "base/platform.h"
#include "base/strings.h"

#include <errno.h>
#include <linux/fs.h>
#include <linux/limits.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>
#include <uv.h>

const char *user_cache_folder(Arena *arena) {
  const char *chosen = getenv("XDG_CACHE_HOME");
  char home[PATH_MAX];
  if (chosen && path_is_absolute(chosen))
    return chosen;
  return uv_os_homedir(home, &(size_t){sizeof home}) == 0 ? path_join(arena, home, ".cache") : NULL;
}

bool lock_file(int file, bool waits) {
  /* Some network file systems have no locks. */
  return flock(file, waits ? LOCK_EX : LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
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

bool make_alike(int original, int copy) {
  Arena scratch = {0};
  struct stat status;
  long flags = 0, copys_flags = 0;
  ioctl(original, FS_IOC_GETFLAGS, &flags);
  ioctl(copy, FS_IOC_GETFLAGS, &copys_flags);
  bool is_alike = fstat(original, &status) == 0 && status.st_nlink == 1 && flags == copys_flags &&
                  fchown(copy, status.st_uid, status.st_gid) == 0 &&
                  copy_attributes(&scratch, original, copy) && fchmod(copy, status.st_mode & 07777) == 0;
  arena_release(&scratch);
  return is_alike;
}
