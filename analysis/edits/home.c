#include "analysis/edits/home.h"

#include "analysis/findings/syntax.h"
#include "base/strings.h"

static bool reads(const ParsedUnit *parsed, Path header) {
  return parsed->facts && facts_file(parsed->facts, header);
}

static bool is_in_every_program(const Check *check, const ParsedUnit *candidate, Path header) {
  EACH (group, check->groups) {
    int copies = 0;
    bool needs_it = false;
    EACH (parsed, group.units) {
      needs_it |= reads(parsed, header) && !parsed->unit->stands_alone;
      copies += parsed->unit->path == candidate->unit->path;
    }
    if (copies > 1 || (needs_it && group.has_main && !copies))
      return false;
  }
  return true;
}

static int rank_of(Check *check, const ParsedUnit *parsed, Path header, const Unit *preferred) {
  const Unit *unit = parsed->unit;
  bool is_member = false;
  EACH (module, check->program->modules)
    is_member |= module->unit == unit;
  if (!is_member || unit->language != LANGUAGE_CUDA || unit->path == header ||
      !path_inside(check->project->root, unit->path))
    return 0;
  bool has_same_stem =
      string_equal(path_stem(&check->scratch, unit->path), path_stem(&check->scratch, header));
  return 1 + 8 * has_same_stem + 4 * (unit == preferred) + 2 * reads(parsed, header) +
         is_cuda_source(unit->path);
}

Home home_for(Check *check, Path header, const Unit *preferred) {
  Home home = {.header = header};
  int best = 0;
  check->looks_elsewhere = true;
  EACH (parsed, check->units) {
    int rank = rank_of(check, parsed, header, preferred);
    if (rank > best && is_in_every_program(check, parsed, header)) {
      best = rank;
      home.parsed = parsed;
      home.path = parsed->unit->path;
    }
  }
  const char *stem =
      path_join(&check->scratch, path_folder(&check->scratch, header), path_stem(&check->scratch, header));
  for (int number = 0; !home.parsed && (!home.path || source_find(check->sources, home.path)); number++)
    home.path = path_intern(arena_printf(&check->scratch, number ? "%s_%d.cu" : "%s.cu", stem, number));
  return home;
}

static const char *in_namespaces(Arena *arena, const char *definition, const char *qualified_name) {
  Strings scopes = strings_split(arena, qualified_name, ":");
  for (uint32_t i = scopes.count - 1; i-- > 0;)
    definition = arena_printf(arena, "namespace %s {\n%s\n} // namespace %s", scopes.items[i], definition,
                              scopes.items[i]);
  return definition;
}

/* The end of the last #include that comes before any code, or 0. */
static uint32_t end_of_includes(Arena *arena, const Text *text) {
  Lexer lexer = lexer_start(text->bytes, 0, text->length);
  uint32_t end = 0;
  for (Token token = lexer_next_code(&lexer); token.in_directive; token = lexer_next_code(&lexer))
    if (token_is(token, "include") && !is_conditional_at(arena, text, token.begin))
      end = text_line_end(text, text_line_of(text, token.begin));
  return end;
}

/* Where in the unit's own file the header comes in. */
static uint32_t entry_point(const Home *home) {
  const SourceFile *file = home->parsed ? facts_file(home->parsed->facts, home->header) : NULL;
  for (uint32_t steps = 0;
       file && file->included_at.path != home->path && steps < home->parsed->facts->files.count; steps++)
    file = facts_file(home->parsed->facts, file->included_at.path);
  return file ? file->included_at.begin : 0;
}

void home_receive(Check *check, Fix *fix, const Home *home, const char *definition,
                  const char *qualified_name, bool is_function) {
  Arena *arena = check->arena;
  const Text *text = source_text(check->sources, home->parsed ? home->path : home->header);
  const char *include = arena_printf(arena, "#include \"%s\"",
                                     path_relative(arena, path_folder(arena, home->path), home->header));
  definition = in_namespaces(arena, definition, qualified_name);
  if (!home->parsed) {
    const char *contents =
        with_line_breaks_of(arena, text, arena_printf(arena, "%s\n\n%s\n", include, definition));
    PUSH(arena, fix->edits, (Edit){{.path = home->path}, contents, .creates_file = true, .is_arrival = true});
    fix->title = arena_printf(arena, "%s (add the new file to the build)", fix->title);
    fix->is_partial = true;
    fix->is_safe = false;
    return;
  }
  uint32_t top = end_of_includes(&check->scratch, text);
  if (!reads(home->parsed, home->header))
    fix_insert(arena, fix, home->path, top ? top : text_line_start(text, 0),
               with_line_breaks_of(arena, text, arena_printf(arena, top ? "\n%s" : "%s\n\n", include)));
  bool goes_on_top = !is_function && top && entry_point(home) < top;
  bool ends_in_break = text->length && strchr("\r\n", text->bytes[text->length - 1]);
  const char *lines = arena_printf(arena, goes_on_top || !ends_in_break ? "\n\n%s" : "\n%s\n", definition);
  fix_insert(arena, fix, home->path, goes_on_top ? top : text->length,
             with_line_breaks_of(arena, text, lines));
  LAST(fix->edits).is_arrival = true;
}
