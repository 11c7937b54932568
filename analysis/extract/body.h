/* The facts in a function's body or a variable's initializer. Each step reads the whole tree. */
#pragma once
#include "analysis/extract/tree.h"

void extract_body(Pass *pass, CXCursor declaration);

void extract_calls(Tree *tree);    /* calls.c */
void extract_accesses(Tree *tree); /* accesses.c: also what the function does with its parameters */
