/* Python's values, and what its operators do with them. A pathlib.Path is a string here. */
#pragma once
#include "analysis/project/build/reader.h"

typedef enum {
  VALUE_NONE,
  VALUE_NUMBER, /* True and False too */
  VALUE_STRING, /* an untold value is the string UNTOLD */
  VALUE_LIST,
  VALUE_DICT,
  VALUE_FUNCTION,
  VALUE_FOREIGN, /* something of a library's, known by its dotted name */
} ValueKind;

typedef struct Value Value;
typedef LIST(Value *) Values;

struct Value {
  ValueKind kind;
  const char *text;
  double number;
  Values items, keys;
  Provenance from;
  const struct Node *definition;
  struct PyScope *scope; /* where a function was defined */
};

typedef struct {
  BuildReader *reader;
  Arena *arena;
  const char *folder;
  Provenance place;  /* of the expression that is being worked out */
  Values extensions; /* each a dict of the arguments that it was made with */
} Python;

Value *py_make(Python *python, ValueKind kind, const char *text);
Value *py_string(Python *python, const char *text); /* NULL gives None */
Value *py_number(Python *python, double number);
Value *py_list(Python *python, Strings texts);
Value *py_copy(Python *python, const Value *value);
void py_append(Python *python, Value *list, Value *item);

const char *py_text(Python *python, const Value *value); /* as str() */
bool py_is_untold(const Value *value);
bool py_is_true(const Value *value);
Values py_sequence(const Value *value);               /* what a for loop gets */
Value *py_lookup(const Value *dict, const char *key); /* NULL if it is not there */
void py_store(Python *python, Value *dict, Value *key, Value *value);

Value *py_operate(Python *python, const char *sign, Value *left, Value *right);
Value *py_index(Python *python, Value *object, Values indexes); /* two or more make a slice */
