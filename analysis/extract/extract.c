#include "analysis/extract/extract.h"

#include "analysis/extract/parse.h"
#include "analysis/extract/pass.h"

/* Returns the sides that the pass spoke for, or 0 if it failed. */
static Sides run_pass(Extraction *extraction, CXIndex index, Sides side, Error *error) {
  const Job *job = extraction->job;
  Pass pass = {.extraction = extraction,
               .job = job,
               .facts = extraction->facts,
               .arena = extraction->arena,
               .sides = side};
  pass.unit = parse_unit(index, job, side, error);
  if (!pass.unit)
    return 0;
  extract_files(&pass);
  if (job->unit.language == LANGUAGE_CUDA && side == SIDE_HOST && !depends_on_side(&pass))
    pass.sides = SIDE_BOTH;
  extract_problems(&pass);
  extract_inactive_text(&pass);
  extract_declarations(&pass);
  extract_unclear_text(&pass);
  clang_disposeTranslationUnit(pass.unit);
  arena_release(&pass.locator.arena);
  arena_release(&pass.scratch);
  return pass.sides;
}

Facts *extract_unit(CXIndex index, const Job *job, Error *error) {
  Facts *facts = facts_create();
  Extraction extraction = {.job = job, .facts = facts, .arena = &facts->arena};
  Sides done = run_pass(&extraction, index, SIDE_HOST, error);
  if (done == SIDE_HOST && job->unit.language == LANGUAGE_CUDA)
    done = run_pass(&extraction, index, SIDE_DEVICE, error);
  if (done)
    return facts;
  facts_free(facts);
  return NULL;
}
