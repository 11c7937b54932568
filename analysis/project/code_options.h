/* The options of nvcc that change the machine code, and not what the text means. */
#pragma once
#include "analysis/project/option.h"

/* False if the word is none of them. What it adds is spelled by us, with at most a number of the user's. */
bool read_code_option(Arena *arena, OptionCursor *cursor, Strings *options);
