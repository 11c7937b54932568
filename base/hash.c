#include "base/hash.h"

#include <string.h>
#include <xxhash.h>

Hash hash_bytes(const void *bytes, size_t length) {
  return XXH3_64bits(bytes, length);
}

Hash hash_string(const char *string) {
  return hash_bytes(string, string ? strlen(string) : 0);
}

Hash hash_combine(Hash first, uint64_t second) {
  return XXH3_64bits_withSeed(&second, sizeof second, first);
}
