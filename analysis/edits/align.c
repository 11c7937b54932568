#include "analysis/edits/align.h"

#include "analysis/findings/syntax.h"
#include "base/strings.h"

#include <inttypes.h>

/* The most demanding of the host units that read the file: one in C, if there is one. */
static const Unit *host_reader(Check *check, Path path) {
  const Unit *reader = NULL;
  check->looks_elsewhere |= is_header(path);
  if (is_header(path))
    EACH (parsed, check->units)
      if (parsed->unit->language != LANGUAGE_CUDA && parsed->facts && facts_file(parsed->facts, path) &&
          (!reader || parsed->unit->language == LANGUAGE_C))
        reader = parsed->unit;
  return reader;
}

bool is_read_by_host_compiler(Check *check, Path path) {
  return host_reader(check, path) != NULL;
}

static bool includes_cuda_header(Check *check, Span before) {
  const Text *text = source_text(check->sources, before.path);
  Directives directives =
      directives_in(&check->scratch, text->bytes, before.begin < text->length ? before.begin : text->length);
  int depth = 0;
  EACH_REF (directive, directives) {
    bool is_for_cuda = directive_opens(directive) && directive->words.count &&
                       token_is(LAST(directive->words), "__CUDACC__");
    depth += is_for_cuda || (depth && directive_opens(directive)) ? 1
             : depth && directive_closes(directive)               ? -1
                                                                  : 0;
    const char *line = text_slice(&check->scratch, text, directive->begin, directive->end);
    if (!depth && token_is(directive->keyword, "include") &&
        (strstr(line, "cuda_runtime") || strstr(line, "vector_types.h")) &&
        !is_conditional_at(&check->scratch, text, directive->begin))
      return true;
  }
  return false;
}

static const char *spelling(Check *check, Span place, int64_t alignment, bool takes_alignas) {
  const Unit *reader = host_reader(check, place.path);
  if (!reader || includes_cuda_header(check, place))
    return arena_printf(check->arena, "__align__(%" PRId64 ")", alignment);
  if (takes_alignas && reader->language != LANGUAGE_C)
    return arena_printf(check->arena, "alignas(%" PRId64 ")", alignment);
  return arena_printf(check->arena,
                      reader->host_compiler == HOST_MSVC ? "__declspec(align(%" PRId64 "))"
                                                         : "__attribute__((aligned(%" PRId64 ")))",
                      alignment);
}

/* Raises an alignment that is written among `tokens`. */
static bool raise_written(Check *check, Fix *fix, Path path, Tokens tokens, int64_t alignment) {
  const Token *written = find_token(tokens, "__align__");
  written = written ? written : find_token(tokens, "alignas");
  Spans arguments =
      written ? arguments_after(&check->scratch, check->sources, path, written->end) : (Spans){0};
  if (arguments.count == 1)
    fix_replace(check->arena, fix, arguments.items[0], arena_printf(check->arena, "%" PRId64, alignment));
  return arguments.count == 1;
}

static void insert_before(Check *check, Fix *fix, Span name, int64_t alignment) {
  name.end = name.begin;
  fix_replace(check->arena, fix, name,
              arena_printf(check->arena, "%s ", spelling(check, name, alignment, false)));
}

static const char *title_for(Check *check, int64_t alignment) {
  return arena_printf(check->arena, "Add __align__(%" PRId64 ")", alignment);
}

Fix align_variable(Check *check, const SymbolCopy *copy, int64_t alignment) {
  Fix fix = {.title = title_for(check, alignment), .is_safe = true};
  Map done = {0};
  EACH (declarer, copy->declarers)
    EACH (declaration, declarer.variable->declarations)
      if (map_add(&check->scratch, &done, span_key(declaration.name)) &&
          !raise_written(check, &fix, declaration.name.path,
                         variable_statement(&check->scratch, check->sources, declaration), alignment))
        insert_before(check, &fix, declaration.name, alignment);
  return fix;
}

Fix align_member(Check *check, Span name, int64_t alignment) {
  Fix fix = {.title = title_for(check, alignment)};
  insert_before(check, &fix, name, alignment);
  return fix;
}

/* struct  #ifdef __CUDACC__  __align__(16)  #endif  Vector {
 * The end of that conditional, if it holds nothing but alignments; else NULL. */
static const Token *end_of_conditional_alignment(Arena *arena, const Token *keyword, const Token *last) {
  const Token *end = NULL;
  int depth = 0;
  for (const Token *token = keyword + 1; token < last && (depth || token->in_directive); token++) {
    const char *text = token_text(arena, *token);
    if (token->in_directive && token_is(token[-1], "#"))
      depth += starts_with(text, "if") - string_equal(text, "endif");
    else if (!token->in_directive && token->kind == TOKEN_IDENTIFIER &&
             !is_word_in(text, "__align__ alignas __attribute__ aligned __aligned__ __declspec align"))
      return NULL;
    end = token;
  }
  return depth ? NULL : end;
}

Fix align_struct(Check *check, const Type *type, int64_t alignment) {
  Fix fix = {.title = title_for(check, alignment)};
  Tokens head =
      tokens_until(&check->scratch, source_text(check->sources, type->extent.path), type->extent.begin, "{:");
  const Token *keyword = NULL;
  EACH_REF (token, head)
    if (token_is(*token, "struct") || token_is(*token, "class") || token_is(*token, "union"))
      keyword = token;
  if (!keyword)
    return fix;
  const Token *end = end_of_conditional_alignment(&check->scratch, keyword, &LAST(head));
  if (end) {
    fix_replace(
        check->arena, &fix, (Span){.path = type->extent.path, .begin = keyword->end, .end = end[1].begin},
        arena_printf(check->arena, " %s ", spelling(check, type->extent, alignment, &LAST(head) - end <= 2)));
    return fix;
  }
  if (type->extent.in_macro ||
      (!find_token(head, "#") && raise_written(check, &fix, type->extent.path, head, alignment)))
    return fix;
  /* g++ rejects alignas beside an attribute, which a macro there may be. */
  bool is_bare = &LAST(head) - keyword <= 2;
  fix_insert(check->arena, &fix, type->extent.path, keyword->end,
             arena_printf(check->arena, " %s", spelling(check, type->extent, alignment, is_bare)));
  return fix;
}
