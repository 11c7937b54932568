/* A unit has a gap if a header is missing, a name is unknown that a macro or another file may bring, or
 * another of its files has an error. Without one, every error is believed. With one, an unknown name is
 * believed only as a slip for a known one, and any other error only in a statement whose names are all known.
 */
#include "analysis/ide/excuses.h"

#include "analysis/facts/index.h"
#include "analysis/ide/vocabulary.h"
#include "analysis/source/lexer.h"
#include "base/strings.h"

struct Excuses {
  Arena *arena;
  const Analysis *analysis;
  const Unit *unit;
  const Facts *facts;
  Path shown;
  bool is_exact; /* a database and a toolkit tell all, and no header is missing */
  bool has_gap;
  Map known;      /* the names that clang resolved anywhere in the unit's own files */
  Strings nearby; /* those of them in the file that is shown, and the keywords */
  Map inactive;   /* the names in branches that no pass took */
  Map spoilt;     /* those declared with the help of an unknown one */
  Map tokens;     /* path -> Tokens */
  Map believed, meant;
  UnknownMacro macro;
};

static Tokens tokens_of(Excuses *excuses, Path path) {
  Tokens *tokens = map_get(&excuses->tokens, POINTER_KEY(path));
  if (!tokens) {
    const Text *text = source_text(excuses->analysis->sources, path);
    map_put(excuses->arena, &excuses->tokens, POINTER_KEY(path), tokens = NEW(excuses->arena, Tokens));
    *tokens = lex_code(excuses->arena, text->bytes, 0, text->length);
  }
  return *tokens;
}

static uint32_t first_ending_after(Tokens tokens, uint32_t offset) {
  uint32_t low = 0, high = tokens.count;
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    if (tokens.items[middle].end <= offset)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static bool parts_statements(Token token) {
  return token_is(token, ";") || token_is(token, "{") || token_is(token, "}");
}

/* The statement around the span, or its directive. A missing `;` is marked just past its statement. */
static Tokens statement_at(Excuses *excuses, Span span) {
  Tokens all = span.path ? tokens_of(excuses, span.path) : (Tokens){0};
  if (!all.count)
    return all;
  uint32_t at = first_ending_after(all, span.begin);
  bool is_past = at == all.count || (at && all.items[at].begin > span.begin);
  uint32_t first = at - is_past, last = first;
  bool in_directive = all.items[first].in_directive;
  while (first &&
         (in_directive ? !all.items[first].starts_line
                       : !parts_statements(all.items[first - 1]) && !all.items[first - 1].in_directive))
    first--;
  while (!is_past && last + 1 < all.count &&
         (in_directive ? !all.items[last + 1].starts_line
                       : !parts_statements(all.items[last]) && !all.items[last + 1].in_directive))
    last++;
  return (Tokens){all.items + first, last - first + 1, 0};
}

static void add_names_in(Excuses *excuses, Span span, Map *names) {
  Tokens tokens = tokens_of(excuses, span.path);
  for (uint32_t i = first_ending_after(tokens, span.begin);
       i < tokens.count && tokens.items[i].begin < span.end; i++)
    if (tokens.items[i].kind == TOKEN_IDENTIFIER)
      map_add(excuses->arena, names, token_hash(tokens.items[i]));
}

static void gather_names(Excuses *excuses) {
  Arena *arena = excuses->arena;
  excuses->nearby = language_keywords(arena);
  EACH (word, excuses->nearby)
    map_add(arena, &excuses->known, hash_string(word));
  EACH (file, excuses->facts->files) {
    FileIndex index = file_index_decode(arena, file.index, excuses->analysis->project->root);
    EACH (entity, index.entities) {
      if (entity.kind == ENTITY_FILE)
        continue;
      map_add(arena, &excuses->known, hash_string(entity.name));
      if (file.path == excuses->shown || !entity_is_local(&entity))
        PUSH(arena, excuses->nearby, entity.name);
    }
  }
  EACH (unclear, excuses->facts->unclear)
    if (unclear.kind == UNCLEAR_INACTIVE && unclear.span.path)
      add_names_in(excuses, unclear.span, &excuses->inactive);
}

static bool is_known_name(const Excuses *excuses, Token token) {
  return token.kind == TOKEN_IDENTIFIER && map_get(&excuses->known, token_hash(token));
}

/* Only which errors are held back rests on this habit. */
static bool looks_like_macro(const char *name) {
  return strpbrk(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") && !strpbrk(name, "abcdefghijklmnopqrstuvwxyz");
}

/* One letter is lost, added, or swapped with its neighbour. Libraries tell their names apart by a letter in
 * place of another (mxGetM, mxGetN), by a digit, or by a first letter (char, uchar), so those are no slips.
 */
static bool is_slip(const char *written, const char *meant, bool allows_replacing) {
  enum { SHORTEST = 4 };
  size_t same = 0;
  while (written[same] && written[same] == meant[same])
    same++;
  const char *a = written + same, *b = meant + same;
  if (!same || (!*a && !*b) || (strlen(written) < SHORTEST && strlen(meant) < SHORTEST))
    return false;
  bool is_digit_added = *a >= '0' && *a <= '9', is_digit_lost = *b >= '0' && *b <= '9';
  if ((*a && !is_digit_added && string_equal(a + 1, b)) || (*b && !is_digit_lost && string_equal(a, b + 1)))
    return true;
  return *a && *b &&
         ((a[0] == b[1] && a[1] == b[0] && string_equal(a + 2, b + 2)) ||
          (allows_replacing && !is_digit_added && !is_digit_lost && string_equal(a + 1, b + 1)));
}

static uint32_t times_written(Excuses *excuses, Path path, const char *name) {
  Tokens tokens = tokens_of(excuses, path);
  uint32_t count = 0;
  EACH (token, tokens)
    count += token_is(token, name);
  return count;
}

static bool is_missed_elsewhere(const Excuses *excuses, const Problem *problem) {
  EACH_REF (other, excuses->facts->problems)
    if (other->span.path != problem->span.path && string_equal(other->name, problem->name))
      return true;
  return false;
}

/* A name that is written twice was meant. */
static const char *find_meant(Excuses *excuses, const Problem *problem) {
  if (times_written(excuses, problem->span.path, problem->name) != 1 || is_missed_elsewhere(excuses, problem))
    return NULL;
  EACH (name, excuses->nearby)
    if (is_slip(problem->name, name, !looks_like_macro(name)))
      return name;
  return NULL;
}

static bool is_given_by_build_file(const Excuses *excuses, const char *name) {
  const char *option = arena_printf(excuses->arena, "-D%s", name);
  EACH (path, excuses->analysis->project->build_files)
    for (const char *at = source_text(excuses->analysis->sources, path)->bytes; (at = strstr(at, option));)
      if (!is_identifier_byte(*(at += strlen(option))))
        return true;
  return false;
}

/* Our toolkit and our host compiler need not be the project's. */
static bool may_be_the_compilers(const Excuses *excuses, const char *name) {
  return !is_toolkit_known(excuses->analysis->project, excuses->unit) &&
         (*name == '_' || (starts_with(name, "cu") && strpbrk(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ")));
}

static void note_macro(Excuses *excuses, const char *name, Span span) {
  if (excuses->macro.name)
    return;
  Tokens tokens = tokens_of(excuses, span.path);
  uint32_t next = first_ending_after(tokens, span.begin) + 1;
  bool is_specifier = next + 1 < tokens.count && tokens.items[next].kind == TOKEN_IDENTIFIER &&
                      (tokens.items[next + 1].kind == TOKEN_IDENTIFIER ||
                       token_is(tokens.items[next + 1], "*") || token_is(tokens.items[next + 1], "{"));
  excuses->macro = (UnknownMacro){name, span, is_specifier};
}

/* As `row` in `FOR_EACH(row, rows)`, which the macro may declare, paste or quote. */
static bool is_handed_to_unknown_macro(Excuses *excuses, const Problem *problem) {
  Tokens statement = statement_at(excuses, problem->span);
  for (uint32_t i = 2; i + 1 < statement.count; i++) {
    const Token *name = &statement.items[i];
    if (name->begin != problem->span.begin || !(token_is(name[1], ",") || token_is(name[1], ")")))
      continue;
    int depth = 0;
    for (const Token *at = name - 1; at > statement.items; at--)
      if ((depth += token_is(*at, ")") - token_is(*at, "(")) < 0)
        return !is_known_name(excuses, at[-1]) && looks_like_macro(token_text(excuses->arena, at[-1]));
  }
  return false;
}

static bool believes_name(Excuses *excuses, const Problem *problem) {
  const char *name = problem->name, *meant = find_meant(excuses, problem);
  bool is_member = problem->kind == PROBLEM_NO_MEMBER;
  if (!is_member && is_given_by_build_file(excuses, name)) {
    note_macro(excuses, name, problem->span);
    return false;
  }
  if (map_get(&excuses->inactive, hash_string(name)) || map_get(&excuses->spoilt, hash_string(name)) ||
      is_handed_to_unknown_macro(excuses, problem))
    return false;
  if (meant) {
    map_put(excuses->arena, &excuses->meant, POINTER_KEY(problem), meant);
    return !excuses->has_gap || !map_get(&excuses->known, hash_string(name));
  }
  if (!is_member && looks_like_macro(name)) {
    note_macro(excuses, name, problem->span);
    return false;
  }
  return !excuses->has_gap && !may_be_the_compilers(excuses, name);
}

/* clang reads `class EXPORT Grid {` and `API void f();` as other things, and may not name the macro. */
static bool has_unknown_macro(Excuses *excuses, Tokens statement, Path path) {
  for (uint32_t i = 0; i + 1 < statement.count; i++) {
    Token token = statement.items[i];
    const char *name = token.kind == TOKEN_IDENTIFIER ? token_text(excuses->arena, token) : "";
    if (statement.items[i + 1].kind == TOKEN_IDENTIFIER && looks_like_macro(name) && strlen(name) > 2 &&
        (!map_get(&excuses->known, token_hash(token)) ||
         (i && (token_is(statement.items[i - 1], "class") || token_is(statement.items[i - 1], "struct")) &&
          token_is(LAST(statement), "{")))) {
      note_macro(excuses, name, (Span){.path = path, .begin = token.begin, .end = token.end});
      return true;
    }
  }
  return false;
}

static bool has_spoilt_name(const Excuses *excuses, Tokens statement, bool needs_all_known) {
  EACH (token, statement)
    if (token.kind == TOKEN_IDENTIFIER && (map_get(&excuses->spoilt, token_hash(token)) ||
                                           (needs_all_known && !map_get(&excuses->known, token_hash(token)))))
      return true;
  return false;
}

/* The code itself says that the configuration is not one that it was written for. */
static bool is_assertion(Tokens statement) {
  return statement.count > 1 && (token_is(statement.items[0], "static_assert") ||
                                 (statement.items[0].in_directive && token_is(statement.items[1], "error")));
}

static bool follows_excused_syntax(Excuses *excuses, const Problem *problem, Tokens statement) {
  EACH_REF (other, excuses->facts->problems)
    if (other < problem && other->span.path == problem->span.path && !other->is_dialect &&
        !map_get(&excuses->believed, POINTER_KEY(other)) &&
        (problem_is_syntax(other) || other->span.begin >= statement.items[0].begin) &&
        other->span.begin <= problem->span.begin)
      return true;
  return false;
}

/* The line ends where the `;` is wanted. Outside brackets no name on either side is unknown, so none is a
 * macro that would join the two lines, and the last bracket is no cast to an unknown type. */
static bool is_plainly_unfinished(Excuses *excuses, const Problem *problem, Tokens statement) {
  Tokens all = tokens_of(excuses, problem->span.path);
  const Token *last = &LAST(statement), *next = last + 1, *opener = NULL;
  if (problem->kind != PROBLEM_MISSING_SEMICOLON || last == &LAST(all) || last->end != problem->span.begin ||
      !next->starts_line || !(is_known_name(excuses, *next) || token_is(*next, "}")))
    return false;
  int depth = 0;
  EACH_REF (token, statement) {
    if ((token_is(*token, "(") || token_is(*token, "[")) && !depth++)
      opener = token;
    depth -= token_is(*token, ")") || token_is(*token, "]");
    if (depth < 0 || (!depth && token->kind == TOKEN_IDENTIFIER && !is_known_name(excuses, *token)))
      return false;
  }
  if (token_is(*last, ")"))
    return !depth && opener > statement.items && opener[-1].kind == TOKEN_IDENTIFIER &&
           !is_word_in(token_text(excuses->arena, opener[-1]), "if for while switch return");
  return !depth && (last->kind != TOKEN_PUNCTUATION || token_is(*last, "]"));
}

static bool believes_other(Excuses *excuses, const Problem *problem) {
  Tokens statement = statement_at(excuses, problem->span);
  if (!statement.count || is_assertion(statement) ||
      has_unknown_macro(excuses, statement, problem->span.path))
    return false;
  if (!excuses->has_gap || is_plainly_unfinished(excuses, problem, statement))
    return true;
  bool is_plain_fault = problem->kind == PROBLEM_MISSING_SEMICOLON ||
                        problem->kind == PROBLEM_ARGUMENT_COUNT || problem->kind == PROBLEM_WRONG_TYPE ||
                        problem->kind == PROBLEM_NO_MATCHING_FUNCTION;
  if (!is_plain_fault || has_spoilt_name(excuses, statement, true) ||
      (problem_is_syntax(problem) && follows_excused_syntax(excuses, problem, statement)))
    return false;
  /* A missing header may overload a library's function, or one of the user's for its own types. */
  EACH (note, problem->notes)
    if (note.kind == PROBLEM_INSTANTIATED_HERE ||
        (note.span.path ? has_spoilt_name(excuses, statement_at(excuses, note.span), false)
                        : problem->kind == PROBLEM_NO_MATCHING_FUNCTION && problem->notes.count > 2))
      return false;
  return true;
}

/* As `rows` in `mwSize rows = 3;`, which clang then takes for an int. */
static void spoil_declared(Excuses *excuses, const Problem *problem) {
  Tokens statement = statement_at(excuses, problem->span);
  if (problem_is_unknown_name(problem))
    map_add(excuses->arena, &excuses->spoilt, hash_string(problem->name));
  for (uint32_t i = 1; i + 1 < statement.count; i++) {
    Token before = statement.items[i - 1], name = statement.items[i], after = statement.items[i + 1];
    if (name.kind == TOKEN_IDENTIFIER && after.kind == TOKEN_PUNCTUATION && strchr("=;,([{:", *after.text) &&
        !token_is(after, "::") && !token_is(before, "return") &&
        (before.kind == TOKEN_IDENTIFIER || token_is(before, "*") || token_is(before, "&") ||
         token_is(before, ">")))
      map_add(excuses->arena, &excuses->spoilt, token_hash(name));
  }
}

static bool believes(Excuses *excuses, const Problem *problem) {
  if (problem->missing_include || !problem->span.path)
    return false;
  if (problem->kind == PROBLEM_MACRO_ARGUMENT_COUNT)
    return true;
  return problem_is_unknown_name(problem) ? believes_name(excuses, problem)
                                          : believes_other(excuses, problem);
}

/* clang leaves the name of a macro whose arguments are wrong, and then does not know it. */
static bool follows_bad_macro_call(Excuses *excuses, const Problem *problem) {
  EACH_REF (other, excuses->facts->problems)
    if (other->kind == PROBLEM_MACRO_ARGUMENT_COUNT && problem_is_unknown_name(problem) && other->span.path &&
        other->span.path == problem->span.path) {
      Tokens statement = statement_at(excuses, other->span);
      EACH (token, statement)
        if (token.begin == problem->span.begin)
          return true;
    }
  return false;
}

/* Returns whether all were believed. */
static bool judge_all(Excuses *excuses) {
  bool believes_all = true;
  excuses->believed = (Map){0};
  EACH_REF (problem, excuses->facts->problems) {
    if (problem->is_dialect || analysis_explains(excuses->analysis, problem) ||
        follows_bad_macro_call(excuses, problem))
      continue;
    if (believes(excuses, problem) && problem->span.path == excuses->shown) {
      map_add(excuses->arena, &excuses->believed, POINTER_KEY(problem));
    } else {
      believes_all = false;
      spoil_declared(excuses, problem);
    }
  }
  return believes_all;
}

Excuses *excuses_for(Arena *arena, const Analysis *analysis, const ParsedUnit *parsed, Path shown) {
  Excuses *excuses = NEW(arena, Excuses);
  *excuses = (Excuses){
      .arena = arena, .analysis = analysis, .unit = parsed->unit, .facts = parsed->facts, .shown = shown};
  /* A header that nothing includes may count on what its includer declares. */
  excuses->has_gap =
      !analysis->project->toolkit.root || (parsed->unit->is_guessed && is_header(parsed->unit->path));
  bool has_errors = false;
  EACH (problem, parsed->facts->problems) {
    excuses->has_gap |= problem.missing_include != NULL;
    has_errors |= !problem.is_dialect;
  }
  excuses->is_exact = !parsed->unit->is_guessed && !excuses->has_gap;
  if (excuses->is_exact || !has_errors)
    return excuses;
  gather_names(excuses);
  if (!judge_all(excuses)) {
    excuses->has_gap = true;
    judge_all(excuses);
  }
  return excuses;
}

bool is_excused(const Excuses *excuses, const Problem *problem) {
  return !excuses->is_exact && !map_get(&excuses->believed, POINTER_KEY(problem));
}

/* Another branch of an #if may set the variable, or return. */
static bool has_conditional(Excuses *excuses, Span extent) {
  Tokens tokens = tokens_of(excuses, extent.path);
  for (uint32_t i = first_ending_after(tokens, extent.begin);
       i < tokens.count && tokens.items[i].begin < extent.end; i++)
    if (tokens.items[i].in_directive && token_is(tokens.items[i], "endif"))
      return true;
  return false;
}

bool is_warning_excused(Excuses *excuses, const Problem *warning) {
  EACH (function, excuses->facts->functions) {
    const Declaration *definition = definition_in(function->declarations);
    if (definition && warning->kind == PROBLEM_FLOW_WARNING &&
        span_contains(definition->extent, warning->span) && has_conditional(excuses, definition->extent))
      return true;
  }
  return excuses->has_gap;
}

const char *likely_meant(const Excuses *excuses, const Problem *problem) {
  return map_get(&excuses->meant, POINTER_KEY(problem));
}

UnknownMacro unknown_macro(const Excuses *excuses) {
  return excuses->macro;
}
