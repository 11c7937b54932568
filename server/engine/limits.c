#include "server/engine/limits.h"

#include <stdlib.h>

static uint64_t limit(const char *variable, uint64_t usual) {
  const char *text = getenv(variable);
  uint64_t chosen = text ? strtoull(text, NULL, 10) : 0;
  return chosen && chosen < UINT32_MAX ? chosen : usual;
}

uint64_t parse_seconds(void) {
  return limit("CUDALENS_PARSE_SECONDS", 180);
}

uint64_t parse_megabytes(void) {
  return limit("CUDALENS_PARSE_MEGABYTES", 4096);
}

uint64_t cache_megabytes(void) {
  return limit("CUDALENS_CACHE_MEGABYTES", 2048);
}
