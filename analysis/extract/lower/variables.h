/* Local variables and parameters. A scalar lives in a register until its address is taken. */
#pragma once
#include "analysis/extract/lower/builder.h"

void lower_declaration(Builder *builder, Syntax *declaration);
/* Makes room for a variable and binds its name, but sets no value. */
Location declare_variable(Builder *builder, Syntax *declaration);
/* A name for the object at `address`, as a reference is. */
void declare_reference(Builder *builder, Syntax *declaration, Result address);
void declare_parameter(Builder *builder, CXCursor cursor, Operand given);
