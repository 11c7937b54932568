#include "analysis/edits/move.h"
#include "analysis/findings/syntax.h"
#include "analysis/rules/clashes.h"

enum { UNITS_NOTED = 4 };

static bool is_called_without_body(const Check *check, const Function *function) {
  EACH (module, check->program->modules)
    EACH (other, module->facts->functions)
      if (other->id == function->id && other->is_used && !definition_in(other->declarations))
        return true;
  return false;
}

/* The one definition that a source file has already. */
static const Declaration *definition_in_source(const Clash *clash) {
  const Declaration *found = NULL;
  EACH_REF (definer, clash->definers) {
    bool is_own = definer->definition.name.path == definer->module->unit->path;
    const Declaration *own = is_own ? &definer->definition : redefinition_of(definer->variable);
    if (own && found)
      return NULL;
    found = own ? own : found;
  }
  return found;
}

static Fix leave_extern(Check *check, const Clash *clash, const Declaration *kept) {
  Declaration in_header = clash->definers.items[0].definition;
  Tokens statement = variable_statement(&check->scratch, check->sources, in_header);
  Fix fix = {.title = arena_printf(check->arena, "Move definition to %s, add extern in header",
                                   path_name(kept->name.path)),
             .is_safe = true};
  EACH (definer, clash->definers)
    if (definer.module->unit->language == LANGUAGE_CUDA && !definer.module->has_rdc)
      return fix;
  if (statement.count && !in_header.value.path && !find_token(statement, ","))
    fix_add_specifier(check, &fix, in_header, "extern");
  return fix;
}

static Fix mend(Check *check, const Clash *clash) {
  const Declaration *kept = clash->on_device.variable ? definition_in_source(clash) : NULL;
  if (kept)
    return leave_extern(check, clash, kept);
  Definer seen = clash->on_device;
  if (!span_equal(seen.definition.name, clash->definers.items[0].definition.name) ||
      !seen.definition.is_definition)
    return (Fix){0};
  if (seen.variable && seen.variable->space != SPACE_SHARED)
    return move_variable(check, (VariableIn){seen.module, seen.variable});
  if (seen.function && seen.function->is_kernel)
    return move_kernel(check, (FunctionIn){seen.module, seen.function});
  /* `extern __shared__` means dynamic shared memory, so that one cannot be moved. */
  Fix fix = {.title = seen.variable ? "Add static" : "Add inline", .is_safe = !seen.variable};
  if (seen.variable || !is_called_without_body(check, seen.function))
    fix_add_specifier(check, &fix, seen.definition, seen.variable ? "static" : "inline");
  return fix;
}

static void note_definer(Check *check, Finding *finding, Definer definer) {
  const char *unit = path_display(check->project->root, definer.module->unit->path);
  const SourceFile *header = facts_file(definer.module->facts, definer.definition.name.path);
  if (!span_equal(definer.definition.name, finding->span))
    add_note(check, finding, definer.definition.name, "%s defines it here", unit);
  else if (header)
    add_note(check, finding, header->included_at,
             definer.module->unit->language == LANGUAGE_CUDA
                 ? "%s gets a definition here"
                 : "%s gets a definition here, of a plain global: a host compiler ignores CUDA's specifiers",
             unit);
}

/* params.h:  __constant__ float dt;   and two units that include it, built with -rdc=true */
static void check_header_definition(Check *check) {
  Clashes clashes = find_clashes(check, true);
  EACH (clash, clashes) {
    const char *remedy =
        clash->on_device.variable ? (clash->on_device.variable->space == SPACE_SHARED
                                         ? "make it static"
                                         : "declare it extern here and define it in one .cu file")
        : clash->on_device.function->is_kernel ? "leave its prototype here and move its body to one .cu file"
                                               : "make it inline";
    Finding *finding = report(check, clash->definers.items[0].definition.name, clash->name,
                              "%s '%s' is defined in a header, so %u units define it and linking fails with "
                              "\"multiple definition\"; %s",
                              clash_kind(clash), clash->name, clash->definers.count, remedy);
    for (uint32_t i = 0; i < clash->definers.count && i < UNITS_NOTED; i++)
      note_definer(check, finding, clash->definers.items[i]);
    EACH (definer, clash->definers)
      if (definer.variable && redefinition_of(definer.variable))
        add_note(check, finding, redefinition_of(definer.variable)->name, "and it is defined again here");
    add_fix(check, finding, mend(check, clash));
  }
}

const Rule rule_header_definition = {
    .name = "header-definition",
    .severity = SEVERITY_ERROR,
    .check = check_header_definition,
    .summary = "A header defines a device variable, kernel or device function, and two units of a program "
               "clash over it.",
    .details = "Each unit that includes the header gets a definition of its own, and the linker refuses the "
               "second. Host units count: "
               "there the specifier is empty, and a plain global is defined.\n\n"
               "It is silent for variables without separate compilation (see `unwritten-copy`), for a header "
               "with one includer, and for "
               "whatever is `static`, `const`, `constexpr`, `inline`, a template, in an unnamed namespace or "
               "defined inside its class.",
    .faulty =
        "// params.cuh, included by two .cu files that are built with -rdc=true\n__constant__ float dt;\n",
    .mended = "// params.cuh\nextern __constant__ float dt;\n\n// params.cu\n__constant__ float dt;\n",
    .fix = "A variable moves to a .cu file that is in every program that needs it, and the header keeps an "
           "`extern`. That is safe where "
           "separate compilation is on. Where it is off, the fix also turns it on in CMakeLists.txt and is "
           "unsafe; with another build "
           "system its title says so, and `--fix` leaves it out. A kernel's body moves and its prototype "
           "stays. A device function "
           "becomes `inline`, and a `__shared__` variable `static`.",
};
