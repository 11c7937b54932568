#include "analysis/extract/dialect.h"

#include "base/strings.h"

static bool has_note(const Problem *problem, const char *words) {
  EACH (note, problem->notes)
    if (strstr(note.message, words))
      return true;
  return false;
}

/* nvcc gives a function the sides of all its declarations, and clang takes them for overloads. */
static bool redeclares_for_other_side(const Pass *pass, const Problem *problem) {
  return pass->job->unit.language == LANGUAGE_CUDA && !strstr(problem->message, "__global__") &&
         (strstr(problem->message, "cannot overload __") ||
          has_note(problem, "member declaration nearly matches") ||
          has_note(problem, "target attributes do not match"));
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
static bool follows_if_constexpr(Pass *pass, Span call) {
  EACH (definition, pass->definitions) {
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
static bool is_allowed_across_sides(Pass *pass, const Problem *problem) {
  bool is_refused_for_side = false;
  EACH (note, problem->notes) {
    if (!strstr(note.message, "call to __") && !starts_with(problem->message, "reference to __"))
      continue;
    if (strstr(note.message, "(the implicit") ||
        (note.span.path && (is_defaulted(pass, note.span) || was_redeclared(pass, note.span))))
      return true;
    is_refused_for_side = true;
  }
  return is_refused_for_side &&
         (is_unevaluated(pass, problem->span) || follows_if_constexpr(pass, problem->span));
}

bool is_dialect(Pass *pass, const Problem *problem) {
  static const char *const messages[] = {
      "restrict requires a pointer",
      "initialization is not supported for __shared__",
      "dynamic initialization is not supported",
      "in __host__ __device__ function",
      "reference to __device__ variable",
      "reference to __device__ function",
      "reference to __host__ variable",
      "cannot be narrowed",
      "__shared__ local variables not allowed",
      "in asm",
      "static declaration of '__",
      "invalid suffix on literal",
      "ISO C++17 does not allow 'register'",
      "loop to follow '#pragma unroll",
      "unsupported CUDA gpu architecture",
  };
  for (size_t i = 0; i < COUNT_OF(messages); i++)
    if (strstr(problem->message, messages[i]))
      return true;
  if (redeclares_for_other_side(pass, problem) || is_allowed_across_sides(pass, problem))
    return true;
  /* nvcc needs no comma between the operands of an asm. */
  Bytes text = pass_text(pass, problem->span.path);
  const char *at = problem->span.begin + 4 < text.length ? text.bytes + problem->span.begin : "";
  return string_equal(problem->message, "expected ')'") && at[0] == '"' && strchr("rlhfdn", at[1]) &&
         starts_with(at + 2, "\"(");
}
