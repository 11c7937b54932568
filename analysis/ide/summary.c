#include "analysis/ide/summary.h"

#include "analysis/source/wording.h"
#include "base/strings.h"

enum { UNITS_NAMED = 3, SITES_NAMED = 2, EFFECTS_THAT_READ = EFFECT_READ | EFFECT_DOWNLOAD };

static bool share_a_declaration(const Variable *a, const Variable *b) {
  EACH (first, a->declarations)
    EACH (second, b->declarations)
      if (span_equal(first.name, second.name))
        return true;
  return false;
}

static int by_place(const void *a, const void *b) {
  return span_compare(((const UsePlace *)a)->span, ((const UsePlace *)b)->span);
}

static void add_site(Arena *arena, UsePlaces *sites, Map *seen, const Use *use) {
  const Access *access = use->access;
  if (access->name.path && map_add(arena, seen, span_key(access->name)))
    PUSH(arena, *sites,
         (UsePlace){access->name, access->function ? access->function->name : NULL, use->effects});
}

const char *declaration_text(Arena *arena, const Variable *variable) {
  return arena_printf(arena, "%s %s", space_keyword(variable->space),
                      declarator_text(arena, variable->type_name, variable->qualified_name));
}

SymbolSummary symbol_summary(Arena *arena, const Program *program, const SymbolCopy *copy) {
  SymbolSummary summary = {
      .program = program, .copy = copy, .declaration = declaration_text(arena, copy->variable)};
  Map writers = {0}, readers = {0};
  EACH (other, *copy->namesakes) {
    const Variable *variable = other->variable;
    if (other != copy && !share_a_declaration(variable, copy->variable))
      continue;
    const Declaration *definition = definition_in(variable->declarations);
    if (definition && (other == copy || !summary.definition.path))
      summary.definition = definition->name;
    PUSH(arena, summary.copies,
         (CopySummary){.copy = other,
                       .is_written = other->effects & EFFECTS_THAT_MAY_WRITE,
                       .is_initialized = variable->has_initializer,
                       .is_read = other->effects & EFFECTS_THAT_READ});
    EACH_REF (use, other->uses) {
      /* Device code cannot write constant memory, wherever it hands the address. */
      bool only_reads = variable->is_const ||
                        (variable->space == SPACE_CONSTANT && !(use->reach & REACHED_ON_HOST) && use->reach);
      Effects escapes = use->effects & EFFECT_ESCAPE;
      if ((use->effects & EFFECTS_THAT_MAY_WRITE) != (only_reads ? escapes : 0))
        add_site(arena, &summary.writers, &writers, use);
      if (use->effects & EFFECTS_THAT_READ || (only_reads && escapes))
        add_site(arena, &summary.readers, &readers, use);
    }
  }
  SORT(summary.writers, by_place);
  SORT(summary.readers, by_place);
  return summary;
}

static int by_name(const void *a, const void *b) {
  const Variable *first = ((const SymbolSummary *)a)->copy->variable;
  const Variable *second = ((const SymbolSummary *)b)->copy->variable;
  int order = strcmp(first->qualified_name, second->qualified_name);
  return order ? order
               : span_compare(principal_span(first->declarations), principal_span(second->declarations));
}

SymbolSummaries program_symbols(Arena *arena, const Program *program) {
  SymbolSummaries summaries = {0};
  Map done = {0};
  EACH (copy, program->copies) {
    if (map_get(&done, POINTER_KEY(copy)))
      continue;
    PUSH(arena, summaries, symbol_summary(arena, program, copy));
    EACH (other, LAST(summaries).copies)
      map_add(arena, &done, POINTER_KEY(other.copy));
  }
  SORT(summaries, by_name);
  return summaries;
}

static void add_once(Arena *arena, Strings *strings, Map *seen, const char *string) {
  if (map_add(arena, seen, hash_string(string)))
    PUSH(arena, *strings, string);
}

Strings site_functions(Arena *arena, UsePlaces sites) {
  Strings names = {0};
  Map seen = {0};
  EACH (site, sites)
    if (site.function)
      add_once(arena, &names, &seen, site.function);
  return names;
}

char *copies_text(Arena *arena, Path root, const SymbolSummary *summary) {
  if (summary->copies.count == 1)
    return arena_strdup(arena, summary->copy->is_shared ? "One copy (rdc)" : "One copy");
  Strings written = {0}, unwritten = {0};
  EACH (copy, summary->copies) {
    Strings *units = copy.is_written ? &written : &unwritten;
    PUSH(arena, *units, path_display(root, copy.copy->module->unit->path));
  }
  SORT(written, strings_compare);
  SORT(unwritten, strings_compare);
  const char *state = !unwritten.count ? "all are written"
                      : written.count  ? arena_printf(arena, "written in %s, not written in %s",
                                                      some_of(arena, written, UNITS_NAMED),
                                                      some_of(arena, unwritten, UNITS_NAMED))
                      : summary->copy->variable->has_initializer ? "all keep their initial value"
                                                                 : "none is written";
  return arena_printf(arena, "%u copies, one in each unit (%s)", summary->copies.count, state);
}

const char *program_title(Arena *arena, const Program *program) {
  return arena_printf(arena, "%s '%s'", program->has_main ? "program" : "library", program->name);
}

const char *usage_text(Arena *arena, const Analysis *analysis, const SymbolSummary *summary) {
  Path root = analysis->project->root;
  Strings writers = {0}, readers = site_functions(arena, summary->readers);
  Map seen = {0};
  EACH (site, summary->writers)
    add_once(arena, &writers, &seen, span_label(arena, analysis->sources, root, site.span));
  Buffer text = {0};
  buffer_puts(&text, copies_text(arena, root, summary));
  if (summary->definition.path)
    buffer_printf(&text, ", defined in %s", span_label(arena, analysis->sources, root, summary->definition));
  else
    buffer_puts(&text, ", with no definition");
  if (writers.count)
    buffer_printf(&text, " · written at %s", some_of(arena, writers, SITES_NAMED));
  else
    buffer_puts(&text,
                summary->copy->variable->has_initializer ? " · keeps its initial value" : " · never written");
  if (readers.count)
    buffer_printf(&text, " · read by %s", some_of(arena, readers, SITES_NAMED));
  else
    buffer_puts(&text, summary->readers.count ? " · read by an initializer" : " · never read");
  if (!analysis->is_indexed || !summary->program->is_whole)
    buffer_puts(&text, " (in the units read so far)");
  return buffer_finish(&text, arena);
}

char *bank_text(Arena *arena, Path root, const Program *program, const Module *module) {
  const char *owner = program_title(arena, program);
  if (!module->has_rdc && program->modules.count > 1)
    owner = arena_printf(arena, "%s of %s", path_display(root, module->unit->path), owner);
  return arena_printf(arena, "%s of %s used in %s", kibibytes_text(arena, constant_bytes(program, module)),
                      kibibytes_text(arena, CONSTANT_BANK_BYTES), owner);
}
