/* Users' text inside Markdown, where it must stay text. */
#pragma once
#include "base/buffer.h"

void markdown_text(Buffer *output, const char *text);
void markdown_code(Buffer *output, const char *language, const char *code); /* a fenced block */
