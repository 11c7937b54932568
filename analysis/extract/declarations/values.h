/* What an argument really is: it is traced through casts, arithmetic and locals that get one value. */
#pragma once
#include "analysis/extract/declarations/tree.h"

enum { NO_PARAMETER = -1 };

/* Where the trace ends at a parameter, a caller can take it further. */
typedef struct {
  TransferOperand operand;
  int parameter;
  bool is_reference; /* the parameter is the object; otherwise it points to it */
} Traced;

/* `quantity.value` times the parameter, if there is one. */
typedef struct {
  Quantity quantity;
  int parameter;
} Counted;

/* Either an expression, or a call such as cudaMalloc that stores through an argument. */
typedef struct {
  Node *expression, *allocation;
} Value;

/* locals.c: the one value that a local, or its `field` unless that is null, has been given before `use`.
 * Null pointers do not count. Zeroed if there are several, or if we cannot tell. */
Value local_value(const Tree *tree, const Local *local, CXCursor field, const Node *use);
Value listed_value(Node *list, CXCursor field);              /* what a braced list gives that field */
int unchanged_parameter(const Tree *tree, const Node *name); /* its index, or NO_PARAMETER */
bool is_ever_tested(const Local *local);                     /* in a comparison or a condition */
bool is_loop_counter(const Tree *tree, Node *expression);    /* that a `for` steps with ++ or -- */

/* divergence.c */
bool depends_on_thread(Tree *tree, const Node *expression);

/* counts.c. Guarded: a branch before the tree's `site` tests that local, or one that gave it its value. */
bool is_guarded(const Tree *tree, Node *use);
Counted trace_count(Tree *tree, Node *argument);
int64_t constant_count(Tree *tree, Node *argument); /* or UNKNOWN, also for NULL */

/* values.c */
Traced trace_object(Tree *tree, Node *argument);  /* for a reference parameter */
Traced trace_pointer(Tree *tree, Node *argument); /* for a pointer parameter */
TransferOperand trace_value(Tree *tree, Value pointer);
Node *origin_of(const Tree *tree, Node *node);     /* what gives the local in `node` its value, or NULL */
Node *follow_locals(Tree *tree, Node *expression); /* to the expression that gives a name its value */
Node *under_casts(Node *node);
