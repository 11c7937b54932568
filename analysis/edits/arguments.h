/* Edits to the arguments of a copy. */
#pragma once
#include "analysis/rules/rule.h"

/* The arguments as they are written, each whole. All are nowhere if a macro or a wrapper hides them. */
typedef struct {
  Span destination, source, count, offset, direction;
} WrittenCall;

WrittenCall written_call(Check *check, const Transfer *transfer);
/* The operand's offset into its variable, as source text: "" for none, NULL if we cannot write it. */
const char *offset_text(Check *check, const TransferOperand *operand);
const char *operand_name(Check *check, const TransferOperand *operand); /* as it is written there, if it is */
const char *as_factor(Arena *arena, const char *expression); /* in parentheses, unless it is one word */
