#include "analysis/rules/rule.h"
#include "analysis/source/wording.h"
#include "base/strings.h"

typedef LIST(const Remark *) Causes;

static int by_place(const void *a, const void *b) {
  return span_compare((*(const Remark *const *)a)->span, (*(const Remark *const *)b)->span);
}

/* A part of them would leave the arithmetic double, so the fix changes all or is not offered. */
static void report_line(Check *check, Causes causes) {
  Arena *arena = check->arena;
  Fix fix = {0};
  Strings forms = {0};
  bool is_editable = true;
  EACH (cause, causes) {
    is_editable &= *cause->name != '\0';
    if (fix.edits.count && span_equal(LAST(fix.edits).span, cause->span))
      continue;
    fix_replace(arena, &fix, cause->span, cause->name);
    strings_add(arena, &forms, cause->name);
  }
  Span span = causes.items[0]->span;
  const char *written =
      text_slice(&check->scratch, source_text(check->sources, span.path), span.begin, span.end);
  Finding *finding =
      report(check, span, NULL,
             "'%.*s' makes this float arithmetic double, which most GPUs do many times slower; %s",
             (int)strcspn(written, "(\r\n"), written,
             is_editable ? arena_printf(arena, "write %s", some_of(arena, forms, 3))
                         : "cast it to the operand's type");
  fix.title = arena_printf(arena, "Write %s", some_of(arena, forms, 3));
  if (is_editable)
    add_fix(check, finding, fix);
}

/* __global__ void damp(float *x) { *x = 0.9 * *x; } */
static void check_double_in_float_kernel(Check *check) {
  Causes causes = {0}, line = {0};
  EACH (module, check->modules)
    EACH_REF (remark, module->facts->remarks)
      if (remark->kind == REMARK_WIDENING && remark->span.path &&
          module->reach[remark->function->index] & REACHED_ON_DEVICE)
        PUSH(&check->scratch, causes, remark);
  SORT(causes, by_place);
  EACH (cause, causes) {
    if (line.count &&
        (LAST(line)->span.path != cause->span.path ||
         span_line(check->sources, LAST(line)->span) != span_line(check->sources, cause->span))) {
      report_line(check, line);
      line.count = 0;
    }
    PUSH(&check->scratch, line, cause);
  }
  if (line.count)
    report_line(check, line);
}

const Rule rule_double_in_float_kernel = {
    .name = "double-in-float-kernel",
    .severity = SEVERITY_HINT,
    .check = check_double_in_float_kernel,
    .summary = "A `2.0` or a `sqrt` makes a kernel's float arithmetic double.",
    .details = "A literal without `f` is a double, and so is `sqrt` of an integer. The floats beside it are "
               "widened, and the result is narrowed again. "
               "Most GPUs do double arithmetic at a small fraction of the speed. nvcc can undo this for one "
               "operation with a number that a float holds exactly, but not for a longer expression.\n\n"
               "The rule is silent where double seems meant: in a function that declares a double, where an "
               "operand or the result is one, "
               "under a written cast, and for a number outside a float's range. It leaves `__host__ "
               "__device__` functions alone.",
    .faulty = "__global__ void damp(float *x) { x[threadIdx.x] = 0.9 * x[threadIdx.x] + 0.1; }\n",
    .mended = "__global__ void damp(float *x) { x[threadIdx.x] = 0.9f * x[threadIdx.x] + 0.1f; }\n",
    .fix = "The line's literals get an `f`, and its calls their float forms. That is not safe, since it "
           "changes the rounding. There is no fix in a template or a macro.",
};
