#include "analysis/edits/rdc.h"
#include "analysis/link/digest.h"
#include "analysis/rules/clashes.h"
#include "analysis/rules/rule.h"

static const Declaration *first_extern(const Variable *variable) {
  EACH_REF (declaration, variable->declarations)
    if (!declaration->is_definition)
      return declaration;
  return NULL;
}

static const char *name_of(const Check *check, const Module *module) {
  return path_display(check->project->root, module->unit->path);
}

static void offer_rdc(Check *check, Finding *finding, Units units) {
  Fix fix = {0};
  fix_require_rdc(check, &fix, units);
  add_fix(check, finding, fix);
}

/* The first use and the definition as notes, and rdc for all units that need the variable. */
static void complete(Check *check, Finding *finding, const Module *module, const Variable *variable) {
  const SymbolCopy *own = module->copies[variable->index];
  Units units = {0};
  bool is_defined = false;
  if (own->uses.count)
    add_note(check, finding, own->uses.items[0].access->name, "used here");
  EACH (copy, check->program->copies)
    EACH (declarer, copy->declarers) {
      const Declaration *definition = definition_in(declarer.variable->declarations);
      if (declarer.variable->id != variable->id || (!definition && !declarer.variable->is_used))
        continue;
      if (definition && !is_defined)
        add_note(check, finding, definition->name, "defined here");
      is_defined |= definition != NULL;
      PUSH(&check->scratch, units, declarer.module->unit);
    }
  if (is_defined)
    offer_rdc(check, finding, units);
}

static const Module *private_definer(const Check *check, const Variable *variable) {
  EACH (copy, check->program->copies)
    if (copy->variable->id == variable->id && !copy->is_shared && definition_in(copy->variable->declarations))
      return copy->module;
  return NULL;
}

static void check_variable(Check *check, const Module *module, const Variable *variable) {
  const Declaration *declared = first_extern(variable);
  if (!declared || !variable->is_external || variable->is_template || variable->is_invalid)
    return;
  const Module *lacking = module;
  const char *outcome;
  if (!module->has_rdc && definition_in(variable->declarations))
    outcome = "takes this extern for a definition, and the real one fails to compile as a redefinition";
  else if (!module->has_rdc && variable->is_used)
    outcome = "silently gets a private copy of it, filled with zeros";
  else if (variable->is_used && !definition_in(module->copies[variable->index]->variable->declarations) &&
           (lacking = private_definer(check, variable)))
    outcome = "keeps its definition to itself, and linking fails";
  else
    return;
  if (lacking->unit->rdc == RDC_OFF)
    complete(check,
             report(check, declared->name, variable->name,
                    "'%s' is extern, but %s is built without separate compilation, so it %s; %s",
                    variable->name, name_of(check, lacking), outcome, rdc_advice(check, lacking->unit)),
             module, variable);
}

static void check_call(Check *check, const Module *module, const Call *call) {
  FunctionIn defined = program_definition(check->program, module, call->callee);
  if (!defined.function || !(defined.function->sides & SIDE_DEVICE) || call->callee->is_kernel ||
      call->kind != CALL_DIRECT || call->callee->is_virtual ||
      !(reach_at(module, call->caller, call->sides) & REACHED_BY_LAUNCH))
    return;
  const Module *lacking = module->unit->rdc == RDC_OFF ? module : defined.module;
  if (lacking->unit->rdc != RDC_OFF)
    return;
  Finding *finding = report(check, principal_span(call->callee->declarations), call->callee->name,
                            "device code calls '%s' from another file, but %s is built without separate "
                            "compilation, so the build fails "
                            "with \"unresolved extern function\"; %s",
                            call->callee->name, name_of(check, lacking), rdc_advice(check, lacking->unit));
  add_note(check, finding, call->span, "called here");
  add_note(check, finding, principal_span(defined.function->declarations), "defined here");
  offer_rdc(check, finding, (Units){(const Unit *[]){module->unit, defined.module->unit}, 2, 0});
}

/* template <class T> __global__ void fill(T *);  launched here, and instantiated in another unit */
static void check_template_launch(Check *check, const Module *module, const Call *call) {
  const Function *kernel = call->callee;
  if (!kernel->is_kernel || module->unit->rdc != RDC_OFF ||
      has_private_stub(check->project, module, kernel) != CHOICE_ON)
    return;
  /* An instance with an error has no body either. */
  EACH (problem, module->facts->problems)
    if (!problem.is_dialect || problem.notes.count)
      return;
  Finding *finding =
      report(check, principal_span(kernel->declarations), kernel->name,
             "%s launches the template kernel '%s' and lacks its body. Without separate compilation "
             "CUDA 13 keeps each instance private to its file, so linking fails; move the body to the "
             "header, or %s",
             name_of(check, module), kernel->name, rdc_advice(check, module->unit));
  add_note(check, finding, call->span, "launched here");
  Units units = {0};
  EACH (other, check->program->modules)
    PUSH(&check->scratch, units, other->unit);
  offer_rdc(check, finding, units);
}

/* extern __constant__ int steps;  in a unit that is built with plain -c */
static void check_extern_without_rdc(Check *check) {
  EACH (module, check->program->modules) {
    if (module->unit->language != LANGUAGE_CUDA || module->unit->stands_alone || module->unit->is_module)
      continue;
    EACH (variable, module->facts->variables)
      if (module->copies[variable->index])
        check_variable(check, module, variable);
    EACH (call, module->digest->outward_calls) {
      check_call(check, module, call);
      check_template_launch(check, module, call);
    }
  }
}

const Rule rule_extern_without_rdc = {
    .name = "extern-without-rdc",
    .severity = SEVERITY_ERROR,
    .check = check_extern_without_rdc,
    .summary =
        "A unit relies on a device variable or function from another unit, and separate compilation is off.",
    .details =
        "Without `-rdc=true` each unit is a whole GPU program. nvcc turns an `extern` variable into a "
        "private copy full of zeros, "
        "rejects a definition that follows its `extern`, and cannot resolve a device function from another "
        "file. From CUDA 13, nor can a unit launch a template kernel that another instantiates.\n\n"
        "It is silent for unused externs, `extern __shared__`, `extern const` with an initializer, and units "
        "built as PTX, cubin, fatbin or OptiX IR, whose loader fills such symbols.",
    .faulty = "// nvcc -c main.cu\nextern __constant__ int steps;\n__global__ void count(int *out) { *out = "
              "steps; }\n",
    .mended = "// nvcc -rdc=true -c main.cu, and likewise for the file that defines it\nextern __constant__ "
              "int steps;\n",
    .fix = "It sets `CUDA_SEPARABLE_COMPILATION` on the CMake targets concerned, which is unsafe because it "
           "edits the build. With another "
           "build system the message names the flag.",
};
