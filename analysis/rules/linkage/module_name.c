#include "analysis/findings/evidence.h"
#include "base/strings.h"

/* A kernel or a symbol that a module defines. */
typedef struct {
  const char *name, *qualified_name;
  Span place;
  bool is_kernel, is_mangled;
} Export;
typedef LIST(Export) Exports;

typedef struct {
  Exports exports;
  ParsedUnits units;
  bool is_traced; /* each load names its file, and a unit is built into that file */
} Modules;

static bool loads(Check *check, const char *file, const Unit *unit) {
  const char *stem = path_stem(&check->scratch, file);
  return string_equal(stem, path_stem(&check->scratch, unit->object ? unit->object : unit->path)) ||
         string_equal(stem, path_stem(&check->scratch, unit->path));
}

static void add_exports(Check *check, const Facts *facts, Exports *exports) {
  EACH (function, facts->functions)
    if (function->is_kernel && definition_in(function->declarations))
      PUSH(&check->scratch, *exports,
           (Export){function->name, function->qualified_name, principal_span(function->declarations), true,
                    !function->is_extern_c});
  EACH (variable, facts->variables)
    if (variable_is_symbol(variable))
      PUSH(&check->scratch, *exports,
           (Export){variable->name, variable->qualified_name, principal_span(variable->declarations), false,
                    !variable->is_extern_c &&
                        (!string_equal(variable->name, variable->qualified_name) || variable->is_template)});
}

/* Code that is compiled or written out at run time may define anything. */
static bool makes_modules_itself(Check *check) {
  EACH (module, check->program->modules) {
    EACH (remark, module->facts->remarks)
      if (remark.kind == REMARK_MODULE_COMPILED)
        return true;
    EACH (file, module->facts->files)
      if (strstr(source_text(check->sources, file.path)->bytes, ".entry"))
        return true;
  }
  return false;
}

static Modules modules_in_use(Check *check) {
  Strings files = {0};
  Map matched = {0};
  EACH (module, check->program->modules)
    EACH (remark, module->facts->remarks)
      if (remark.kind == REMARK_MODULE_LOADED)
        strings_add(&check->scratch, &files, remark.name);
  Modules named = {0}, all = {0};
  EACH (parsed, check->units) {
    bool is_named = false;
    if (parsed->unit->language != LANGUAGE_CUDA)
      continue;
    EACH (file, files)
      if (*file &&
          (parsed->unit->is_module || (parsed->unit->is_guessed && !parsed->unit->described_at.source)) &&
          loads(check, file, parsed->unit)) {
        map_add(&check->scratch, &matched, hash_string(file));
        is_named = true;
      }
    if (is_named)
      PUSH(&check->scratch, named.units, parsed);
    if (parsed->unit->is_module)
      PUSH(&check->scratch, all.units, parsed);
  }
  named.is_traced = files.count && matched.count == files.count;
  Modules modules = named.is_traced ? named : all;
  EACH (parsed, modules.units)
    if (parsed->facts)
      add_exports(check, parsed->facts, &modules.exports);
  return modules;
}

/* Of a mangled name we only know that it spells the plain one out. */
static bool answers_to(Check *check, Export export, const char *sought) {
  return export.is_mangled
             ? starts_with(sought, "_Z") &&
                   strstr(sought, arena_printf(&check->scratch, "%zu%s", strlen(export.name), export.name))
             : string_equal(export.name, sought);
}

static void check_lookup(Check *check, Modules modules, Remark lookup) {
  bool wants_kernel = lookup.kind == REMARK_KERNEL_SOUGHT;
  const Export *near = NULL;
  Strings names = {0};
  EACH_REF (export, modules.exports) {
    if (export->is_kernel == wants_kernel && answers_to(check, *export, lookup.name))
      return;
    near = string_equal(export->name, lookup.name) || string_equal(export->qualified_name, lookup.name)
               ? export
               : near;
    if (export->is_kernel == wants_kernel && !export->is_mangled)
      PUSH(&check->scratch, names, export->name);
  }
  EACH (parsed, modules.units)
    if (!parsed->facts || parsed->is_stale || is_unclear_in(check, parsed->facts, lookup.name) ||
        (!near && (starts_with(lookup.name, "_Z") || parsed->facts->problems.count)))
      return;
  if (!near && !modules.is_traced)
    return;
  const char *nearest = near ? NULL : nearest_word(lookup.name, names);
  const char *cause =
      nearest                           ? arena_printf(check->arena, "did you mean \"%s\"?", nearest)
      : !near                           ? "check the name, and the file that is loaded"
      : near->is_kernel != wants_kernel ? (wants_kernel ? "that is a variable" : "that is a kernel")
      : !near->is_mangled               ? "extern \"C\" drops its namespace, so leave that out"
      : near->is_kernel                 ? "its name is mangled there, so declare the kernel extern \"C\""
                        : "its name is mangled there, so take the variable out of its namespace";
  Finding *finding = report(check, lookup.span, lookup.name,
                            "the module has no %s \"%s\", so this fails with CUDA_ERROR_NOT_FOUND; %s",
                            wants_kernel ? "kernel" : "variable", lookup.name, cause);
  if (near)
    add_note(check, finding, near->place, "'%s' is defined here", near->qualified_name);
}

/* step.cu:  __global__ void step();     main.cpp:  cuModuleGetFunction(&kernel, module, "step"); */
static void check_module_name(Check *check) {
  LIST(Remark) lookups = {0};
  EACH (module, check->program->modules)
    EACH (remark, module->facts->remarks)
      if ((remark.kind == REMARK_KERNEL_SOUGHT || remark.kind == REMARK_GLOBAL_SOUGHT) && *remark.name)
        PUSH(&check->scratch, lookups, remark);
  if (!lookups.count || makes_modules_itself(check))
    return;
  check->looks_elsewhere = true;
  Modules modules = modules_in_use(check);
  EACH (lookup, lookups)
    check_lookup(check, modules, lookup);
}

const Rule rule_module_name = {
    .name = "module-name",
    .severity = SEVERITY_ERROR,
    .check = check_module_name,
    .claims_absence = true,
    .summary =
        "The name given to `cuModuleGetFunction`, `cuModuleGetGlobal` or their kin is not in the module.",
    .details =
        "The driver knows kernels and variables by the names in the PTX. A kernel's is mangled unless it is "
        "`extern \"C\"`, and so is that of a variable in a namespace.\n\nIf each load names a file that a "
        "unit is "
        "built into, any missing name is reported. Otherwise only one that a module has in mangled form. It "
        "is "
        "silent for names that are not constants, and in programs that use NVRTC or hold PTX as text.",
    .faulty = "// step.cu, built with -ptx\n__global__ void step() {}\n\n// "
              "main.cpp\ncuModuleGetFunction(&kernel, module, \"step\");\n",
    .mended = "// step.cu\nextern \"C\" __global__ void step() {}\n",
};
