/* What the built-ins, os.path, glob, pathlib, setuptools and torch would give a build script. */
#pragma once
#include "analysis/project/build/python/values.h"

typedef struct {
  Values positional;
  Value *keywords; /* a dict */
} PyArguments;

Value *py_foreign(Python *python, const char *dotted_name);
Value *py_attribute(Python *python, Value *object, const char *name);
Value *py_call_foreign(Python *python, const char *dotted_name, PyArguments arguments);
Value *py_call_method(Python *python, Value *object, const char *name, PyArguments arguments);
