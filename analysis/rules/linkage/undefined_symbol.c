#include "analysis/edits/move.h"
#include "analysis/findings/evidence.h"
#include "analysis/link/digest.h"
#include "base/strings.h"

static bool may_be_defined_unseen(Check *check, const char *name) {
  EACH (module, check->program->modules)
    EACH (problem, module->facts->problems)
      if (problem.missing_include)
        return true;
  return starts_with(name, "__") || is_blamed_already(check, name) || is_unclear_anywhere(check, name);
}

static bool note_near_miss(Check *check, Finding *finding, const char *wanted, const char *found,
                           bool is_external, Declarations declarations) {
  const Declaration *definition = definition_in(declarations);
  if (!definition)
    return false;
  if (!string_equal(wanted, found))
    add_note(check, finding, definition->name, "this defines '%s', in another namespace", found);
  else
    add_note(check, finding, definition->name,
             is_external
                 ? "this one has other parameters, or is not linked into this program"
                 : "this definition is private to its file, being static, const or in an unnamed namespace");
  return true;
}

static bool note_near_misses(Check *check, Finding *finding, const char *qualified_name) {
  bool is_found = false;
  EACH (parsed, check->units) {
    EACH (variable, parsed->facts->variables)
      if (variable_is_symbol(variable) && string_equal(variable->name, finding->symbol))
        is_found |= note_near_miss(check, finding, qualified_name, variable->qualified_name,
                                   variable->is_external, variable->declarations);
    EACH (function, parsed->facts->functions)
      if (function->sides & SIDE_DEVICE && string_equal(function->name, finding->symbol))
        is_found |= note_near_miss(check, finding, qualified_name, function->qualified_name,
                                   function->is_external, function->declarations);
  }
  return is_found;
}

/* The definition lies in the program, where the device link of `user` cannot get at it. */
static void report_out_of_reach(Check *check, const Module *user, Declarations declared, const char *name,
                                Span use, const Module *definer, Declarations defined) {
  const Image *image = definer->seat.image;
  const char *file = path_display(check->project->root, definer->unit->path);
  Finding *finding =
      report(check, principal_span(declared), name,
             "'%s' is defined in %s, %s, so linking fails with \"undefined reference\"; %s", name, file,
             image == user->seat.image ? "which is left out of this file's device link"
             : image && image->is_shared
                 ? arena_printf(check->arena,
                                "but device symbols do not reach out of the shared library '%s'", image->name)
                 : "but device symbols do not reach into a shared library",
             image == user->seat.image ? "give both objects to one nvcc -dlink"
                                       : "make the library static, or define it on this side");
  add_note(check, finding, use, "used here");
  add_note(check, finding, principal_span(defined), "defined here");
}

static bool check_reach_of_variable(Check *check, const SymbolCopy *lacking, const Use *use) {
  EACH (copy, check->program->copies)
    if (copy->is_shared && copy->variable->id == lacking->variable->id &&
        definition_in(copy->variable->declarations)) {
      report_out_of_reach(check, use->module, lacking->variable->declarations, copy->variable->name,
                          use->access->name, copy->module, copy->variable->declarations);
      return true;
    }
  return false;
}

/* A library's user may define a name, unless the library is device-linked by itself. */
static bool is_closed(const Check *check, const Module *module) {
  return check->program->has_main ||
         (module->seat.image && module->seat.image->is_whole && !module->seat.lacks_device_link);
}

static Finding *report_undefined(Check *check, Declarations declarations, const char *name, Span use) {
  Finding *finding = report(
      check, principal_span(declarations), name,
      "'%s' is declared and used, but no file of the program defines it, so linking fails with \"undefined "
      "reference\"; define it in one .cu file",
      name);
  add_note(check, finding, use, "used here");
  return finding;
}

/* An inline function reaches the linker only from a unit that uses it. With no database, nvcc may be the one
 * that builds a .cpp. */
static bool is_defined_for_device(Check *check, Id id) {
  check->looks_elsewhere = true;
  EACH (parsed, check->units)
    if (parsed->facts)
      EACH (function, parsed->facts->functions)
        if (function->id == id && definition_in(function->declarations) &&
            (function->sides & SIDE_DEVICE ||
             (parsed->unit->is_guessed && parsed->unit->language != LANGUAGE_CUDA)) &&
            (!function->is_inline || function->is_used))
          return true;
  return false;
}

static void check_functions(Check *check, const Module *module) {
  EACH (call, module->digest->outward_calls) {
    const Function *callee = call->callee;
    if (call->kind != CALL_DIRECT || !(callee->sides & SIDE_DEVICE) || callee->is_virtual ||
        callee->is_instantiation || !(reach_at(module, call->caller, call->sides) & REACHED_ON_DEVICE))
      continue;
    FunctionIn defined = program_definition(check->program, module, callee);
    const Function *twin = defined.function;
    bool is_plainly_defined = twin && twin->sides & SIDE_DEVICE && !twin->is_inline;
    if (is_plainly_defined && defined.module->has_rdc && !module_sees(module, defined.module))
      report_out_of_reach(check, module, callee->declarations, callee->name, call->span, defined.module,
                          twin->declarations);
    if (is_plainly_defined || (twin && is_defined_for_device(check, callee->id)) ||
        may_be_defined_unseen(check, callee->name))
      continue;
    Finding *finding = report_undefined(check, callee->declarations, callee->name, call->span);
    if (twin)
      add_note(check, finding, definition_in(twin->declarations)->name,
               twin->is_inline ? "this definition is inline, so only the files that hold it have it"
                               : "this definition is for the host alone");
    else
      note_near_misses(check, finding, callee->qualified_name);
  }
}

/* extern __constant__ int steps;  used, and defined nowhere */
static void check_undefined_symbol(Check *check) {
  EACH (copy, check->program->copies) {
    const Variable *symbol = copy->variable;
    const Use *live = NULL;
    EACH_REF (use, copy->uses)
      if (!live && !use->access->is_dead && !use->module->is_doubtful &&
          use->reach & (REACHED_ON_HOST | REACHED_ON_DEVICE))
        live = use;
    if (!live || !copy->is_shared || symbol->is_template || definition_in(symbol->declarations) ||
        !is_closed(check, live->module) || check_reach_of_variable(check, copy, live) ||
        may_be_defined_unseen(check, symbol->name))
      continue;
    Finding *finding = report_undefined(check, symbol->declarations, symbol->name, live->access->name);
    if (!note_near_misses(check, finding, symbol->qualified_name))
      add_fix(check, finding, add_definition(check, (VariableIn){copy->module, symbol}));
  }
  EACH (module, check->program->modules)
    if (module->has_rdc && !module->is_doubtful && is_closed(check, module))
      check_functions(check, module);
}

const Rule rule_undefined_symbol = {
    .name = "undefined-symbol",
    .severity = SEVERITY_ERROR,
    .check = check_undefined_symbol,
    .claims_absence = true,
    .summary = "Under separate compilation, a device variable or function is used and the program defines it "
               "nowhere.",
    .details = "`extern` only promises that a definition exists. The finding names any near miss, such as a "
               "definition in another "
               "namespace, a `static` or `inline` one, or one without `__device__`. A definition in a shared "
               "library, or one that is left out of `nvcc -dlink`, does not count.\n\nIt is silent for "
               "externs that are unused or only measured by "
               "`sizeof`, for `extern "
               "__shared__`, and in static libraries, whose user may define the name.",
    .faulty = "extern __constant__ int steps;\n__global__ void count(int *out) { *out = steps; }\n",
    .mended = "__constant__ int steps = 12;\n__global__ void count(int *out) { *out = steps; }\n",
    .fix = "It adds a variable's definition, if there is no near miss. It is unsafe: the variable holds "
           "zeros until it is uploaded.",
};
