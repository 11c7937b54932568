/* What the standard programs that build files ask questions of would answer. */
#pragma once
#include "analysis/project/build/reader.h"

typedef enum { EXIT_TRUE, EXIT_FALSE, EXIT_UNTOLD } ExitStatus;

/* `input` is what a pipe feeds it. Any other program prints UNTOLD. */
ExitStatus utility_answer(BuildReader *reader, const char *folder, Strings words, const char *input,
                          Buffer *output);
