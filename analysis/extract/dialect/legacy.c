#include "analysis/extract/dialect/legacy.h"

#include "analysis/extract/dialect/messages.h"
#include "analysis/facts/removed.h"
#include "base/strings.h"

bool add_legacy_headers(Arena *arena, Job *job, const Facts *failed) {
  uint32_t before = job->legacy_headers.count;
  EACH (problem, failed->problems) {
    bool is_miscounted = problem.kind == PROBLEM_ARGUMENT_COUNT && problem.notes.count;
    const RemovedName *removed =
        removed_name_find(is_miscounted ? quoted_name(arena, LAST(problem.notes).message) : problem.name);
    bool is_missed = is_miscounted || problem.kind == PROBLEM_UNDECLARED_NAME ||
                     problem.kind == PROBLEM_UNDECLARED_TEMPLATE || problem.kind == PROBLEM_UNKNOWN_TYPE ||
                     problem.kind == PROBLEM_NO_MEMBER || problem.kind == PROBLEM_NO_MATCHING_FUNCTION;
    if (is_missed && removed && removed->header &&
        (!removed->scope || strstr(problem.message, removed->scope)) && job->unit.language != LANGUAGE_C)
      strings_add(arena, &job->legacy_headers, removed->header);
  }
  SORT(job->legacy_headers, strings_compare);
  return job->legacy_headers.count > before;
}

bool drop_unneeded_legacy_headers(Job *job, const Facts *facts) {
  Arena scratch = {0};
  bool is_unneeded = legacy_headers_in_use(&scratch, facts).count < job->legacy_headers.count;
  if (is_unneeded)
    job->legacy_headers = (Strings){0};
  arena_release(&scratch);
  return is_unneeded;
}
