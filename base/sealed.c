#include "base/sealed.h"

#include "base/file.h"

#include <string.h>

bool sealed_read(const char *path, Buffer *contents) {
  Hash seal;
  if (file_read_bytes(path, contents, NULL) && contents->length >= sizeof seal) {
    contents->length -= sizeof seal;
    memcpy(&seal, contents->bytes + contents->length, sizeof seal);
    if (seal == hash_bytes(contents->bytes, contents->length))
      return true;
  }
  buffer_release(contents);
  return false;
}

bool sealed_write(const char *path, Buffer *contents) {
  Hash seal = hash_bytes(contents->bytes, contents->length);
  buffer_append(contents, &seal, sizeof seal);
  return file_write(path, contents->bytes, contents->length, NULL);
}
