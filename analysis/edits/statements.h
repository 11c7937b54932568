/* A function's statements, from its tokens alone, for fixes that add one. */
#pragma once
#include "analysis/findings/finding.h"

typedef enum { STATEMENT_PLAIN, STATEMENT_BLOCK, STATEMENT_BRANCH, STATEMENT_LOOP } StatementKind;

typedef struct Statement {
  StatementKind kind;
  Span span; /* with the pragmas before it */
  Span head; /* the parentheses of a branch or a loop */
  struct Statement *parent;
  LIST(struct Statement *) children;
} Statement;

/* The body of the function with that name. NULL where macros, labels or an #else make its shape unsure. */
const Statement *function_body(Check *check, Span name);
const Statement *statement_at(const Statement *body, Span place); /* the innermost around it, or NULL */
/* The statement around `inner`, in the innermost block that holds `other` in another statement; or NULL. */
const Statement *sibling_holding(const Statement *body, Span inner, Span other);

/* Both do nothing unless the statement stands directly in a block. */
void insert_statement_before(Check *check, Fix *fix, const Statement *statement, const char *line);
void insert_statement_after(Check *check, Fix *fix, const Statement *statement, const char *line);
