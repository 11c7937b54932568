#include "protocol/report/patch.h"

#include <string.h>

enum { CONTEXT = 3 };

typedef struct {
  Bytes text; /* with its line break */
  Hash hash;
  char sign;
} Line;
typedef LIST(Line) Lines;

static Lines split(Arena *arena, Bytes text) {
  Lines lines = {0};
  for (const char *at = text.bytes, *end = at + text.length; at < end;) {
    const char *stop = memchr(at, '\n', (size_t)(end - at));
    size_t length = (size_t)((stop ? stop + 1 : end) - at);
    PUSH(arena, lines, (Line){{at, length}, hash_bytes(at, length), ' '});
    at += length;
  }
  return lines;
}

/* After a difference, the fewest lines to drop from the two sides for them to agree again. Fixes change
 * little, so this stays quick and the patch short. */
static void realign(Lines old, Lines new, uint32_t from_old, uint32_t from_new, uint32_t *removed,
                    uint32_t *added) {
  uint32_t old_left = old.count - from_old, new_left = new.count - from_new;
  for (uint32_t total = 1; total < old_left + new_left; total++)
    for (*removed = 0; *removed <= total && *removed < old_left; ++*removed) {
      *added = total - *removed;
      if (*added < new_left && old.items[from_old + *removed].hash == new.items[from_new + *added].hash &&
          old.items[from_old + *removed].text.length > 2)
        return;
    }
  *removed = old_left;
  *added = new_left;
}

// NOLINTBEGIN(clang-analyzer-core.NullDereference): realign() drops no more lines than a side has
static Lines compare(Arena *arena, Lines old, Lines new) {
  Lines script = {0};
  for (uint32_t i = 0, j = 0; i < old.count || j < new.count;) {
    if (i < old.count && j < new.count && old.items[i].hash == new.items[j].hash) {
      PUSH(arena, script, old.items[i++]);
      j++;
      continue;
    }
    uint32_t removed = 0, added = 0;
    realign(old, new, i, j, &removed, &added);
    while (removed && added && old.items[i + removed - 1].hash == new.items[j + added - 1].hash) {
      removed--;
      added--;
    }
    for (; removed; removed--)
      PUSH(arena, script, (Line){old.items[i++].text, 0, '-'});
    for (; added; added--)
      PUSH(arena, script, (Line){new.items[j++].text, 0, '+'});
  }
  return script;
}
// NOLINTEND(clang-analyzer-core.NullDereference)

static void put_name(Buffer *output, const char *lead, char side, const char *name) {
  bool needs_quotes = false;
  Buffer escaped = {0};
  for (const unsigned char *at = (const unsigned char *)name; *at; at++) {
    bool is_special = *at < ' ' || *at == 0x7F || *at == '"' || *at == '\\';
    buffer_printf(&escaped, is_special ? "\\%03o" : "%c", *at);
    needs_quotes |= is_special;
  }
  buffer_printf(output, needs_quotes ? "%s \"%c/%s\"%s\n" : "%s %c/%s%s\n", lead, side, escaped.bytes,
                strchr(name, ' ') ? "\t" : "");
  buffer_release(&escaped);
}

static uint32_t count_without(Lines script, uint32_t begin, uint32_t end, char sign) {
  uint32_t count = 0;
  for (uint32_t i = begin; i < end; i++)
    count += script.items[i].sign != sign;
  return count;
}

static void put_hunk(Buffer *output, Lines script, uint32_t begin, uint32_t end) {
  uint32_t old = count_without(script, begin, end, '+'), new = count_without(script, begin, end, '-');
  buffer_printf(output, "@@ -%u,%u +%u,%u @@\n", count_without(script, 0, begin, '+') + (old > 0), old,
                count_without(script, 0, begin, '-') + (new > 0), new);
  for (const Line *line = script.items + begin; line < script.items + end; line++) {
    buffer_putc(output, line->sign);
    buffer_append(output, line->text.bytes, line->text.length);
    if (line->text.bytes[line->text.length - 1] != '\n')
      buffer_puts(output, "\n\\ No newline at end of file\n");
  }
}

void render_patch(Buffer *output, const char *name, Bytes before, Bytes after) {
  Arena scratch = {0};
  Lines script = compare(&scratch, split(&scratch, before), split(&scratch, after));
  put_name(output, "---", 'a', name);
  put_name(output, "+++", 'b', name);
  for (uint32_t first = 0; first < script.count; first++) {
    if (script.items[first].sign == ' ')
      continue;
    uint32_t last = first;
    for (uint32_t i = first; i < script.count && i <= last + 2 * CONTEXT + 1; i++)
      last = script.items[i].sign != ' ' ? i : last;
    put_hunk(output, script, first > CONTEXT ? first - CONTEXT : 0,
             last + CONTEXT < script.count ? last + CONTEXT + 1 : script.count);
    first = last;
  }
  arena_release(&scratch);
}
