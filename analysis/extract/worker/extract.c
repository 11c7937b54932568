#include "analysis/extract/worker/extract.h"
#include "analysis/extract/declarations/declarations.h"
#include "analysis/extract/declarations/types.h"
#include "analysis/extract/declarations/unclear.h"
#include "analysis/extract/dialect/sides.h"
#include "analysis/extract/parse/files.h"
#include "base/strings.h"

#include "analysis/extract/dialect/identity.h"
#include "analysis/extract/dialect/legacy.h"
#include "analysis/extract/dialect/windows.h"
#include "analysis/extract/parse/dependencies.h"
#include "analysis/extract/parse/parse.h"
#include "analysis/extract/parse/trace.h"

/* A way to parse: on these precompiled headers, or plainly. Each is tried if the one before it could have
 * changed the unit's meaning. */
typedef struct {
  HeaderSet headers;
  bool is_plain;
  Arena *arena; /* for definitions that the headers turn out to need */
} Way;

/* What both passes add to. */
typedef struct {
  const Job *job;
  Facts *facts;
  Merged merged;
  Indexes indexes;
  bool needs_real_device_pass;
} Extraction;

static void read_unit(Extraction *extraction, Pass *pass) {
  Names names = {.pass = pass, .indexes = &extraction->indexes};
  Collector collector = {.pass = pass, .merged = &extraction->merged};
  extract_files(pass);
  trace_step(pass->job, "files");
  if (!pass->trust.is_distrusted)
    extract_names(&names);
  if (pass->trust.is_distrusted)
    return;
  if (pass->job->unit.language == LANGUAGE_CUDA && pass->sides == SIDE_HOST) {
    DevicePass device = device_pass_for(&names);
    extraction->needs_real_device_pass |= device.must_be_real;
    collector.inert_regions = device.inert_regions;
    pass->sides = device.is_needed ? SIDE_HOST : SIDE_BOTH;
  }
  collector.marks = extract_problems(pass, names.definitions);
  if (pass->trust.is_distrusted)
    return;
  trace_step(pass->job, "names");
  extract_inert_names(&names, collector.inert_regions);
  extract_inactive_text(pass);
  extract_declarations(&collector);
  EACH (cursor, names.ordered_fills)
    extract_ordered_fill(&collector, cursor);
  extract_unclear_text(&collector);
}

/* Returns the sides that the pass spoke for, or 0 if it failed. */
static Sides run_pass(Extraction *extraction, CXIndex index, Sides side, Way *way) {
  const Job *job = extraction->job;
  Pass pass = {.job = job, .facts = extraction->facts, .arena = &extraction->facts->arena, .sides = side};
  bool may_pose = !extraction->needs_real_device_pass;
  if (!way->is_plain)
    pass.trust.precompiled = precompiled_headers(index, job, may_pose ? SIDE_HOST : side, way->headers);
  if (way->is_plain || pass.trust.precompiled)
    pass.unit = parse_unit(index, job, side, pass.trust.precompiled, 0);
  if (!pass.unit)
    return 0;
  trace_step(job, side == SIDE_HOST ? "host parse" : "device parse");
  read_unit(extraction, &pass);
  EACH (text, pass.trust.missed_definitions)
    if (way->headers.has_library && side == SIDE_HOST)
      PUSH(way->arena, way->headers.definitions, arena_strdup(way->arena, text));
  trace_step(job, "declarations");
  clang_disposeTranslationUnit(pass.unit);
  arena_release(&pass.locator.arena);
  arena_release(&pass.scratch);
  return pass.trust.is_distrusted ? 0 : pass.sides;
}

static Facts *attempt(CXIndex index, const Job *job, Way *way, bool *tries_real_device_pass) {
  Facts *facts = facts_create();
  Extraction extraction = {.job = job, .facts = facts, .needs_real_device_pass = *tries_real_device_pass};
  Sides done = run_pass(&extraction, index, SIDE_HOST, way);
  *tries_real_device_pass = false;
  if (done == SIDE_HOST && job->unit.language == LANGUAGE_CUDA) {
    done = run_pass(&extraction, index, SIDE_DEVICE, way);
    excuse_other_side(facts);
    *tries_real_device_pass = !done && !extraction.needs_real_device_pass;
  }
  if (done)
    finish_indexes(&extraction.indexes, job->root, facts);
  else
    facts_free(facts);
  arena_release(&extraction.indexes.arena);
  return done ? facts : NULL;
}

/* The device pass is first played by a host pass, which needs no precompiled header of its own. */
static Facts *attempt_with_headers(CXIndex index, const Job *job, Way *way) {
  bool tries_real_device_pass = false;
  Facts *facts = attempt(index, job, way, &tries_real_device_pass);
  return tries_real_device_pass ? attempt(index, job, way, &tries_real_device_pass) : facts;
}

static Facts *attempt_on(CXIndex index, const Job *job, HeaderSet headers) {
  Arena scratch = {0};
  Way way = {.headers = headers, .arena = &scratch};
  Facts *facts = attempt_with_headers(index, job, &way);
  if (!facts && way.headers.definitions.count)
    facts = attempt_with_headers(index, job, &way);
  arena_release(&scratch);
  return facts;
}

static Facts *attempt_as_written(CXIndex index, const Job *job) {
  Facts *facts = job->cache_folder && job->headers.names.count ? attempt_on(index, job, job->headers) : NULL;
  if (!facts && job->cache_folder && job->fewer_headers.names.count)
    facts = attempt_on(index, job, job->fewer_headers);
  if (!facts && job->cache_folder && job->unit.language == LANGUAGE_CUDA)
    facts = attempt_on(index, job, (HeaderSet){0});
  return facts ? facts : attempt(index, job, &(Way){.is_plain = true}, &(bool){true});
}

static Facts *attempt_each_way(CXIndex index, const Job *job, bool *tests_compiler) {
  Arena scratch = {0};
  Respelling respelling = respelling_start(&scratch, job);
  *tests_compiler = respell_compiler_tests(&respelling);
  trace_step(job, "respelling");
  Facts *facts = attempt_as_written(index, &respelling.job);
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
