#include "base/path.h"
#include "base/platform.h"

#include <stdlib.h>
#include <string.h>
#include <uv.h>

const char *user_cache_folder(Arena *arena) {
  const char *folder = getenv("LOCALAPPDATA");
  return folder && path_is_absolute(folder) ? folder : NULL;
}

bool lock_file(int file, bool waits) {
  /* Nobody can read what is locked, so the lock lies far past the end. */
  OVERLAPPED place = {.OffsetHigh = 1};
  DWORD flags = LOCKFILE_EXCLUSIVE_LOCK | (waits ? 0 : LOCKFILE_FAIL_IMMEDIATELY);
  return LockFileEx(uv_get_osfhandle(file), flags, 0, 1, 0, &place) || GetLastError() != ERROR_LOCK_VIOLATION;
}

/* Most files have just the rights that their folder hands down, as the copy has. */
static bool have_same_rights(HANDLE original, HANDLE copy) {
  enum {
    ROOM = 4096,
    PARTS = OWNER_SECURITY_INFORMATION | GROUP_SECURITY_INFORMATION | DACL_SECURITY_INFORMATION
  };
  DWORD wanted[ROOM] = {0}, given[ROOM] = {0}, length;
  return GetKernelObjectSecurity(original, PARTS, wanted, sizeof wanted, &length) &&
         GetKernelObjectSecurity(copy, PARTS, given, sizeof given, &length) &&
         memcmp(wanted, given, sizeof wanted) == 0;
}

/* Such as the mark of a download. */
static bool has_more_streams(HANDLE file) {
  FILE_STREAM_INFO streams[2];
  return GetFileInformationByHandleEx(file, FileStreamInfo, streams, sizeof streams)
             ? streams[0].NextEntryOffset != 0
             : GetLastError() == ERROR_MORE_DATA;
}

bool make_alike(int original, int copy) {
  HANDLE from = uv_get_osfhandle(original), to = uv_get_osfhandle(copy);
  BY_HANDLE_FILE_INFORMATION wanted, given;
  return GetFileInformationByHandle(from, &wanted) && GetFileInformationByHandle(to, &given) &&
         wanted.nNumberOfLinks == 1 &&
         !((wanted.dwFileAttributes ^ given.dwFileAttributes) &
           ~(DWORD)(FILE_ATTRIBUTE_ARCHIVE | FILE_ATTRIBUTE_NORMAL)) &&
         !has_more_streams(from) && have_same_rights(from, to) &&
         SetFileTime(to, &wanted.ftCreationTime, NULL, NULL);
}
