/* The facts in a function's body or a variable's initializer. Each step reads the whole tree. */
#pragma once
#include "analysis/extract/uses/tree.h"

void extract_body(const Lowering *lowering, CXCursor declaration); /* that has just been lowered */

void extract_calls(Tree *tree);
void extract_accesses(Tree *tree); /* also what the function does with its parameters */
void extract_remarks(Tree *tree);
void extract_widenings(Tree *tree);
void extract_initializer(Tree *tree, const Node *declaration, Variable *variable);
