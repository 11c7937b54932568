#include "analysis/findings/syntax.h"
#include "analysis/rules/copies.h"
#include "base/strings.h"

/* Where the variable stands, if its memory space cannot; else NULL. */
static const char *wrong_place(const Variable *variable) {
  const Function *owner = variable->owner;
  bool is_in_host_code = owner && owner->sides == SIDE_HOST && !owner->is_lambda && !owner->is_constexpr;
  switch (variable->placement) {
  case PLACED_AS_MEMBER:
  case PLACED_AS_STATIC_MEMBER:
    return "a member of a class";
  case PLACED_AS_PARAMETER:
    return "a parameter";
  case PLACED_AS_LOCAL:
    return is_in_host_code                   ? "a local of a host function"
           : variable->space == SPACE_SHARED ? NULL
                                             : "a local that is not static";
  case PLACED_AS_STATIC_LOCAL:
    return is_in_host_code ? "a local of a host function" : NULL;
  default:
    return NULL;
  }
}

static void note_transfers(Check *check, Finding *finding, const Variable *variable) {
  for (EventKind kind = EVENT_UPLOAD; kind <= EVENT_QUERY; kind++)
    EACH (witness, check->program->flow->witnesses[kind]) {
      const Pointer *named = symbol_argument(witness.event);
      Span argument = site_span(witness, named->argument);
      if (!symbol_at(witness, named) &&
          find_token(span_tokens(&check->scratch, check->sources, argument), variable->name))
        add_note(check, finding, argument, "so this is no symbol, and the call fails");
    }
}

/* struct Grid { __constant__ int extent[3]; }; */
static void check_misplaced_symbol(Check *check) {
  EACH (module, check->program->modules)
    EACH (variable, module->facts->variables) {
      const char *place = variable->space == SPACE_HOST ? NULL : wrong_place(variable);
      if (place)
        note_transfers(check,
                       report(check, principal_span(variable->declarations), variable->name,
                              "'%s' is %s, which cannot be %s, so nvcc ignores or rejects the specifier; "
                              "declare the variable outside any "
                              "class or function, or drop the specifier",
                              variable->name, place, space_keyword(variable->space)),
                       variable);
    }
}

const Rule rule_misplaced_symbol = {
    .name = "misplaced-symbol",
    .severity = SEVERITY_ERROR,
    .check = check_misplaced_symbol,
    .summary = "A member, a parameter or a host function's local names a memory space.",
    .details = "Only a variable at namespace scope, or a static of a device function, can be placed in the "
               "GPU's memory. Elsewhere nvcc "
               "rejects the specifier, or drops it with a warning, and uploads to the name then fail.",
    .faulty = "struct Grid {\n  __constant__ int extent[3];\n};\n",
    .mended = "__constant__ int grid_extent[3];\n",
};
