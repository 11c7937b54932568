/* cmocka, with what it needs before it, and an arena for the test to use. */
#pragma once
#include "base/arena.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

static Arena arena;

#define TEST cmocka_unit_test
#define RUN(...)                                                                                             \
  int main(void) {                                                                                           \
    const struct CMUnitTest tests[] = {__VA_ARGS__};                                                         \
    int failures = cmocka_run_group_tests(tests, NULL, NULL);                                                \
    arena_release(&arena);                                                                                   \
    return failures;                                                                                         \
  }

/* A seeded number below `bound`, the same on every platform. */
static inline uint32_t pick(uint64_t *seed, uint32_t bound) {
  *seed = *seed * 6364136223846793005U + 1442695040888963407U;
  return (uint32_t)(*seed >> 33) % bound;
}
