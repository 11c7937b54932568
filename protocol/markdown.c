#include "protocol/markdown.h"

#include <ctype.h>
#include <string.h>

void markdown_text(Buffer *output, const char *text) {
  for (const char *at = text; *at; at++) {
    bool is_inside_word =
        *at == '_' && at > text && isalnum((unsigned char)at[-1]) && isalnum((unsigned char)at[1]);
    if (strchr("\\`*_[]<>#|~&$", *at) && !is_inside_word)
      buffer_putc(output, '\\');
    buffer_putc(output, *at);
  }
}

void markdown_code(Buffer *output, const char *language, const char *code) {
  size_t longest = 2;
  for (const char *at = code; (at = strchr(at, '`')); at += strspn(at, "`"))
    longest = strspn(at, "`") > longest ? strspn(at, "`") : longest;
  Buffer fence = {0};
  while (fence.length <= longest)
    buffer_putc(&fence, '`');
  buffer_printf(output, "%s%s\n%s\n%s", fence.bytes, language, code, fence.bytes);
  buffer_release(&fence);
}
