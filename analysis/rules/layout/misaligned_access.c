#include "analysis/edits/align.h"
#include "analysis/rules/uses.h"

enum { USES_NOTED = 3, WIDEST_LOAD = 16 };

static uint32_t needed_by(const Check *check, const Use *use) {
  Handover handover = use->access->handover;
  FunctionIn callee =
      handover.callee ? program_definition(check->program, use->module, handover.callee) : (FunctionIn){0};
  const Parameter *parameter =
      callee.function ? function_parameter(callee.function, handover.argument) : NULL;
  uint32_t needed = use->effects & (EFFECT_READ | EFFECT_WRITE) ? use->access->landing.needed_alignment : 0;
  needed = parameter && parameter->needed_alignment > needed ? parameter->needed_alignment : needed;
  return needed < WIDEST_LOAD ? needed : WIDEST_LOAD;
}

static bool is_misaligned(const Check *check, const Use *use) {
  Landing landing = use->access->landing;
  uint32_t needed = needed_by(check, use);
  return needed > 1 && landing.promised_alignment &&
         (landing.promised_alignment < needed || landing.skew % needed) && is_certain(use, REACHED_ON_DEVICE);
}

static void report_uses(Check *check, const Copy *copy, const Use *first) {
  Landing landing = first->access->landing;
  const char *name = copy->variable->name;
  uint32_t needed = needed_by(check, first);
  const char *what = landing.member.path
                         ? arena_printf(check->arena, "member '%s' of '%s'",
                                        span_text(check->arena, check->sources, landing.member), name)
                         : arena_printf(check->arena, "'%s'", name);
  bool is_skewed = landing.skew % needed;
  Finding *finding = report(
      check, first->access->name, name,
      "%s is used as a type that needs %u-byte alignment, %s, so the kernel may fail with \"misaligned "
      "address\" or read other bytes; %s",
      what, needed,
      is_skewed ? arena_printf(check->arena, "at byte %u", landing.skew)
                : arena_printf(check->arena, "but is only sure to have %u", landing.promised_alignment),
      is_skewed ? "read it element by element" : "align it");
  add_note(check, finding,
           landing.member.path ? landing.member : principal_span(copy->variable->declarations),
           "declared here");
  EACH_REF (use, copy->uses)
    if (use > first && span_equal(use->access->landing.member, landing.member) && is_misaligned(check, use)) {
      needed = needed_by(check, use) > needed ? needed_by(check, use) : needed;
      if (finding->notes.count <= USES_NOTED && !span_equal(use->access->name, first->access->name))
        add_note(check, finding, use->access->name, "and here");
    }
  if (!is_skewed)
    add_fix(check, finding,
            landing.member.path ? align_member(check, landing.member, needed)
                                : align_variable(check, copy, needed));
}

/* __constant__ float colours[8];  ... = reinterpret_cast<float4 *>(colours)[i]; */
static void check_misaligned_access(Check *check) {
  EACH (copy, check->program->copies) {
    Map reported = {0};
    EACH_REF (use, copy->uses)
      if (!copy->variable->is_invalid && is_misaligned(check, use) &&
          use->access->variable->alignment >= copy->variable->alignment &&
          map_add(&check->scratch, &reported, span_key(use->access->landing.member)))
        report_uses(check, copy, use);
  }
}

const Rule rule_misaligned_access = {
    .name = "misaligned-access",
    .severity = SEVERITY_WARNING,
    .check = check_misaligned_access,
    .summary = "A symbol or its member is read as a type that needs more alignment than it is promised.",
    .details = "A GPU loads 16 bytes only from an address that is a multiple of 16. An array of `float` is "
               "promised 4, so reading it as "
               "`float4` works until another variable moves it.\n\nIt is silent where the struct around a "
               "member gives the alignment, and for "
               "the memory behind a pointer symbol.",
    .faulty = "__constant__ float colours[8];\n__global__ void pick(float4 *out, int i) { *out = ((const "
              "float4 *)colours)[i]; }\n",
    .mended = "__constant__ float __align__(16) colours[8];\n__global__ void pick(float4 *out, int i) { *out "
              "= ((const float4 *)colours)[i]; }\n",
    .fix = "It adds `__align__(n)`. That is safe on a variable. On a member it is unsafe, since it changes "
           "the struct's layout.",
};
