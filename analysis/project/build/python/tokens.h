#pragma once
#include "base/list.h"

typedef enum { PY_END, PY_WORD, PY_NUMBER, PY_STRING, PY_FORMAT, PY_SIGN, PY_NEWLINE } PyTokenKind;

typedef struct {
  PyTokenKind kind;
  const char *text; /* of a string, its value */
  uint32_t line;
  uint32_t indent; /* of its logical line */
} PyToken;
typedef LIST(PyToken) PyTokens;

/* Each logical line ends in a PY_NEWLINE, and the whole in a PY_END. */
PyTokens python_tokens(Arena *arena, const char *text, uint32_t first_line);
