#include "analysis/rules/rule.h"

enum { UNITS_NOTED = 4 };

/* The first kernel or symbol of the unit's own file, else of its headers. */
static Span device_code_in(const Module *module) {
  Span first = {0};
  Spans places = {0};
  Arena scratch = {0};
  EACH (function, module->facts->functions)
    if ((function->is_kernel || function->sides == SIDE_DEVICE) && definition_in(function->declarations))
      PUSH(&scratch, places, principal_span(function->declarations));
  EACH (variable, module->facts->variables)
    if (variable_is_symbol(variable) && definition_in(variable->declarations))
      PUSH(&scratch, places, principal_span(variable->declarations));
  EACH (place, places)
    if (!first.path ||
        (place.path == module->unit->path && (first.path != place.path || place.begin < first.begin)))
      first = place;
  arena_release(&scratch);
  return first;
}

static Span link_line(Check *check, const Image *image) {
  const Text *text = image->from.line ? source_find(check->sources, image->from.source) : NULL;
  return text ? (Span){image->from.source, text_line_start(text, image->from.line - 1),
                       text_line_end(text, image->from.line - 1), false}
              : (Span){0};
}

static void note_main(Check *check, Finding *finding) {
  EACH (module, check->program->modules)
    EACH (function, module->facts->functions)
      if (function_is_main(function) && module->seat.image == check->program->image)
        add_note(check, finding, principal_span(function->declarations), "the program starts here");
}

static Finding *report_image(Check *check, const Module *module, Span place) {
  const Image *image = module->seat.image;
  bool is_cmake =
      module->unit->target && !(module->unit->build_file && !has_extension(module->unit->build_file, ".txt"));
  Finding *finding =
      report(check, place, image->name,
             "%s is relocatable device code, and nothing device-links it into '%s', so %s with an undefined "
             "__cudaRegisterLinkedBinary; %s",
             path_display(check->project->root, module->unit->path), image->name,
             image->is_shared ? "whatever uses the library fails" : "linking fails",
             is_cmake ? "set CUDA_SEPARABLE_COMPILATION in place of the flag, or CUDA_RESOLVE_DEVICE_SYMBOLS "
                        "on that target"
                      : "link with nvcc, or add an nvcc -dlink step");
  add_note(check, finding, link_line(check, image), "it is linked here");
  if (!image->is_shared)
    note_main(check, finding);
  return finding;
}

/* nvcc -dc step.cu;  g++ step.o main.o -lcudart */
static void check_missing_device_link(Check *check) {
  Map findings = {0};
  EACH (module, check->program->modules) {
    if (!module->seat.lacks_device_link || module->unit->rdc != RDC_ON || !module->unit->is_built_by_nvcc ||
        module->unit->is_module || module->is_doubtful ||
        (module->unit->is_guessed && check->project->settings.rdc))
      continue;
    Span place = device_code_in(module);
    Finding *finding = map_get(&findings, POINTER_KEY(module->seat.image));
    if (!finding && place.path)
      map_put(&check->scratch, &findings, POINTER_KEY(module->seat.image),
              report_image(check, module, place));
    else if (finding && finding->notes.count < UNITS_NOTED + 2)
      add_note(check, finding, place, "%s is relocatable too",
               path_display(check->project->root, module->unit->path));
  }
}

const Rule rule_missing_device_link = {
    .name = "missing-device-link",
    .severity = SEVERITY_ERROR,
    .check = check_missing_device_link,
    .summary = "Relocatable device code reaches an executable or a shared library that nothing device-links.",
    .details = "An object built with `-rdc=true` or `-dc` holds no GPU program yet. nvcc makes one when it "
               "links, and so "
               "does `nvcc -dlink`; the host's linker does not. CMake adds that step for its own property, "
               "and not for "
               "the flag.\n\nIt needs the link line, from a build file or from CMake's build folder. It is "
               "silent if a "
               "part of that line could not be worked out, and for an archive's members that nothing needs.",
    .faulty = "// nvcc -dc step.cu main.cu\n// g++ step.o main.o -lcudart\n__global__ void step() {}\n",
    .mended = "// nvcc -dc step.cu main.cu\n// nvcc step.o main.o\n__global__ void step() {}\n",
};
