/* The evaluated code of one function or initializer, as a tree that can be climbed: libclang's cursors do not
 * know their parents. Operands of sizeof and decltype, and local type declarations, are left out. */
#pragma once
#include "analysis/extract/lower/lower.h"

typedef struct Node {
  CXCursor cursor;
  struct Node *parent, *first, *last, *next;
  Function *function; /* the innermost function or lambda around it; NULL in a global's initializer */
  bool is_dead;       /* no path reaches it */
  bool is_pattern;    /* in a generic lambda or a default value, where meaning depends on the use */
} Node;
typedef LIST(Node *) Nodes;

/* A parameter or an automatic variable. */
typedef struct {
  CXCursor declaration;
  Node *node; /* its declaration, if that is in this tree */
  Nodes references;

} Local;

typedef struct {
  const Lowering *lowering;
  Collector *collector;
  Pass *pass;
  Arena arena; /* owns the tree */
  Node *root;
  Nodes nodes; /* in source order, parents first */
  Map locals;  /* declaration_key -> Local */

  Sides sides; /* of the code outside any function */
} Tree;

void tree_build(Tree *tree, const Lowering *lowering, CXCursor declaration);
void tree_release(Tree *tree);

#define EACH_CHILD(child, node) for (Node *child = (node)->first; child; child = child->next)

Sides node_sides(const Tree *tree, const Node *node); /* those on which it is compiled, within this pass's */
Span node_span(const Tree *tree, const Node *node);
Local *node_local(const Tree *tree, const Node *node); /* what a name or a declaration stands for, or NULL */
Node *node_operand(Node *node);                        /* below any parentheses and implicit conversions */
Node *node_user(const Node *node);                     /* the first node above them */
bool node_is_cast(const Node *node);                   /* a written one */
bool node_is_unary(const Node *node, enum CXUnaryOperatorKind kind);
uint32_t parameter_position(const Node *parameter);
bool node_is_assignment(const Node *node); /* a built-in, plain = */

/* Arguments are counted as the callee's parameters are: the object of a method is ARGUMENT_THIS. */
Node *call_argument(const Node *call, uint32_t index); /* NULL if there is none */
bool call_argument_index(const Node *call, const Node *child, uint32_t *index);
Node *launch_configuration(const Node *call); /* the call between <<< and >>>, or NULL */
