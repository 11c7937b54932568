/* Expressions, as values, as objects and as conditions. */
#pragma once
#include "analysis/extract/lower/builder.h"

Result value_of_expression(Builder *builder, Syntax *expression); /* of a struct, nothing but its effects */
Location location_of_expression(Builder *builder, Syntax *expression); /* a value is put in a temporary */
/* Jumps to `label` if the condition is `sense`. */
void lower_branch(Builder *builder, Syntax *condition, bool sense, Label *label, uint8_t flags);
/* Lowers the arms of a ?: with `lower_arm`, each under its own condition. */
void lower_choice(Builder *builder, Syntax *choice, void (*lower_arm)(Builder *, Syntax *, Location),
                  Location target);
bool is_object(Syntax *expression); /* an lvalue, and no value that is made on the spot */
