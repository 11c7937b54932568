/* Code as text, one instruction a line, for `cudalens dump`. */
#pragma once
#include "analysis/code/code.h"

void body_print(Buffer *output, const Body *body);
