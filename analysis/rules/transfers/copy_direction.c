#include "analysis/edits/arguments.h"
#include "analysis/rules/copies.h"

static bool is_refused(const Transfer *transfer, int64_t kind) {
  return kind == HOST_TO_HOST ||
         kind == (transfer->kind == TRANSFER_UPLOAD ? DEVICE_TO_HOST : HOST_TO_DEVICE);
}

/* cudaMemcpyToSymbol(w, &v, n, cudaMemcpyHostToDevice);  cudaMemcpyToSymbol(w, &v, n, 0,
 * cudaMemcpyDeviceToHost); */
static Finding *judge(Check *check, const Module *module, const Transfer *transfer) {
  if (transfer->kind != TRANSFER_UPLOAD && transfer->kind != TRANSFER_DOWNLOAD)
    return NULL;
  const char *name = transfer_symbol(transfer)->name;
  const char *right = transfer->kind == TRANSFER_UPLOAD ? "cudaMemcpyHostToDevice" : "cudaMemcpyDeviceToHost";
  WrittenCall call = written_call(check, transfer);
  Finding *finding;
  Fix fix = {.is_safe = true};
  if (transfer->offset.form == FORM_KIND && transfer->offset.value != 0) {
    finding = report(check, transfer->site.span, *name ? name : NULL,
                     "the kind of copy stands where %s takes an offset, so the copy is shifted by some bytes "
                     "or fails; put an offset of 0 before it",
                     transfer->callee);
    const char *kind = is_refused(transfer, transfer->offset.value)
                           ? right
                           : span_text(check->arena, check->sources, call.offset);
    fix.title = "Put an offset of 0 before the kind";
    fix_replace(check->arena, &fix, call.offset,
                call.direction.path ? "0" : arena_printf(check->arena, "0, %s", kind));
  } else if (is_refused(transfer, transfer->direction.value)) {
    finding =
        report(check, transfer->site.span, *name ? name : NULL,
               "%s refuses this kind of copy with cudaErrorInvalidMemcpyDirection and copies nothing; use %s",
               transfer->callee, right);
    fix.title = arena_printf(check->arena, "Use %s", right);
    fix_replace(check->arena, &fix, call.direction, right);
  } else {
    return NULL;
  }
  add_fix(check, finding, fix);
  return finding;
}

static void check_copy_direction(Check *check) {
  judge_transfers(check, judge);
}

const Rule rule_copy_direction = {
    .name = "copy-direction",
    .severity = SEVERITY_ERROR,
    .check = check_copy_direction,
    .summary = "A symbol call gets a kind of copy that it refuses, or gets the kind as its offset.",
    .details = "Unlike `cudaMemcpy`, the symbol calls take an offset before the kind. A kind in that place "
               "converts to an offset of one "
               "to four bytes.\n\nIt is silent for `cudaMemcpyDeviceToDevice` and `cudaMemcpyDefault`.",
    .faulty = "cudaMemcpyToSymbol(width, &value, sizeof value, cudaMemcpyHostToDevice);\n",
    .mended = "cudaMemcpyToSymbol(width, &value, sizeof value, 0, cudaMemcpyHostToDevice);\n",
    .fix = "It writes the right kind in the right place. It is safe.",
};
