#include "analysis/rules/copies.h"

#include <inttypes.h>

/* __constant__ float w[4];  cudaMemcpyToSymbol(w, src, 32); */
static bool judge_end(Check *check, Witness witness, const Pointer *end) {
  const Event *event = witness.event;
  const Variable *symbol = symbol_at(witness, end);
  if (!is_sound_end(witness, end) || !overruns(event, end) || (end->storage == STORAGE_SYMBOL && !symbol) ||
      (symbol && symbol->host_type->size != symbol->type->size))
    return false;
  const Amount *rows = event->amounts[AMOUNT_ROWS];
  int64_t start = copy_reach(event, end, 0) - amount_at(event->amounts[AMOUNT_COUNT], 0);
  const char *where = rows->is_given
                          ? arena_printf(check->arena, " in each of %" PRId64 " rows, up to byte %" PRId64,
                                         amount_at(rows, 0), copy_reach(event, end, 0))
                      : start > 0 ? arena_printf(check->arena, " at offset %" PRId64, start)
                                  : "";
  const char *outcome = !is_pageable(end->storage) ? "the call fails or spills into other memory"
                        : end == event->first      ? "it overwrites whatever lies behind it"
                                                   : "it reads whatever lies behind it";
  const Pointer *named = symbol_argument(event);
  Finding *finding = report_story(check, witness, (Story){.span = copy_span(witness), .subject = end},
                                  "this %s %s%s, but %s holds %s, so %s; lower the count or enlarge it",
                                  event->kind == EVENT_SET ? "sets" : "copies",
                                  amount_phrase(check, event->amounts[AMOUNT_COUNT]), where,
                                  buffer_label(check, witness, end), amount_phrase(check, &end->size),
                                  end == named ? "the call fails and copies nothing" : outcome);
  finding->symbol = named ? named->name : finding->symbol;
  return true;
}

static void judge(Check *check, Witness witness) {
  const Event *event = witness.event;
  bool is_download = event->kind == EVENT_DOWNLOAD;
  if (!judge_end(check, witness, is_download ? event->second : event->first))
    judge_end(check, witness, is_download ? event->first : event->second);
}

static void check_copy_overflow(Check *check) {
  judge_copies(check, judge);
}

const Rule rule_copy_overflow = {
    .name = "copy-overflow",
    .severity = SEVERITY_ERROR,
    .check = check_copy_overflow,
    .yields_to = "copy-direction layout-mismatch declaration-mismatch pointer-address allocation-size "
                 "pitch-mismatch memset-value",
    .summary = "A copy or a memset runs past the end of a symbol or a buffer.",
    .details =
        "If it runs past device memory, the runtime usually returns an error and copies nothing at all. If "
        "it runs past host memory, it reads or overwrites the neighbours. Sizes that are known only at run "
        "time count too, as when `n + 1` elements are copied into `n`.\n\nIt is silent where the answer "
        "depends on how two run-time sizes compare, and for counts that the program tests before the call.",
    .faulty = "__constant__ float taps[16];\n"
              "cudaMemcpyToSymbol(taps, host, 33 * sizeof(float));\n",
    .mended = "__constant__ float taps[33];\n"
              "cudaMemcpyToSymbol(taps, host, 33 * sizeof(float));\n",
};
