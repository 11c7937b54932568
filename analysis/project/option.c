#include "analysis/project/option.h"

#include <string.h>

bool option_take(OptionCursor *cursor, const char *names, unsigned forms) {
  for (const char *name = names; *name; name += strspn(name, " ")) {
    size_t length = strcspn(name, " ");
    const char *rest = strncmp(cursor->word, name, length) == 0 ? cursor->word + length : NULL;
    name += length;
    if (rest && !*rest && forms & SEPARATE)
      cursor->value = cursor->next < cursor->words.count ? cursor->words.items[cursor->next++].text : "";
    else if (rest && *rest == '=' && forms & AFTER_EQUALS)
      cursor->value = rest + 1;
    else if (rest && *rest && forms & GLUED)
      cursor->value = rest;
    else
      continue;
    return true;
  }
  return false;
}

bool option_advance(OptionCursor *cursor) {
  if (cursor->next >= cursor->words.count)
    return false;
  cursor->from = cursor->words.items[cursor->next].from;
  cursor->word = cursor->words.items[cursor->next++].text;
  return true;
}
