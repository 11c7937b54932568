#include "analysis/findings/syntax.h"
#include "analysis/rules/copies.h"

/* Without const, an external variable in a header would clash. */
static Fix drop_const(Check *check, const SymbolCopy *copy) {
  Fix fix = {.title = "Drop const"};
  Map done = {0};
  EACH (declarer, copy->declarers)
    EACH (declaration, declarer.variable->declarations) {
      Tokens statement = variable_statement(&check->scratch, check->sources, declaration);
      const Token *keyword = NULL;
      EACH_REF (token, statement)
        if (token->begin < declaration.name.begin && token_is(*token, "const"))
          keyword = token;
      if (!keyword)
        return (Fix){0};
      bool must_stay_private = !declarer.variable->is_external && !find_token(statement, "static") &&
                               is_header(declaration.name.path);
      if (map_add(&check->scratch, &done, span_key(declaration.name)))
        fix_replace(check->arena, &fix,
                    (Span){.path = declaration.name.path, .begin = keyword->begin, .end = keyword[1].begin},
                    must_stay_private ? "static " : "");
    }
  return fix;
}

/* __constant__ const int radius = 1;  cudaMemcpyToSymbol(radius, &value, sizeof value); */
static void judge(Check *check, Witness witness) {
  const Variable *symbol = copied_symbol(witness);
  if (!symbol || !symbol->is_const || !symbol->has_initializer)
    return;
  Finding *finding =
      report_story(check, witness, (Story){.span = copy_span(witness), .subject = witness.event->first},
                   "'%s' is const, so the compiler builds its initial value into the kernels and they may "
                   "never see this upload; drop const",
                   symbol->name);
  if (!symbol->is_constexpr)
    add_fix(check, finding, drop_const(check, instance_at(witness, witness.event->first)));
}

static void check_const_upload(Check *check) {
  judge_events(check, EVENT_UPLOAD, judge);
}

const Rule rule_const_upload = {
    .name = "const-upload",
    .severity = SEVERITY_WARNING,
    .check = check_const_upload,
    .summary = "The host uploads to a `const` symbol that has an initializer.",
    .details = "The compiler folds the initial value into the kernels, which then ignore the memory.\n\nIt "
               "is silent for pointers to const.",
    .faulty = "__constant__ const int radius = 1;\ncudaMemcpyToSymbol(radius, &value, sizeof value);\n",
    .mended = "__constant__ int radius = 1;\ncudaMemcpyToSymbol(radius, &value, sizeof value);\n",
    .fix = "It drops `const`. It is unsafe, since the value may be used as an array bound or a template "
           "argument.",
};
