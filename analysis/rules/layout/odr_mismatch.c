#include "analysis/rules/views.h"

static const char *in_unit(Check *check, const Module *module) {
  return arena_printf(check->arena, "in %s", path_display(check->project->root, module->unit->path));
}

/* At the innermost class that differs, since that is the one to mend. */
static void report_views(Check *check, View own, View other) {
  Difference found;
  find_difference(check->arena, own.type, other.type, &found);
  const Type *type = found.one_holder;
  Finding *finding = report(
      check, type->span, type->name,
      "'%s' has two layouts in one program, so one file misreads the other's objects: %s. The cause: %s",
      own.type->name,
      difference_text(check->arena, found, in_unit(check, own.module), in_unit(check, other.module)),
      difference_cause(found));
  const Member *member = found.one ? found.one : found.other;
  add_note(check, finding, member ? member->span : (Span){0}, "the first member that differs");
  if (!span_equal(type->span, found.other_holder->span))
    add_note(check, finding, found.other_holder->span, "the other definition");
}

/* layout-mismatch has reported it, or a struct that holds it. */
static bool crosses(const Check *check, const Module *module, const Type *type) {
  EACH (finding, check->findings)
    EACH (holder, module->facts->types)
      if (finding->rule != check->rule && span_equal(finding->span, holder->span) &&
          (type_holds(holder, type->id) || type_holds(type, holder->id)))
        return true;
  return false;
}

/* class Tile { #ifdef PROFILE  double seconds;  #endif  int cells; };  and only g++ gets -DPROFILE */
static void check_odr_mismatch(Check *check) {
  Map all = collect_views(check), compared = {0};
  EACH (module, check->modules)
    EACH (type, module->facts->types) {
      const Views *views =
          module->unit->language == LANGUAGE_CUDA && type->sides & SIDE_HOST ? map_get(&all, type->id) : NULL;
      if (!views || !type->span.path ||
          !map_add(&check->scratch, &compared, hash_combine(type->id, (uint64_t)type->size)))
        continue;
      EACH (view, *views)
        if (views_clash(check, (View){module, type}, view) && !crosses(check, module, type)) {
          report_views(check, (View){module, type}, view);
          break;
        }
    }
}

const Rule rule_odr_mismatch = {
    .name = "odr-mismatch",
    .severity = SEVERITY_WARNING,
    .check = check_odr_mismatch,
    .bends_layouts = true,
    .summary = "A class that a .cu file and another file of the program pass between them has two layouts.",
    .details = "nvcc and the host compiler are often given different options. If a macro or a packing flag "
               "reaches only one of "
               "them, the host code of the .cu file reads members at the wrong offsets, and no tool says a "
               "word. For a type "
               "that goes to the device, see `layout-mismatch`.\n\nIt is silent if no function or variable "
               "carries the class "
               "from one file to the other, and if the options of either file are only guessed.",
    .faulty = "// main.cpp is built with -DPROFILE, and count.cu without\nclass Tile {\n#ifdef PROFILE\n  "
              "double seconds;\n#endif\n  "
              "int cells;\n};\nint count_on_gpu(const Tile &tile);\n",
    .mended = "// Both are built with -DPROFILE\nint count_on_gpu(const Tile &tile);\n",
};
