#include "analysis/ide/refactorings.h"

#include "analysis/edits/align.h"
#include "analysis/edits/move.h"
#include "analysis/edits/reorder.h"
#include "analysis/findings/syntax.h"
#include "analysis/ide/subject.h"

#include <inttypes.h>
#include <string.h>

static bool is_held_by_symbol(const Analysis *analysis, const Type *type) {
  EACH (program, analysis->programs)
    EACH (copy, program->copies)
      if (type_holds(copy->variable->type, type->id))
        return true;
  return false;
}

static Fix align_for_wide_loads(Check *check, const Type *type) {
  int64_t alignment = type->size <= 4 ? 4 : type->size <= 8 ? 8 : 16;
  if (type->alignment >= alignment)
    return (Fix){0};
  Fix fix = align_struct(check, type, alignment);
  fix.title = arena_printf(check->arena, "%s to '%s' (%" PRId64 " → %" PRId64 " bytes)", fix.title,
                           type->name, type->size, (type->size + alignment - 1) / alignment * alignment);
  return fix;
}

static void offer(Check *check, Fixes *fixes, Fix fix) {
  if (fix_is_applicable(&fix, check->project->root))
    PUSH(check->arena, *fixes, fix);
}

Fixes refactorings_at(Arena *arena, const Analysis *analysis, Mention mention) {
  Fixes fixes = {0};
  ModuleIn in = mention.entity ? module_of(analysis, mention.facts) : (ModuleIn){0};
  if (!in.module)
    return fixes;
  Check check = {.arena = arena,
                 .project = analysis->project,
                 .sources = analysis->sources,
                 .program = in.program,
                 .units = analysis->units,
                 .groups = analysis->grouping.groups,
                 .is_indexed = analysis->is_indexed};
  const SymbolCopy *copy = mention.roles & ROLE_DECLARATION ? copy_named_by(in, mention) : NULL;
  if (copy && mention.roles & ROLE_DEFINITION && is_header(mention.span.path) &&
      definition_in(copy->variable->declarations) && analysis->is_indexed)
    offer(&check, &fixes, move_variable(&check, (VariableIn){copy->module, copy->variable}));
  const Type *type = copy ? type_innermost(copy->variable->type) : type_named_by(mention);
  if (type && type->span.path && type->size > 0 &&
      (copy || span_contains(type->extent, mention.span) || mention.roles & ROLE_DECLARATION)) {
    if (is_held_by_symbol(analysis, type))
      offer(&check, &fixes, align_for_wide_loads(&check, type));
    offer(&check, &fixes, reorder_members(&check, type));
  }
  arena_release(&check.scratch);
  return fixes;
}

Fix ignore_here(Arena *arena, Sources *sources, const Finding *finding) {
  Fix fix = {.title = arena_printf(arena, "Ignore %s here", finding->rule->name)};
  const Text *text = source_text(sources, finding->span.path);
  uint32_t line = text_line_of(text, finding->span.begin), start = text_line_start(text, line);
  /* A comment would break a continued line. */
  if (line && text_line_end(text, line - 1) && text->bytes[text_line_end(text, line - 1) - 1] == '\\')
    return fix;
  fix_insert(arena, &fix, finding->span.path, start,
             arena_printf(arena, "%s// cudalens: ignore[%s]%s", indentation_at(arena, text, start),
                          finding->rule->name, text_line_break(text)));
  return fix;
}
