#include "analysis/extract/worker/passes.h"

#include "analysis/extract/declarations/types.h"
#include "analysis/extract/declarations/unclear.h"
#include "analysis/extract/dialect/hollow.h"
#include "analysis/extract/dialect/sides.h"
#include "analysis/extract/parse/files.h"
#include "analysis/extract/parse/parse.h"
#include "analysis/extract/parse/trace.h"
#include "analysis/extract/parse/verify.h"
#include "analysis/extract/worker/resume.h"
#include "analysis/extract/worker/walk.h"

/* What both passes add to. */
typedef struct {
  const Job *job;
  Way *way;
  Facts *facts;
  Merged merged;
  Indexes indexes;
  Parse device; /* if it was started early */
  CXIndex second_index;
} Extraction;

static void choose_sides(Way *way, Names *names, Collector *collector) {
  Pass *pass = names->pass;
  DevicePass device = device_pass_for(names);
  bool is_needed = device.is_needed || (way->built && way->has_two_passes);
  collector->inert_regions = is_needed ? (Spans){0} : device.inert_regions;
  pass->sides = is_needed ? SIDE_HOST : SIDE_BOTH;
  way->has_real_device_pass |= device.must_be_real;
  if ((way->resumed || way->built) && device.must_be_real)
    distrust_preamble(pass, "need of a real device pass");
  if (pass->job->hollowed.count && (!is_needed || device.must_be_real))
    distrust(pass, "hollow kernels of", pass->job->unit.path);
  if (pass->job->hollowed.count)
    verify_hollow_bodies(pass, names->definitions);
  if (way->resumed && !pass->trust.is_distrusted && is_needed != (way->resumed->device.path != NULL)) {
    way->wants_two_passes = is_needed;
    way->wants_one_pass = !is_needed && way->has_two_passes;
    distrust_preamble(pass, "number of passes");
  }
}

static void read_unit(Extraction *extraction, Pass *pass) {
  Names names = {.pass = pass, .indexes = &extraction->indexes};
  Collector collector = {.pass = pass, .merged = &extraction->merged};
  extract_files(pass);
  if (pass->resumed)
    resume_pass(&names, &collector);
  trace_step(pass->job, pass->resumed ? "resumed" : "files");
  if (!pass->trust.is_distrusted)
    extract_names(&names);
  if (!pass->trust.is_distrusted && pass->job->unit.language == LANGUAGE_CUDA && pass->sides == SIDE_HOST)
    choose_sides(extraction->way, &names, &collector);
  if (!pass->trust.is_distrusted)
    collector.marks = extract_problems(pass, names.definitions);
  if (pass->trust.is_distrusted)
    return;
  trace_step(pass->job, "names");
  extract_inert_names(&names, collector.inert_regions);
  if (!pass->built)
    extract_inactive_text(pass);
  if (pass->resumed)
    complete_kept_instances(&collector);
  extract_declarations(&collector);
  EACH (cursor, names.ordered_fills)
    extract_ordered_fill(&collector, cursor);
  if (pass->built)
    suspend_pass(&names, &collector, &extraction->way->built->arena);
  else
    extract_unclear_text(&collector);
  trace_step(pass->job, "declarations");
}

static Ahead *ahead_of(Preamble *preamble, Sides side) {
  return !preamble ? NULL : side == SIDE_HOST ? &preamble->host : &preamble->device;
}

/* A preamble tells that the device pass will come, so while the user waits both parse at once. */
static CXTranslationUnit parse_for(Extraction *extraction, CXIndex index, const Pass *pass) {
  const Job *job = pass->job;
  const Preamble *resumed = extraction->way->resumed;
  if (pass->sides == SIDE_DEVICE && extraction->device.has_thread)
    return parse_finish(&extraction->device);
  if (pass->sides == SIDE_HOST && resumed && resumed->device.path && job->preambles == PREAMBLES_USE) {
    extraction->second_index = clang_createIndex(1, 0);
    extraction->device = parse_prepare(extraction->second_index, job, SIDE_DEVICE, pass->trust.precompiled,
                                       resumed->device.path, 0);
    parse_start(&extraction->device);
  }
  Parse parse = parse_prepare(index, job, pass->sides, pass->trust.precompiled,
                              pass->resumed ? pass->resumed->path : NULL,
                              pass->built ? CXTranslationUnit_ForSerialization : 0);
  return parse_finish(&parse);
}

/* Returns the sides that the pass spoke for, or 0 if it failed. */
static Sides run_pass(Extraction *extraction, CXIndex index, Sides side) {
  const Job *job = extraction->job;
  Way *way = extraction->way;
  Pass pass = {.job = job,
               .facts = extraction->facts,
               .arena = &extraction->facts->arena,
               .sides = side,
               .resumed = ahead_of(way->resumed, side),
               .built = ahead_of(way->built, side),
               .stretch = way->resumed ? &way->resumed->stretch
                          : way->built ? &way->built->stretch
                                       : NULL};
  if (!way->is_plain)
    pass.trust.precompiled =
        precompiled_headers(index, job, way->has_real_device_pass ? side : SIDE_HOST, way->headers);
  if (way->is_plain || pass.trust.precompiled)
    pass.unit = parse_for(extraction, index, &pass);
  if (!pass.unit && way->resumed)
    preamble_discard(way->resumed, job);
  if (!pass.unit)
    return 0;
  trace_step(job, side == SIDE_HOST ? "host parse" : "device parse");
  read_unit(extraction, &pass);
  EACH (text, pass.trust.missed_definitions)
    if (way->arena && way->headers.has_library && side == SIDE_HOST)
      PUSH(way->arena, way->headers.definitions, arena_strdup(way->arena, text));
  way->is_preamble_at_fault = pass.trust.is_preamble_at_fault;
  bool is_sound = !pass.trust.is_distrusted &&
                  (!way->built || preamble_save_pass(way->built, pass.built, job, pass.unit));
  if (way->built)
    trace_step(job, "preamble saved");
  clang_disposeTranslationUnit(pass.unit);
  arena_release(&pass.locator.arena);
  arena_release(&pass.scratch);
  return is_sound ? pass.sides : 0;
}

Facts *run_passes(CXIndex index, const Job *job, Way *way) {
  Extraction extraction = {.job = job, .way = way};
  Facts *facts = extraction.facts =
      way->resumed ? resume_facts(way->resumed, job, &extraction.merged) : facts_create();
  extraction.indexes.kept = way->resumed ? facts : NULL;
  extraction.indexes.root = job->root;
  Sides done = run_pass(&extraction, index, SIDE_HOST);
  if (done == SIDE_HOST && job->unit.language == LANGUAGE_CUDA) {
    done = run_pass(&extraction, index, SIDE_DEVICE);
    way->wants_real_device_pass = !done && !way->has_real_device_pass && !job->hollowed.count;
    if (!way->built)
      excuse_other_side(facts);
  }
  if (extraction.device.has_thread)
    clang_disposeTranslationUnit(parse_finish(&extraction.device));
  arena_release(&extraction.device.arena);
  clang_disposeIndex(extraction.second_index);
  if (done)
    finish_indexes(&extraction.indexes, job->root, facts);
  arena_release(&extraction.indexes.arena);
  if (way->built)
    way->built->facts = facts;
  else if (!done)
    facts_free(facts);
  return done ? facts : NULL;
}
