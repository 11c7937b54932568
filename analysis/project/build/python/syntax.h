/* As much of Python's grammar as build scripts use. What is not understood becomes NODE_UNTOLD. */
#pragma once
#include "analysis/project/build/reader.h"

typedef enum {
  NODE_UNTOLD,
  NODE_NAME,
  NODE_NUMBER,
  NODE_STRING,
  NODE_CONCATENATION,
  NODE_LIST,          /* tuples and sets too */
  NODE_DICT,          /* keys and values in turn */
  NODE_ATTRIBUTE,     /* object */
  NODE_INDEX,         /* object, index; or object, from, to */
  NODE_CALL,          /* callee, arguments */
  NODE_KEYWORD,       /* value, if any: name=value in a call or among parameters */
  NODE_STAR,          /* value; the text is * or ** */
  NODE_OPERATOR,      /* one operand or two */
  NODE_BLOCK,         /* statements */
  NODE_IF,            /* condition, then, else: a statement or an expression */
  NODE_FOR,           /* target, sequence, body */
  NODE_COMPREHENSION, /* a NODE_FOR around a NODE_YIELD */
  NODE_YIELD,         /* value */
  NODE_ASSIGN,        /* target, value; the text is the operator of +=, else NULL */
  NODE_FUNCTION,      /* body, parameters */
  NODE_RETURN,        /* value */
  NODE_JUMP,          /* break or continue */
  NODE_IMPORT,        /* the text is the module's or the member's dotted name */
} NodeKind;

typedef struct Node {
  NodeKind kind;
  const char *text;
  uint32_t line;
  LIST(struct Node *) parts;
} Node;

const Node *python_parse(BuildReader *reader, const char *text);
