#include "analysis/extract/parse/verify.h"
#include "base/strings.h"
#include <stdio.h>

#include "analysis/extract/parse/trace.h"

void distrust(Pass *pass, const char *kind, const char *name) {
  if (!pass->trust.is_distrusted && is_tracing())
    fprintf(stderr, "%s: parsed again, because of the %s '%s'\n", pass->job->unit.path, kind, name);
  pass->trust.is_distrusted = true;
}

void distrust_preamble(Pass *pass, const char *reason) {
  pass->trust.is_preamble_at_fault |= !pass->trust.is_distrusted;
  distrust(pass, "preamble and its", reason);
}

static const char *definition_text(Pass *pass, const Directive *directive) {
  Token name = directive->words.items[0];
  return arena_strndup(&pass->scratch, name.text, directive->end - name.begin);
}

static void require_definition(Pass *pass, const Directive *directive) {
  const char *text = definition_text(pass, directive);
  if (strings_contain(pass->trust.precompiled->definitions, text))
    return;
  distrust(pass, "definition", token_text(&pass->scratch, directive->words.items[0]));
  strings_add(&pass->scratch, &pass->trust.missed_definitions, text);
}

static void require_macro(Pass *pass, const OwnMacro *macro) {
  Directives directives = macro->place.path ? pass_directives(pass, macro->place.path) : (Directives){0};
  EACH_REF (directive, directives)
    if (directive->words.count && directive->words.items[0].begin == macro->place.begin) {
      require_definition(pass, directive);
      return;
    }
  distrust(pass, "definition", macro->name);
}

static void reach(Pass *pass, const HeaderFile *file, bool is_under_macros) {
  if (!file || pass->trust.reached[file - pass->trust.precompiled->files.items])
    return;
  pass->trust.reached[file - pass->trust.precompiled->files.items] = true;
  if (is_under_macros)
    EACH_REF (macro, pass->trust.macros)
      if (header_spells(file, macro->hash, macro->has_parameters))
        require_macro(pass, macro);
  EACH (number, file->includes)
    reach(pass, &pass->trust.precompiled->files.items[number], is_under_macros);
}

static void include(Pass *pass, Path header, bool is_under_macros) {
  if (!pass->trust.precompiled)
    return;
  if (!pass->trust.reached)
    pass->trust.reached = NEW_ARRAY(&pass->scratch, bool, pass->trust.precompiled->files.count);
  reach(pass, map_get(&pass->trust.precompiled->file_at, POINTER_KEY(header)), is_under_macros);
}

void verify_inclusion(Pass *pass, Path header) {
  include(pass, header, false);
}

void verify_inclusion_under_macros(Pass *pass, Path header) {
  include(pass, header, true);
}

static void add_macro(Pass *pass, const char *name, Span place) {
  Bytes text = place.path ? pass_text(pass, place.path) : (Bytes){0};
  size_t end = place.begin + strlen(name);
  PUSH(&pass->scratch, pass->trust.macros,
       (OwnMacro){name, hash_string(name), place, end < text.length && text.bytes[end] == '('});
}

void note_option_macros(Pass *pass) {
  if (pass->trust.precompiled && !pass->trust.precompiled->has_library)
    EACH (option, pass->job->unit.macros)
      if (starts_with(option, "-D") && !configures_libraries(option))
        add_macro(pass, arena_strndup(&pass->scratch, option + 2, strcspn(option + 2, "=(")), (Span){0});
}

void note_kept_macros(Pass *pass) {
  EACH (path, pass->resumed->files) {
    Directives directives = pass_directives(pass, path);
    EACH (directive, directives)
      if (token_is(directive.keyword, "define") && directive.words.count &&
          !is_skipped(pass, path, directive.end))
        add_macro(pass, token_text(&pass->scratch, directive.words.items[0]),
                  (Span){.path = path, .begin = directive.words.items[0].begin});
  }
}

void note_macro(Pass *pass, CXCursor definition) {
  Span place = locate_point(&pass->locator, clang_getCursorLocation(definition));
  if (pass->trust.precompiled && map_get(&pass->own_files, POINTER_KEY(place.path)))
    add_macro(pass, cursor_name(&pass->scratch, definition), place);
}

void note_erring_inclusion(Pass *pass, CXCursor directive) {
  Trust *trust = &pass->trust;
  for (uint32_t i = 0; trust->precompiled && i < trust->precompiled->errors.count; i++) {
    if (i == trust->erring_inclusions.count)
      PUSH(&pass->scratch, trust->erring_inclusions, (Span){0});
    if (!trust->erring_inclusions.items[i].path && trust->reached[trust->precompiled->errors.items[i].file])
      trust->erring_inclusions.items[i] = locate_extent(&pass->locator, directive);
  }
}

bool is_beyond_reach(const Pass *pass, Path header) {
  const HeaderFile *file =
      pass->trust.precompiled ? map_get(&pass->trust.precompiled->file_at, POINTER_KEY(header)) : NULL;
  return file && !pass->trust.reached[file - pass->trust.precompiled->files.items];
}

static bool is_out_of_reach(Pass *pass, CXCursor declaration) {
  return clang_Cursor_isNull(declaration) ||
         is_beyond_reach(pass, locate_point(&pass->locator, clang_getCursorLocation(declaration)).path);
}

void verify_declaration(Pass *pass, CXCursor declaration) {
  if (pass->trust.precompiled && is_out_of_reach(pass, declaration) &&
      is_out_of_reach(pass, clang_getCanonicalCursor(declaration)) &&
      is_out_of_reach(pass, clang_getCursorDefinition(declaration)))
    distrust(pass, "declaration", cursor_name(&pass->scratch, declaration));
}

static bool any_reached(const Pass *pass, Numbers files) {
  EACH (number, files)
    if (pass->trust.reached[number])
      return true;
  return false;
}

static void verify_macro(Pass *pass, const char *name, size_t length) {
  const HeaderMacro *macro = pass->trust.precompiled
                                 ? map_get(&pass->trust.precompiled->macro_named, hash_bytes(name, length))
                                 : NULL;
  if (macro && macro->is_defined && !any_reached(pass, macro->definers))
    distrust(pass, "macro", arena_strndup(&pass->scratch, name, length));
}

void verify_expansion(Pass *pass, CXCursor expansion) {
  const char *name = cursor_name(&pass->scratch, expansion);
  verify_macro(pass, name, strlen(name));
}

/* The prelude comes before the unit's text under nvcc too, so only the command line could alter it. */
static bool is_tested(Pass *pass, Hash name, const bool *prelude) {
  const HeaderMacro *macro = map_get(&pass->trust.precompiled->macro_named, name);
  if (macro)
    EACH (number, macro->testers)
      if (pass->trust.reached[number] && !(prelude && prelude[number]))
        return true;
  return false;
}

static void verify_definition(Pass *pass, const Directive *directive, const bool *prelude) {
  if (is_tested(pass, token_hash(directive->words.items[0]), prelude))
    require_definition(pass, directive);
}

void verify_early_definition(Pass *pass, CXCursor definition, const bool *prelude) {
  if (!pass->trust.precompiled || !pass->trust.precompiled->definitions.count)
    return;
  const char *name = cursor_name(&pass->scratch, definition);
  EACH (text, pass->trust.precompiled->definitions)
    if (starts_with(text, name) && !is_identifier_byte(text[strlen(name)]) &&
        is_tested(pass, hash_string(name), prelude))
      distrust(pass, "late definition", name);
}

static void verify_file(Pass *pass, Path path, const bool *prelude) {
  Directives directives = pass_directives(pass, path);
  /* In the unit's own file, nothing after the last #include can alter a header. */
  uint32_t last_include = path == pass->job->unit.path ? 0 : UINT32_MAX;
  EACH (directive, directives)
    if (token_is(directive.keyword, "include") && directive.begin > last_include)
      last_include = directive.begin;
  int packs = 0;
  EACH_REF (directive, directives) {
    Token keyword = directive->keyword, first = directive->words.count ? directive->words.items[0] : keyword;
    if (token_is(keyword, "pragma") && token_is(first, "pack")) {
      const char *text = arena_strndup(&pass->scratch, first.text, directive->end - first.begin);
      packs = strstr(text, "pop")    ? packs - 1
              : strstr(text, "push") ? packs + 1
                                     : strpbrk(text, "1248") != NULL;
    } else if (token_is(keyword, "include")) {
      if (packs > 0)
        distrust(pass, "pragma", "pack");
    } else if (token_is(keyword, "define") || directive_tests(directive)) {
      if (is_skipped(pass, path, directive->end) && !directive_tests(directive))
        continue;
      EACH (word, directive->words)
        if (directive_tests(directive) || word.begin == first.begin)
          verify_macro(pass, word.text, word.end - word.begin);
      if (token_is(keyword, "define") && directive->words.count && directive->begin < last_include)
        verify_definition(pass, directive, prelude);
    }
  }
  if (packs > 0 && path != pass->job->unit.path)
    distrust(pass, "pragma", "pack");
}

void verify_directives(Pass *pass, const bool *prelude) {
  if (!pass->trust.precompiled)
    return;
  EACH (option, pass->job->unit.macros)
    if (starts_with(option, "-D") && !configures_libraries(option) && !pass->trust.precompiled->has_library &&
        is_tested(pass, hash_bytes(option + 2, strcspn(option + 2, "=(")), NULL))
      distrust(pass, "option", option);
  EACH (path, pass->files)
    verify_file(pass, path, prelude);
}

/* clang records no expansion inside another, so the bodies of the macros in use are read here. */
void verify_macro_bodies(Pass *pass, Map *expanded) {
  for (uint32_t known = 0; pass->trust.precompiled && known != expanded->count;) {
    known = expanded->count;
    EACH (path, pass->files) {
      Directives directives = pass_directives(pass, path);
      EACH (directive, directives)
        if (directive.words.count && token_is(directive.keyword, "define") &&
            map_get(expanded, token_hash(directive.words.items[0])) && !is_skipped(pass, path, directive.end))
          EACH (word, directive.words)
            if (map_add(&pass->scratch, expanded, token_hash(word)))
              verify_macro(pass, word.text, word.end - word.begin);
    }
  }
}
