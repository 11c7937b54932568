#include "analysis/extract/dialect/messages.h"
#include <string.h>

/* A pattern matches from the message's start, and a star stands for any text. The first that matches wins. */
static const struct {
  ProblemKind kind;
  const char *pattern;
} patterns[] = {
    {PROBLEM_MISSING_HEADER, "'*' file not found"},
    {PROBLEM_ENCODING, "*byte order mark detected"},
    {PROBLEM_TOLERATED, "expected a for, while, or do-while loop to follow '#pragma unroll"},
    {PROBLEM_UNCLOSED_BRACE, "expected '}'"},
    {PROBLEM_UNCLOSED_PARENTHESIS, "expected ')'"},
    {PROBLEM_MISSING_SEMICOLON, "expected ';'"},
    {PROBLEM_SYNTAX, "expected"},
    {PROBLEM_SYNTAX, "unterminated"},
    {PROBLEM_CLASHING_SPECIFIERS, "cannot combine"},
    {PROBLEM_UNDECLARED_NAME, "use of undeclared identifier"},
    {PROBLEM_UNDECLARED_TEMPLATE, "no template named"},
    {PROBLEM_UNKNOWN_TYPE, "unknown type name"},
    {PROBLEM_NO_MEMBER, "no member named"},
    {PROBLEM_NO_MEMBER, "no type named"},
    {PROBLEM_MACRO_ARGUMENT_COUNT, "too *arguments provided to function-like macro"},
    {PROBLEM_ARGUMENT_COUNT, "too *arguments to"},
    {PROBLEM_NO_MATCHING_FUNCTION, "no matching function for call to"},
    {PROBLEM_WRONG_TYPE, "cannot initialize a"},
    {PROBLEM_INVALID_OPERANDS, "invalid operands"},
    {PROBLEM_UNRESOLVED_OVERLOAD, "reference to overloaded function"},
    {PROBLEM_REDECLARED_AS_OTHER_KIND, "*as different kind of symbol"},
    {PROBLEM_REDECLARED_WITH_OTHER_TYPE, "*with a different type"},
    {PROBLEM_REDECLARED_AS_KERNEL, "__global__*cannot overload"},
    {PROBLEM_REDECLARED_AS_KERNEL, "*cannot overload __global__"},
    {PROBLEM_REDECLARED_FOR_OTHER_SIDE, "*cannot overload __"},
    {PROBLEM_DYNAMIC_INITIALIZER, "dynamic initialization is not supported"},
    {PROBLEM_DROPPED_SPACE, "__constant__, __device__, and __managed__ are not allowed"},
    {PROBLEM_DROPPED_SPACE, "'device' attribute only"},
    {PROBLEM_DROPPED_SHARED, "__shared__ local variables not allowed"},
    {PROBLEM_DROPPED_SHARED, "'shared' attribute only"},
    {PROBLEM_INLINE_VARIABLE, "inline variables are"},

    {PROBLEM_IMPLICIT_CANDIDATE_FOR_DEVICE, "candidate*(the implicit*call to __*from __host__ function"},
    {PROBLEM_IMPLICIT_CANDIDATE_FOR_HOST, "candidate*(the implicit*call to __"},
    {PROBLEM_CANDIDATE_FOR_DEVICE, "candidate*call to __*from __host__ function"},
    {PROBLEM_CANDIDATE_FOR_HOST, "candidate*call to __"},
    {PROBLEM_NEAR_DECLARATION, "*member declaration nearly matches"},
    {PROBLEM_NEAR_DECLARATION, "*target attributes do not match"},
    {PROBLEM_CANDIDATE, "candidate"},
    {PROBLEM_INSTANTIATED_HERE, "in instantiation of"},
    {PROBLEM_EXPANDED_FROM, "expanded from macro"},

    {PROBLEM_TOLERATED, "*in __host__ __device__ function"},
    {PROBLEM_DEVICE_FUNCTION_ON_HOST, "reference to __device__ function"},
    {PROBLEM_TOLERATED, "reference to __device__ "},
    {PROBLEM_TOLERATED, "reference to __host__ variable"},
    {PROBLEM_WRONG_SIDE, "reference to __"},
    {PROBLEM_TOLERATED, "restrict requires a pointer"},
    {PROBLEM_TOLERATED, "initialization is not supported for __shared__"},
    {PROBLEM_TOLERATED, "*cannot be narrowed"},
    {PROBLEM_TOLERATED, "variable-sized object may not be initialized"},
    {PROBLEM_TOLERATED, "*in asm"},
    {PROBLEM_TOLERATED, "missing 'typename' prior to dependent type name '"},
    {PROBLEM_TOLERATED, "static declaration of '__"},
    {PROBLEM_TOLERATED, "invalid suffix on literal"},
    {PROBLEM_TOLERATED, "ISO C++17 does not allow 'register'"},
    {PROBLEM_TOLERATED, "unsupported CUDA gpu architecture"},
    {PROBLEM_ARGUMENT_NOT_CONSTANT, "non-type template argument is not a constant"},
    {PROBLEM_AMBIGUOUS, "*ambiguous"},
    {PROBLEM_BAD_PRECOMPILED_HEADER, "*precompiled"},
};

static bool matches(const char *message, const char *pattern) {
  size_t length = strcspn(pattern, "*");
  if (strncmp(message, pattern, length) != 0)
    return false;
  if (!pattern[length])
    return true;
  for (message += length; *message; message++)
    if (*message == pattern[length + 1] && matches(message, pattern + length + 1))
      return true;
  return false;
}

ProblemKind classify_message(const char *message) {
  for (size_t i = 0; i < COUNT_OF(patterns); i++)
    if (matches(message, patterns[i].pattern))
      return patterns[i].kind;
  return PROBLEM_OTHER;
}

const char *quoted_name(Arena *arena, const char *message) {
  const char *quote = strchr(message, '\'');
  return quote ? arena_strndup(arena, quote + 1, strcspn(quote + 1, "'")) : "";
}
