#include "analysis/edits/move.h"
#include "analysis/edits/rdc.h"
#include "analysis/findings/evidence.h"
#include "base/strings.h"

static bool is_same_text(const SymbolCopy *a, const SymbolCopy *b) {
  return span_equal(principal_span(a->variable->declarations), principal_span(b->variable->declarations));
}

/* A write to a namesake; one that comes from the same header is the likeliest to be meant. */
static const Use *write_to_other(Check *check, const SymbolCopy *blank, const SymbolCopy **written) {
  const Use *found = NULL;
  EACH (copy, check->program->copies) {
    if (copy == blank || !string_equal(copy->variable->qualified_name, blank->variable->qualified_name) ||
        (copy->variable->is_template && copy->variable->id != blank->variable->id) ||
        (found && !is_same_text(copy, blank)))
      continue;
    EACH_REF (use, copy->uses)
      if (use->effects & (EFFECT_UPLOAD | EFFECT_WRITE | EFFECT_LOCATE) && may_write(check, use) &&
          (!found || !is_same_text(*written, blank))) {
        found = use;
        *written = copy;
      }
  }
  return found;
}

static Fix make_one(Check *check, const SymbolCopy *blank, const SymbolCopy *written) {
  const Variable *symbol = blank->variable, *other = written->variable;
  Declaration definition = *definition_in(symbol->declarations);
  if (is_same_text(blank, written))
    return move_variable(check, (VariableIn){blank->module, symbol});
  int namesakes = 0;
  EACH (copy, check->program->copies)
    namesakes += copy->variable->id == symbol->id;
  Fix fix = {.title = arena_printf(check->arena, "Use the one in %s, add extern here",
                                   path_name(written->module->unit->path))};
  if (namesakes == 2 && symbol->is_external && other->is_external && symbol->type->id == other->type->id &&
      symbol->space == other->space && definition.name.path == blank->module->unit->path) {
    fix_add_specifier(check, &fix, definition, "extern");
    fix_require_rdc(check, &fix, (Units){(const Unit *[]){blank->module->unit, written->module->unit}, 2, 0});
  }
  return fix;
}

/* params.cuh:  __constant__ float dt;   uploaded in params.cu, and read by a kernel in main.cu */
static void check_unwritten_copy(Check *check) {
  EACH (copy, check->program->copies) {
    const Use *read = read_of_blank_copy(check, copy);
    const SymbolCopy *written = NULL;
    const Use *write = read ? write_to_other(check, copy, &written) : NULL;
    if (!write)
      continue;
    const char *name = copy->variable->name;
    const char *here = path_display(check->project->root, copy->module->unit->path);
    const char *there = path_display(check->project->root, written->module->unit->path);
    Finding *finding = report(check, read->access->name, name,
                              "the kernel reads zeros: %s has its own copy of '%s', and only the copy in %s "
                              "is written; upload this "
                              "one too, or make it one symbol with extern and separate compilation",
                              here, name, there);
    add_note(check, finding, principal_span(copy->variable->declarations),
             is_same_text(copy, written) ? "each unit that includes this gets a copy"
                                         : "this copy is never written");
    add_note(check, finding, write->access->name, "this writes the copy in %s", there);
    add_fix(check, finding, make_one(check, copy, written));
  }
}

const Rule rule_unwritten_copy = {
    .name = "unwritten-copy",
    .severity = SEVERITY_ERROR,
    .check = check_unwritten_copy,
    .claims_absence = true,
    .summary = "A kernel reads a copy of a symbol that nothing writes, while another unit's copy is written.",
    .details = "A symbol has one copy in each unit, unless it is external and separate compilation is on. An "
               "upload reaches only the copy "
               "of the unit that makes it, so kernels in other units read zeros, with no error.\n\n"
               "It is silent if each unit uploads its own copy, device code writes that copy, its address "
               "escapes, it has an initializer, "
               "or no launched kernel reaches the read.",
    .faulty =
        "// params.cuh: params.cu uploads it, and a kernel in main.cu reads it\n__constant__ float dt;\n",
    .mended = "// params.cuh, built with -rdc=true\nextern __constant__ float dt;\n\n// "
              "params.cu\n__constant__ float dt;\n",
    .fix = "It makes the copies one symbol: the definition moves to a .cu file, `static` or the unnamed "
           "namespace goes, and separate "
           "compilation is turned on in CMakeLists.txt if it is off. It is unsafe, since other units may "
           "rely on copies of their own.",
};
