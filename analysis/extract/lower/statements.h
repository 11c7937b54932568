/* Statements: blocks and their scopes, branches, loops and jumps. */
#pragma once
#include "analysis/extract/lower/builder.h"

void lower_any_statement(Builder *builder, Syntax *statement);
Result lower_block(Builder *builder, Syntax *compound); /* the value is its last expression's */
uint64_t returned_variable(Syntax *body);               /* see Builder.result; 0 if there is none */
