#include "analysis/extract/worker/extract.h"

#include "analysis/extract/dialect/hollow.h"
#include "analysis/extract/dialect/identity.h"
#include "analysis/extract/dialect/legacy.h"
#include "analysis/extract/dialect/windows.h"
#include "analysis/extract/parse/sealing.h"
#include "analysis/extract/parse/stand_in.h"
#include "analysis/extract/parse/trace.h"
#include "analysis/extract/worker/preambles.h"
#include "analysis/extract/worker/replies.h"
#include "base/strings.h"

static Facts *attempt_with_headers(CXIndex index, const Job *job, Way *way) {
  Facts *facts = run_passes(index, job, way);
  way->has_real_device_pass = way->wants_real_device_pass;
  return way->wants_real_device_pass ? run_passes(index, job, way) : facts;
}

static Facts *attempt_on(CXIndex index, const Job *job, HeaderSet headers) {
  Arena scratch = {0};
  Way way = {.headers = headers, .arena = &scratch};
  Facts *facts = extract_on_preamble(index, job, headers);
  facts = facts ? facts : attempt_with_headers(index, job, &way);
  if (!facts && way.headers.definitions.count)
    facts = attempt_with_headers(index, job, &(Way){.headers = way.headers});
  arena_release(&scratch);
  return facts;
}

static Facts *attempt_on_stand_in(CXIndex index, const Job *job) {
  Arena scratch = {0};
  Way way = {0};
  Facts *facts = find_stand_in(&scratch, job, &way.headers) ? run_passes(index, job, &way) : NULL;
  if (facts) {
    trace_step(job, "another header stood in");
    send_notice(REPLY_UNPREPARED);
  }
  arena_release(&scratch);
  return facts;
}

/* Each way is tried if the one before it could have changed the unit's meaning. */
static Facts *attempt_as_written(CXIndex index, const Job *job) {
  Facts *facts = attempt_on_stand_in(index, job);
  if (!facts && job->cache_folder && job->headers.names.count)
    facts = attempt_on(index, job, job->headers);
  if (!facts && job->cache_folder && job->fewer_headers.names.count)
    facts = attempt_on(index, job, job->fewer_headers);
  if (!facts && job->cache_folder && job->unit.language == LANGUAGE_CUDA)
    facts = attempt_on(index, job, (HeaderSet){0});
  return facts ? facts : run_passes(index, job, &(Way){.is_plain = true, .has_real_device_pass = true});
}

static Facts *attempt_hollow(CXIndex index, Respelling respelling, Paths files) {
  const Job *job = &respelling.job;
  hollow_kernel_templates(&respelling, files);
  if (!job->hollowed.count)
    return NULL;
  trace_step(job, "hollow kernels");
  Facts *facts = attempt_on_stand_in(index, job);
  facts = facts ? facts : attempt_on(index, job, job->headers);
  if (!facts)
    give_up_hollowing(job);
  return facts;
}

static Facts *attempt_each_way(CXIndex index, const Job *job, bool *tests_compiler) {
  Arena scratch = {0};
  Respelling respelling = respelling_start(&scratch, job);
  Paths files = own_files_by_text(&respelling);
  *tests_compiler = respell_compiler_tests(&respelling, files);
  trace_step(job, "respelling");
  Facts *facts = is_worth_hollowing(job) ? attempt_hollow(index, respelling, files) : NULL;
  facts = facts ? facts : attempt_as_written(index, &respelling.job);
  if (facts)
    restore_hashes(&respelling, facts);
  arena_release(&scratch);
  return facts;
}

static uint32_t errors_in_headers(const Job *job, const Facts *facts) {
  uint32_t count = 0;
  EACH (problem, facts->problems) {
    if (problem.missing_include)
      return 0;
    count += !problem.is_dialect && problem.span.path != job->unit.path;
  }
  return count;
}

/* A library among the workspace's headers may use what only gcc has, once it takes the compiler for gcc. */
static Facts *prefer_clang_if_better(CXIndex index, const Job *job, Facts *facts) {
  uint32_t errors = facts && job->unit.host_compiler != HOST_MSVC ? errors_in_headers(job, facts) : 0;
  Arena scratch = {0};
  Respelling unchanged = respelling_start(&scratch, job);
  unchanged.job.shows_clang = true;
  if (errors)
    own_files_by_text(&unchanged);
  Facts *other = errors ? attempt_as_written(index, &unchanged.job) : NULL;
  arena_release(&scratch);
  bool is_better =
      other && other->problems.count < facts->problems.count && errors_in_headers(job, other) < errors;
  facts_free(is_better ? facts : other);
  return is_better ? other : facts;
}

Facts *extract_unit(CXIndex index, const Job *job, Error *error) {
  Arena scratch = {0};
  int64_t start = file_clock();
  Respelling respelling = respelling_start(&scratch, job);
  Job *respelled = &respelling.job;
  bool tests_compiler;
  bool is_for_windows = job->is_written_for_windows && respell_for_linux(&respelling, NULL);
  Facts *facts = attempt_each_way(index, respelled, &tests_compiler);
  if (facts && is_written_for_windows(respelled, facts) && respell_for_linux(&respelling, facts)) {
    is_for_windows = true;
    facts_free(facts);
    facts = attempt_each_way(index, respelled, &tests_compiler);
  }
  if (facts && drop_unneeded_legacy_headers(respelled, facts)) {
    facts_free(facts);
    facts = attempt_each_way(index, respelled, &tests_compiler);
  }
  bool is_for_old_toolkit = facts && add_legacy_headers(&scratch, respelled, facts);
  if (facts && (respell_launches(&respelling, facts) || is_for_old_toolkit)) {
    facts_free(facts);
    facts = attempt_each_way(index, respelled, &tests_compiler);
  }
  facts = tests_compiler ? prefer_clang_if_better(index, respelled, facts) : facts;
  if (facts) {
    facts->is_written_for_windows = is_for_windows;
    restore_hashes(&respelling, facts);
    seal_dependencies(job, facts, start);
  } else {
    fail(error, "clang could not parse it");
  }
  arena_release(&scratch);
  return facts;
}
