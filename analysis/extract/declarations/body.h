/* The facts in a function's body or a variable's initializer. Each step reads the whole tree. */
#pragma once
#include "analysis/extract/declarations/tree.h"

void extract_body(Collector *collector, CXCursor declaration);

void extract_calls(Tree *tree);
void extract_accesses(Tree *tree); /* also what the function does with its parameters */
void extract_remarks(Tree *tree);
void extract_widenings(Tree *tree);
void extract_launches(Tree *tree);
void extract_transfers(Tree *tree);
void extract_wrapped_transfers(Collector *collector); /* after all bodies */
void extract_initializer(Tree *tree, const Node *declaration, Variable *variable);
CallSite call_site(Tree *tree, Node *call);
