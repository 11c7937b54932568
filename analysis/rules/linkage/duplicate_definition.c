#include "analysis/edits/move.h"
#include "analysis/findings/syntax.h"
#include "analysis/rules/clashes.h"

static bool stands_alone(Check *check, Definer definer) {
  Tokens statement = variable_statement(&check->scratch, check->sources, definer.definition);
  int depth = 0;
  EACH (token, statement)
    if ((depth += bracket_step(token)) == 0 && token_is(token, ","))
      return false;
  return statement.count > 0;
}

static Fix keep_one(Check *check, const Clash *clash) {
  const Definer *kept = clash->definers.items;
  EACH_REF (definer, clash->definers)
    if (definer->variable && definer->variable->has_initializer)
      kept = definer;
  Fix fix = {.title = arena_printf(check->arena, "Keep the definition in %s, make the others extern",
                                   path_name(kept->module->unit->path))};
  EACH_REF (definer, clash->definers) {
    const Variable *variable = definer->variable;
    if (!variable || !variable_is_symbol(variable) || variable->type->id != kept->variable->type->id ||
        variable->space != kept->variable->space ||
        (definer != kept && (variable->has_initializer || !stands_alone(check, *definer))))
      return (Fix){0};
    if (definer != kept)
      fix_add_specifier(check, &fix, definer->definition, "extern");
  }
  return fix;
}

static Fix make_each_static(Check *check, const Clash *clash) {
  Fix fix = {.title = "Make each definition static"};
  EACH (definer, clash->definers) {
    Span lead = {.path = definer.definition.name.path,
                 .begin = statement_start(check->sources, definer.definition),
                 .end = definer.definition.name.begin};
    Tokens tokens = span_tokens(&check->scratch, check->sources, lead);
    uint32_t declarations =
        definer.variable ? definer.variable->declarations.count : definer.function->declarations.count;
    if (declarations > 1 || find_token(tokens, "extern") || find_token(tokens, "template") ||
        (tokens.count && token_is(LAST(tokens), "::")))
      return (Fix){0};
    fix_add_specifier(check, &fix, definer.definition, "static");
  }
  return fix;
}

/* a.cu:  __constant__ float *positions;     b.cu:  __constant__ float *positions; */
static void check_duplicate_definition(Check *check) {
  Clashes clashes = find_clashes(check, false);
  EACH (clash, clashes) {
    Finding *finding = report(check, clash->definers.items[0].definition.name, clash->name,
                              "%s '%s' is defined in %u files of one program, so linking fails with "
                              "\"multiple definition\"; keep one "
                              "definition, or make each static if they are meant to differ",
                              clash_kind(clash), clash->name, clash->definers.count);
    EACH_REF (definer, clash->definers)
      if (definer != clash->definers.items)
        add_note(check, finding, definer->definition.name, "defined again here");
    add_fix(check, finding, keep_one(check, clash));
    add_fix(check, finding, make_each_static(check, clash));
  }
}

const Rule rule_duplicate_definition = {
    .name = "duplicate-definition",
    .severity = SEVERITY_ERROR,
    .check = check_duplicate_definition,
    .summary = "Two source files of a program define the same device variable, kernel or device function.",
    .details = "The linker refuses the second definition.\n\nIt is silent for variables without separate "
               "compilation, for other programs "
               "and namespaces, for overloads, and for a .cu file that is only included.",
    .faulty = "// force.cu\n__constant__ float *positions;\n\n// main.cu, both built with "
              "-rdc=true\n__constant__ float *positions;\n",
    .mended =
        "// force.cu\n__constant__ float *positions;\n\n// main.cu\nextern __constant__ float *positions;\n",
    .fix = "One definition stays and the others become `extern`, or each becomes `static`. Both are unsafe, "
           "since they choose between one "
           "variable and several.",
};
