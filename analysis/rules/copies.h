/* What the rules about transfers share. */
#pragma once
#include "analysis/rules/rule.h"

/* Calls `judge` on each live transfer. It returns its finding, or NULL. A wrapper that is itself at fault is
 * not judged again for its callers. */
typedef Finding *Judge(Check *check, const Module *module, const Transfer *transfer);
void judge_transfers(Check *check, Judge *judge);

const Variable *symbol_of(const Module *module,
                          const TransferOperand *operand); /* NULL unless it lies in a symbol */
/* The symbol of an upload or a download that names it rightly; else NULL. */
const Variable *copied_symbol(const Module *module, const Transfer *transfer);
const Type *scalar_of(
    const Type *type); /* what an array or a vector such as float4 is made of; NULL if neither nor scalar */
bool is_text(const TransferOperand *operand); /* a literal, or the characters of a std::string */
