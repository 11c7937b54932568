#include "analysis/extract/dialect/differences.h"

#include "base/strings.h"

static bool has_note(const Problem *problem, ProblemKind kind) {
  EACH (note, problem->notes)
    if (note.kind == kind)
      return true;
  return false;
}

/* nvcc gives a function the sides of all its declarations, and clang takes them for overloads. */
static bool redeclares_for_other_side(const Pass *pass, const Problem *problem) {
  return pass->job->unit.language == LANGUAGE_CUDA &&
         (problem->kind == PROBLEM_REDECLARED_FOR_OTHER_SIDE || has_note(problem, PROBLEM_NEAR_DECLARATION));
}

static bool was_redeclared(const Pass *pass, Span declaration) {
  EACH_REF (earlier, pass->facts->problems)
    EACH (note, earlier->notes)
      if (note.span.path == declaration.path && note.span.begin == declaration.begin &&
          redeclares_for_other_side(pass, earlier))
        return true;
  return false;
}

/* nvcc ignores the specifiers of `__device__ Ray() = default;`. */
static bool is_defaulted(Pass *pass, Span declaration) {
  Bytes text = pass_text(pass, declaration.path);
  Lexer lexer = lexer_start(text.bytes, declaration.begin, (uint32_t)text.length);
  for (Token token = lexer_next_code(&lexer);
       token.kind != TOKEN_END && !token_is(token, ";") && !token_is(token, "{");
       token = lexer_next_code(&lexer))
    if (token_is(token, "default"))
      return true;
  return false;
}

static bool is_unevaluated(Pass *pass, Span call) {
  Bytes text = pass_text(pass, call.path);
  uint32_t start = call.begin < text.length ? call.begin : 0;
  while (start && !strchr(";{}", text.bytes[start - 1]))
    start--;
  Tokens before = lex_code(&pass->scratch, text.bytes, start, call.begin < text.length ? call.begin : 0);
  int depth = 0;
  for (uint32_t i = before.count; i-- > 0;) {
    depth += token_is(before.items[i], ")") - token_is(before.items[i], "(");
    bool encloses = depth < 0 && i > 0;
    depth = depth < 0 ? 0 : depth;
    if ((encloses || i + 1 == before.count) &&
        is_word_in(token_text(&pass->scratch, before.items[i - encloses]),
                   "sizeof decltype noexcept typeof __typeof__"))
      return true;
  }
  return false;
}

/* clang judges a call before it knows whether the branch is discarded. */
static bool follows_if_constexpr(Pass *pass, Spans definitions, Span call) {
  EACH (definition, definitions) {
    if (!span_contains(definition, call))
      continue;
    Tokens before = lex_code(&pass->scratch, pass_text(pass, call.path).bytes, definition.begin, call.begin);
    for (uint32_t i = 1; i < before.count; i++)
      if (token_is(before.items[i - 1], "if") && token_is(before.items[i], "constexpr"))
        return true;
  }
  return false;
}

/* clang refused a function for its side alone, where nvcc does not look at sides. An implicit constructor may
 * owe its side to a member's defaulted one. */
static bool is_allowed_across_sides(Pass *pass, Spans definitions, const Problem *problem) {
  bool is_refused_for_side = false;
  EACH (note, problem->notes) {
    if (!refused_caller(&note) && problem->kind != PROBLEM_WRONG_SIDE)
      continue;
    if (note.kind == PROBLEM_IMPLICIT_CANDIDATE_FOR_DEVICE ||
        note.kind == PROBLEM_IMPLICIT_CANDIDATE_FOR_HOST ||
        (note.span.path && (is_defaulted(pass, note.span) || was_redeclared(pass, note.span))))
      return true;
    is_refused_for_side = true;
  }
  return is_refused_for_side &&
         (is_unevaluated(pass, problem->span) || follows_if_constexpr(pass, definitions, problem->span));
}

/* The build takes this library from elsewhere. The copy that we found may be one for another system. */
static bool is_in_borrowed_declaration(Pass *pass, Spans definitions, const Problem *problem) {
  bool is_borrowed = false;
  EACH (folder, pass->job->unit.borrowed_folders)
    is_borrowed |= problem->span.path && path_inside(folder, problem->span.path) &&
                   !path_inside(folder, pass->job->unit.path);
  if (!is_borrowed || problem->kind == PROBLEM_MISSING_HEADER)
    return false;
  EACH (definition, definitions)
    if (span_contains(definition, problem->span))
      return false;
  Bytes text = pass_text(pass, problem->span.path);
  return !memmem(text.bytes, text.length, "__device__", strlen("__device__"));
}

bool is_dialect(Pass *pass, Spans definitions, const Problem *problem) {
  if (problem->kind == PROBLEM_TOLERATED || problem->kind == PROBLEM_DEVICE_FUNCTION_ON_HOST ||
      problem->kind == PROBLEM_DYNAMIC_INITIALIZER || problem->kind == PROBLEM_DROPPED_SHARED ||
      redeclares_for_other_side(pass, problem) || is_allowed_across_sides(pass, definitions, problem) ||
      is_in_borrowed_declaration(pass, definitions, problem))
    return true;
  /* nvcc needs no comma between the operands of an asm. */
  Bytes text = pass_text(pass, problem->span.path);
  const char *at = problem->span.begin + 4 < text.length ? text.bytes + problem->span.begin : "";
  return problem->kind == PROBLEM_UNCLOSED_PARENTHESIS && at[0] == '"' && strchr("rlhfdn", at[1]) &&
         starts_with(at + 2, "\"(");
}
