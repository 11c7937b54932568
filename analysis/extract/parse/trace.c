#include "analysis/extract/parse/trace.h"

#include <stdio.h>
#include <time.h>

bool is_tracing(void) {
  return getenv("CUDALENS_TRACE") != NULL;
}

void trace_step(const Job *job, const char *step) {
  static clock_t before;
  if (!is_tracing())
    return;
  clock_t now = clock();
  fprintf(stderr, "%s: %s, %.1f ms\n", job->unit.path ? job->unit.path : "a program", step,
          (double)(now - before) * 1000 / CLOCKS_PER_SEC);
  before = now;
}
